import assert from "node:assert/strict";
import { edit, figure, JAB } from "./support/editing.mjs";
import { field, pane, shows, suite } from "./support/viewer.mjs";

const SLAM = {
  frames: 40,
  timeline: [{ type: "hit", from: 20, to: 22, damage: 9, shape: { kind: "sphere", radius: 50 } }],
};

/** Clicks the cell of a frame in a row of 20, and gives the types of the preview's events. */
async function watch(page, row, frame) {
  const replied = page.waitForResponse(
    (reply) =>
      reply.url().endsWith("/v1/previews") && reply.request().postDataJSON().dodge?.frame === frame,
  );
  const { width } = await row.boundingBox();
  await row.click({ position: { x: ((frame - 0.5) / 20) * width, y: 5 } });
  const { ticks } = await (await replied).json();
  return ticks.flatMap(({ events }) => events.map(({ type }) => type));
}

suite("frame data in the editor", {}, (test, service) => {
  test("shows when an attack can be dodged, and plays each dodge", async (page) => {
    await service.call("PUT", "/v1/skills/fade", {
      frames: 12,
      timeline: [{ type: "invulnerable", from: 2, to: 7 }],
    });
    await service.call("PUT", "/v1/characters/ghost", { attributes: { hp: 99 }, skills: ["fade"] });
    await service.call("PUT", "/v1/characters/statue", { attributes: { hp: 99 } });
    await edit(page, service, "skills", "slam", SLAM);
    await field(page, "Preview against").selectOption("dodger/ghost");
    // A fade on frame d covers frames d + 1 to d + 6.
    const row = field(page, "fade any way");
    await shows(row, /^16–19$/);
    await shows(field(page, "Dodges"), /lands on frame 20.* 600 ms to react\./);
    assert.ok(!(await watch(page, row, 16)).includes("damage"));
    assert.ok((await watch(page, row, 15)).includes("damage"));
    await field(page, "Preview against").selectOption("dodger/statue");
    await shows(field(page, "Dodges"), /It cannot be dodged/);
  });

  test("counts advantage to the frame from which the attacker can act", async (page) => {
    await edit(page, service, "skills", "cut", { ...JAB, markers: { bs: 15 } });
    await shows(figure(page, "On hit"), /^\+8$/);
    await shows(pane(page, "Measures"), /to frame 15.* \+1 on hit and [−-]3 on block/);
  });
});
