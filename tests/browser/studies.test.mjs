import assert from "node:assert/strict";
import { clock } from "./support/fights.mjs";
import { download, field, holds, pane, shows, suite } from "./support/viewer.mjs";

// With no luck in it, whoever's one deadly blow comes out first wins every run.
const blow = (startup) => ({
  startup,
  active: 1,
  recovery: 10,
  timeline: [{ type: "hit", frame: startup + 1, damage: 100 }],
});
const duellist = (skill) => ({
  attributes: { hp: 100 },
  skills: [skill],
  policy: [{ cast: skill }],
});
const DRAW = {
  skills: { quick_draw: blow(5), steady_draw: blow(8), late_draw: blow(11) },
  characters: {
    hare: duellist("quick_draw"),
    fox: duellist("steady_draw"),
    snail: duellist("late_draw"),
  },
  scenarios: {
    noon: {
      actors: [
        { id: "east", character: "hare" },
        { id: "west", character: "fox", position: [0, 0, 2] },
      ],
    },
  },
};
const HARE_HP = "/characters/hare/attributes/hp";
const FOX_HP = "/characters/fox/attributes/hp";
const FOX_DAMAGE = "/skills/steady_draw/timeline/0/damage";
const HARE_DAMAGE = "/skills/quick_draw/timeline/0/damage";

const table = (page, name) => page.getByRole("table", { name, exact: true });

suite("studies", {}, (test, service) => {
  async function fillIn(page, kind) {
    await service.call("POST", "/v1/packs", DRAW);
    await page.goto("/#/studies");
    await page.getByRole("radio", { name: kind }).check();
    await field(page, "Scenario").selectOption("noon");
    await field(page, "Runs").fill("100");
  }

  async function start(page) {
    await page.getByRole("button", { name: "Start" }).click();
    await page.getByRole("button", { name: "Download CSV" }).waitFor();
  }

  test("a batch says who wins and why, downloads as CSV, and replays a run", async (page) => {
    await fillIn(page, "Batch");
    await start(page);
    // Wilson's interval for 100 of 100 starts at 100 / (100 + 1.96²).
    await shows(table(page, "Win rates"), /^east 100.0% 96.3% to 100.0% west 0.0% 0.0% to 3.7%/);
    await shows(table(page, "Sources"), /quick_draw 100.0 100.0% – 1.0 1.0/);
    await shows(table(page, "Policy entries"), /0 cast quick_draw 1.00$/);
    await page.getByRole("img", { name: "Fight length" }).locator("svg").waitFor();
    await page.getByRole("radio", { name: "west" }).check();
    await page.getByText("It never survived.").waitFor();

    assert.match(await download(page, "Download CSV"), /east/);

    await page.getByRole("button", { name: "Watch the median run" }).click();
    await shows(pane(page, "Result"), /east wins .* 11 ticks/);
  });

  test("a running study is drawn as it goes, and can be stopped", async (page) => {
    await page.goto("/#/studies");
    await field(page, "Runs").fill("900000000");
    await page.getByRole("button", { name: "Start" }).click();
    const runs = async () => /([\d,]+) runs/.exec(await pane(page, "Who wins").innerText())[1];
    await shows(pane(page, "Who wins"), new RegExp(`^Who wins (?!${await runs()} )`));
    await page.getByRole("progressbar").waitFor();
    await page.getByRole("button", { name: "Stop" }).click();
    await shows(page.getByRole("main"), /Batch · duel Cancelled/);
  });

  test("a compare shows the shift, and a copy of it keeps the form", async (page) => {
    await fillIn(page, "Compare");
    await field(page, "Field").fill(FOX_HP);
    await page.getByText("now 100").waitFor();
    await field(page, "New value").fill("101");
    await start(page);
    await shows(
      table(page, "Shift of each win rate"),
      /^east −100.0 points .* Lower west \+100.0 points .* Higher$/,
    );
    await page.getByRole("link", { name: "Edit a copy" }).click();
    assert.equal(await field(page, "Field").inputValue(), FOX_HP);
    assert.equal(await field(page, "New value").inputValue(), "101");

    const variant = { "/characters/fox/description": "101" };
    const { id } = await service.call("POST", "/v1/studies", {
      kind: "compare",
      scenario: "noon",
      runs: 1,
      variant,
    });
    await page.goto(`/#/studies?copy=${id}`);
    await holds(field(page, "New value"), '"101"');
  });

  test("a sweep is a curve along one field, and a heat map of two", async (page) => {
    await fillIn(page, "Sweep");
    await field(page, "Field").fill(FOX_HP);
    await field(page, "Values").fill("50..150 by 50");
    await start(page);
    await shows(page.getByRole("img", { name: "Win rate by fox › hp" }), /east/);
    await page.getByRole("combobox", { name: "fox › hp" }).selectOption({ label: "150" });
    await shows(table(page, "Win rates"), /west 100.0%/);

    await page.getByRole("link", { name: "Edit a copy" }).click();
    await page.getByRole("button", { name: "Add a field" }).first().click();
    await field(page, "Field").last().fill(HARE_DAMAGE);
    await field(page, "Values").last().fill("min(60, 70), 120");
    await start(page);
    const grid = page.getByRole("grid");
    await shows(grid, /min\(60, 70\) 120 50 100.0% 100.0% 100 0.0% 100.0% 150 0.0% 0.0%$/);
    await grid.getByRole("gridcell", { selected: true }).press("ArrowDown");
    await shows(table(page, "Win rates"), /west 100.0%/);
  });

  test("a tune says when its goal is out of reach", async (page) => {
    await fillIn(page, "Tune");
    await field(page, "Field").fill(FOX_DAMAGE);
    await field(page, "Lowest").fill("100");
    await field(page, "Highest").fill("500");
    await field(page, "Team").selectOption("west");
    await start(page);
    await page.getByText("The goal is out of reach").waitFor();
  });

  test("a matrix shows who beats whom, at each reaction time", async (page) => {
    await fillIn(page, "Matrix");
    for (const name of ["hare", "fox", "snail"])
      await page.getByRole("checkbox", { name, exact: true }).check();
    await field(page, "Reaction times").fill("0ms, 250ms");
    await start(page);
    await page.getByRole("tab", { name: "250ms" }).click();
    await shows(
      page.getByRole("grid"),
      /hare – 100.0% 100.0% fox 0.0% – 100.0% snail 0.0% 0.0% –$/,
    );
    await shows(table(page, "Overall win rates"), /^hare 100.0% .* fox 50.0% .* snail 0.0%/);
    await page.getByRole("gridcell", { name: "100.0%" }).last().click();
    await shows(table(page, "Win rates"), /^fox 100.0% .* snail 0.0%/);
  });

  test("a bad study is refused in its form, with the cause", async (page) => {
    await fillIn(page, "Compare");
    await field(page, "Field").fill(HARE_HP.replace("hare", "hair"));
    await field(page, "New value").fill("5");
    await page.getByRole("button", { name: "Start" }).click();
    await shows(page.getByRole("alert"), /hair/);
  });

  test("a diff reviews a file against the library, and opens the first difference", async (page) => {
    await service.call("POST", "/v1/packs", DRAW);
    await page.goto("/#/diff");
    const choose = (text) =>
      field(page, "New files").setInputFiles({
        name: "patch.yaml",
        mimeType: "text/yaml",
        buffer: Buffer.from(text),
      });
    await choose("skills: {quick_draw: {startpu: 9}}");
    await page.getByRole("button", { name: "Start" }).click();
    await shows(page.getByRole("alert"), /patch.yaml: .*startup/);

    await choose(`skills:\n  quick_draw: ${JSON.stringify(blow(9))}\n`);
    await field(page, "Runs").fill("100");
    await start(page);
    await shows(table(page, "Definitions"), /quick_draw .*startup 5 → 9/);
    await shows(table(page, "Frame data"), /quick_draw .*startup 5 → 9/);
    await shows(
      pane(page, "noon"),
      /east −100.0 points .* first difference is on tick 10 of run 0/,
    );
    await page.getByRole("button", { name: "Watch the new version of noon" }).click();
    await shows(pane(page, "Result"), /west wins/);
    await shows(clock(page), /tick 10$/);

    const harder = { ...blow(5), timeline: [{ type: "hit", frame: 6, damage: 120 }] };
    await page.goto("/#/diff");
    await choose(JSON.stringify({ skills: { quick_draw: harder } }));
    await start(page);
    await shows(pane(page, "noon"), /amount 100 → 120/);
  });

  test("combos lists an infinite and a punish, which replay", async (page) => {
    const shape = { kind: "sphere", radius: 2, offset: [0, 1, 1] };
    const strike = (startup, recovery, stun) => ({
      startup,
      active: 1,
      recovery,
      timeline: [{ type: "hit", frame: startup + 1, damage: 10, shape, ...stun }],
    });
    await service.call("POST", "/v1/packs", {
      skills: {
        flick: strike(2, 3, { hitstun: 10, blockstun: 4 }),
        heave: strike(12, 20, { hitstun: 5, blockstun: 5 }),
      },
      characters: { bully: { attributes: { hp: 1000 }, skills: ["flick", "heave"] } },
    });
    await page.goto("/#/combos");
    await field(page, "Character").selectOption("bully");
    await start(page);
    await shows(table(page, "Infinites"), /flick/);
    await shows(table(page, "On block"), /flick 0 Safe/);
    await shows(table(page, "On block"), /heave −16 .*flick 10/);
    await page.getByRole("button", { name: "Watch flick punish heave" }).click();
    await shows(
      page.getByRole("listbox", { name: "Log" }),
      /is blocked by .* deals 10 to attacker with flick/,
    );
  });
});
