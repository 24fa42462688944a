import assert from "node:assert/strict";
import {
  bar,
  centreOf,
  dragBy,
  dragFrames,
  edit,
  figure,
  frameWidth,
  inspector,
  JAB,
  save,
} from "./support/editing.mjs";
import { clock } from "./support/fights.mjs";
import { button, eventually, field, pane, shows, suite } from "./support/viewer.mjs";

const [HIT] = JAB.timeline;

suite("the skill editor", {}, (test, service) => {
  const saved = (page, id) => save(page, service, "skills", id);

  test("creates a skill, drags its hit two frames, sees the advantage change, and finds it after a reload", async (page) => {
    await page.goto("/#/skills");
    await button(page, "New skill").click();
    await field(page, "Id").fill("旋风斩 236+K");
    await button(page, "Create").click();
    await shows(figure(page, "On hit"), /^\+1$/);
    await shows(figure(page, "On block"), /^−3$/);
    await shows(page.getByRole("list", { name: "attacker" }), /^startup 6 active 3 recovery 12$/);
    await shows(page.getByRole("list", { name: "dummy" }), /^hitstun 16$/);

    await dragFrames(page, bar(page, "hit, frames 7 to 9, during active"), 2);
    await shows(figure(page, "On hit"), /^\+3$/);
    await shows(figure(page, "On block"), /^−1$/);
    await shows(page.getByRole("list", { name: "attacker" }), /^startup 8 active 3 recovery 10$/);
    await shows(page.getByLabel("Frame data"), /On hit \+3 ?was \+1/);
    const { timeline } = await saved(page, "旋风斩 236+K");
    assert.deepEqual(timeline, [{ ...HIT, from: 9, to: 11 }]);

    await page.reload();
    await bar(page, "hit, frames 9 to 11").waitFor();
    await shows(figure(page, "On hit"), /^\+3$/);
  });

  test("previews against a dummy that guards or fights back, and in a scenario", async (page) => {
    const actors = ["a", "b"].map((id, z) => ({
      id,
      character: { attributes: { hp: 100 }, skills: ["tried"] },
      position: [0, 0, z],
    }));
    await service.call("PUT", "/v1/scenarios/late", {
      duration: "2s",
      actors,
      // The meter shows one cast, however soon the next follows.
      inputs: [30, 100].map((tick) => ({ tick, actor: "a", cast: "tried" })),
    });
    await edit(page, service, "skills", "tried");
    await field(page, "Preview against").selectOption("Dummy guards");
    await shows(page.getByRole("list", { name: "dummy" }), /^blockstun 12$/);
    await field(page, "Preview against").selectOption("Dummy fights back");
    await shows(page.getByRole("list", { name: "dummy" }), /^startup [\d.]+ hitstun 16/);

    await field(page, "Preview against").selectOption("late");
    await bar(page, "hit, frames 7 to 9").click();
    await field(inspector(page), "Hitstun").fill("20");
    await shows(page.getByRole("list", { name: "b", exact: true }), /^hitstun 20$/);
    await shows(figure(page, "On hit"), /^\+5$/);
  });

  test("answers an edit in a long scenario with the ticks in view, then fetches the rest", async (page) => {
    const character = { attributes: { hp: 100 }, skills: ["spaced"] };
    await service.call("PUT", "/v1/scenarios/marathon", {
      duration: 3000,
      actors: ["a", "b"].map((id, z) => ({ id, character, position: [0, 0, z], yaw: 180 * z })),
      inputs: [500, 1500, 2500].map((tick) => ({ tick, actor: "a", cast: "spaced" })),
    });
    await edit(page, service, "skills", "spaced");
    await field(page, "Preview against").selectOption("marathon");
    await shows(clock(page), /tick 512$/);
    await bar(page, "hit, frames 7 to 9").click();

    const spans = [];
    const rest = [];
    await page.route("**/v1/previews", (route) => {
      const { from, to } = route.request().postDataJSON();
      if (from === undefined) return rest.push(route);
      spans.push(to - from);
      return route.continue();
    });
    const meter = (actor) => page.getByRole("list", { name: actor, exact: true });
    await field(inspector(page), "Hitstun").fill("20");
    await shows(meter("b"), /^hitstun 20$/);
    assert.ok(spans.length === 1 && spans[0] < 300, `asked for ${spans} ticks`);

    // The last cast lies outside that span.
    await button(page, "Go to the end").click();
    await eventually(() => assert.equal(rest.length, 1));
    await rest[0].continue();
    await page.unrouteAll();
    await eventually(async () => {
      await meter("a").click({ position: { x: 1, y: 10 } });
      assert.match(await clock(page).innerText(), /tick 2500$/);
    });

    // With the first blow deadly, the fight ends long before the playhead.
    await field(inspector(page), "Damage").fill("100");
    await shows(clock(page), /tick 512$/);
  });

  test("keeps a name that is still being typed when another part is pressed", async (page) => {
    await edit(page, service, "skills", "named", { ...JAB, markers: { cue: 3 } });
    await bar(page, "Marker cue, frame 3").click();
    await field(inspector(page), "Name").fill("commit");
    await bar(page, "hit, frames 7 to 9").click();
    await bar(page, "Marker commit, frame 3").waitFor();
    await field(inspector(page), "Hitstun").waitFor();
  });

  test("resizes phases and windows, and moves several parts as one step of undo", async (page) => {
    const sound = { type: "sound", frame: "free", name: "whoosh" };
    await edit(page, service, "skills", "shaped", {
      ...JAB,
      markers: { free: 15 },
      timeline: [HIT, sound],
    });
    await dragFrames(page, bar(page, "Phase startup, frames 1 to 6").locator(".edge"), 2);
    await dragFrames(page, bar(page, "hit, frames 9 to 11").locator(".edge.to"), 3);
    assert.deepEqual(await saved(page, "shaped"), {
      ...JAB,
      startup: 8,
      markers: { free: 17 },
      timeline: [{ ...HIT, from: 9, to: 14 }, sound],
    });

    await bar(page, "Phase active, frames 9 to 11").click({ modifiers: ["Shift"] });
    await dragFrames(page, bar(page, "hit, frames 9 to 14"), -3);
    await bar(page, "Phase active, frames 6 to 8").waitFor();
    await bar(page, "Phase recovery, frames 9 to 23").waitFor();
    await bar(page, "hit, frames 6 to 11").waitFor();
    await page.keyboard.press("Control+z");
    await shows(field(page, "Saved or not"), /^Revision/);
    await page.keyboard.press("Control+Shift+z");

    // A rectangle from below the tracks takes the hit and the sound, and the skill's end stops them.
    const corner = await centreOf(bar(page, "sound, frame 17"));
    const cell = await frameWidth(page);
    await dragBy(page, { x: corner.x + cell, y: corner.y + 30 }, -9 * cell, -58);
    await dragFrames(page, bar(page, "hit, frames 6 to 11"), 12);
    await bar(page, "hit, frames 12 to 17").waitFor();
    await bar(page, "sound, frame 23").waitFor();
  });

  test("snaps a drag to another part's edge, unless snapping is off", async (page) => {
    await edit(page, service, "skills", "long", {
      frames: 200,
      markers: { cue: 100 },
      timeline: [{ type: "armor", from: 1, to: 20 }],
    });
    await dragFrames(page, bar(page, "armor, frames 1 to 20"), 98);
    await bar(page, "armor, frames 100 to 119").waitFor();
    await page.keyboard.press("Control+z");
    await button(page, "Snap to edges").click();
    await dragFrames(page, bar(page, "armor, frames 1 to 20"), 98);
    await bar(page, "armor, frames 99 to 118").waitFor();
  });

  test("does it all by keyboard, ahead of a slow service, and lists the keys", async (page) => {
    await edit(page, service, "skills", "typed");
    await shows(field(page, "Frame").locator("b"), /^7$/);
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await press("ArrowRight", "ArrowRight", "ArrowRight", "n");
    await page.keyboard.type("invul");
    let release;
    const released = new Promise((resolve) => (release = resolve));
    await page.route("**/v1/layout", (route) => released.then(() => route.continue()));
    await press("Enter", "ArrowRight", "Shift+ArrowRight");
    await press("ArrowUp", "Control+c", "Delete", "Control+v", "Control+d", "m", "Control+s");
    // A press must not change the selection under the keys that wait.
    await bar(page, "Phase startup, frames 1 to 6").click();
    await bar(page, "invulnerable, frames 10 to 12").waitFor();
    release();
    await shows(field(page, "Saved or not"), /^Revision 2$/);
    assert.deepEqual(await service.call("GET", "/v1/skills/typed"), {
      ...JAB,
      markers: { marker: 10 },
      timeline: [
        { type: "invulnerable", from: 11, to: 14 },
        { ...HIT, from: 10, to: 12 },
        { ...HIT, from: 13, to: 15 },
      ],
    });
    await press("?");
    await shows(page.getByRole("dialog"), /Add an item at the playhead N/);
    await press("Escape", "/");
    await page.keyboard.type("overh\n");
    await page.waitForURL(/skills\/overhead$/);
  });

  test("goes on moving parts while the service is away, and says when it cannot follow", async (page) => {
    await edit(page, service, "skills", "away");
    await page.route("**/v1/layout", (route) => route.abort());
    await dragFrames(page, bar(page, "Phase startup, frames 1 to 6").locator(".edge"), 2);
    await dragFrames(page, bar(page, "hit, frames 9 to 11"), 1);
    await field(inspector(page), "From").fill("start");
    await shows(pane(page, "Tracks"), /cannot be reached\. The tracks take no more edits/);
    await bar(page, "Phase recovery, frames 12 to 23").waitFor();

    await page.unrouteAll();
    await page.keyboard.press("Escape");
    await page.keyboard.press("Shift+ArrowRight");
    await bar(page, "hit, frames 1 to 13").waitFor();
  });

  test("adds every type of item that the schema has, each valid as it starts", async (page) => {
    const { $defs } = await service.call("GET", "/v1/schema.json");
    const types = $defs.item.oneOf.map(({ title }) => title);
    await edit(page, service, "skills", "everything", { frames: 20 });
    for (const type of types) {
      await page.keyboard.press("n");
      await button(page.getByRole("dialog"), type.replaceAll("_", " ")).dispatchEvent("click");
    }
    const { timeline } = await saved(page, "everything");
    assert.deepEqual(
      timeline.map(({ type }) => type),
      types,
    );
  });

  test("shows an error at its field, refuses to save it, and keeps the JSON in step", async (page) => {
    await edit(page, service, "skills", "wrong");
    await bar(page, "hit, frames 7 to 9").click();
    const damage = field(inspector(page), "Damage");
    await damage.fill("20 +");
    await shows(
      inspector(page).locator('[data-pointer="/timeline/0/damage"]').getByRole("alert"),
      /column 5/,
    );
    await shows(pane(page, "Preview"), /last version that ran/);
    await button(page, "Save").click();
    await page.getByText("Not saved. It has 1 error to mend.").waitFor();
    await damage.fill("20 + 5");
    await shows(figure(page, "Damage"), /^25$/);

    await page.getByRole("tab", { name: "JSON" }).click();
    const json = page.getByRole("textbox", { name: "JSON" });
    await shows(json, /"damage": "20 \+ 5"/);
    await dragFrames(page, bar(page, "hit, frames 7 to 9"), 1);
    await shows(json, /"from": 8, "to": 10/);
    await json.fill('{"frames": 9, "frames": 12}');
    await shows(inspector(page).getByRole("alert"), /Line 1: “frames” is given twice/);
    await json.fill('{"frames": 12}');
    await bar(page, "Phase recovery, frames 1 to 12").waitFor();
  });

  test("says so where there is no WebGL, and edits all the same", async (page) => {
    await edit(page, service, "skills", "flat");
    await page.getByText("The 3D view needs WebGL 2").waitFor();
    await field(inspector(page), "Recovery").fill("10");
    await shows(field(page, "On hit"), /^\+3$/);
  });
});
