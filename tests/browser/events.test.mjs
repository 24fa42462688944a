// What a fight's page makes of events: every real one, broken ones, and what caused what.
import assert from "node:assert/strict";
import { bout, click, lanes, log, slash, tamper, watch } from "./support/fights.mjs";
import { eventually, pane, shows, suite } from "./support/viewer.mjs";

/** Searching puts every event of the fight into words, though few rows are in view. */
async function assertNoRowSays(page, ...texts) {
  await page.getByLabel("Kind of events").selectOption("All");
  for (const text of texts) {
    await page.getByLabel("Find in the events").fill(text);
    await shows(pane(page, "Events"), /No event matches\.$/);
  }
  await page.getByLabel("Find in the events").fill("");
}

/** The sentence and the tick that head each event in the details. */
const headings = async (page) =>
  (await pane(page, "Details").getByRole("heading", { level: 3 }).allInnerTexts()).map((text) =>
    text.replace(/\s+/g, " "),
  );

suite("events", {}, (test, service) => {
  test("the log lists all of every example", async (page) => {
    const { items } = await service.call("GET", "/v1/scenarios");
    const types = new Set();
    for (const { id: scenario } of items) {
      const { id } = await watch(page, service, { scenario });
      const events = await service.events(id);
      for (const { type } of events) types.add(type);
      await assertNoRowSays(page, "cannot be read", "undefined");
      await log(page).press("End");
      const row = log(page).getByRole("option", { selected: true });
      assert.equal(await row.getAttribute("aria-posinset"), String(events.length), scenario);
    }
    assert.ok(types.has("move_update") && types.has("summon"));
  });

  test("a hit that only helps an ally is not told as an attack", async (page) => {
    const shape = { kind: "sphere", radius: 5 };
    const rally = { frames: 5, timeline: [{ type: "hit", frame: 1, targets: "allies", shape }] };
    await watch(page, service, bout({ rally }, { a: { team: "x" }, b: { team: "x" } }));
    await shows(log(page), /reaches b with rally, which is no attack/);
  });

  test("one of an unknown type, or that lacks a field, costs only its own row", async (page) => {
    await tamper(page, ({ type, tick, events }) => {
      if (type !== "tick" || tick !== 12) return;
      const damage = events.find((event) => event.type === "damage");
      events.unshift(
        { ...damage, amount: undefined },
        { tick, type: "war_cry", actor: "b", pitch: 3 },
        null,
      );
    });
    await watch(page, service, bout({ slash }));
    await page.getByLabel("Kind of events").selectOption("All");
    await shows(
      log(page),
      /12 a damage: cannot be read without amount 12 b war cry 12 event: cannot be read without type 12 a enters active .* 12 a deals 40 to b/,
    );
    await page.getByRole("option", { name: "b war cry" }).click();
    await shows(pane(page, "Details"), /pitch 3$/);
    await shows(await click(page, "a", null, 14), /Damage in all a to b 40 /);
  });

  test("a fight stands though each of its events lacks some field", async (page) => {
    const seen = new Map();
    await tamper(page, ({ events = [] }) => {
      for (const event of events) {
        const [fields, turn] = [Object.keys(event), seen.get(event.type) ?? 0];
        seen.set(event.type, turn + 1);
        delete event[fields[turn % fields.length]];
      }
    });
    await watch(page, service, { scenario: "river_fight" });
    await assertNoRowSays(page, "undefined", "NaN");
    await log(page).press("Home");
    for (let row = 0; row < 15; row++) await page.keyboard.press("ArrowDown");
    assert.equal(await page.getByRole("alert").count(), 0);
    await lanes(page).getByRole("button", { name: "bramm" }).waitFor();
  });

  test("a pane that fails leaves the others working", async (page) => {
    await tamper(page, ({ type, result }) => type === "end" && delete result.actors);
    const { id } = await service.call("POST", "/v1/simulations", bout({ slash }));
    await page.goto(`/#/simulations/${id}`);
    await pane(page, "Result").getByRole("alert").waitFor();
    await shows(log(page), /12 a deals 40 to b/);
    await shows(await click(page, "a", "Hits", 12), /hp lost 40/);
  });

  test("a cast lists what it caused, however late, and a hit links to its cast", async (page) => {
    // Each dart is in the air for longer than the skill lasts, and lands during the next cast.
    const timeline = [{ type: "projectile", frame: 1, projectile: "dart" }];
    const projectiles = { dart: { speed: 1.5, range: 6, radius: 0.1, hit: { damage: 7 } } };
    const inputs = [0, 20].map((tick) => ({ tick, actor: "a", cast: "toss" }));
    const request = bout({ toss: { frames: 10, timeline } }, { projectiles, scenario: { inputs } });
    const { id } = await watch(page, service, request);
    const [first, second] = (await service.events(id)).filter(({ type }) => type === "damage");
    assert.ok(first.tick >= 20 && second.tick === first.tick + 20);

    for (const [start, { tick }] of [
      [0, first],
      [20, second],
    ]) {
      const details = await click(page, "a", "Hits", tick);
      await details
        .getByRole("link", { name: `toss on tick ${start}` })
        .first()
        .click();
      await shows(details, new RegExp(`^Details toss a Ticks ${start} to .* a to b 7 `));
      assert.deepEqual(
        (await headings(page)).filter((text) => text.includes("deals")),
        [`a deals 7 to b with toss ${tick}`],
      );
    }
    await page.goBack();
    await shows(
      pane(page, "Details"),
      new RegExp(`^Details a deals 7 to b with toss ${second.tick}`),
    );
  });

  test("the total of the first cast of each skill in the duel is that of its events", async (page) => {
    const { id } = await watch(page, service, { scenario: "duel" });
    const events = await service.events(id);
    const casts = events
      .filter(({ type }) => type === "skill_start")
      .filter((cast, _, all) => cast === all.find(({ skill }) => skill === cast.skill));
    assert.ok(casts.some(({ skill }) => skill === "ash_cloud"));
    for (const start of casts) {
      const blows = events.filter(({ type, cast }) => type === "damage" && cast === start.cast);
      await page.goto(`/#/simulations/${id}?select=event.${events.indexOf(start)}`);
      const details = pane(page, "Details");
      await shows(
        details,
        new RegExp(`^Details ${start.skill} ${start.actor} Ticks ${start.tick} `),
      );
      const totals = await details
        .getByRole("group", { name: "Damage in all" })
        .locator("dd")
        .allInnerTexts();
      const shown = totals.reduce((sum, text) => sum + Number.parseFloat(text), 0);
      assert.ok(Math.abs(shown - blows.reduce((sum, { amount }) => sum + amount, 0)) < 0.002);
    }
  });

  test("a row of the log gives its own victim's stages, from the top of the pane", async (page) => {
    const victim = (id, x, hp) => ({
      id,
      character: { attributes: { hp } },
      position: [x, 0, 1.2],
    });
    const request = bout({ slash });
    request.scenario.actors.splice(1, 1, victim("stout", -0.5, 300), victim("frail", 0.5, 25));
    await watch(page, service, request);
    const details = pane(page, "Details");
    for (const [name, stages] of [
      ["frail", /Overkill −15 hp lost 25$/],
      ["stout", /Overkill 0 hp lost 40$/],
    ]) {
      await page.getByRole("option", { name: `deals 40 to ${name}` }).click();
      await shows(details.getByRole("table", { name: "Stages of damage" }), stages);
      await eventually(async () =>
        assert.equal((await headings(page)).at(-1), `a hits ${name} with slash 12`),
      );
      const scrolled = await details.locator(".scroll").evaluate((e) => {
        const before = e.scrollTop;
        e.scrollTop = 100;
        return [before, e.scrollTop];
      });
      assert.deepEqual(scrolled, [0, 100]);
    }
  });
});
