// Every example, and every piece of a pack in the manual, against the JSON Schema that is served.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { fileURLToPath } from "node:url";
import { Service } from "./support/service.mjs";

const ROOT = fileURLToPath(new URL("../../", import.meta.url));
const Ajv = createRequire(join(ROOT, "web/package.json"))("ajv/dist/2020");

const filesIn = (folder) => readdirSync(join(ROOT, folder)).map((name) => join(folder, name));

function imported(path) {
  const options = { cwd: ROOT, stdio: "pipe" };
  return JSON.parse(execFileSync(join(ROOT, "build/spar"), ["import", path], options));
}

/** The manual shows fields of a skill or a character, and items of their lists, on their own. */
function packAround(piece, kinds) {
  const character = (fields) => ({
    ...fields,
    attributes: { hp: 1, ...fields.attributes },
  });
  if (Array.isArray(piece))
    return packAround(piece[0].type ? { timeline: piece } : { policy: piece }, kinds);
  if (piece.policy || piece.training || piece.hurtboxes || piece.hit_clips)
    return { characters: { c: character(piece) } };
  if (![...kinds, "fighter"].some((kind) => kind in piece)) return { skills: { s: piece } };
  const { fighter, ...pack } = piece;
  if (fighter) pack.characters = { ...pack.characters, fighter: character(fighter) };
  return pack;
}

describe("the pack schema", () => {
  const service = new Service();
  const folder = mkdtempSync(join(tmpdir(), "spar-schema-"));
  let fits, kinds;

  before(async () => {
    const schema = await (await service.start()).call("GET", "/v1/schema.json");
    fits = new Ajv({ strict: false }).compile(schema);
    kinds = Object.keys(schema.properties);
  });
  after(async () => {
    await service.remove();
    rmSync(folder, { recursive: true });
  });

  function assertFits(pack, place) {
    assert.ok(fits(pack), `${place}: ${JSON.stringify(fits.errors?.slice(0, 5))}`);
  }

  /** Any YAML may stand in a `meta`, so the program itself parses it. */
  function parsed(yaml) {
    const path = join(folder, "piece.yaml");
    writeFileSync(path, `buffs:\n b:\n  meta:\n${yaml.replace(/^/gm, "   ")}`);
    return imported(path).buffs.b.meta;
  }

  it("fits every example, and what the example files import as", () => {
    const paths = filesIn("examples")
      .filter((path) => !/studies$|\./.test(path))
      .flatMap(filesIn)
      .filter((path) => /\.(yaml|csv|gltf)$/.test(path));
    assert.ok(paths.length >= 7);
    for (const path of paths) assertFits(imported(path), path);
  });

  it("fits every piece of a pack in the manual", () => {
    const forms = [
      /^```yaml\n(.*?)^```/gms,
      /^cat > my-game\/\S+ <<'END'\n(.*?)^END/gms,
      /PUT \S+\/v1\/skills\/\S+ -d '(.*?)'/gs,
    ];
    const used = new Set();
    for (const page of ["README.md", ...filesIn("docs").filter((path) => path.endsWith(".md"))]) {
      const text = readFileSync(join(ROOT, page), "utf8");
      for (const form of forms)
        for (const { 1: source, index } of text.matchAll(form)) {
          const pack = packAround(parsed(source), kinds);
          // The cookbook gives the fields of one set of rules.
          if (page.endsWith("cookbook.md") && pack.rules) pack.rules = { r: pack.rules };
          assertFits(pack, `${page}:${text.slice(0, index).split("\n").length}`);
          used.add(form);
        }
    }
    assert.equal(used.size, forms.length);
  });

  it("refuses faults of structure", () => {
    const faulty = [
      { skils: {} },
      { buffs: { "a/b": {} } },
      { buffs: { "..": {} } },
      { buffs: { "a\n": {} } },
      { buffs: { b: { damage: 1 } } },
      { skills: { s: { timeline: [{ type: "hit", from: 1 }] } } },
      { projectiles: { p: { speed: 1, height: 2 } } },
    ];
    for (const pack of faulty) assert.ok(!fits(pack), JSON.stringify(pack));
    assertFits({ buffs: { "旋风斩 236+K.": {} } }, "an id of any script");
  });
});
