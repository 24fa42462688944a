import assert from "node:assert/strict";
import { bar, dragFrames, edit, inspector, JAB, save } from "./support/editing.mjs";
import { bout, click, noteDrawnTexts, plate, watch } from "./support/fights.mjs";
import { button, eventually, field, pane, shows, suite } from "./support/viewer.mjs";

const CUT = {
  ...JAB,
  tags: ["attack"],
  armor: 2,
  markers: { hj: 5, cs: 11, bs: 16 },
  combo: { button: "attack", early: "quick", late: "slow", open_for: "300ms" },
  timeline: [
    ...JAB.timeline,
    { type: "armor", from: 6, to: 9, level: 3 },
    { type: "link", from: 10, to: 15, skills: ["quick"], tags: ["attack"] },
  ],
};

suite("armor, combos and cancels", { webgl: true }, (test, service) => {
  const rule = (page, name) => pane(page, "Tracks").getByRole("img", { name, exact: true });

  test("the tracks show the armor and the combo that follow from the markers", async (page) => {
    for (const id of ["quick", "slow"]) await service.call("PUT", `/v1/skills/${id}`, JAB);
    await edit(page, service, "skills", "cut", CUT);
    await rule(page, "Armor, frames 1 to 4, can be launched").waitFor();
    await rule(page, "Combo, frames 1 to 10, early: quick").waitFor();
    await rule(page, "Combo, frames 11 to 21, late: slow, and for 300ms more").waitFor();
    await pane(page, "Tracks").getByText("quick, any attack").waitFor();
    await dragFrames(page, bar(page, "Marker bs, frame 16"), 2);
    await rule(page, "Armor, frames 5 to 17, level 2").waitFor();
    await page.keyboard.press("Escape");
    await field(inspector(page), "Armor").fill("0");
    await rule(page, "Armor, frames 5 to 17, level 2").waitFor({
      state: "detached",
    });
    assert.equal((await save(page, service, "skills", "cut")).armor, 0);
  });

  test("a form edits what a skill cancels, and renaming follows it", async (page) => {
    await service.call("PUT", "/v1/skills/swing", {
      ...JAB,
      markers: { commit: 4 },
    });
    await edit(page, service, "skills", "blink", {
      frames: 6,
      cancels: [{ skills: ["swing"], from: 2 }],
    });
    await field(inspector(page), "From").fill("commit");
    await save(page, service, "skills", "blink");
    await page.goto("/#/skills/swing");
    await shows(page.getByRole("heading", { level: 1 }), /^swing$/);
    await button(page, "Rename").click();
    await field(page, "Id").fill("hew");
    await page.keyboard.press("Enter");
    await page.waitForURL(/skills\/hew$/);
    assert.deepEqual((await service.call("GET", "/v1/skills/blink")).cancels, [
      { skills: ["hew"], from: "commit" },
    ]);
  });

  test("a fight shows where armor holds, and which hit broke it", async (page) => {
    const poke = (more) => ({
      frames: 2,
      timeline: [{ type: "hit", frame: 1, damage: 9, hitstun: 5, ...more }],
    });
    const skills = {
      swing: { frames: 50, armor: 2, markers: { free: 45 } },
      jab: poke(),
      crush: poke({ armor_break: 2 }),
    };
    const inputs = [
      { tick: 0, actor: "a", cast: "swing" },
      { tick: 20, actor: "b", cast: "jab" },
      { tick: 60, actor: "b", cast: "crush" },
    ];
    const drawn = await noteDrawnTexts(page);
    await watch(page, service, bout(skills, { scenario: { inputs } }));
    await eventually(async () => assert.ok((await drawn()).includes("armor 2")));
    await shows(await click(page, "b", "Hits", 20), /hits a with jab \(armor 2 holds\)/);
    await shows(plate(page, "a"), /armor 2/);
    await shows(await click(page, "b", "Hits", 60), /hits a with crush \(armor 2 breaks\)/);
  });
});
