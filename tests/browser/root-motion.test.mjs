// A model is imported, fights, and is drawn. Each has a node with its own name at its feet.
import assert from "node:assert/strict";
import { edit, inspector, JAB } from "./support/editing.mjs";
import { collectScenes, drawnAt, model, turned } from "./support/models.mjs";
import { eventually, shows, suite } from "./support/viewer.mjs";

const STILL = [0, 0, 0];
const lunge = (node) => [
  [node, "translation", STILL, [1, 0, 3]],
  [node, "rotation", turned(0), turned(85)],
];
const rooted = (name) => ({
  nodes: [{ children: [1] }, { name: "root", children: [2] }, { name, mesh: 0 }],
  joints: [1, 2],
});
const hipped = (name) => ({
  nodes: [
    { name: "_rootJoint", children: [1] },
    { name: "mixamorig:Hips", translation: [0, 1, 0], children: [2] },
    { name, mesh: 0, translation: [0, -1, 0] },
  ],
  joints: [1, 2],
});

/**
 * `drawn` is where the feet belong halfway through the clip: [right, up, forward, yaw] from where
 * the actor started. glTF's +x is the left.
 */
const HALFWAY = [-0.5, 0, 1.5, -42.5];
const CASES = {
  turning: { ...rooted("turning"), channels: lunge(1), drawn: HALFWAY },
  // Without root motion the actor stays, and a spin is only for show.
  staying: {
    ...rooted("staying"),
    channels: lunge(1),
    stays: true,
    drawn: [0, 0, 0, -42.5],
  },
  armature: { ...rooted("armature"), channels: lunge(0), drawn: HALFWAY },
  rising: {
    ...rooted("rising"),
    channels: [[1, "translation", STILL, [0, 2, 0]]],
    drawn: [0, 1, 0, 0],
  },
  skinless: {
    nodes: [{ children: [1] }, { name: "skinless", mesh: 0 }],
    channels: lunge(0),
    drawn: HALFWAY,
  },
  // Only the gun turns.
  turret: {
    nodes: [{ name: "turret", mesh: 0, children: [1] }, { mesh: 0 }],
    channels: lunge(1),
    drawn: [0, 0, 0, 0],
  },
  target: {
    nodes: [
      { children: [1, 2] },
      { name: "handIK" },
      { children: [3] },
      { name: "target", mesh: 0 },
    ],
    joints: [1, 2, 3],
    channels: lunge(2),
    drawn: HALFWAY,
  },
  // The twist and the crouch stay in the pose.
  hips: {
    ...hipped("hips"),
    channels: [
      [1, "translation", [0, 1, 0], [1, 0.6, 3]],
      [1, "rotation", turned(0), turned(85)],
    ],
    drawn: [-0.5, -0.2, 1.5, -42.5],
  },
  leaping: {
    ...hipped("leaping"),
    joints: [0, 1, 2],
    channels: [[1, "translation", [0, 1, 0], [0, 3, 3]]],
    drawn: [0, 1, 1.5, 0],
  },
  // A display may name a joint that the model lacks, and the model's own root is then used.
  misnamed: { ...rooted("misnamed"), channels: lunge(1), shown: "tail", drawn: HALFWAY },
  // The hips move by themselves too, so no rule would find the joint that the user names.
  chosen: {
    nodes: [
      { children: [1] },
      { children: [2] },
      { name: "motion", children: [3] },
      { name: "chosen", mesh: 0 },
    ],
    joints: [1, 2, 3],
    channels: [
      [1, "translation", STILL, [0, 0, 1]],
      [2, "translation", STILL, [1, 0, 2]],
    ],
    root: "motion",
    drawn: [-0.5, 0, 1.5, 0],
  },
};

const startOf = (index) => [2 * index, 0, 0];

suite("root motion on the stage", { webgl: true }, (test, service) => {
  test("a model stands in its hurtbox, whatever carries it", async (page) => {
    const actors = [];
    const skills = {};
    for (const [name, { stays, root, shown = root, ...parts }] of Object.entries(CASES)) {
      const file = model({ name, ...parts });
      await service.call("PUT", `/v1/models/${name}.gltf`, file);
      await service.call("POST", `/v1/import?name=a.gltf${root ? `&root=${root}` : ""}`, file);
      skills[name] = { drive: "action", clip: name, root_motion: !stays };
      const display = { model: `${name}.gltf`, scale: 1, root: shown };
      const character = { attributes: { hp: 1 }, skills: [name], display };
      actors.push({
        id: name,
        character,
        position: startOf(actors.length),
        yaw: 0,
      });
    }
    const inputs = actors.map(({ id }) => ({ tick: 0, actor: id, cast: id }));
    const { id } = await service.call("POST", "/v1/simulations", {
      pack: { skills },
      scenario: { duration: 70, actors, inputs },
    });
    await collectScenes(page);
    await page.goto(`/#/simulations/${id}?tick=30`);

    const rounded = (numbers) => numbers.map((number) => Math.round(number * 100) / 100 + 0);
    await eventually(async () => {
      const [found, wanted] = [{}, {}];
      for (const [index, [name, { drawn }]] of Object.entries(CASES).entries()) {
        found[name] = rounded(await drawnAt(page, name));
        wanted[name] = drawn.map((number, axis) => number + (startOf(index)[axis] ?? 0));
      }
      assert.deepEqual(found, wanted);
    });
  });

  test("says that a compressed model is compressed", async (page) => {
    const extensions = ["KHR_draco_mesh_compression"];
    const file = model({ name: "a", ...CASES.turning });
    await service.call("PUT", "/v1/models/packed.gltf", {
      ...file,
      extensionsUsed: extensions,
    });
    const character = {
      attributes: { hp: 1 },
      display: { model: "packed.gltf" },
    };
    const { id } = await service.call("POST", "/v1/simulations", {
      scenario: { duration: 1, actors: [{ id: "a", character }] },
    });
    await page.goto(`/#/simulations/${id}`);
    await shows(page.locator("main"), /compressed with DRACO\. Export it without compression/);
  });

  test("the editor warns of a stored button that has a full-width comma", async (page) => {
    await edit(page, service, "skills", "合击", { ...JAB, buttons: ["普攻，重击"] });
    await shows(inspector(page), /"普攻，重击" is read as one name/);
  });
});
