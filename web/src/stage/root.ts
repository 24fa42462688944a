/**
 * The node of a model that carries the character, and which of its motion is root motion. The rules
 * and their figures are the importer's, in api/import/gltf.c and gltf_nodes.c.
 */

import * as THREE from "three";

const STILLNESS_SAMPLES = 8;
const TRUNK_MAX = 3;
/** Metres. */
const TRAVEL_LEAST = 0.1;
/** Metres. */
const HIPS_LOWEST = 0.1;
/** Of the hips' height at rest. */
const BOB_HIGHEST = 1.1;

/** In the model's own axes. */
export interface Pose {
  position: THREE.Vector3;
  rotation: THREE.Quaternion;
}

function poseIn(model: THREE.Object3D, node: THREE.Object3D | null): Pose {
  const matrix = new THREE.Matrix4();
  for (let link = node; link && link !== model; link = link.parent) {
    link.updateMatrix();
    matrix.premultiply(link.matrix);
  }
  const pose = { position: new THREE.Vector3(), rotation: new THREE.Quaternion() };
  matrix.decompose(pose.position, pose.rotation, new THREE.Vector3());
  return pose;
}

/** Radians about the vertical. A body that is upside down keeps the yaw that it had `before`. */
export function yawSince(start: Pose, now: Pose, before: number): number {
  const { y, w } = start.rotation.clone().invert().premultiply(now.rotation);
  return w * w + y * y < 0.5 ? before : 2 * Math.atan2(y, w);
}

/** The skins' joints; without a skin, the nodes that are animated. */
function jointsOf(model: THREE.Object3D, animations: THREE.AnimationClip[]): Set<THREE.Object3D> {
  const bones = model.getObjectsByProperty("isBone", true);
  if (bones.length > 0) return new Set(bones);
  const moved = animations
    .flatMap(({ tracks }) => tracks.map(({ name }) => THREE.PropertyBinding.parseTrackName(name)))
    .filter(({ propertyName }) => propertyName !== "morphTargetInfluences");
  const names = new Set(moved.map(({ nodeName }) => nodeName));
  return new Set([...names].flatMap((name) => model.getObjectByName(name) ?? []));
}

/** The joint with the most others below it: the body's root, rather than a loose IK target. */
function heaviest(nodes: Iterable<THREE.Object3D>, joints: Set<THREE.Object3D>) {
  let [found, most]: [THREE.Object3D | undefined, number] = [undefined, 0];
  for (const node of nodes) {
    let weight = 0;
    if (joints.has(node)) node.traverse((below) => (weight += Number(joints.has(below))));
    if (weight > most) [found, most] = [node, weight];
  }
  return found;
}

const meshesIn = (node: THREE.Object3D) => node.getObjectsByProperty("isMesh", true).length;

export class Root {
  private readonly rest: THREE.Vector3;
  private readonly isHips: boolean;

  /** The model must be at rest, and is left so. `name` is the joint that the user chose. */
  static find(
    model: THREE.Object3D,
    animations: THREE.AnimationClip[],
    name: string | undefined,
  ): Root | undefined {
    const skinned = model.getObjectByProperty("isBone", true) !== undefined;
    const named = name && model.getObjectByName(THREE.PropertyBinding.sanitizeNodeName(name));
    if (named) return new Root(model, named, skinned);
    const joints = jointsOf(model, animations);
    const node = heaviest(joints, joints);
    // A swinging arm or a turning turret is no root.
    if (!node || (!skinned && meshesIn(node) < meshesIn(model))) return undefined;
    const top = new Root(model, node, skinned);
    if (!skinned) return top;

    // Some exporters put a joint that never moves above the one that travels.
    let joint = top;
    for (let depth = 0; ; depth++) {
      const { moves, travel } = joint.activityIn(animations);
      const child = heaviest(joint.node.children, joints);
      if (moves || joint.isHips || !child || depth === TRUNK_MAX)
        return travel > TRAVEL_LEAST ? joint : top;
      joint = new Root(model, child, skinned);
    }
  }

  private constructor(
    private readonly model: THREE.Object3D,
    private readonly node: THREE.Object3D,
    skinned: boolean,
  ) {
    this.rest = this.pose().position;
    const raised = this.rest.y - poseIn(model, node.parent).position.y > HIPS_LOWEST;
    this.isHips = /hips|pelvis/i.test(node.name) || (raised && skinned);
  }

  pose(): Pose {
    return poseIn(this.model, this.node);
  }

  /** Where the root would be without its root motion. Hips keep their bob. */
  inPlace({ position }: Pose): THREE.Vector3 {
    if (!this.isHips) return this.rest;
    const highest = this.rest.y > HIPS_LOWEST ? BOB_HIGHEST * this.rest.y : Infinity;
    return this.rest.clone().setY(Math.min(position.y, highest));
  }

  /** `travel` is the farthest along the ground that an animation ends from its start. */
  private activityIn(animations: THREE.AnimationClip[]) {
    const above = new Set([this.node.name]);
    this.node.traverseAncestors(({ name }) => above.add(name));
    const mixer = new THREE.AnimationMixer(this.model);
    const activity = { moves: false, travel: 0 };
    for (const { name, duration, tracks } of animations) {
      const own = tracks.filter((track) =>
        above.has(THREE.PropertyBinding.parseTrackName(track.name).nodeName),
      );
      const action = mixer.clipAction(new THREE.AnimationClip(name, duration, own)).play();
      const poseAt = (time: number) => {
        action.time = time;
        mixer.update(0);
        return this.pose();
      };
      const start = poseAt(0);
      for (let sample = 1; sample <= STILLNESS_SAMPLES; sample++) {
        const { position, rotation } = poseAt((duration * sample) / STILLNESS_SAMPLES);
        const step = position.sub(start.position);
        activity.moves ||= step.length() > 0.001 || Math.abs(rotation.dot(start.rotation)) < 0.9999;
        if (sample === STILLNESS_SAMPLES)
          activity.travel = Math.max(activity.travel, Math.hypot(step.x, step.z));
      }
      action.stop();
    }
    return activity;
  }
}
