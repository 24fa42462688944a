import assert from "node:assert/strict";

import { blow, cells, duel, finished, opened, start, table } from "./support/studies.mjs";
import { button, eventually, field, holds, pane, shows, suite } from "./support/viewer.mjs";

// One jab is deadly, and the post never strikes back. So the boxer wins even at random.
const fighter = (skill) => ({ attributes: { hp: 100 }, skills: [skill] });
const GYM = {
  skills: { jab: blow(5), shove: blow(5), hook: blow(5) },
  characters: { boxer: fighter("jab"), post: fighter("shove") },
  scenarios: { gym: duel("boxer", "post") },
};
const TINY = { kind: "learn", scenario: "gym", effort: 0.001, runs: 8 };
const BOT = "gym.east.boxer";

suite("players that learn", {}, (test, service) => {
  const stored = (path) => service.call("GET", `/v1/${path}`);
  const link = (within, name) => within.getByRole("link", { name });

  async function train(request) {
    await service.call("POST", "/v1/packs", GYM);
    const { id } = await service.call("POST", "/v1/studies", { ...TINY, ...request });
    return eventually(async () => {
      const study = await stored(`studies/${id}`);
      assert.equal(study.state, "done");
      return study;
    });
  }

  /** Plays the post, which only walks, until the bot has felled it. */
  async function loseLive(page) {
    await page.getByText("The fight starts with your first move.").waitFor();
    assert.match(page.url(), /play=west/);
    await page.keyboard.press("d");
    await button(page, "Replay").waitFor();
    const events = await service.events(/simulations\/(\d+)/.exec(page.url())[1]);
    const { actor, skill, cause } = events.find(({ type }) => type === "skill_start");
    assert.deepEqual([actor, skill, cause], ["east", "jab", "bot"]);
  }

  test("trains a team, explains a finding's cast by its odds, fights the bot and saves it", async (page) => {
    await service.call("POST", "/v1/packs", GYM);
    await page.goto("/#/studies");
    await page.getByRole("radio", { name: "Learn" }).check();
    await holds(field(page, "Runs"), "");
    await field(page, "Scenario").selectOption("gym");
    await field(page, "Team").selectOption("east");
    await field(page, "Player level").selectOption("expert");
    await field(page, "Effort").fill("0.001");
    await field(page, "Runs").fill("8");
    await start(page);
    const { id, result } = await opened(page, service);
    await shows(pane(page, "Verdict"), /east wins 100% .* 0\.1% of the usual training/);
    await shows(pane(page, "Who wins"), /8 runs, 95% intervals/);
    await pane(page, "Training").getByRole("img").getByText("east").waitFor();

    await page.getByRole("button", { name: "Watch: There is nothing to learn" }).click();
    const log = page.getByRole("listbox", { name: "Log" });
    await log.getByText("casts jab").click();
    assert.doesNotMatch(await log.innerText(), /chooses/);
    await link(pane(page, "Details"), /^On tick \d+, with a chance of/).click();
    const events = await service.events(/simulations\/(\d+)/.exec(page.url())[1]);
    const cast = events.findIndex(({ type }) => type === "skill_start");
    const { chance } = events.slice(0, cast).findLast(({ action }) => action?.endsWith(":jab"));
    const taken = await table(page, "Odds").locator("[aria-current]").innerText();
    assert.match(taken, /^Cast jab/);
    assert.ok(Math.abs(/([\d.]+)%/.exec(taken)[1] - 100 * chance) < 0.06, taken);
    await field(page, "Kind of events").selectOption("Decisions");
    await shows(log, /east chooses to/);

    await page.goto(`/#/studies/${id}`);
    await button(page, `Fight ${BOT}`).click();
    await loseLive(page);

    await page.goto(`/#/studies/${id}`);
    await button(page, "Save to the library").click();
    await page.getByText("Saved in the library").waitFor();
    assert.deepEqual(await stored(`bots/${BOT}`), result.pack.bots[BOT]);
    assert.deepEqual(await stored("scenarios/gym"), GYM.scenarios.gym);

    // A scenario that has changed since the study keeps its changes, unless the actor is another.
    await service.call("PUT", "/v1/scenarios/gym", duel("post", "post"));
    await button(page, "Let them play in gym").click();
    await shows(page.getByRole("alert"), /Nothing was changed.* east /);
    const edited = { ...GYM.scenarios.gym, description: "Edited meanwhile" };
    await service.call("PUT", "/v1/scenarios/gym", edited);
    await button(page, "Let them play in gym").click();
    await page.getByText("They play in gym").waitFor();
    const [east, west] = edited.actors;
    assert.deepEqual(await stored("scenarios/gym"), {
      ...edited,
      actors: [{ ...east, player_level: "expert", bot: BOT }, west],
    });
  });

  test("sums up a saved bot, fights it, and offers to train it once its kit has grown", async (page) => {
    const { result } = await train({ team: "east" });
    await service.call("POST", "/v1/packs", result.pack);
    await page.goto(`/#/bots/${BOT}`);
    const { sees } = result.pack.bots[BOT];
    await shows(
      pane(page, "What it has learned"),
      RegExp(`Casts jab .* Sees ${sees.length} things`),
    );
    assert.equal(await pane(page, "Inspector").locator("input, textarea").count(), 1);
    await button(page, "Play live").click();
    await holds(field(page, "Who plays east"), BOT);
    await button(page, "Start the fight").click();
    await loseLive(page);

    const boxer = { ...GYM.characters.boxer, skills: ["jab", "hook"], bot: BOT };
    await service.call("PUT", "/v1/characters/boxer", boxer);
    const { id } = await service.call("POST", "/v1/simulations", { scenario: "gym" });
    await page.goto(`/#/simulations/${id}`);
    await link(pane(page, "Warnings"), "Train it further").click();
    await field(page, "Effort").fill("0.001");
    await field(page, "Runs").fill("8");
    await start(page);
    assert.equal((await opened(page, service)).request.team, "east");
    await shows(pane(page, "The bots"), RegExp(`goes on from ${BOT} .* Saving replaces`));
    await button(page, "Save to the library").click();
    await link(pane(page, "The bots"), BOT).click();
    await shows(pane(page, "What it has learned"), /Casts jab hook/);
    await button(page, "History").click();
    await shows(page.getByRole("dialog"), /"weights": "\w+… and [\d,]+ more characters/);
  });

  test("shows self-play's pairings, and never calls their range a 95% interval", async (page) => {
    const { id, result } = await train({});
    await page.goto(`/#/studies/${id}`);
    await finished(page);
    const verdict = await pane(page, "Verdict").getByRole("heading").innerText();
    assert.equal(verdict, result.verdict?.text ?? "There is no verdict.");
    await shows(pane(page, "Who wins"), /^Who wins 128 runs, range over 16 pairings/);
    await table(page, "Handicaps").waitFor();

    const pairing = result.pairings.find(({ sets }) => sets.east === 1 && sets.west === 2);
    const cell = cells(page).nth(1 * 4 + 2);
    assert.equal(parseFloat(await cell.innerText()), 100 * pairing.win_rate.east);
    await cell.click();
    const asked = page.waitForRequest((request) => request.method() === "POST");
    await button(page, "Watch set 2 of east against set 3 of west").click();
    assert.equal((await asked).postDataJSON().point, pairing.point);
  });

  test("says who played, gives a batch's figure for people, and lets a compare's bots adapt", async (page) => {
    const { result } = await train({ team: "east" });
    const policy = [{ cast: "shove", when: "target.using('jab')" }];
    const post = { ...GYM.characters.post, policy };
    await service.call("POST", "/v1/packs", { ...result.pack, characters: { post } });
    const request = { scenario: "gym", runs: 8, overrides: { "/characters/boxer/bot": BOT } };
    const batch = await service.call("POST", "/v1/studies", { kind: "batch", ...request });
    await page.goto(`/#/studies/${batch.id}`);
    await shows(
      field(page, "Who played"),
      /east by the bot .*average.*; west by policy \(no delay\)/,
    );
    await shows(pane(page, "At the average level"), /8 runs .* west by policy \(average, /);

    await link(page, "Edit a copy").click();
    await page.getByRole("radio", { name: "Compare" }).check();
    const variant = page.getByRole("group").filter({ hasNotText: "Overrides" });
    await field(variant, "Field").fill("/skills/jab/recovery");
    await field(variant, "New value").fill("20");
    await field(page, "Adapt").fill("0.001");
    await start(page);
    await shows(pane(page, "What the change does"), /differently\. 4 sets of bots adapted/);
  });

  test("renames a skill in the bots that know it", async (page) => {
    const bot = { sees: ["self.using:jab"], does: ["stand", "cast toward:jab"] };
    await service.call("POST", "/v1/packs", { ...GYM, bots: { novice: bot } });
    await page.goto("/#/skills/jab");
    await button(page, "Rename").click();
    await field(page, "Id").fill("left:jab");
    await page.keyboard.press("Enter");
    await page.waitForURL(/left%3Ajab/);
    assert.deepEqual(await stored("bots/novice"), {
      sees: ["self.using:left:jab"],
      does: ["stand", "cast toward:left:jab"],
    });
  });

  test("draws the training of a study that has not ended, and gives it no verdict", async (page) => {
    await service.call("POST", "/v1/packs", GYM);
    // Measuring the finished bots takes some twenty times as long as the first stage.
    const { id } = await service.call("POST", "/v1/studies", { ...TINY, runs: 8000 });
    await eventually(async () =>
      assert.ok((await stored(`studies/${id}`)).partial.training.fights),
    );
    await service.call("POST", `/v1/studies/${id}/cancel`);
    await page.goto(`/#/studies/${id}`);
    await shows(
      pane(page, "Training"),
      /own players .*east.* stage 1 .*west.* [1-9][\d,]* decisions/,
    );
    await page.getByText("it has no verdict and no bots").waitFor();
    assert.equal(await pane(page, "Verdict").count(), 0);
  });
});
