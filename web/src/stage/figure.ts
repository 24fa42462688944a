/**
 * The plain figure: a visor shows where it faces, its blade the phase, and an outline its armor.
 * Its limbs are one skinned mesh, so that a crowd takes few draw calls.
 */

import * as THREE from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";

import { cssValue } from "../ui/theme";
import type { Materials } from "./keyed";
import { HEIGHT, type Pose } from "./poses";
import { SCENERY } from "./scenery";

const RADIANS = Math.PI / 180;

/** The figure is built for a body of this radius, and then scaled to its character. */
const RADIUS = 0.4;
const OUTLINE = 0.022;
const FAINT_OPACITY = 0.4;

/** Each joint's parent, and its place there. The figure's right is the scene's -x. */
const JOINTS = {
  hips: [null, 0, 0, 0],
  torso: ["hips", 0, 0.06, 0],
  head: ["torso", 0, 0.56, 0],
  rightArm: ["torso", -0.25, 0.46, 0],
  rightForearm: ["rightArm", 0, -0.29, 0],
  leftArm: ["torso", 0.25, 0.46, 0],
  leftForearm: ["leftArm", 0, -0.29, 0],
  rightThigh: ["hips", -0.1, -0.03, 0],
  rightShin: ["rightThigh", 0, -0.42, 0],
  leftThigh: ["hips", 0.1, -0.03, 0],
  leftShin: ["leftThigh", 0, -0.42, 0],
} as const;

type Joint = keyof typeof JOINTS;
const NAMES = Object.keys(JOINTS) as Joint[];

/** What can rest on the ground: a joint, how far up it, and how thick the body is there. */
const SUPPORTS: [Joint, number, number][] = [
  ["hips", 0, 0.13],
  ["torso", 0.36, 0.15],
  ["head", 0.14, 0.14],
  ["rightShin", 0, 0.07],
  ["leftShin", 0, 0.07],
  ["rightShin", -0.4, 0.06],
  ["leftShin", -0.4, 0.06],
];

function parts(): [Joint, THREE.BufferGeometry, string?][] {
  const limb = (radius: number, length: number) =>
    new THREE.CapsuleGeometry(radius, length, 2, 7).translate(0, -length / 2, 0);
  const ball = (radius: number) => new THREE.SphereGeometry(radius, 10, 7);
  return [
    ["hips", ball(0.17).scale(1, 0.8, 0.8)],
    [
      "torso",
      new THREE.CapsuleGeometry(0.2, 0.16, 3, 10).scale(1.05, 1, 0.74).translate(0, 0.29, 0),
    ],
    ["head", ball(0.14).translate(0, 0.15, 0)],
    ["head", new THREE.BoxGeometry(0.19, 0.06, 0.1).translate(0, 0.17, 0.1), SCENERY.visor],
    ...(["right", "left"] as const).flatMap((side): ReturnType<typeof parts> => [
      [`${side}Arm`, limb(0.062, 0.27)],
      [`${side}Forearm`, limb(0.052, 0.27), SCENERY.limb],
      [`${side}Thigh`, limb(0.085, 0.4), SCENERY.limb],
      [`${side}Shin`, limb(0.066, 0.36), SCENERY.limb],
      [
        `${side}Shin`,
        limb(0.06, 0.11)
          .rotateX(-Math.PI / 2)
          .translate(0, -0.4, 0),
      ],
    ]),
  ];
}

/** Each part lies in its joint's own axes. `swell` thickens the body all round. */
function bodyGeometry(color: string, swell = 0): THREE.BufferGeometry {
  return mergeGeometries(
    parts().map(([joint, geometry, tint]) => {
      const { position, normal } = geometry.attributes;
      const each = (...values: number[]) =>
        new THREE.Float32BufferAttribute(Array(position!.count).fill(values).flat(), values.length);
      position!.array.forEach((_, at, all) => (all[at]! += swell * normal!.array[at]!));
      return geometry
        .deleteAttribute("uv")
        .setAttribute("color", each(...new THREE.Color(tint ?? color).toArray()))
        .setAttribute("skinIndex", each(NAMES.indexOf(joint), 0, 0, 0))
        .setAttribute("skinWeight", each(1, 0, 0, 0));
    }),
  );
}

export interface Look {
  /** Absent while no skill runs. */
  phaseColor: string | undefined;
  /** Its level of armor. */
  armor: number;
  /** It has just been hit. */
  flash: boolean;
  dead: boolean;
  faint: boolean;
}

const point = new THREE.Vector3();

export class Figure {
  readonly object = new THREE.Group();
  private readonly joints = {} as Record<Joint, THREE.Bone>;
  private readonly skeleton: THREE.Skeleton;
  private readonly body: THREE.SkinnedMesh;
  private readonly blade: THREE.Mesh;
  private outline: THREE.SkinnedMesh | undefined;
  private shown = "";

  constructor(
    private readonly materials: Materials,
    color: string,
    size: { radius: number; height: number },
    armed: boolean,
  ) {
    for (const name of NAMES) {
      const [parent, x, y, z] = JOINTS[name];
      const bone = (this.joints[name] = new THREE.Bone());
      bone.name = name;
      bone.position.set(x, y, z);
      bone.rotation.order = "YXZ";
      (parent ? this.joints[parent] : this.object).add(bone);
    }
    const bones = Object.values(this.joints);
    this.skeleton = new THREE.Skeleton(
      bones,
      bones.map(() => new THREE.Matrix4()),
    );
    this.body = this.skinned(bodyGeometry(color));
    this.blade = new THREE.Mesh(new THREE.BoxGeometry(0.03, 0.68, 0.075).translate(0, -0.36, 0));
    this.blade.visible = armed;
    this.blade.position.y = -0.28;
    this.joints.rightForearm.add(this.blade);
    const tall = size.height / HEIGHT;
    // A stretched body changes its shape as it bends, so it is only widened a little.
    const wide = THREE.MathUtils.clamp(size.radius / RADIUS, 0.8 * tall, 1.35 * tall);
    this.object.scale.set(wide, tall, wide);
  }

  show(pose: Pose, look: Look): void {
    this.bend(pose);
    const shown = Object.values(look).join();
    if (shown !== this.shown) this.dress(look);
    this.shown = shown;
  }

  dispose(): void {
    this.skeleton.dispose();
  }

  private skinned(geometry: THREE.BufferGeometry): THREE.SkinnedMesh {
    const mesh = new THREE.SkinnedMesh(geometry);
    mesh.bind(this.skeleton, new THREE.Matrix4());
    mesh.boundingSphere = new THREE.Sphere(new THREE.Vector3(0, HEIGHT / 2, 0), HEIGHT);
    this.object.add(mesh);
    return mesh;
  }

  private dress({ phaseColor, armor, flash, dead, faint }: Look): void {
    this.body.material = this.materials.get(THREE.MeshLambertMaterial, {
      vertexColors: true,
      transparent: faint,
      opacity: faint ? FAINT_OPACITY : 1,
      color: dead && !flash ? SCENERY.corpse : "#ffffff",
      emissive: flash ? SCENERY.flash : "#000000",
    });
    this.blade.material = phaseColor
      ? this.materials.get(THREE.MeshBasicMaterial, { color: phaseColor })
      : this.materials.get(THREE.MeshLambertMaterial, { color: SCENERY.solid });
    if (armor > 0) {
      this.outline ??= this.skinned(bodyGeometry(SCENERY.limb, OUTLINE));
      this.outline.name = "armor";
      // A faint body must be drawn first, to hide all of the outline but its rim.
      this.outline.renderOrder = 1;
      const color = cssValue(armor > 1 ? "active" : "stun");
      this.outline.material = this.materials.get(THREE.MeshBasicMaterial, {
        color,
        transparent: faint,
        side: THREE.BackSide,
      });
    }
    if (this.outline) this.outline.visible = armor > 0;
  }

  private bend(pose: Pose): void {
    const turn = (object: THREE.Object3D, x: number, y = 0, z = 0) =>
      object.rotation.set(x * RADIANS, y * RADIANS, z * RADIANS);
    const { joints } = this;
    turn(joints.hips, pose.pitch, -pose.turn - pose.spin);
    turn(joints.torso, pose.bend, -pose.twist, pose.lean);
    // The eyes stay on the target through a swing.
    turn(joints.head, pose.nod, 0.6 * (pose.twist + pose.turn * Math.cos(pose.pitch * RADIANS)));
    turn(joints.rightArm, -pose.rightRaise, -pose.rightOut);
    turn(joints.leftArm, -pose.leftRaise, pose.leftOut);
    turn(joints.rightForearm, -pose.rightElbow);
    turn(joints.leftForearm, -pose.leftElbow);
    turn(this.blade, -pose.wrist);
    turn(joints.rightThigh, -pose.rightHip, 0, -pose.splay);
    turn(joints.leftThigh, -pose.leftHip, 0, pose.splay);
    turn(joints.rightShin, pose.rightKnee);
    turn(joints.leftShin, pose.leftKnee);
    joints.hips.position.set(-pose.right, Math.max(pose.lift, this.depth()), pose.forward);
  }

  /** How far below the hips the body reaches. Standing on that keeps every pose on the ground. */
  private depth(): number {
    let depth = 0;
    for (const [name, up, thickness] of SUPPORTS) {
      point.set(0, up, 0);
      for (let joint: Joint | null = name; joint; joint = JOINTS[joint][0]) {
        point.applyQuaternion(this.joints[joint].quaternion);
        if (joint !== "hips") point.add(this.joints[joint].position);
      }
      depth = Math.max(depth, thickness - point.y);
    }
    return depth;
  }
}
