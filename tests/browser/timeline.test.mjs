import assert from "node:assert/strict";
import {
  bout,
  click,
  clock,
  lanes,
  noteDrawnTexts,
  slash,
  watch,
  xOfTick,
  yOfRow,
} from "./support/fights.mjs";
import { eventually, pane, shows, suite } from "./support/viewer.mjs";

const LENGTH = 120;

/** Between two points, each a tick and some pixels beside its middle. */
async function sweep(page, y, [from, fromOff = 0], [to, toOff = 0], length = LENGTH) {
  await page.mouse.move((await xOfTick(page, from, length)) + fromOff, y);
  await page.mouse.down();
  await page.mouse.move((await xOfTick(page, to, length)) + toOff, y, { steps: 3 });
  await page.mouse.up();
}

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Its hits land on ticks 12 and 66, and it lasts so long that a tick is narrower than a pixel. */
const LONG = 1200;
const twoHits = bout(
  { slash },
  {
    scenario: {
      duration: LONG,
      inputs: [0, 54].map((tick) => ({ tick, actor: "a", cast: "slash" })),
    },
  },
);

/** The name of the design token whose colour the canvas has near the top of a bar. */
async function paintOn(page, actor, row, tick) {
  const point = { x: await xOfTick(page, tick, LENGTH), y: (await yOfRow(page, actor, row)) - 6 };
  return pane(page, "Timeline")
    .locator("canvas")
    .first()
    .evaluate((canvas, { x, y }) => {
      const { left, top } = canvas.getBoundingClientRect();
      const pixel = canvas
        .getContext("2d")
        .getImageData(x - left, y - top, 1, 1)
        .data.slice(0, 3);
      const color = "#" + [...pixel].map((n) => n.toString(16).padStart(2, "0")).join("");
      const style = getComputedStyle(canvas);
      return (
        ["startup", "active", "recovery", "stun"].find(
          (name) => style.getPropertyValue(`--${name}`) === color,
        ) ?? "none"
      );
    }, point);
}

async function assertPaint(page, actor, row, expected) {
  for (const [tick, name] of Object.entries(expected))
    await eventually(async () =>
      assert.equal(await paintOn(page, actor, row, Number(tick)), name, `tick ${tick}`),
    );
}

suite("the timeline", {}, (test, service) => {
  test("draws phases and stun on exactly their ticks", async (page) => {
    await watch(page, service, bout({ slash }));
    await assertPaint(page, "a", null, {
      0: "startup",
      11: "startup",
      12: "active",
      17: "active",
      18: "recovery",
      41: "recovery",
      42: "none",
    });
    await assertPaint(page, "b", "Status", { 11: "none", 12: "stun", 43: "stun", 44: "none" });
  });

  test("a click gives a thing's details", async (page) => {
    await watch(page, service, bout({ slash }));
    await shows(
      await click(page, "a", null, 14),
      /^Details slash a Ticks 0 to 41 Lasts 42 ticks, 0.70 s startup frames 1–6 12 ticks active frames 7–9 6 ticks recovery frames 10–21 24 ticks/,
    );
    await shows(
      await click(page, "a", "Hits", 12),
      /a deals 40 to b .* hp after 260 .*a hits b with slash .* Stun 32 ticks/,
    );
    await shows(await click(page, "b", "Status", 30), /hitstun b Ticks 12 to 43/);
    await shows(await click(page, "a", "Cues", 10), /plays the sound whoosh/);
    await shows(await click(page, "b", "hp", 12), /a deals 40 to b/);
    await click(page, "a", null, 90);
    await shows(pane(page, "Result"), /No winner .* a 300 40 0 b 260 0 40/);
  });

  test("a drag measures time, and the ruler scrubs", async (page) => {
    await watch(page, service, bout({ slash }));
    await sweep(page, await yOfRow(page, "b"), [39], [10]);
    await shows(
      pane(page, "Details"),
      /Ticks 10 to 39 Apart 29 ticks, 0.48 s Damage in all a to b 40 /,
    );
    const ruler = await page.getByRole("slider", { name: "Ruler" }).boundingBox();
    await sweep(page, ruler.y + 10, [5], [90]);
    await shows(clock(page), /^1.50 s tick 90$/);
  });

  test("a drag snaps to hits and to the ends of bars, and M measures the same", async (page) => {
    await watch(page, service, twoHits);
    await press(page, "f");
    const measured = /Ticks 12 to 66 Apart 54 ticks, 0.90 s Damage in all a to b 80 /;
    await sweep(page, await yOfRow(page, "a", "Hits"), [12, 3], [66, -3], LONG);
    await shows(pane(page, "Details"), measured);
    await sweep(page, await yOfRow(page, "b", "Status"), [66, -3], [98, 3], LONG);
    await shows(pane(page, "Details"), /Ticks 66 to 98 Apart 32 ticks/);

    await click(page, "a", "Hits", 12, LONG);
    await press(page, "m", "ArrowRight", "m");
    await shows(pane(page, "Details"), measured);
    await press(page, "Escape", "m", ".", ".", ".", "m");
    await shows(pane(page, "Details"), /Ticks 0 to 3 Apart 3 ticks/);
  });

  test("Down keeps the moment, past rows that have nothing near it", async (page) => {
    const chime = {
      frames: 5,
      markers: { ring: 1 },
      timeline: [{ type: "sound", frame: 1, name: "ding" }],
    };
    const inputs = [
      { tick: 0, actor: "a", cast: "chime" },
      { tick: 3000, actor: "a", cast: "slash" },
    ];
    const request = bout({ chime, slash }, { scenario: { duration: 3100, inputs } });
    const { id } = await service.call("POST", "/v1/simulations", request);
    await page.goto(`/#/simulations/${id}?tick=3012`);
    await shows(clock(page), /tick 3012$/);
    await lanes(page).focus();
    const details = pane(page, "Details");
    for (const expected of [
      /^Details slash a Ticks 3000 to 3041/,
      /^Details slash a Ticks 3000 to 3041/,
      /^Details slash a Ticks 3000 to 3041/,
      /^Details This row has nothing on tick 3012/,
      /^Details a deals 40 to b with slash 3012/,
      /^Details This row has nothing on tick 3012/,
    ]) {
      await press(page, "ArrowDown");
      await shows(details, expected);
    }
    await press(page, "ArrowLeft");
    await shows(details, /^Details a plays the sound whoosh 3010/);
  });

  test("the playback keys work after a menu or a button was used", async (page) => {
    await watch(page, service, bout({ slash }));
    await page.getByLabel("Speed").focus();
    await page.getByLabel("Speed").selectOption("0.1");
    await press(page, ".");
    await shows(clock(page), /tick 1$/);
    await page.getByLabel("Kind of events").focus();
    await press(page, ".");
    await shows(clock(page), /tick 2$/);
    await page.getByRole("button", { name: "Zoom in" }).click();
    await press(page, "Space");
    await page.getByRole("button", { name: "Pause" }).waitFor();
  });

  test("an hp row shows what hp did, and apart from that what a shield took", async (page) => {
    const blow = (frame, damage) => ({
      type: "hit",
      frame,
      damage,
      shape: slash.timeline[0].shape,
    });
    const timeline = [
      { type: "buff", frame: 1, buff: "ward", who: "target" },
      blow(2, 70),
      blow(14, 55),
      { type: "heal", frame: 30, amount: 90, who: "target" },
      blow(42, 333),
    ];
    const request = bout(
      { flurry: { frames: 50, cost: { hp: 17 }, timeline } },
      {
        buffs: { ward: { absorb: 100 } },
        scenario: { inputs: [{ tick: 2, actor: "a", cast: "flurry" }] },
      },
    );
    const drawn = await noteDrawnTexts(page);
    const { result } = await watch(page, service, request);
    // The shield takes 70 and 30. The heal has 25 to restore, and the last blow 300 to take.
    await eventually(async () =>
      assert.deepEqual((await drawn()).filter((text) => /^[−+]|shielded/.test(text)).sort(), [
        "+25",
        "70 shielded",
        "−17",
        "−25, 30 shielded",
        "−300, dies",
      ]),
    );
    await shows(
      (await click(page, "b", "hp", 84, result.ticks)).getByRole("table", {
        name: "Stages of damage",
      }),
      /After the rules 333 Absorbed by shields 0 Overkill −33 hp lost 300$/,
    );
    await shows(
      await click(page, "a", "hp", 2, result.ticks),
      /hp of a changes by −17 with no damage/,
    );
    await shows(
      await click(page, "a", null, 40, result.ticks),
      /Damage in all a to b 458 100 shielded 33 overkill/,
    );
  });

  test("zooms, pans and fits", async (page) => {
    await watch(page, service, bout({ slash }));
    // Ticks 12 to 17, with a margin of two, fill the width: its middle is in the active phase.
    await click(page, "a", null, 14);
    await page.keyboard.press("f");
    await assertPaint(page, "a", null, { 60: "active" });
    await page.keyboard.press("Escape");
    for (let i = 0; i < 3; i++) await page.keyboard.press("d");
    await assertPaint(page, "a", null, { 60: "recovery" });
    await page.keyboard.press("f");
    await assertPaint(page, "a", null, { 60: "none", 20: "recovery" });

    await page.mouse.move(await xOfTick(page, 0, LENGTH), await yOfRow(page, "a"));
    await page.keyboard.down("Control");
    await page.mouse.wheel(0, -300);
    await assertPaint(page, "a", null, { 20: "startup" });
  });

  test("works by keyboard alone", async (page) => {
    await watch(page, service, bout({ slash }));
    for (const key of [".", ".", ".", ","]) await page.keyboard.press(key);
    await shows(clock(page), /tick 2$/);
    await page.keyboard.press("Shift+Period");
    await shows(clock(page), /tick 119$/);
    await page.keyboard.press("Shift+Comma");
    await shows(clock(page), /tick 0$/);

    await lanes(page).focus();
    for (const key of ["ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight", "Enter"])
      await page.keyboard.press(key);
    await shows(pane(page, "Details").locator("[aria-current]"), /^recovery/);
    await shows(clock(page), /tick 18$/);

    for (const key of ["]", "]", "Space"]) await page.keyboard.press(key);
    assert.equal(await page.getByLabel("Speed").inputValue(), "4");
    await shows(clock(page), /tick 119$/);
    await page.keyboard.press("?");
    await shows(page.getByRole("dialog", { name: "Keys" }), /Play or pause Space .* Zoom in W/);
  });

  test("shows buffs, projectiles and areas for as long as they last", async (page) => {
    const timeline = [
      { type: "buff", frame: 1, buff: "focus" },
      { type: "projectile", frame: 1, projectile: "dart", yaw: 180 },
      { type: "area", frame: 36, area: "mist" },
    ];
    await watch(
      page,
      service,
      bout(
        { cast: { frames: 40, timeline } },
        {
          buffs: { focus: { duration: "1s" } },
          projectiles: { dart: { speed: 12, range: 6, radius: 0.1, hit: { damage: 1 } } },
          areas: {
            mist: { shape: { kind: "sphere", radius: 0.2 }, duration: "500ms", hit: { damage: 1 } },
          },
        },
      ),
    );
    await shows(
      await click(page, "a", "Buffs", 30),
      /focus a Ticks 0 to 59 .* loses focus \(expired\)/,
    );
    await shows(
      await click(page, "a", "Projectiles, areas", 15),
      /dart a Ticks 0 to 29 .* Reason range/,
    );
    await shows(await click(page, "a", "Projectiles, areas", 80), /mist a Ticks 70 to 99/);
  });

  test("shows markers, loops, holds and motion", async (page) => {
    const timeline = [
      { type: "loop", from: 6, to: 10, times: 3 },
      { type: "hold", frame: 13, while: "true", max: 10 },
      { type: "move", from: 15, to: 19, distance: 2, direction: "away_from_target" },
    ];
    await watch(page, service, bout({ spin: { frames: 20, markers: { commit: 2 }, timeline } }));
    await shows(await click(page, "a", "Markers", 2), /reaches the marker commit/);
    await shows(await click(page, "a", "Markers", 20), /starts pass 2 of spin/);
    await shows(await click(page, "a", "Markers", 30), /starts pass 3 of spin/);
    // Two more passes of ten ticks put frame 13 on tick 44, and the hold puts frame 15 on tick 68.
    await shows(
      (await click(page, "a", null, 50)).locator("[aria-current]"),
      /^hold frame 13 20 ticks$/,
    );
    await shows(await click(page, "a", "Motion", 72), /continuous a Ticks 68 to .* End 0, 0, −2/);
  });

  test("explains each stage of damage, and the buffs behind it", async (page) => {
    const crit = { chance: 1, multiplier: 2 };
    const timeline = [
      { type: "buff", frame: 1, buff: "rage" },
      { type: "buff", frame: 1, buff: "ward", who: "target" },
      { ...slash.timeline[0], crit },
    ];
    await watch(
      page,
      service,
      bout(
        { slash: { ...slash, timeline } },
        {
          buffs: {
            rage: { modifiers: [{ attribute: "attack", percent: 50 }] },
            ward: { absorb: 15 },
          },
          scenario: { rules: { damage: "raw * 0.75" } },
        },
      ),
    );
    const details = await click(page, "a", "Hits", 12);
    await shows(
      details.getByRole("table", { name: "Stages of damage" }),
      /^Base 50 Body part × 1 Crit × 2 Raw 100 After the rules 75 Absorbed by shields −15 Overkill 0 hp lost 60$/,
    );
    await shows(details, /rage on a attack \+50%/);
    await shows(details, /ward on b absorbs 15/);
  });

  test("names the input or the policy entry behind a cast", async (page) => {
    const policy = [
      { cast: "slash", when: "self.hp < 0" },
      { cast: "slash", when: "time > 1s" },
    ];
    await watch(page, service, bout({ slash }, { b: { policy } }));
    await shows(
      await click(page, "a", null, 5),
      /Cause The scenario's input 0 tick: 0 actor: a cast: slash/,
    );
    await shows(
      await click(page, "b", null, 70),
      /Cause The policy's entry 1 cast: slash when: time > 1s/,
    );
  });

  test("names the policy entry behind a summon's cast", async (page) => {
    const imp = (when) => ({
      attributes: { hp: 9, attack: 0 },
      skills: ["slash"],
      policy: [{ cast: "slash", when }],
    });
    for (const [character, when] of [
      ["imp", "time > 10"],
      [imp("time > 20"), "time > 20"],
    ]) {
      const call = {
        frames: 2,
        timeline: [{ type: "summon", frame: 1, character, offset: [3, 0, 0] }],
      };
      await watch(page, service, bout({ call, slash }, { characters: { imp: imp("time > 10") } }));
      await page.getByRole("option", { name: "a/1 casts slash" }).first().click();
      await shows(
        pane(page, "Details"),
        new RegExp(`The policy's entry 0 cast: slash when: ${when} `),
      );
    }
  });

  test("long names are shortened so that they still differ", async (page) => {
    const [a, b] = ["left", "right"].map((side) => `skeleton_archer_of_the_${side}_watchtower`);
    await page.setViewportSize({ width: 800, height: 700 });
    await watch(page, service, bout({ slash }, { a: { id: a }, b: { id: b } }));
    for (const names of [
      lanes(page).locator("button bdi"),
      pane(page, "Result").locator("td bdi"),
    ]) {
      assert.deepEqual(await names.allInnerTexts(), ["skeleto…left_wat…", "skeleto…right_wa…"]);
      assert.ok(await names.evaluateAll((all) => all.every((e) => e.scrollWidth <= e.clientWidth)));
    }
  });

  test("the log finds events, and moves the playhead to them", async (page) => {
    await watch(page, service, bout({ slash }));
    const log = page.getByRole("listbox", { name: "Log" });
    await shows(log, /^0 a casts slash 12 a deals 40 to b with slash$/);
    await page.getByLabel("Kind of events").selectOption("All");
    await page.getByLabel("Find in the events").fill("can act");
    await shows(log, /^44 b can act again$/);
    await log.focus();
    await page.keyboard.press("ArrowDown");
    await shows(clock(page), /tick 44$/);
    await shows(pane(page, "Details"), /b can act again/);
  });
});
