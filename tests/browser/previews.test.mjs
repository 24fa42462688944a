import assert from "node:assert/strict";
import { edit, figure, inspector, JAB, save } from "./support/editing.mjs";
import { clock } from "./support/fights.mjs";
import { button, eventually, field, holds, pane, shows, suite } from "./support/viewer.mjs";

/** The reply to the next preview whose request passes the test. */
async function previewWhere(page, matches, act) {
  const replied = page.waitForResponse(
    (reply) => reply.url().endsWith("/v1/previews") && matches(reply.request().postDataJSON()),
  );
  await act();
  const reply = await replied;
  assert.equal(reply.status(), 200, await reply.text());
  return reply.json();
}

suite("the editor's previews", {}, (test, service) => {
  test("measures at the distance that is set", async (page) => {
    await page.goto("/#/skills/wren.236L");
    // Wren is free 32 frames after the ring leaves, and it stuns for 28 frames after 8 of hitstop
    // that she does not share. It flies 1 frame to a near dummy, and 3.75 m in 33 to one at 5 m.
    await shows(figure(page, "On hit"), /^\+5$/);
    await page.getByLabel("Distance").fill("5");
    await shows(figure(page, "On hit"), /^\+37$/);
    await page.getByLabel("Distance").fill("50");
    await figure(page, "On hit")
      .getByTitle("it does not reach the dummy at that distance")
      .waitFor();
  });

  test("says why the stage's damage is not the figure's", async (page) => {
    const [hit] = JAB.timeline;
    const timeline = [{ ...hit, crit: { chance: 0.2, multiplier: 2 } }];
    await edit(page, service, "skills", "lucky", { ...JAB, timeline });
    await shows(figure(page, "Damage"), /^20$/);
    await shows(
      pane(page, "Measures"),
      /median of casts that dealt 20 to 40\. The stage shows a single cast/,
    );
  });

  test("lists what went wrong in the preview's fight", async (page) => {
    const [hit] = JAB.timeline;
    const timeline = [{ ...hit, damage: "20 / (self.max_hp - self.hp)" }];
    await edit(page, service, "skills", "divided", { ...JAB, timeline });
    await shows(pane(page, "Problems"), /^1 warning On tick 12 of the preview: .*divided by zero/);
  });

  test("follows a cast's own projectile on the meter, while an earlier one is in flight", async (page) => {
    const projectile = { speed: 6, range: 20, hit: { damage: 1 } };
    const character = { attributes: { hp: 100 }, skills: ["lobbed"] };
    // Each flies for about 90 ticks, so the first lands between the second cast and the third.
    await service.call("PUT", "/v1/scenarios/volley", {
      duration: 300,
      actors: ["a", "b"].map((id, i) => ({ id, character, position: [0, 0, 9.5 * i] })),
      inputs: [0, 45, 110].map((tick) => ({ tick, actor: "a", cast: "lobbed" })),
    });
    await edit(page, service, "skills", "lobbed", {
      frames: 10,
      timeline: [{ type: "projectile", frame: 1, offset: [0, 1, 0], projectile }],
    });
    await field(page, "Preview against").selectOption("volley");
    // The preview opens on the first hit, which is during the second cast's flight.
    await shows(clock(page), /tick [89]\d$/);
    const hits = page.getByRole("list", { name: "b", exact: true }).getByTitle("Hit");
    await eventually(async () => assert.equal(await hits.count(), 2));
  });

  test("opens a buff as it lands, and shows a slow on a dummy that walks", async (page) => {
    const modifiers = [{ attribute: "move_speed", percent: -50 }];
    await edit(page, service, "buffs", "mired", { duration: "2s", modifiers });
    // The skill that shows it off has four frames of startup, at two ticks each.
    await shows(clock(page), /tick 8$/);
    const { ticks } = await previewWhere(
      page,
      ({ dummy }) => dummy === "walk",
      () => field(page, "Preview against").selectOption("Dummy walks"),
    );
    const z = (tick) => ticks[tick].actors.find(({ id }) => id === "dummy").position[2];
    const [slowed, free] = [z(50) - z(30), z(170) - z(150)];
    assert.ok(slowed > 0 && Math.abs(free - 2 * slowed) < 0.01, `${slowed} m, then ${free} m`);
  });

  test("previews rules, and a summon, that read what other characters have", async (page) => {
    const open = (path) => page.goto(`/#/${path}`);
    const stands = ({ scenario }) => typeof scenario === "object";
    for (const rules of ["armored", "lanes", "versus"]) {
      await open(`rules/${rules}`);
      await shows(page.getByRole("heading", { level: 1 }), new RegExp(rules));
      const against = field(page, "Preview against");
      const first = await service.call("GET", `/v1/scenarios${await against.inputValue()}`);
      assert.equal(first.rules, rules);
      await previewWhere(page, stands, () => against.selectOption("On its own"));
    }
    await previewWhere(page, stands, () => open("characters/great_moth"));
    await pane(page, "Stage").waitFor();
    assert.equal(await pane(page, "Problems").count(), 0);

    // What no character has is still reported.
    await edit(page, service, "rules", "misspelt", { damage: "raw - target.armour" });
    await shows(pane(page, "Problems"), /attribute "armour"/);
  });

  test("adds a policy entry that casts the new skill, and says when one is out of reach", async (page) => {
    await service.call("PUT", "/v1/skills/pommel", { ...JAB, cooldown: "3s" });
    await page.goto("/#/characters/knight");
    const form = inspector(page);
    await button(form, "Add to skills").click();
    await field(form, "Skills 5").selectOption("pommel");
    await button(form, "Add to policy").click();
    await holds(field(form.locator('[data-pointer="/policy/0"]'), "Cast"), "pommel");
    const knight = await save(page, service, "characters", "knight");
    const { ticks } = await service.call("POST", "/v1/previews", { scenario: "duel", to: 60 });
    const casts = ticks
      .flatMap(({ events }) => events)
      .filter(({ type }) => type === "skill_start");
    assert.equal(casts.find(({ actor }) => actor === "knight").skill, "pommel");

    const [added, ...rest] = knight.policy;
    await service.call("PUT", "/v1/characters/knight", { ...knight, policy: [...rest, added] });
    await shows(form.locator('[data-pointer="/policy/5"]'), /entry 4 before it always moves/);
  });
});
