import assert from "node:assert/strict";
import { bar, dragFrames, edit, inspector, JAB, save } from "./support/editing.mjs";
import { button, eventually, field, suite } from "./support/viewer.mjs";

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
