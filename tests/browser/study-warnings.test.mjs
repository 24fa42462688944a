import assert from "node:assert/strict";
import { blow, cells, duel, duellist, FOX_HP, openResult, table } from "./support/studies.mjs";
import { button, pane, shows, suite } from "./support/viewer.mjs";

const warnings = (page) => pane(page, "Warnings");
const warning = (page, text) => warnings(page).getByRole("listitem").filter({ hasText: text });
const marks = (within) => within.getByRole("img", { name: "Has warnings" });
const curve = (page) => page.getByRole("img", { name: /^Win rate by/ });
const WILD_STARTUP = "/skills/wild_draw/startup";

suite("a study's warnings", {}, (test, service) => {
  test("a sound result has none, and has its intervals", async (page) => {
    const pack = { skills: { wild_draw: blow(5, "random(100, 200)") } };
    await openResult(page, service, { scenario: "dice", pack, runs: 100 });
    // Wilson's interval for 100 of 100 starts at 100 / (100 + 1.96²).
    await shows(table(page, "Win rates"), /^east 100.0% 96.3% to 100.0% west 0.0% 0.0% to 3.7%/);
    assert.doesNotMatch(await page.getByRole("main").innerText(), /warning|Timed out/);

    // The gambler wins half its fights from a startup of 5, and none from 12.
    await openResult(page, service, {
      kind: "compare",
      scenario: "dice",
      variant: { [WILD_STARTUP]: 12 },
      runs: 100,
    });
    await shows(
      table(page, "Shift of each win rate"),
      /^east −[\d.]+ points −[\d.]+ to −[\d.]+ ▼ Lower west/,
    );
  });

  test("those of the pack and of the runs stand above the figures, with a run to watch", async (page) => {
    const broken = blow(5, "if chance(0.3) then 100 / (self.hp - 100) else 100");
    const late = { ...blow(8), timeline: [{ type: "hit", frame: 12, damage: 100 }] };
    const pack = { skills: { wild_draw: broken, steady_draw: late } };
    await openResult(page, service, { scenario: "dice", pack, runs: 1000 });
    await shows(warning(page, "active"), /^skills › steady_draw › timeline › 0/);

    // West wins exactly the runs in which the gambler's blow came to nothing.
    const lost =
      10 *
      /west ([\d.]+)%/.exec((await table(page, "Win rates").innerText()).replace(/\s+/g, " "))[1];
    await shows(warning(page, "zero"), new RegExp(`In ${Math.round(lost)} of 1,000 runs`));
    await shows(warning(page, "zero"), /^skills › wild_draw /);
    const [above, below] = [warnings(page), pane(page, "Who wins")];
    assert.ok((await above.boundingBox()).y < (await below.boundingBox()).y);
    await warning(page, "zero").getByRole("button").click();
    await shows(pane(page, "Result"), /west wins/);
  });

  test("a rare double knock-out is a note, and a common one a warning", async (page) => {
    const withTrades = (chance) => ({
      runs: 2000,
      scenario: {
        actors: ["a", "b"].map((id, x) => ({
          id,
          position: [x, 0, 0],
          character: { attributes: { hp: 1 }, skills: [id], policy: [{ cast: id }] },
        })),
      },
      pack: { skills: { a: blow(5, 1), b: blow(5, `if chance(${chance}) then 1 else 0`) } },
    });
    await openResult(page, service, withTrades(0.01));
    await shows(pane(page, "Notes"), /fell together.* of 2,000 runs/);
    assert.equal(await warnings(page).count(), 0);
    await openResult(page, service, withTrades(0.2));
    await shows(warning(page, "fell together"), /of 2,000 runs/);
  });

  test("runs that are all one fight get no interval, and no verdict", async (page) => {
    await openResult(page, service, {
      kind: "compare",
      scenario: "noon",
      variant: { [FOX_HP]: 90 },
      runs: 50,
    });
    await shows(warning(page, "same fight"), /In 100 of 100 runs/);
    await shows(table(page, "Shift of each win rate"), /^east 0.0 points west 0.0 points$/);
    assert.doesNotMatch(await pane(page, "What the change does").innerText(), /interval/);
    assert.doesNotMatch(await pane(page, "Who wins").innerText(), /interval|% to/);
    assert.equal(await page.locator(".intervals .track b").count(), 0);
  });

  test("a matrix marks the cells whose fights stall, and says how many do", async (page) => {
    // Two who only ever scratch each other run out of time. The gambler beats both.
    const pack = {
      skills: { scratch: blow(5, "random(0.1, 0.2)"), wild_draw: blow(5, "random(100, 200)") },
      characters: { mouse: duellist("scratch"), vole: duellist("scratch") },
    };
    const scenario = { ...duel("hare", "fox"), duration: 60 };
    const characters = ["mouse", "vole", "gambler"];
    await openResult(page, service, { kind: "matrix", scenario, pack, characters, runs: 10 });
    await shows(
      warning(page, "Time ran out"),
      /In 20 of 60 runs: mouse against vole; vole against mouse/,
    );
    await shows(cells(page).nth(1), /^0.0% 100.0% no winner 100.0% timed out$/);
    await shows(cells(page).nth(2), /^0.0%$/);
    assert.equal(await marks(cells(page).nth(1)).count(), 1);
    assert.equal(await marks(page.getByRole("grid")).count(), 2);
    await shows(
      table(page, "Overall win rates"),
      /mouse 0.0% .* 50.0% no winner 50.0% timed out vole/,
    );
    await shows(table(page, "Win rates"), /No winner 100.0% .* Timed out 100.0%/);

    await page.getByText("1 warning about these runs").click();
    await page.getByRole("group").getByRole("button", { name: "Time ran out" }).click();
    await shows(pane(page, "Result"), /No winner/);
  });

  test("a sweep and a tune draw their draws, and a sweep marks the point that has them", async (page) => {
    // At a startup of 8 the gambler's blow lands together with the fox's.
    const pack = { skills: { wild_draw: blow(5, "random(100, 200)") } };
    const study = { scenario: "dice", pack, runs: 10 };
    await openResult(page, service, { ...study, kind: "sweep", vary: { [WILD_STARTUP]: [5, 7] } });
    await shows(curve(page), /^(?!.*(No winner|Has warnings)).*east/);

    await openResult(page, service, { ...study, kind: "sweep", vary: { [WILD_STARTUP]: [5, 8] } });
    await shows(curve(page), /No winner.*Has warnings/);
    await shows(warning(page, "fell together"), /In 10 of 20 runs: .*startup.* 8/);
    const choice = page.getByRole("combobox", { name: "wild_draw › startup" });
    assert.deepEqual(await choice.getByRole("option").allInnerTexts(), ["5", "8 ⚠"]);

    const vary = { [WILD_STARTUP]: { low: 6, high: 10 } };
    await openResult(page, service, {
      ...study,
      kind: "tune",
      vary,
      goal: { team: "east", win_rate: 0.5 },
    });
    await shows(curve(page), /No winner/);
    await shows(pane(page, "What those values change"), /also ran with definitions of its own/);
    assert.ok(await button(page, "Apply to the library").isEnabled());
  });

  test("a diff marks the version of a scenario that has warnings of its own", async (page) => {
    const pack = { skills: { wild_draw: blow(8, "random(100, 200)") } };
    await openResult(page, service, { kind: "diff", pack, runs: 20 });
    await shows(
      pane(page, "dice"),
      /^dice Uses wild_draw 1 warning about the new version's runs east/,
    );
    await shows(table(pane(page, "dice"), "Before and after"), /No winner 0.0% 100.0%/);
    await shows(warning(page, "fell together"), /In 20 of 40 runs: .*dice/);
  });
});
