import assert from "node:assert/strict";
import { mkdtemp, rm, utimes, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import {
  blow,
  DRAW,
  fillIn,
  FOX_HP,
  opened,
  openResult,
  start,
  table,
} from "./support/studies.mjs";
import { button, field, holds, shows, suite } from "./support/viewer.mjs";

const COOLDOWN = "/skills/overhead/cooldown";
const patch = (startup) => JSON.stringify({ skills: { quick_draw: blow(startup) } });
const editCopy = (page) => page.getByRole("link", { name: "Edit a copy" }).click();
const namesIn = (input) => input.evaluate(({ files }) => [...files].map(({ name }) => name));

async function dropOn(locator, name, text) {
  const dataTransfer = await locator.evaluateHandle(
    (_, file) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([file.text], file.name));
      return transfer;
    },
    { name, text },
  );
  await locator.dispatchEvent("drop", { dataTransfer });
}

suite("the studies' forms", {}, (test, service) => {
  test("numbers for a field that is a time count in its unit, which is shown", async (page) => {
    const varied = async () => (await opened(page, service)).request.vary[COOLDOWN];
    await fillIn(page, service, "Tune", "duel");
    await field(page, "Runs").fill("4");
    await field(page, "Field").fill(COOLDOWN);
    await page.getByText("now 5s").waitFor();
    await holds(field(page, "Unit"), "s");
    await field(page, "Lowest").fill("1");
    await field(page, "Highest").fill("10");
    await field(page, "Step").fill("4.5");
    await start(page);
    assert.deepEqual(await varied(), { low: "1s", high: "10s", step: "4.5s" });
    await shows(page.getByRole("main"), /overhead › cooldown (1|5.5|10)s was 5s/);
    await page.getByRole("img", { name: "Win rate by overhead › cooldown (s)" }).waitFor();

    await editCopy(page);
    await holds(field(page, "Highest"), "10");
    await page.getByRole("radio", { name: "Sweep" }).check();
    await field(page, "Values").fill("1..2, 500ms");
    await start(page);
    assert.deepEqual(await varied(), ["1s", "2s", "500ms"]);

    await editCopy(page);
    await field(page, "Values").fill("30, 60");
    await field(page, "Unit").selectOption("frames");
    await start(page);
    assert.deepEqual(await varied(), [30, 60]);
    await editCopy(page);
    await holds(field(page, "Unit"), "plain");
  });

  test("Back returns to the form as it was filled in, and New study to an empty one", async (page) => {
    await fillIn(page, service, "Compare");
    await field(page, "Field").fill(FOX_HP);
    await field(page, "New value").fill("101");
    await start(page);
    await page.goBack();
    await holds(field(page, "Field"), FOX_HP);
    await holds(field(page, "New value"), "101");
    await holds(field(page, "Scenario"), "noon");
    await page.goForward();
    await page.getByRole("link", { name: "New study" }).click();
    await holds(field(page, "Scenario"), "duel");
  });

  test("a copy of a study that ran without the library does so too", async (page) => {
    const pack = { ...DRAW, scenarios: { dusk: DRAW.scenarios.noon } };
    await openResult(page, service, { scenario: "dusk", pack, library: false, runs: 1 });
    const { request } = await opened(page, service);
    await editCopy(page);
    await start(page);
    assert.deepEqual((await opened(page, service)).request, request);
  });

  test("a copy of a study of an inline scenario keeps it, and its target error", async (page) => {
    await openResult(page, service, { scenario: DRAW.scenarios.dice, target_error: 0.125 });
    const { request } = await opened(page, service);
    await editCopy(page);
    await holds(field(page, "Target error, in %"), "12.5");
    await start(page);
    assert.deepEqual((await opened(page, service)).request, request);
  });

  test("a refusal names its place as the form does", async (page) => {
    const refused = async (pattern) => {
      await button(page, "Start").click();
      await shows(page.getByRole("alert"), pattern);
    };
    await fillIn(page, service, "Compare");
    await field(page, "Field").fill("/characters/hair/attributes/hp");
    await field(page, "New value").fill("5");
    await refused(/^\/characters\/hair\/attributes\/hp [^~]*hair[^~]*$/);

    await page.getByRole("radio", { name: "Sweep" }).check();
    await field(page, "Field").fill("/skills/quick_draw/startup");
    await field(page, "Values").fill("4, -3");
    await refused(/^\/skills\/quick_draw\/startup = -3 [^~]*$/);

    await field(page, "Values").fill("4");
    await field(page, "Reaction times").fill("100ms, soon");
    await refused(/^Reaction times: soon /);

    // The service's bounds are shares, so the form holds to them itself, in points.

    for (const [margin, valid] of [
      ["0.001", false],
      ["0.01", true],
      ["50", true],
      ["60", false],
    ]) {
      await field(page, "Target error, in %").fill(margin);
      assert.equal(
        await field(page, "Target error, in %").evaluate((input) => input.checkValidity()),
        valid,
      );
    }

    assert.ok(await field(page, "Runs").isDisabled());
    await field(page, "Target error, in %").fill("");

    await page.getByRole("radio", { name: "Matrix" }).check();
    await refused(/^Characters needs at least 2$/);
  });

  test("a diff asks again for a file that was mended on disk", async (page, context) => {
    const folder = await mkdtemp(join(tmpdir(), "spar-diff-"));
    context.after(() => rm(folder, { recursive: true }));
    const path = join(folder, "patch.json");
    await writeFile(path, patch(9).replace("startup", "startpu"));
    await utimes(path, 1e9, 1e9);
    await service.call("POST", "/v1/packs", DRAW);
    await page.goto("/#/diff");
    await field(page, "Runs").fill("2");
    await field(page, "New files").setInputFiles(path);
    await button(page, "Start").click();
    await shows(page.getByRole("alert"), /startpu/);

    await writeFile(path, patch(9));
    await button(page, "Start").click();
    await shows(page.getByRole("alert"), /^patch.json has changed .* Choose it again.$/);
    assert.deepEqual(await namesIn(field(page, "New files")), []);
    await field(page, "New files").setInputFiles(path);
    await start(page);
    await shows(table(page, "Definitions"), /startup 5 → 9/);
    await page.goBack();
    assert.deepEqual(await namesIn(field(page, "New files")), ["patch.json"]);
  });

  test("a file dropped on the diff's form is a version, and is not offered to the library", async (page) => {
    await service.call("POST", "/v1/packs", DRAW);
    await page.goto("/#/diff");
    await field(page, "Runs").fill("2");
    await dropOn(page.getByRole("heading", { name: "Diff" }), "new.json", patch(9));
    await dropOn(field(page, "Old version"), "old.json", patch(7));
    assert.deepEqual(await namesIn(field(page, "Old files")), ["old.json"]);
    assert.deepEqual(await namesIn(field(page, "New files")), ["new.json"]);
    assert.equal(await page.getByRole("dialog").count(), 0);
    await start(page);
    await shows(table(page, "Definitions"), /quick_draw startup 7 → 9/);
    assert.deepEqual(await service.call("GET", "/v1/skills/quick_draw"), blow(5));
  });
});
