import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { drop } from "./support/editing.mjs";
import { button, field, pane, shows, suite } from "./support/viewer.mjs";

suite("the import dialog", {}, (test, service) => {
  test("takes a table's encoding, names its assumption, and keeps edits the second time", async (page) => {
    // The move is 斩击, in GBK.
    const table = (damage) => ({
      "moves.csv": Buffer.from(
        `move,startup,active,recovery,damage\n\xD5\xB6\xBB\xF7,4,3,7,${damage}\n`,
        "latin1",
      ),
    });
    const path = `/v1/skills/${encodeURIComponent("斩击")}`;
    const store = async (dialog) => {
      await button(dialog, "Import").click();
      await dialog.waitFor({ state: "hidden" });
      return service.call("GET", path);
    };

    await page.goto("/#/skills");
    let dialog = await drop(page, table(30));
    await shows(dialog, /line 2 this is not UTF-8 text/);
    await field(dialog, "Encoding").selectOption({ label: "Simplified Chinese (GBK)" });
    await shows(dialog, /1 skill.*startup is assumed to end before the first active frame/);
    await field(dialog, "The table's startup").selectOption("first-active");
    await dialog.getByText("startup is assumed").waitFor({ state: "hidden" });
    await service.call("PUT", path, { ...(await store(dialog)), cooldown: 20 });

    await page.reload();
    dialog = await drop(page, table(35));
    await field(dialog, "Encoding").selectOption({ label: "Simplified Chinese (GBK)" });
    await shows(dialog, /It updates 斩击, and keeps what was added by hand.*as in the last import/);
    const { startup, cooldown, timeline } = await store(dialog);
    assert.deepEqual([startup, cooldown, timeline[0].damage], [3, 20, 35]);
  });

  test("asks again for a file that has changed on disk", async (page, context) => {
    const folder = mkdtempSync(join(tmpdir(), "spar-import-"));
    context.after(() => rmSync(folder, { recursive: true }));
    const path = join(folder, "pack.yaml");
    writeFileSync(path, "skills: {wait: {frames: 5}}");
    utimesSync(path, 1e9, 1e9);
    await page.goto("/#/skills");
    await page.locator("input[type=file]").first().setInputFiles(path);
    const dialog = page.getByRole("dialog");
    await shows(dialog, /1 skill/);
    writeFileSync(path, "skills: {wait: {frames: 50}}");
    await button(dialog, "Import").click();
    await shows(dialog.getByRole("alert"), /^pack.yaml has changed .* Choose it again.$/);
  });

  test("takes a model's root joint", async (page) => {
    await page.goto("/#/clips");
    const dialog = await drop(page, { "lunge.gltf": readFileSync("examples/import/lunge.gltf") });
    await field(dialog, "Root joint").fill("pelvis");
    await page.keyboard.press("Enter");
    await shows(dialog, /It brings no clips.*pelvis/);
    await field(dialog, "Root joint").fill("");
    await page.keyboard.press("Enter");
    await shows(dialog, /Import its animations too: 1 clip/);
    await field(dialog, "Bones to bake").selectOption("hips");
    await button(dialog, "Import").click();
    await dialog.waitFor({ state: "hidden" });
    assert.deepEqual(Object.keys((await service.call("GET", "/v1/clips/lunge")).bones), ["hips"]);
  });

  test("joins an FBX with its .meta, and bakes the chosen bones in every file", async (page) => {
    const fbx = readFileSync("examples/import/slash.fbx", "utf8");
    await page.goto("/#/clips");
    const dialog = await drop(page, {
      "slash.FBX": fbx,
      "hero@chop.fbx": fbx.replace("hand.R", "RightHand"),
    });
    const [slash, chop] = [pane(dialog, "slash.FBX"), pane(dialog, "hero@chop.fbx")];
    await shows(slash, /1 clip.*drop slash.FBX.meta here too/);
    await drop(page, { "slash.fbx.meta": readFileSync("examples/import/slash.fbx.meta") });
    await shows(slash, /2 clips.*those of slash.fbx.meta/);
    assert.equal(await dialog.getByRole("region").count(), 2);

    await field(slash, "Scale").fill("2");
    await page.keyboard.press("Enter");
    await field(slash, "Bones to bake").selectOption("hand.R");
    await field(slash, "Bones to bake").selectOption("hand.L");
    await button(slash, "Bake these in every file").click();
    await shows(chop.getByRole("alert"), /no joint "hand.R"; did you mean "RightHand"/);
    await button(dialog, "Import").click();
    await shows(slash, /Imported/);
    await button(chop, "Remove hand.R").click();
    await chop.getByRole("alert").waitFor({ state: "hidden" });
    await button(dialog, "Import").click();
    await dialog.waitFor({ state: "hidden" });

    const { events, root, bones } = await service.call("GET", "/v1/clips/slash");
    assert.deepEqual(events, [{ frame: 3, name: "Hit" }]);
    assert.deepEqual(root.at(-1), [0, 0, 2]);
    assert.deepEqual(bones["hand.R"].at(-1).position, [0.4, 2.8, 1.2]);
    assert.deepEqual(Object.keys((await service.call("GET", "/v1/clips/chop")).bones), ["hand.L"]);
  });
});
