import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { Service } from "./support/service.mjs";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

test("a client generated from the OpenAPI document compiles, and runs the main job", async (t) => {
  const service = await new Service({ token: "secret" }).start();
  const folder = mkdtempSync(join(tmpdir(), "spar-client-"));
  t.after(() => {
    rmSync(folder, { recursive: true });
    return service.remove();
  });
  function run(command) {
    const [tool, ...words] = command.split(" ");
    const { status, stdout, stderr } = spawnSync(join(folder, "node_modules/.bin", tool), words, {
      cwd: folder,
      encoding: "utf8",
    });
    assert.equal(status, 0, stdout + stderr);
  }

  const document = await service.call("GET", "/v1/openapi.json");
  writeFileSync(join(folder, "openapi.json"), JSON.stringify(document));
  writeFileSync(join(folder, "package.json"), JSON.stringify({ type: "module" }));
  symlinkSync(here("../../web/node_modules"), join(folder, "node_modules"));
  copyFileSync(here("support/typed-client.mts"), join(folder, "client.mts"));
  run("openapi-typescript openapi.json --output api.d.ts");
  run("tsc client.mts --strict --module nodenext --skipLibCheck --typeRoots none");

  const { balance } = await import(pathToFileURL(join(folder, "client.mjs")));
  assert.deepEqual(await balance(service.url, "secret"), {
    revision: 1,
    firstActive: 4,
    winner: "a",
    winRate: 1,
  });
});
