import assert from "node:assert/strict";
import { bar, dragFrames, edit, inspector, JAB, save } from "./support/editing.mjs";
import { button, eventually, field, shows, suite } from "./support/viewer.mjs";

const [HIT] = JAB.timeline;
const { from, to, ...BLOW } = HIT;
const TIED_HIT = { ...BLOW, during: "active" };
const TIED_SOUND = { type: "sound", during: "recovery", name: "thud" };
const TIED = { ...JAB, timeline: [TIED_HIT, TIED_SOUND] };

suite("phases, and the items that are tied to them", {}, (test, service) => {
  const saved = (page, id) => save(page, service, "skills", id);
  const undo = (page) => button(page, "Undo").click();

  test("a tied item follows its phase, gets frames when it is dragged, and can be tied again", async (page) => {
    await edit(page, service, "skills", "tied", TIED);
    await bar(page, "sound, frame 10, during recovery").waitFor();
    await dragFrames(page, bar(page, "Phase startup, frames 1 to 6").locator(".edge"), -2);
    await dragFrames(page, bar(page, "Phase active, frames 5 to 7").locator(".edge"), 1);
    await dragFrames(page, bar(page, "Phase active, frames 5 to 8"), 3);
    await bar(page, "hit, frames 8 to 11, during active").waitFor();
    await bar(page, "sound, frame 12, during recovery").waitFor();
    assert.deepEqual(await saved(page, "tied"), { ...TIED, startup: 7, active: 4, recovery: 9 });

    // A slide leaves a frame to a phase that something is tied to.
    await dragFrames(page, bar(page, "Phase active, frames 8 to 11"), 10);
    await bar(page, "sound, frame 20, during recovery").waitFor();
    await undo(page);

    await dragFrames(page, bar(page, "hit, frames 8 to 11, during active").locator(".edge.to"), -1);
    await bar(page, "hit, frames 8 to 10").waitFor();
    await field(inspector(page), "During").selectOption("active");
    await dragFrames(page, bar(page, "hit, frames 8 to 11, during active"), 1);
    await dragFrames(page, bar(page, "sound, frame 12, during recovery"), 2);
    assert.deepEqual((await saved(page, "tied")).timeline, [
      { ...BLOW, from: 9, to: 12 },
      { type: "sound", frame: 14, name: "thud" },
    ]);

    await field(inspector(page), "During").selectOption("active");
    await bar(page, "sound, frame 8, during active").waitFor();
    await field(inspector(page), "During").selectOption("Frames of its own");
    await bar(page, "sound, frame 8").waitFor();
  });

  test("no item is left tied to a phase that was split, renamed or removed", async (page) => {
    await edit(page, service, "skills", "reshaped", TIED);
    await button(inspector(page), "Remove active").click();
    await bar(page, `hit, frames ${from} to ${to}`).waitFor();
    await undo(page);

    await bar(page, "Phase active, frames 7 to 9").click();
    await page.keyboard.press("Escape");
    await eventually(async () =>
      assert.equal(await field(page, "Frame").getAttribute("aria-valuenow"), "7"),
    );
    for (const key of ["ArrowRight", "ArrowRight", "n"]) await page.keyboard.press(key);
    await button(page.getByRole("dialog"), "phase").click();
    await bar(page, "Phase active, frames 7 to 8").click();
    // On its way, the name is empty, and is that of another phase.
    await field(inspector(page), "Name").fill("");
    await page.keyboard.type("phase one");
    await bar(page, "hit, frames 7 to 8, during phase one").waitFor();

    await bar(page, "Phase phase one, frames 7 to 8").click();
    await page.keyboard.press("Delete");
    assert.deepEqual((await saved(page, "reshaped")).timeline, [
      { ...BLOW, from: 7, to: 8 },
      TIED_SOUND,
    ]);
    await bar(page, "sound, frame 8, during recovery").waitFor();
  });

  test("a new hit is tied to the active phase, and to each if there are several", async (page) => {
    const phases = ["active", "gap", "active"].map((name) => ({ name, frames: 2 }));
    await edit(page, service, "skills", "double", { phases });
    await button(page, "Add").click();
    await button(page.getByRole("dialog"), "hit").click();
    assert.deepEqual((await saved(page, "double")).timeline, [TIED_HIT]);
    await bar(page, "hit, frames 5 to 6, during active").waitFor();
    await field(inspector(page), "During").selectOption("Frames of its own");
    assert.deepEqual((await saved(page, "double")).timeline, [
      { ...BLOW, from: 1, to: 2 },
      { ...BLOW, from: 5, to: 6 },
    ]);
  });

  test("dragging a phase, typing its length and overriding it give the same skill", async (page) => {
    const timeline = [
      TIED_HIT,
      TIED_SOUND,
      HIT,
      { type: "armor", from: 2, to: 6 },
      { type: "invulnerable", from: 6, to: 21 },
      { type: "sound", frame: 6, name: "last" },
      { type: "sound", frame: "cue", name: "cued" },
    ];
    const parts = { markers: { cue: 9, free: 15 }, timeline };
    const listed = ["startup", "active", "recovery"].map((name) => ({ name, frames: JAB[name] }));
    const clip = { fps: 30, frames: 21 };
    const cases = [
      [JAB, "/startup", { phase: "startup, frames 1 to 6", by: -3 }, 3],
      [JAB, "/active", { phase: "active, frames 7 to 9", by: 2 }, 5],
      [
        { startup: 6, active: 3, frames: 21 },
        "/startup",
        { phase: "startup, frames 1 to 6", by: 2 },
        8,
      ],
      [{ phases: listed }, "/phases/2/frames", { phase: "recovery, frames 10 to 21", by: -8 }, 4],
      [
        { ...JAB, clip, drive: "action" },
        "/startup",
        { phase: "startup, frames 1 to 6", by: 2 },
        8,
      ],
      [JAB, "/startup", undefined, 1],
      [{ startup: 6, active: 3, frames: 21 }, "/frames", undefined, 30],
    ];
    for (const [index, [clock, pointer, drag, length]] of cases.entries()) {
      const [id, skill] = [`same_${index}`, { ...clock, ...parts }];
      await edit(page, service, "skills", id, skill);
      await shows(page.getByRole("heading", { level: 1 }), new RegExp(id));
      const simulation = await service.call("POST", "/v1/simulations", {
        scenario: {
          duration: 1,
          actors: [{ id: "a", character: { attributes: { hp: 1 }, skills: [id] } }],
        },
        overrides: { [`/skills/${id}${pointer}`]: length },
      });
      const { skills } = await service.call("GET", `/v1/simulations/${simulation.id}/pack`);
      assert.notDeepEqual(skills[id], skill);

      if (drag) {
        await dragFrames(page, bar(page, `Phase ${drag.phase}`).locator(".edge"), drag.by);
        assert.deepEqual(await saved(page, id), skills[id], `dragging ${id}`);
        await undo(page);
      }
      await inspector(page)
        .locator(`[data-pointer="${pointer}"]`)
        .getByRole("textbox")
        .fill(String(length));
      if (drag) await shows(field(page, "Saved or not"), /^Revision 2$/);
      else assert.deepEqual(await saved(page, id), skills[id], `typing ${id}`);
    }
  });

  test("a phase's length that is typed moves what follows, as a drag does", async (page) => {
    await edit(page, service, "skills", "typed", { ...JAB, markers: { cue: 5, free: 15 } });
    // The "1" on the way must not pull the marker on frame 5 to frame 1.
    await field(inspector(page), "Startup").fill("");
    await page.keyboard.type("10");
    assert.deepEqual(await saved(page, "typed"), {
      ...JAB,
      startup: 10,
      markers: { cue: 5, free: 19 },
      timeline: [{ ...HIT, from: 11, to: 13 }],
    });
  });
});
