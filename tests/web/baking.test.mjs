// Baked bones against the viewer's own rig, which three.js poses: docs/import-animations.md, "Bones".
import { existsSync, readFileSync } from "node:fs";
import { afterAll, beforeAll, expect, test } from "vitest";
import { GLTFLoader } from "../../web/node_modules/three/examples/jsm/loaders/GLTFLoader.js";
import { Euler, Quaternion, Vector3 } from "../../web/node_modules/three/build/three.module.js";
import { Rig } from "../../web/src/stage/rig";
import { Service } from "../browser/support/service.mjs";
import { forSeeds } from "./random.mjs";

const service = new Service();
beforeAll(() => service.start());
afterAll(() => service.remove());

const DATA =
  process.env.SPAR_TEST_DATA ?? new URL("../../../shared/data", import.meta.url).pathname;
const KNIGHT = `${DATA}/gltf/Knight.glb`;
const MOMENTS_PER_FRAME = 7;

async function send(method, path, body) {
  const response = await fetch(service.url + path, { method, body });
  const reply = await response.json();
  expect(response.ok, JSON.stringify(reply)).toBe(true);
  return reply;
}

/** Where the keys put a bone, in the model's axes, whose x is Spar's -x. */
function bakedAt(keys, time) {
  const from = keys.findLast((key) => key.time <= time);
  const to = keys.find((key) => key.time > time) ?? from;
  const share = to === from ? 0 : (time - from.time) / (to.time - from.time);
  const placeOf = ({ position: [x, y, z] }) => new Vector3(-x, y, z);
  const turnOf = ({ rotation: [x, y, z, w] }) => new Quaternion(x, -y, -z, w).normalize();
  return {
    position: placeOf(from).lerp(placeOf(to), share),
    rotation: turnOf(from).slerp(turnOf(to), share),
  };
}

/** The farthest that a baked bone, and a blade of 1 m along its y, lie from the drawn ones. */
async function worstErrors(bytes, bones) {
  const query = bones.map((bone) => `&bone=${bone}`).join("");
  const { pack } = await send("POST", `/v1/import?name=a.glb&store=false${query}`, bytes);
  await send("PUT", "/v1/models/a.glb", bytes);
  const root = await send("GET", "/v1/models/a.glb/root");
  const gltf = await new GLTFLoader()
    .register(() => ({ name: "untextured", loadTexture: () => Promise.resolve(null) }))
    .parseAsync(new Uint8Array(bytes).buffer, "");
  const nameOf = async (index) => (await gltf.parser.getDependency("node", index)).name;
  const model = { ...gltf, root: { ...root, name: await nameOf(root.node) } };
  const worst = { bone: 0, tip: 0 };
  for (const [id, clip] of Object.entries(pack.clips)) {
    const rig = new Rig(model, { hide: [], animations: [], scale: 1 }, 1);
    for (const bone of bones) {
      const index = gltf.parser.json.nodes.findIndex(({ name }) => name === bone);
      const node = rig.object.getObjectByName(await nameOf(index));
      for (let moment = 0; moment < clip.frames * MOMENTS_PER_FRAME; moment++) {
        const time = (moment + 0.5) / MOMENTS_PER_FRAME;
        const playing = { clip: id, time: time / clip.fps, weight: 1, layer: "full" };
        rig.show({ clips: [{ ...playing, turns_actor: "root_yaw" in clip }] }, 0);
        const drawn = node.getWorldPosition(new Vector3());
        const { position, rotation } = bakedAt(clip.bones[bone], time);
        worst.bone = Math.max(worst.bone, position.distanceTo(drawn));
        const blade = new Vector3(0, 1, 0).transformDirection(node.matrixWorld);
        const edge = new Vector3(0, 0, 1).transformDirection(node.matrixWorld);
        edge.projectOnPlane(blade).normalize();
        for (const [axis, way] of [
          [new Vector3(0, 1, 0), blade],
          [new Vector3(0, 0, 1), edge],
        ]) {
          const tip = axis.applyQuaternion(rotation).add(position);
          worst.tip = Math.max(worst.tip, tip.distanceTo(way.clone().add(drawn)));
        }
      }
    }
  }
  return worst;
}

function glbOf(document, floats) {
  const text = Buffer.from(JSON.stringify(document));
  const json = Buffer.concat([text, Buffer.alloc(-text.length & 3, " ")]);
  const data = Buffer.from(new Float32Array(floats).buffer);
  const words = (...values) => Buffer.from(new Uint32Array(values).buffer);
  const header = words(0x46546c67, 2, 28 + json.length + data.length, json.length, 0x4e4f534a);
  return Buffer.concat([header, json, words(data.length, 0x004e4942), data]);
}

/** An arm on a root or on hips. Its joints are scaled and mirrored, and have every kind of key. */
function randomModel(random) {
  const around = (size) => (random.between(-1000, 1000) / 1000) * size;
  const turn = (tilt, yaw) =>
    new Quaternion().setFromEuler(new Euler(around(tilt), around(yaw), around(tilt))).toArray();
  const stretch = () => [0, 1, 2].map(() => 1 + around(0.3));
  const hips = random.chance(50);
  const nodes = ["Armature", hips ? "hips" : "root", "arm", "forearm", "hand"].map((name, i) => ({
    name,
    children: i < 4 ? [i + 1] : undefined,
    translation: [around(0.2), i === 1 ? Number(hips) : 0.3, around(0.2)],
    rotation: turn(i < 2 ? 0 : 1, 2),
    // An uneven scale above the root would skew it, and a skewed root has no one yaw.
    scale: (i ? stretch() : [0.8, 0.8, 0.8]).map((size) => (random.chance(20) ? -size : size)),
  }));
  const floats = [];
  const accessors = [];
  const accessor = (rows, more) => {
    const type = ["SCALAR", "", "VEC3", "VEC4"][rows[0].length - 1];
    const byteOffset = 4 * floats.length;
    floats.push(...rows.flat());
    const count = rows.length;
    return (
      accessors.push({ bufferView: 0, byteOffset, componentType: 5126, count, type, ...more }) - 1
    );
  };
  const channels = [];
  const samplers = [];
  const first = random.pick([0, 3]);
  for (let node = 1; node < nodes.length; node++) {
    const values = {
      translation: () => nodes[node].translation.map((x) => x + around(node === 1 ? 1 : 0.1)),
      rotation: () => turn(node === 1 ? 0.3 : 1, 1.2),
      scale: () => stretch().map((size, axis) => size * nodes[node].scale[axis]),
    };
    for (const [path, value] of Object.entries(values)) {
      const interpolation = random.pick(["LINEAR", "STEP", "CUBICSPLINE"]);
      const frames = [0, random.between(1, 5), random.between(6, 11), 12];
      const times = frames.map((frame) => [(first + frame) / 30]);
      const slope = () => value().map(() => around(1));
      const rows = times.flatMap(() =>
        interpolation === "CUBICSPLINE" ? [slope(), value(), slope()] : [value()],
      );
      const input = accessor(times, { min: times[0], max: times.at(-1) });
      channels.push({ sampler: samplers.length, target: { node, path } });
      samplers.push({ input, output: accessor(rows), interpolation });
    }
  }
  const byteLength = 4 * floats.length;
  const document = {
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes,
    skins: [{ joints: [1, 2, 3, 4] }],
    animations: [{ name: "swing", channels, samplers }],
    accessors,
    bufferViews: [{ buffer: 0, byteLength }],
    buffers: [{ byteLength }],
  };
  return glbOf(document, floats);
}

test("a bone of a random rig is where the viewer draws it", { timeout: 120_000 }, () =>
  forSeeds(60, async (random) => {
    const { bone, tip } = await worstErrors(randomModel(random), ["hand"]);
    expect(bone).toBeLessThan(0.003);
    expect(tip).toBeLessThan(0.005);
  }),
);

test.skipIf(!existsSync(KNIGHT))(
  "the knight's sword and head are where the viewer draws them, in every animation",
  { timeout: 120_000 },
  async () => {
    const { bone, tip } = await worstErrors(readFileSync(KNIGHT), ["1H_Sword", "head"]);
    expect(bone).toBeLessThan(0.003);
    expect(tip).toBeLessThan(0.005);
  },
);
