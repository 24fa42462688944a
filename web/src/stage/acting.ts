/** How the plain figure acts out an actor's state and its swing. */

import { MathUtils } from "three";

import type { ActorState } from "../playback/types";
import { secondsSince, type Moment } from "./moment";
import * as poses from "./poses";
import { mix, STANDING, wrapped, type Pose } from "./poses";
import { collapsing, felled, OFF_ITS_FEET, stunned } from "./reacting";

const { clamp, smoothstep } = MathUtils;

interface Act {
  pose: Pose;
  /** A pose fades into one of another name over `fade` seconds. */
  name: string;
  fade: number;
}

const ROLL_SECONDS = 0.45;
const LANDING_SECONDS = 0.28;
/** After a longer jump of the playhead, a pose is shown at once. */
const LONGEST_STEP_SECONDS = 0.25;

/** How far the legs swing, and how many times a second. */
const GAITS: Record<string, [number, number]> = {
  slow_walk: [13, 0.8],
  walk: [22, 1.1],
  crouch_walk: [16, 1.1],
  run: [38, 1.6],
  sprint: [52, 2.1],
  climb: [25, 1.2],
  swim: [15, 1.5],
};

const easeOut = (share: number) => 1 - (1 - clamp(share, 0, 1)) ** 2;
const standsStill = ({ state, airborne }: ActorState) => state === "idle" && !airborne;

/** Legs that go more than a quarter turn from the aim walk backward. */
function walking(moment: Moment, still: Pose, [reach, rate]: [number, number]): Pose {
  const { actor, tick, tickRate, height } = moment;
  const apart = wrapped((actor.legs_yaw ?? actor.yaw) - actor.yaw);
  const backward = Math.abs(apart) > 100;
  // Long legs swing slowly, as a long pendulum does.
  const strides = (rate * Math.sqrt(poses.HEIGHT / height) * tick) / tickRate;
  const phase = (backward ? -2 : 2) * Math.PI * strides;
  const [swing, lifted] = [reach * Math.sin(phase), 1.7 * reach * Math.cos(phase)];
  const pose = { ...still, turn: backward ? wrapped(apart + 180) : apart };
  pose.rightHip += swing + reach / 4;
  pose.leftHip += reach / 4 - swing - (STANDING.leftHip - STANDING.rightHip);
  pose.rightKnee += Math.max(0, lifted) + reach / 4;
  pose.leftKnee += Math.max(0, -lifted) + reach / 4;
  pose.rightRaise -= swing * 0.6;
  pose.leftRaise += swing;
  pose.leftOut = pose.rightOut = 10;
  pose.rightElbow += reach;
  pose.leftElbow += reach * 1.3;
  return pose;
}

function moving(moment: Moment): Pose {
  const { actor, past, tick, tickRate } = moment;
  const state = actor.state === "idle" && actor.airborne ? "jump" : actor.state;
  const still = { ...STANDING, ...poses.STATES[state] };
  const gait = GAITS[actor.state];
  if (actor.state === "roll")
    return {
      ...still,
      pitch: wrapped(360 * Math.min(secondsSince(moment, past.state) / ROLL_SECONDS, 1)),
    };
  const pose = gait
    ? walking(moment, still, gait)
    : { ...still, bend: still.bend + 1.5 * Math.sin((2.2 * tick) / tickRate) };
  if (actor.airborne || !past.landing) return pose;
  const give = 1 - easeOut(secondsSince(moment, past.landing) / LANDING_SECONDS);
  return mix(pose, poses.SQUAT, give * clamp(past.landing.speed / 9, 0.25, 0.8));
}

function swinging(
  { actor, past }: Moment,
  base: Pose,
  swing: NonNullable<ActorState["swing"]>,
): Pose {
  const { stage, progress, strike, form } = swing;
  // Sweeps go back and forth, within a skill and from one skill to the next.
  const backhand = form === "sweep" && (past.casts + strike) % 2 === 1;
  const [wound, meeting, followed] = poses.SWINGS[backhand ? "backhand" : form];
  const stance = form === "spin" ? poses.COILED : poses.LUNGING;
  const [coiled, planted] = standsStill(actor) ? [poses.COILED, stance] : [{}, {}];
  const met = { ...base, ...meeting, ...planted };
  const spent = { ...base, ...followed, ...planted };
  if (stage === "strike")
    return form === "spin"
      ? { ...met, spin: wrapped(-360 * progress) }
      : mix(met, spent, easeOut(progress));
  if (stage === "recovery") return mix(spent, base, smoothstep(progress, 0.3, 1));
  // The blade sets off at the end of the wind-up, so that it is out on the first active frame.
  const drawn = mix(base, { ...wound, ...coiled }, easeOut(progress / 0.6));
  return mix(drawn, met, clamp((progress - 0.8) / 0.2, 0, 1) ** 2);
}

function actOf(moment: Moment): Act {
  const { actor, past } = moment;
  const state = actor.state === "dead" ? (past.earlier?.state ?? "") : actor.state;
  const blow = `${past.stun?.tick} ${past.reaction?.tick}`;
  if (OFF_ITS_FEET.includes(state)) {
    const name = `${actor.state} ${blow} ${actor.progress === undefined}`;
    return { pose: felled(moment, state), name, fade: 0.07 };
  }
  if (actor.state === "dead") return { pose: collapsing(moment), name: "dead", fade: 0 };

  const base = moving(moment);
  if (actor.stun === "grab") return { pose: base, name: "grabbed", fade: 0.1 };
  if (actor.stun === "control") {
    const sway = 7 * Math.sin((5 * moment.tick) / moment.tickRate);
    return { pose: { ...base, ...poses.DAZED, lean: sway }, name: "dazed", fade: 0.12 };
  }
  if (actor.stun) return { pose: stunned(moment, base), name: `stun ${blow}`, fade: 0 };

  const { swing, skill, guarding } = actor;
  const braced = skill !== null && standsStill(actor) ? poses.BRACED : {};
  const pose = swing
    ? swinging(moment, base, swing)
    : { ...base, ...(guarding ? poses.GUARDING : braced) };
  // The torso keeps the aim, wherever the hips have turned.
  pose.twist -= pose.turn;
  const name = [
    actor.state,
    actor.airborne,
    skill,
    swing?.strike,
    guarding,
    Math.round(pose.turn / 20),
  ];
  return { pose, name: name.join(), fade: swing?.stage === "strike" ? 0.03 : 0.09 };
}

/** Gives one actor's poses, moment after moment, and fades each act into the next. */
export class Performer {
  private shown = { pose: STANDING, name: "", seconds: -Infinity };
  private fading: { from: Pose; since: number; seconds: number } | undefined;

  poseAt(moment: Moment): Pose {
    const act = actOf(moment);
    const seconds = moment.tick / moment.tickRate;
    const step = seconds - this.shown.seconds;
    if (step < 0 || step > LONGEST_STEP_SECONDS) this.fading = undefined;
    else if (act.name !== this.shown.name)
      this.fading = { from: this.shown.pose, since: this.shown.seconds, seconds: act.fade };
    const { from = act.pose, since = 0, seconds: length = 0 } = this.fading ?? {};
    const pose =
      seconds - since < length ? mix(from, act.pose, (seconds - since) / length) : act.pose;
    this.shown = { pose, name: act.name, seconds };
    return pose;
  }
}
