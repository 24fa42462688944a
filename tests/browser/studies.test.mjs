import assert from "node:assert/strict";
import { clock, log, recent } from "./support/fights.mjs";
import {
  blow,
  cells,
  DRAW,
  duel,
  duellist,
  fillIn,
  FOX_DAMAGE,
  FOX_HP,
  HARE_DAMAGE,
  opened,
  openResult,
  openRunning,
  start,
  table,
} from "./support/studies.mjs";
import { button, download, field, holds, pane, shows, suite } from "./support/viewer.mjs";

const ENDLESS = 90_000_000;

suite("studies", {}, (test, service) => {
  test("a batch says who wins and why, downloads as CSV, and replays a run", async (page) => {
    await fillIn(page, service, "Batch");
    await start(page);
    await shows(table(page, "Win rates"), /^east 100.0% west 0.0% No winner 0.0%$/);
    await shows(
      table(page, "Sources"),
      /^Source Damage Share Casts Hits Of its kills quick_draw 100.0 100.0% 1.0 1.0 100.0%$/,
    );
    await shows(table(page, "Policy entries"), /0 cast quick_draw 1.00$/);
    await page.getByRole("img", { name: "Fight length" }).locator("svg").waitFor();
    await page.getByRole("radio", { name: "west" }).check();
    await page.getByText("It never survived.").waitFor();

    assert.match(await download(page, "Download CSV"), /east/);

    await page.getByRole("button", { name: "Watch the median run" }).click();
    await shows(pane(page, "Result"), /east wins .* 11 ticks/);
  });

  test("a running study is drawn as it goes, and keeps its figures when it is stopped", async (page) => {
    await page.goto("/#/studies");
    await field(page, "Runs").fill("900000000");
    await page.getByRole("button", { name: "Start" }).click();
    const runs = async () => /([\d,]+) runs/.exec(await pane(page, "Who wins").innerText())[1];
    await shows(pane(page, "Who wins"), new RegExp(`^Who wins (?!${await runs()} )`));
    await page.getByRole("progressbar").waitFor();
    await page.getByRole("button", { name: "Stop" }).click();
    await shows(page.getByRole("main"), /Batch · duel Cancelled .* These figures are partial/);
    const { partial } = await opened(page, service);
    await page.reload();
    await shows(
      pane(page, "Who wins"),
      new RegExp(`^Who wins ${partial.runs.toLocaleString("en")} runs`),
    );
  });

  test("a compare shows the shift, and a copy of it keeps the form", async (page) => {
    await fillIn(page, service, "Compare");
    await field(page, "Field").fill(FOX_HP);
    await page.getByText("now 100").waitFor();
    await field(page, "New value").fill("101");
    await start(page);
    await shows(table(page, "Shift of each win rate"), /^east −100.0 points west \+100.0 points$/);
    await shows(pane(page, "What the change does"), /fox › hp 101 was 100/);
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
    await fillIn(page, service, "Sweep");
    await field(page, "Field").fill(FOX_HP);
    await field(page, "Values").fill("50..150 by 50");
    await start(page);
    await shows(page.getByRole("img", { name: "Win rate by fox › hp" }), /east/);
    await page.getByRole("combobox", { name: "fox › hp" }).selectOption({ index: 2 });
    await page.getByText("was 100").waitFor();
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
    await fillIn(page, service, "Tune");
    await field(page, "Field").fill(FOX_DAMAGE);
    await field(page, "Lowest").fill("100");
    await field(page, "Highest").fill("500");
    await field(page, "Team").selectOption("west");
    await start(page);
    await shows(page.getByRole("main"), /The goal was not reached.* out of reach in this range/);
  });

  test("a tune's values go to the library with the frames that follow them", async (page) => {
    // Only at a startup of 8 do the two blows land together, so the hare loses from 9 on.
    const STARTUP = "/skills/quick_draw/startup";
    await openResult(page, service, {
      kind: "tune",
      scenario: "noon",
      runs: 10,
      vary: { [STARTUP]: { low: 6, high: 9, step: 3 } },
      goal: { team: "west", win_rate: 1 },
    });
    await shows(page.getByRole("main"), /For west to win 100.0%, use quick_draw › startup 9 was 5/);
    await shows(table(page, "Definitions"), /startup 5 → 9 timeline › 0 › frame 6 → 10$/);
    const stored = () => service.call("GET", "/v1/skills/quick_draw");

    await service.call("PUT", "/v1/skills/quick_draw", blow(4));
    await button(page, "Apply to the library").click();
    await shows(
      page.getByRole("alert"),
      /^Nothing was changed. In the library, quick_draw › startup is 4, and in this tune it was 5/,
    );
    assert.deepEqual(await stored(), blow(4));

    await service.call("PUT", "/v1/skills/quick_draw", {
      ...blow(5),
      description: "Added since",
    });
    await button(page, "Apply to the library").click();
    await page.getByText("The library has these values").waitFor();
    assert.deepEqual(await stored(), {
      ...blow(9),
      description: "Added since",
    });
  });

  test("a matrix's runs are fought under the names of those who fight them", async (page) => {
    const characters = ["mender", "knight"];
    await openResult(page, service, {
      kind: "matrix",
      scenario: "duel",
      characters,
      runs: 4,
    });
    await shows(table(page, "Actors"), / knight knight .* mender mender /);
    const winner = await table(page, "Notable runs")
      .getByRole("row", { name: "Median" })
      .getByRole("cell")
      .nth(1)
      .innerText();
    assert.ok(characters.includes(winner), winner);
    await button(page, "Watch the median run").click();
    await shows(recent(page).getByRole("link").first(), new RegExp(`${winner} wins`));
    await shows(log(page), /^(?!.*pyromancer).*mender/);
  });

  test("the closest fight and a draw can be watched", async (page) => {
    // The gambler's one blow lands with the fox's. Below 100 it leaves the fox the rest of its hp.
    const pack = { skills: { wild_draw: blow(8, "random(1, 120)") } };
    await openResult(page, service, { scenario: "dice", pack, runs: 400 });
    await button(page, "Watch the draw run").click();
    await shows(pane(page, "Result"), /Draw/);
    await page.goBack();
    await button(page, "Watch the closest run").click();
    await shows(pane(page, "Result"), /west wins/);
    const { result } = await service.call(
      "GET",
      `/v1/simulations/${/simulations\/(\d+)/.exec(page.url())[1]}`,
    );
    assert.ok(result.actors.west.hp < 5, `${result.actors.west.hp} hp is left`);
  });

  test("the tables tell damage from overkill and self-harm, and healing from overheal", async (page) => {
    const at = (frame, item) => ({ frame, ...item });
    const hit = (frame, damage) => at(frame, { type: "hit", damage });
    const skill = (...timeline) => ({
      startup: 20,
      active: 1,
      recovery: 1,
      timeline,
    });
    const pack = {
      skills: {
        rash: skill(
          at(1, { type: "damage", who: "self", amount: 7 }),
          at(2, { type: "heal", who: "self", amount: 10 }),
          hit(5, 50),
          hit(15, 150),
        ),
        sly: skill({ type: "invulnerable", from: 4, to: 6 }, at(1, { type: "buff", buff: "ward" })),
      },
      buffs: { ward: { duration: 100, absorb: 20 } },
      characters: { rash: duellist("rash"), sly: duellist("sly") },
    };
    await openResult(page, service, {
      scenario: duel("rash", "sly"),
      pack,
      runs: 1,
    });
    // Of the blow of 150, the shield takes 20 and the hp 100.
    await shows(
      table(page, "Actors"),
      /Dealt Overkill Self-harm Taken Of it, by shields Healing Overheal east .*% 120.0 30.0 7.0 7.0 – 7.0 3.0 west .*% – – – 120.0 20.0 – –$/,
    );
    await shows(
      table(page, "Sources"),
      /Share Overkill Self-harm Healing Overheal Casts Hits Evaded Missed Of its kills rash 120.0 100.0% 30.0 7.0 7.0 3.0 1.0 1.0 1.0 50.0% 100.0%$/,
    );
  });

  test("a half rounds away from zero, whatever its binary form", async (page) => {
    // 1003 of 2000 is 50.15%, whose nearest double lies below the half; 985 of 2000 is 49.25%.
    for (const [left, shown] of [
      [1003, "50.2%"],
      [985, "49.3%"],
    ]) {
      const pack = {
        skills: { steady_draw: blow(1, 2000 - left) },
        characters: {
          hare: { ...duellist("quick_draw"), attributes: { hp: 2000 } },
        },
      };
      await openResult(page, service, { scenario: "noon", pack, runs: 1 });
      await shows(table(page, "Actors"), new RegExp(`east east 100.0% ${shown} `));
    }
  });

  test("Back, a reload and the address keep what was picked in a result", async (page) => {
    const characters = ["hare", "fox", "snail"];
    await openResult(page, service, {
      kind: "matrix",
      scenario: "noon",
      characters,
      runs: 2,
    });
    await cells(page).nth(7).click();
    await page.getByRole("radio", { name: "fox" }).check();
    await button(page, "Watch the median run").click();
    await shows(pane(page, "Result"), /wins/);
    for (const comeBack of [() => page.goBack(), () => page.reload()]) {
      await comeBack();
      await shows(table(page, "Win rates"), /^snail 0.0% fox 100.0%/);
      await shows(table(page, "Sources"), /steady_draw/);
    }
    await page.goto(page.url().replace("at=2-1", "at=9-x"));
    await shows(table(page, "Win rates"), /^hare 100.0% fox 0.0%/);
  });

  test("Recent tells studies apart, and a result names its seed", async (page) => {
    const compare = (hp) => ({
      kind: "compare",
      scenario: "noon",
      variant: { [FOX_HP]: hp },
    });
    await openResult(page, service, { ...compare(80), target_error: 0.1 });
    await openResult(page, service, { ...compare(120), runs: 20, seed: 7 });
    await shows(page.getByRole("main"), /Compare · noon Done #\d+ · 20 runs · seed 7/);
    await openResult(page, service, {
      kind: "combos",
      character: "hare",
      opponent: "fox",
    });
    const rows = page.getByRole("navigation", { name: "Recent studies" }).getByRole("link");
    await shows(rows.nth(0), /^Combos · hare .* opponent fox$/);
    await shows(rows.nth(1), /^Compare · noon .* 20 runs · seed 7 fox › hp 120$/);
    await shows(rows.nth(2), /^Compare · noon .* ±10 points · seed 0 fox › hp 80$/);
  });

  test("a matrix shows who beats whom, at each reaction time", async (page) => {
    await fillIn(page, service, "Matrix");
    for (const name of ["hare", "fox", "snail"])
      await page.getByRole("checkbox", { name, exact: true }).check();
    await field(page, "Reaction times").fill("0ms, 250ms");
    await start(page);
    await page.getByRole("tab", { name: "250ms" }).click();
    await shows(
      page.getByRole("grid"),
      /hare – 100.0% 100.0% fox 0.0% – 100.0% snail 0.0% 0.0% –$/,
    );
    await shows(table(page, "Overall win rates"), /^hare 100.0% fox 50.0% snail 0.0%$/);
    await page.getByRole("gridcell", { name: "100.0%" }).last().click();
    await shows(table(page, "Win rates"), /^fox 100.0% snail 0.0%/);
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

    const harder = {
      ...blow(5),
      timeline: [{ type: "hit", frame: 6, damage: 120 }],
    };
    await page.goto("/#/diff");
    await choose(JSON.stringify({ skills: { quick_draw: harder } }));
    await start(page);
    await shows(pane(page, "noon"), /amount 100 → 120/);
  });

  test("a long diff shows its frame data first, and an inserted item as one change", async (page) => {
    const slower = blow(6, DRAW.skills.wild_draw.timeline[0].damage);
    const cue = { type: "heal", frame: 1, amount: 1 };
    const skills = {
      wild_draw: slower,
      steady_draw: { ...blow(8), timeline: [cue, ...blow(8).timeline] },
    };
    await openRunning(page, service, {
      kind: "diff",
      pack: { skills },
      runs: ENDLESS,
    });
    await shows(pane(page, "Frame data that moved"), /wild_draw .*startup 5 → 6 .*\d$/);
    await page.getByRole("progressbar").waitFor();
    await shows(
      table(page, "Definitions").getByRole("row", { name: "steady_draw" }),
      /^skills \/ steady_draw timeline › 0 Added \{"type":"heal"[^}]*\}$/,
    );
    await shows(pane(page, "dice"), /Uses steady_draw, wild_draw/);
    await button(page, "Stop").click();
    await page.getByText("These figures are partial").waitFor();
  });

  test("a diff or a search that was stopped early does not say that it found nothing", async (page) => {
    // No Stop is quick enough for so little work, so the real replies are marked as cut short.
    await service.call("POST", "/v1/packs", DRAW);
    await page.route(/\/v1\/studies\/\d+$/, async (route) => {
      const { result, ...study } = await (await route.fetch()).json();
      const partial = {
        ...(result ?? study.partial),
        frame_data_complete: false,
      };
      await route.fulfill({
        json: { ...study, state: "cancelled", result: null, partial },
      });
    });
    const pack = {
      characters: { snail: { ...DRAW.characters.snail, description: "Slow" } },
    };
    await openRunning(page, service, { kind: "diff", pack, runs: 1 });
    await shows(
      pane(page, "Frame data that moved"),
      /moved The study stopped before every skill was measured.$/,
    );
    await openRunning(page, service, { kind: "combos", character: "snail" });
    await shows(pane(page, "Infinites"), /^Infinites The study stopped before it found any.$/);
  });

  test("a search for combos uses its character's rules, and names them", async (page) => {
    await page.goto("/#/combos");
    await field(page, "Character").selectOption("wren");
    await field(page, "Max length").fill("2");
    await start(page);
    await shows(page.getByRole("main"), /still held after 2 skills.* Rules: versus/);
    await shows(
      table(page, "On block").getByRole("row", { name: /^wren.2M / }),
      /^wren.2M \(crouching\) −5 wren.5L 30$/,
    );
    const bars = await table(page, "Combos")
      .locator(".meter")
      .evaluateAll((meters) =>
        meters.map((meter) => [
          +meter.textContent,
          parseFloat(meter.querySelector("i").style.width),
        ]),
      );
    assert.ok(bars.length > 1);
    for (const [damage, width] of bars)
      assert.ok(Math.abs(width - (100 * damage) / bars[0][0]) < 0.1);

    await page.getByRole("link", { name: "Edit a copy" }).click();
    await field(page, "Rules").selectOption("The default rules");
    await start(page);
    await page.getByText("Rules: the default ones").waitFor();
    await page.getByRole("link", { name: "Edit a copy" }).click();
    await holds(field(page, "Rules"), "{}");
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
      characters: {
        bully: { attributes: { hp: 1000 }, skills: ["flick", "heave"] },
      },
    });
    await page.goto("/#/combos");
    await field(page, "Character").selectOption("bully");
    await start(page);
    await shows(table(page, "Infinites"), /flick/);
    await shows(table(page, "On block"), /flick 0 \(safe\)/);
    await shows(table(page, "On block"), /heave −16 .*flick 10/);
    await button(table(page, "Infinites"), /^Watch bully's infinite: flick/)
      .first()
      .click();
    await page.getByRole("heading", { name: /^bully's infinite: flick/ }).waitFor();
    await page.goBack();
    await page.getByRole("button", { name: "Watch flick punishes heave" }).click();
    await page.getByRole("heading", { name: "flick punishes heave" }).waitFor();
    await shows(log(page), /is blocked by .* deals 10 to attacker with flick/);
    assert.doesNotMatch(await log(page).innerText(), /heal/);
  });
});

suite("studies that release 1.0.0 stored", { release: "1.0.0" }, (test, service) => {
  test("each opens, says that it is from then, and can be run anew", async (page) => {
    await page.goto("/#/studies/10");
    await page.getByText("It has started again").waitFor();
    await button(page, "Stop").click();

    const SHOWN = [
      /Who wins 10 runs/,
      /What the change does .* points/,
      /Win rate by actors › 0 › attributes › hp .* Who wins/,
      /The search for where a wins 70.0% .* Who wins/,
      /knight against gambler.* Who wins .* knight \d/,
      /At a reaction time of 100ms Who wins/,
      /On block .* The search was exhaustive/,
      /Definitions that differ .* slash .* Frame data that moved (?!.*stopped)/,
    ];
    for (const [index, figures] of SHOWN.entries()) {
      await page.goto(`/#/studies/${index + 1}`);
      const shown = new RegExp(
        `Done #${index + 1} .* This study is from an earlier release.*${figures.source}`,
      );
      await shows(page.getByRole("main"), shown);
    }

    await page.goto("/#/studies/2");
    await shows(page.getByRole("main"), /Compare · luck Done #2 /);
    const { request } = await opened(page, service);
    await button(page, "Run it anew").click();
    await page.waitForURL(/studies\/11/);
    await shows(page.getByRole("main"), /Compare · luck Done #11 (?!.*earlier release)/);
    assert.deepEqual((await opened(page, service)).request, request);
  });
});
