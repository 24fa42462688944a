// Small glTF models, and a way to see where the stage has put their nodes.

/** A quaternion that turns about the vertical, to a glTF character's left. */
export const turned = (degrees) => {
  const half = (degrees * Math.PI) / 360;
  return [0, Math.sin(half), 0, Math.cos(half)];
};

/** A wedge 1.8 m tall that points forward. */
const WEDGE = [
  [
    [-0.3, 0, -0.2],
    [0, 0, 0.5],
    [0, 1.8, 0],
  ],
  [
    [0, 0, 0.5],
    [0.3, 0, -0.2],
    [0, 1.8, 0],
  ],
  [
    [0.3, 0, -0.2],
    [-0.3, 0, -0.2],
    [0, 1.8, 0],
  ],
].flat();

/**
 * A model with one animation of a second. Node 0 is the top of the scene, and mesh 0 is a wedge.
 * `channels` are `[node, path, first key, last key]`.
 */
export function model({ name, nodes, joints, channels }) {
  const numbers = [];
  const accessors = [];
  const accessor = (items, bounds) => {
    const type = { 1: "SCALAR", 3: "VEC3", 4: "VEC4" }[items[0].length];
    const byteOffset = 4 * numbers.length;
    numbers.push(...items.flat());
    const count = items.length;
    return (
      accessors.push({
        bufferView: 0,
        byteOffset,
        componentType: 5126,
        count,
        type,
        ...bounds,
      }) - 1
    );
  };
  const input = accessor([[0], [1]], { min: [0], max: [1] });
  const POSITION = accessor(WEDGE, {
    min: [-0.3, 0, -0.2],
    max: [0.3, 1.8, 0.5],
  });
  const samplers = channels.map(([, , ...keys]) => ({
    input,
    output: accessor(keys),
  }));
  const targets = channels.map(([node, path], sampler) => ({
    sampler,
    target: { node, path },
  }));
  const bytes = Buffer.from(Float32Array.from(numbers).buffer);
  const uri = `data:application/octet-stream;base64,${bytes.toString("base64")}`;
  return {
    asset: { version: "2.0" },
    scene: 0,
    scenes: [{ nodes: [0] }],
    nodes,
    ...(joints && { skins: [{ joints }] }),
    materials: [{ pbrMetallicRoughness: { metallicFactor: 0 } }],
    meshes: [{ primitives: [{ attributes: { POSITION }, material: 0 }] }],
    animations: [{ name, samplers, channels: targets }],
    accessors,
    bufferViews: [{ buffer: 0, byteLength: bytes.length }],
    buffers: [{ byteLength: bytes.length, uri }],
  };
}

/** three.js announces each scene to its browser extension. Call this before the page opens. */
export const collectScenes = (page) =>
  page.addInitScript(() => {
    window.scenes = [];
    window.__THREE_DEVTOOLS__ = new EventTarget();
    window.__THREE_DEVTOOLS__.addEventListener("observe", ({ detail }) => {
      if (detail.isScene) window.scenes.push(detail);
    });
  });

/** Where a node was last drawn, in Spar's axes: `[right, up, forward, yaw]`. */
export const drawnAt = (page, name) =>
  page.evaluate((name) => {
    const node = window.scenes.map((scene) => scene.getObjectByName(name)).findLast(Boolean);
    const matrix = node.matrixWorld.elements;
    const yaw = (Math.atan2(-matrix[8], matrix[10]) * 180) / Math.PI;
    return [-matrix[12], matrix[13], matrix[14], yaw];
  }, name);
