/** How the plain figure takes a blow: it flinches, flies, lies, gets up and dies. */

import { MathUtils } from "three";

import type { ActorState, EventOf } from "../playback/types";
import { secondsSince, type Moment } from "./moment";
import * as poses from "./poses";
import { arms, legs, mix, STANDING, wrapped, type Change, type Pose } from "./poses";

const { clamp, degToRad, radToDeg, smoothstep } = MathUtils;

/** A hit of this force, in m/s, makes the widest flinch. */
const FULL_FORCE = 9;
/** In metres. A victim trembles so far to each side in hitstop. */
const SHAKE = 0.025;
const COLLAPSE_SECONDS = 0.75;
export const OFF_ITS_FEET = ["launched", "lifted", "slammed", "down", "get_up"];

/** The way that a hit from each side drives its victim, from where that faces. */
const SIDES = { front: 180, back: 0, left: 90, right: -90 };

/** Goes through poses, each at its share of the way. */
function through(start: Pose, share: number, ...keys: [number, Change][]): Pose {
  let [pose, since] = [start, 0];
  for (const [until, next] of keys) {
    if (share < until) return mix(pose, next, smoothstep(share, since, until));
    [pose, since] = [{ ...pose, ...next }, until];
  }
  return pose;
}

/** The angle from the actor's facing to a level direction, if that has a length. */
function bearing({ yaw }: ActorState, x = 0, z = 0): number | undefined {
  return Math.hypot(x, z) > 0.01 ? wrapped(radToDeg(Math.atan2(x, z)) - yaw) : undefined;
}

/** The way that a hit drives its victim. One with no force only has a side. */
function awayFrom(actor: ActorState, hit: EventOf<"hit"> | undefined): number {
  if (!hit) return SIDES.front;
  const driven = hit.force > 0 ? bearing(actor, hit.direction[0], hit.direction[2]) : undefined;
  return driven ?? SIDES[hit.side];
}

function flinching(base: Pose, away: number, amount: number): Pose {
  const [right, forward] = [Math.sin(degToRad(away)), Math.cos(degToRad(away))];
  // The arms trail behind the body.
  const [raise, out] = forward > 0.5 ? [-45, -40] : [62, 55];
  return mix(
    base,
    {
      right: 0.16 * right,
      forward: 0.16 * forward,
      bend: 36 * forward,
      lean: 34 * right,
      twist: 22 * right + 14 * Math.abs(forward),
      nod: -24,
      splay: 7 + 10 * Math.abs(right),
      ...arms([raise - 25 * right, out, 35], [raise + 25 * right, out, 45]),
      ...legs([14 + 26 * forward, 34], [16 - 22 * forward, 26]),
    },
    amount,
  );
}

/** The flinch is widest through the hitstop, and is over when the stun is. */
export function stunned(moment: Moment, base: Pose): Pose {
  const { actor, past, tick } = moment;
  const hit = past.stun;
  const spent = hit?.stun ? clamp((tick - hit.tick - hit.hitstop) / hit.stun, 0, 1) : 1;
  const left = 1 - smoothstep(Math.min(spent, actor.progress ?? 1), 0.3, 1);
  const weight = 0.5 + 0.5 * Math.min((hit?.force ?? FULL_FORCE) / FULL_FORCE, 1);
  const pose =
    actor.stun === "blockstun"
      ? mix({ ...base, ...poses.GUARDING }, { ...poses.COILED, bend: -8, nod: 22 }, left * weight)
      : flinching(base, awayFrom(actor, hit), left * weight);
  const shake = actor.hitstop ? (tick % 2 ? SHAKE : -SHAKE) : 0;
  return { ...pose, right: pose.right + shake };
}

/** The body turns its face or its back to the blow, whichever is nearer, and goes over. */
function tumbleOf({ actor, past }: Moment, floored: boolean) {
  const { position = [], end = [] } = (floored && past.reaction) || {};
  const [x, z] = [0, 2].map((axis) => (end[axis] ?? 0) - (position[axis] ?? 0));
  const away = bearing(actor, x, z) ?? awayFrom(actor, floored ? past.stun : past.hit);
  return Math.abs(away) < 80
    ? { ...poses.FORWARD, turn: away }
    : { ...poses.BACKWARD, turn: wrapped(away + 180) };
}

export function felled(moment: Moment, state: string): Pose {
  const { actor, past } = moment;
  const { turn, struck, flying, lying, propped, kneeling } = tumbleOf(moment, true);
  const flat = { ...STANDING, turn, ...lying };
  if (actor.progress === undefined) {
    const jolt = Math.sin(Math.PI * Math.min(secondsSince(moment, past.landing) / 0.25, 1));
    const hit = Math.max(0, 1 - secondsSince(moment, past.hit) / 0.2);
    return mix(flat, { ...flying, pitch: flat.pitch, lift: 0.25 }, 0.5 * Math.max(jolt, hit));
  }
  const { progress } = actor;
  if (actor.state === "get_up")
    return through(
      flat,
      progress,
      [0.35, propped],
      [0.68, { ...kneeling, turn: 0 }],
      [1, STANDING],
    );
  // One who is hit again off its feet does not stand up in order to fall.
  const again = past.felledIn !== "get_up" && OFF_ITS_FEET.includes(past.felledIn ?? "");
  const start = mix({ ...STANDING, turn, ...struck }, flying, again ? 0.6 : 0);
  if (state === "lifted") return through(start, progress, [0.6, mix(start, flying, 0.55)]);
  if (state === "launched") {
    const falling = mix({ ...flat, ...flying }, lying, 0.45);
    return through(start, progress, [0.45, flying], [1, falling]);
  }
  return through(start, progress, [0.55, { ...flying, lift: 0.45 }], [1, lying]);
}

/** One who dies on its feet reels, sinks to its knees and keels over. */
export function collapsing(moment: Moment): Pose {
  const { actor, past, tickRate } = moment;
  const { turn, lying } = tumbleOf(moment, false);
  const blow = past.hit?.tick === past.state?.tick ? past.hit : undefined;
  const seconds = secondsSince(moment, past.state) - (blow?.hitstop ?? 0) / tickRate;
  const start = blow ? flinching(STANDING, awayFrom(actor, blow), 1) : STANDING;
  const sunk = through(start, seconds / COLLAPSE_SECONDS, [
    0.5,
    { ...STANDING, ...poses.BUCKLED, turn },
  ]);
  return mix(sunk, lying, clamp((seconds / COLLAPSE_SECONDS - 0.45) / 0.55, 0, 1) ** 2);
}
