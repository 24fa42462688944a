// Boxes and cues on bones: docs/bones.md. The core places them from baked keys, and three.js poses
// the model from the file, so neither follows the other.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { bar, edit, inspector, save } from "./support/editing.mjs";
import { clock, watch } from "./support/fights.mjs";
import { collectScenes, drawnAt, model } from "./support/models.mjs";
import { eventually, field, pane, shows, suite } from "./support/viewer.mjs";

const KNIGHT = new URL("../../../shared/data/gltf/Knight.glb", import.meta.url);

/** In a second, its hand goes from 1 m up to 2 m up, and tips forward by a right angle. */
const WAVER = model({
  name: "wave",
  nodes: [
    { name: "root", children: [1, 2] },
    { name: "hand", translation: [0, 1, 0] },
    { name: "body", mesh: 0 },
  ],
  joints: [0, 1],
  channels: [
    [1, "translation", [0, 1, 0], [0, 2, 0]],
    [1, "rotation", [0, 0, 0, 1], [Math.SQRT1_2, 0, 0, Math.SQRT1_2]],
  ],
});

const boxOn = (bone, offset) => ({ kind: "box", bone, size: [0.1, 0.4, 0.2], offset });

/** The actor casts `skill` at once. */
const solo = (skill, character, place) => ({
  pack: { skills: { solo: skill } },
  scenario: {
    duration: 70,
    actors: [
      { id: "a", character: { attributes: { hp: 1 }, skills: ["solo"], ...character }, ...place },
    ],
    inputs: [{ tick: 0, actor: "a", cast: "solo" }],
  },
});

/** How far apart two drawn things are: their origins, and the points 1 m along their y and z axes. */
const gapBetween = (page, ...names) =>
  page.evaluate((names) => {
    const [one, other] = names.map((name) => {
      const node = window.scenes.map((scene) => scene.getObjectByName(name)).findLast(Boolean);
      const at = node.position.clone().setFromMatrixPosition(node.matrixWorld);
      const along = (...axis) =>
        at
          .clone()
          .set(...axis)
          .transformDirection(node.matrixWorld);
      return [at, along(0, 1, 0).add(at), along(0, 0, 1).add(at)];
    });
    const [origin, ...tips] = one.map((point, index) => point.distanceTo(other[index]));
    return { origin, tip: Math.max(...tips) };
  }, names);

const isAt = (page, name, wanted) =>
  eventually(async () => {
    const found = (await drawnAt(page, name)).slice(0, 3);
    assert.ok(Math.hypot(...found.map((x, axis) => x - wanted[axis])) < 0.01, `${name}: ${found}`);
  });

suite("bones on the stage", { webgl: true }, (test, service) => {
  async function upload(name, body, options) {
    for (const [method, path] of [
      ["PUT", `/v1/models/${name}`],
      ["POST", `/v1/import?name=${name}&${options}`],
    ]) {
      const reply = await fetch(service.url + path, { method, body });
      assert.ok(reply.ok, await reply.text());
    }
  }
  const uploadWaver = () => upload("waver.gltf", JSON.stringify(WAVER), "bone=hand&bone=root");

  test("a box stays on the knight's sword hand through an attack", async (page, context) => {
    if (!existsSync(KNIGHT)) return context.skip("../shared/data/gltf/Knight.glb is absent");
    const [clip, frames, ticks] = ["1H_Melee_Attack_Slice_Diagonal", 30, 60];
    await upload("Knight.glb", readFileSync(KNIGHT), `clip=${clip}&bone=handslot.r&scale=0.75`);
    const timeline = [{ type: "hit", from: 1, to: frames, shape: boxOn("handslot.r") }];
    const place = { position: [2, 0, -1], yaw: 35 };
    await collectScenes(page);
    await page.setViewportSize({ width: 900, height: 600 });
    await watch(
      page,
      service,
      solo({ drive: "action", clip, timeline }, { display: { model: "Knight.glb" } }, place),
    );
    await page.keyboard.press("Home");
    await shows(clock(page), /tick 0$/);
    // three.js drops the dot from a node's name.
    await eventually(() => drawnAt(page, "handslotr"));

    const worst = { origin: 0, tip: 0 };
    const places = new Set();
    for (let tick = 0; tick < ticks; tick++) {
      await shows(clock(page), new RegExp(`tick ${tick}$`));
      const gap = await gapBetween(page, "hitbox 0", "handslotr");
      for (const part in worst) worst[part] = Math.max(worst[part], gap[part]);
      places.add(String(await drawnAt(page, "handslotr")));
      await page.keyboard.press(".");
    }
    context.diagnostic(`the worst distances, in metres: ${JSON.stringify(worst)}`);
    assert.equal(places.size, ticks, "the hand must move on every tick");
    assert.ok(worst.origin < 0.02 && worst.tip < 0.02, JSON.stringify(worst));
  });

  test("boxes tilt with their bone, a lasting cue goes with it, and another stays", async (page) => {
    await uploadWaver();
    const timeline = [
      { type: "hit", from: 1, to: 30, shape: boxOn("hand", [0, 1, 0]) },
      { type: "hurtbox", from: 1, to: 30, shape: boxOn("hand") },
      { type: "sound", frame: 4, name: "clang", bone: "hand" },
      { type: "particle", frame: 7, name: "glow", bone: "hand", offset: [1, 0, 0], duration: 15 },
    ];
    const skill = { drive: "action", clip: "wave", timeline };
    await collectScenes(page);
    const display = { model: "waver.gltf" };
    const { id } = await watch(page, service, solo(skill, { display }, { yaw: 90 }));
    await page.goto(`/#/simulations/${id}?tick=30`);

    // The actor faces +x, so its right is −z.
    await isAt(page, "hand", [0, 1.5, 0]);
    await isAt(page, "hitbox 0", [Math.SQRT1_2, 1.5 + Math.SQRT1_2, 0]);
    assert.ok((await gapBetween(page, "hurtbox 0", "hand")).tip < 0.01);
    await isAt(page, "cue 0", [0, 1.5, -1]);
    await isAt(page, "cue 1", [0, 1.1, 0]);
    await shows(page.locator(".stage-labels"), /✦ glow/);
    await page.goto(`/#/simulations/${id}?tick=42`);
    await page.locator(".stage-labels").getByText("✦ glow").waitFor({ state: "hidden" });
    await shows(page.locator(".stage-labels"), /♪ clang/);

    await watch(page, service, solo(skill, { display: { ...display, scale: 2 } }));
    await shows(pane(page, "Stage"), /its display.scale is 2, but .* baked at a scale of 1\./);
  });

  test("the editor offers the clip's bones, and names one that it lacks", async (page) => {
    await uploadWaver();
    await service.call("PUT", "/v1/clips/bare", { frames: 30 });
    const timeline = [{ type: "hit", from: 16, to: 20, shape: boxOn("root") }];
    await collectScenes(page);
    await edit(page, service, "skills", "waving", { drive: "action", clip: "wave", timeline });
    const hit = bar(page, /hit, frames 16 to 20/);
    await hit.click();
    const bone = field(inspector(page), "Bone");
    assert.deepEqual(await bone.locator("option").allInnerTexts(), ["None", "hand", "root"]);
    await bone.selectOption("hand");
    await page.getByRole("spinbutton", { name: "Move up in the axes of hand" }).press("ArrowUp");
    await eventually(async () =>
      assert.ok((await gapBetween(page, "draft", "hitbox 0")).tip < 0.01),
    );
    const { shape } = (await save(page, service, "skills", "waving")).timeline[0];
    assert.deepEqual(shape, boxOn("hand", [0, 0.05, 0]));

    await page.reload();
    await field(inspector(page), "Clip").selectOption("bare");
    await hit.click();
    await shows(bone.locator("option:checked"), /^hand \(missing\)$/);
    await shows(inspector(page), /the clip "bare" has no bone "hand"; it has none/);
  });
});
