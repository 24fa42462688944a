/** The plain figure's key poses. Angles are in degrees, and lengths in metres of a 1.8 m figure. */

import { MathUtils } from "three";

export const HEIGHT = 1.8;

export const STANDING = {
  /** A whirl of the whole figure, to its right. */
  spin: 0,
  /** The hips turn to the right, and then tip forward: -90 is flat on its back. */
  turn: 0,
  pitch: 0,
  /** The hips are moved by this much, and are at least `lift` above the feet's place. */
  right: 0,
  forward: 0,
  lift: 0,
  /** The torso turns to the right, bends forward and leans to the right. */
  twist: 0,
  bend: 3,
  lean: 0,
  nod: 0,
  /** An arm is raised from hanging (0) through level (90) to upright, and swung outward. */
  rightRaise: 14,
  rightOut: 30,
  rightElbow: 28,
  leftRaise: 10,
  leftOut: 55,
  leftElbow: 24,
  /** The blade's angle to the forearm. */
  wrist: 28,
  rightHip: 2,
  rightKnee: 14,
  leftHip: 13,
  leftKnee: 14,
  splay: 5,
};

export type Pose = typeof STANDING;
export type Change = Partial<Pose>;

const JOINTS = Object.keys(STANDING) as (keyof Pose)[];

export const wrapped = (degrees: number) => MathUtils.euclideanModulo(degrees + 180, 360) - 180;

/** Takes a pose a share of the way to another, in the joints that the other has. */
export function mix(from: Pose, to: Change, share: number): Pose {
  const pose = { ...from };
  for (const joint of JOINTS) {
    const way = (to[joint] ?? from[joint]) - from[joint];
    pose[joint] += (joint === "turn" || joint === "spin" ? wrapped(way) : way) * share;
  }
  return pose;
}

type Arm = [raise: number, out: number, elbow: number];
type Leg = [hip: number, knee: number];

export function arms(
  [rightRaise, rightOut, rightElbow]: Arm,
  [leftRaise, leftOut, leftElbow]: Arm,
) {
  return { rightRaise, rightOut, rightElbow, leftRaise, leftOut, leftElbow };
}

export function legs([rightHip, rightKnee]: Leg, [leftHip, leftKnee]: Leg) {
  return { rightHip, rightKnee, leftHip, leftKnee };
}

export const SQUAT = { bend: 32, nod: -20, splay: 10, ...legs([78, 128], [95, 128]) };
export const COILED = { forward: -0.06, splay: 9, ...legs([-2, 42], [34, 34]) };
export const LUNGING = { forward: 0.14, splay: 8, ...legs([56, 56], [-24, 14]) };
export const BRACED = { ...COILED, bend: 16 };
const TUCKED = { lift: 0.85, ...legs([62, 92], [24, 74]) };
export const GUARDING = { bend: 12, nod: 10, wrist: 55, ...arms([62, -20, 85], [55, -25, 100]) };
export const DAZED = {
  bend: 24,
  nod: 30,
  ...arms([22, 10, 8], [22, 10, 8]),
  ...legs([22, 40], [26, 40]),
};

const LEAPING = { ...TUCKED, bend: 12, ...arms([48, 70, 45], [55, 80, 40]) };

/** The states in which an actor moves by itself. */
export const STATES: Record<string, Change> = {
  run: { bend: 12, nod: -6 },
  sprint: { pitch: 10, bend: 16, nod: -16 },
  crouch: SQUAT,
  crouch_walk: SQUAT,
  roll: { bend: 65, nod: 40, ...arms([60, 10, 90], [60, 10, 90]), ...legs([115, 140], [115, 140]) },
  jump: LEAPING,
  double_jump: LEAPING,
  dash_jump: { ...LEAPING, pitch: 20 },
  fall: { lift: 0.85, bend: 8, ...arms([80, 80, 30], [85, 85, 30]), ...legs([30, 42], [8, 36]) },
  slide: { pitch: -25, bend: 22, ...arms([60, 85, 20], [70, 85, 20]), ...legs([25, 10], [50, 80]) },
  vault: { ...LEAPING, bend: 40, ...arms([55, 10, 10], [55, 10, 10]) },
  climb: { ...TUCKED, ...arms([140, 10, 35], [140, 10, 35]) },
  swim: { pitch: 65, lift: 1.05, nod: -45, ...arms([150, 30, 20], [150, 30, 20]) },
  fly: { pitch: 35, lift: 0.9, nod: -25, ...arms([-20, 0, 15], [165, 5, 5]) },
  grabbed: {
    lift: 0.8,
    bend: 20,
    nod: 25,
    ...arms([40, 60, 60], [45, 60, 70]),
    ...legs([18, 44], [4, 30]),
  },
};

/** How one who is thrown off its feet goes down and gets up. It has its face or its back to the blow. */
export interface Tumble {
  struck: Change;
  flying: Change;
  lying: Change;
  /** The two halts on the way back up. */
  propped: Change;
  kneeling: Change;
}

export const BACKWARD: Tumble = {
  struck: {
    pitch: -25,
    lift: 0.85,
    bend: -24,
    nod: -28,
    ...arms([70, 30, 15], [80, 35, 15]),
    ...legs([20, 20], [42, 50]),
  },
  flying: {
    pitch: -78,
    lift: 0.7,
    bend: -14,
    nod: -12,
    ...arms([105, 45, 25], [120, 55, 30]),
    ...legs([24, 55], [48, 60]),
  },
  lying: {
    pitch: -90,
    lift: 0,
    bend: 0,
    nod: 4,
    wrist: 0,
    splay: 11,
    ...arms([38, 96, 0], [68, 96, 0]),
    ...legs([-4, 0], [24, 58]),
  },
  propped: {
    pitch: -52,
    bend: 36,
    nod: 14,
    wrist: 40,
    ...arms([-35, -20, 10], [-40, -20, 5]),
    ...legs([70, 70], [88, 110]),
  },
  kneeling: {
    pitch: 0,
    bend: 40,
    nod: -15,
    ...arms([40, 30, 30], [45, 0, 50]),
    ...legs([20, 118], [95, 105]),
  },
};

export const FORWARD: Tumble = {
  struck: {
    pitch: 25,
    lift: 0.85,
    bend: -28,
    nod: -30,
    ...arms([-50, -30, 15], [-55, -35, 15]),
    ...legs([-15, 45], [10, 30]),
  },
  flying: {
    pitch: 80,
    lift: 0.7,
    bend: -18,
    nod: -28,
    ...arms([120, 70, 20], [135, 65, 25]),
    ...legs([-12, 50], [10, 30]),
  },
  lying: {
    pitch: 90,
    lift: 0,
    bend: 0,
    nod: -6,
    wrist: 0,
    splay: 11,
    ...arms([140, 84, 0], [45, 84, 0]),
    ...legs([4, 0], [4, 22]),
  },
  propped: {
    pitch: 72,
    bend: 0,
    nod: -25,
    wrist: 80,
    ...arms([75, 12, 10], [75, 12, 10]),
    ...legs([70, 90], [80, 100]),
  },
  kneeling: BACKWARD.kneeling,
};

export const BUCKLED = {
  bend: 22,
  nod: 35,
  ...arms([14, 30, 6], [14, 30, 6]),
  ...legs([38, 95], [48, 100]),
};

/** A swing's arms and torso: drawn back, as it meets its victim, and followed through. */
export type Swing = [wound: Change, meeting: Change, through: Change];

const WHIRLING = { twist: 0, bend: 10, wrist: 0, ...arms([92, 60, 4], [80, 100, 15]) };

export const SWINGS = {
  chop: [
    { twist: 28, bend: -14, nod: 8, wrist: 45, ...arms([172, 5, 55], [65, 10, 45]) },
    { twist: -8, bend: 18, nod: -12, wrist: 12, ...arms([112, 2, 8], [10, 60, 50]) },
    { twist: -26, bend: 36, nod: -22, wrist: 0, ...arms([72, -4, 4], [-35, -20, 40]) },
  ],
  sweep: [
    { twist: 62, bend: 4, lean: 6, wrist: 25, ...arms([78, 88, 25], [70, -15, 55]) },
    { twist: 0, bend: 14, lean: 0, wrist: 0, ...arms([98, 12, 4], [25, 70, 50]) },
    { twist: -52, bend: 16, lean: -8, wrist: 0, ...arms([92, -36, 6], [-35, -35, 40]) },
  ],
  backhand: [
    { twist: -58, bend: 10, lean: -6, wrist: 35, ...arms([92, -68, 30], [-25, -30, 45]) },
    { twist: 0, bend: 14, lean: 0, wrist: 0, ...arms([98, -8, 4], [20, 70, 50]) },
    { twist: 40, bend: 8, lean: 8, wrist: 0, ...arms([88, 66, 4], [55, 75, 30]) },
  ],
  thrust: [
    { twist: 52, bend: -4, wrist: 0, ...arms([-32, -48, 118], [75, 35, 25]) },
    { twist: -30, bend: 16, nod: -12, wrist: 0, ...arms([100, 28, 4], [-20, -10, 70]) },
    { twist: -42, bend: 24, nod: -18, wrist: 0, ...arms([108, 40, 0], [-42, -15, 45]) },
  ],
  lift: [
    { twist: 45, bend: 34, nod: -24, wrist: 0, ...arms([-22, -25, 8], [70, 10, 55]) },
    { twist: -5, bend: 8, nod: -6, wrist: 5, ...arms([100, 4, 6], [10, 60, 50]) },
    { twist: -32, bend: -16, nod: -18, wrist: 12, ...arms([152, 15, 8], [-30, -30, 30]) },
  ],
  spin: [
    { twist: 75, bend: 14, lean: 6, wrist: 25, ...arms([70, 88, 25], [70, -25, 55]) },
    WHIRLING,
    WHIRLING,
  ],
} satisfies Record<string, Swing>;
