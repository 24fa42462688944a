/** How the plain figure stands for each state and phase. Angles are in degrees, forward positive. */

import type { ActorState } from "../playback/types";

export interface Pose {
  /** The whole body's tilt: -90 is flat on its back. */
  tilt: number;
  /** A share of the full height. */
  height: number;
  rightArm: number;
  leftArm: number;
  /** The right leg's angle. The left leg goes the other way. */
  stride: number;
}

const STANDING: Pose = { tilt: 0, height: 1, rightArm: 8, leftArm: 8, stride: 4 };
const LYING = { tilt: -90, rightArm: 0, leftArm: 0 };
const LEAPING = { stride: 35, rightArm: 60, leftArm: -40 };
const REELING = { tilt: -10, rightArm: 45, leftArm: 60, stride: 14 };

const STATES: Record<string, Partial<Pose>> = {
  run: { tilt: 6 },
  sprint: { tilt: 14 },
  crouch: { height: 0.62, tilt: 8 },
  crouch_walk: { height: 0.62, tilt: 8 },
  roll: { height: 0.5, tilt: 55 },
  jump: LEAPING,
  double_jump: LEAPING,
  dash_jump: { ...LEAPING, tilt: 20 },
  fall: { stride: 15, rightArm: 140, leftArm: 140 },
  slide: { tilt: -25, stride: 25 },
  vault: { ...LEAPING, tilt: 30 },
  climb: { rightArm: 165, leftArm: 140, stride: 25 },
  swim: { tilt: 65, rightArm: 170, leftArm: 170 },
  fly: { tilt: 35, rightArm: 170, leftArm: -20 },
  knocked_back: { ...REELING, tilt: -16 },
  launched: { ...REELING, tilt: -55 },
  slammed: { ...REELING, tilt: -75 },
  lifted: { ...REELING, rightArm: 120, leftArm: 120 },
  grabbed: REELING,
  down: LYING,
  get_up: { tilt: -30, height: 0.75 },
  dead: LYING,
};

/** How far the legs swing, and how many times a second. */
const GAITS: Record<string, [number, number]> = {
  slow_walk: [12, 0.8],
  walk: [20, 1.1],
  crouch_walk: [20, 1.1],
  run: [34, 1.6],
  sprint: [46, 2.1],
  climb: [25, 1.2],
  swim: [15, 1.5],
};

const PHASES: Record<string, Partial<Pose>> = {
  startup: { tilt: -5, rightArm: 195, leftArm: 35, stride: -12 },
  active: { tilt: 5, rightArm: 94, leftArm: -24, stride: 16 },
  recovery: { tilt: 3, rightArm: 42, leftArm: -12, stride: 12 },
};

export function poseOf(actor: ActorState, seconds: number, hitboxOpen: boolean): Pose {
  const [reach = 0, rate = 0] = GAITS[actor.state] ?? [];
  const swing = reach * Math.sin(2 * Math.PI * rate * seconds);
  const gait = reach > 0 ? { stride: swing, rightArm: -swing, leftArm: swing } : {};
  const moving = { ...STANDING, ...gait, ...STATES[actor.state] };
  if (actor.guarding || actor.stun === "blockstun") {
    return { ...moving, tilt: -4, rightArm: 128, leftArm: 128 };
  }
  if (actor.stun) return { ...STANDING, ...REELING, ...STATES[actor.state] };
  if (actor.phase === null) return moving;
  const named = Object.hasOwn(PHASES, actor.phase)
    ? actor.phase
    : hitboxOpen
      ? "active"
      : "recovery";
  return { ...moving, ...PHASES[named], ...(reach > 0 && { stride: swing }) };
}
