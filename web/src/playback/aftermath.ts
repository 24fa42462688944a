/**
 * A fight ends on the tick of its last kill. The events of that tick tell where the body will fly,
 * so playback goes on for a moment, to show the finishing blow out.
 */

import { cached } from "../ui/cached";
import { clamp } from "../ui/clamp";
import type { Recording } from "./Recording";
import type { ActorState, EventOf, TickState } from "./types";

/** How long it takes a body to keel over, or to settle once it has landed. */
const SETTLE_SECONDS = 0.9;
const LONGEST_SECONDS = 4;
/** How long the last swing takes to go through, and a corpse's clips to fade into each other. */
const BRIEF_SECONDS = 0.15;
const GAITS = ["slow_walk", "walk", "run", "sprint"];

type Path = EventOf<"move_start"> | EventOf<"move_update">;

const flights = new WeakMap<Recording, Map<string, Path>>();

/** The path that each body is still on when the fight is over. */
export function lastFlights(recording: Recording): ReadonlyMap<string, Path> {
  if (recording.result?.reason !== "elimination") return new Map();
  return cached(flights, recording, () => {
    const paths = new Map<string, Path>();
    const open = new Map<string, number>();
    // A preview's span may have a motion's end without its start.
    const count = (actor: string, more: number) =>
      open.set(actor, Math.max(0, (open.get(actor) ?? 0) + more));
    for (const event of recording.events) {
      if (event.type === "move_start" || event.type === "move_update")
        paths.set(event.actor, event);
      if (event.type === "move_start") count(event.actor, 1);
      else if (event.type === "move_end") count(event.actor, -1);
    }
    return new Map([...paths].filter(([actor]) => open.get(actor)));
  });
}

const lengthOf = ({ points, delay = 0, ticks = 0 }: Path) =>
  points ? points.length - 1 : delay + ticks;

function placeOn(path: Path, gone: number): number[] {
  const { points, position, end, delay = 0, ticks = 0 } = path;
  const [from, to, share] = points
    ? [points[Math.floor(gone)] ?? end, points[Math.ceil(gone)] ?? end, gone % 1]
    : [position, end, ticks > 0 ? clamp((gone - delay) / ticks, 0, 1) : 1];
  return from.map((value, axis) => value + ((to[axis] ?? value) - value) * share);
}

/** For how many ticks playback goes on after the last. */
export function aftermathTicks(recording: Recording): number {
  if (recording.result?.reason !== "elimination") return 0;
  const rate = recording.setting.tick_rate;
  // No tick tells how long a clip of dying is.
  const actors = recording.tick(recording.length - 1)?.actors ?? [];
  if (actors.some(({ state, clips }) => state === "dead" && clips?.length))
    return LONGEST_SECONDS * rate;
  const ends = [...lastFlights(recording).values()].map((path) => path.tick + lengthOf(path));
  const flying = Math.max(0, Math.max(...ends) - (recording.length - 1));
  return Math.min(flying + SETTLE_SECONDS * rate, LONGEST_SECONDS * rate);
}

/** The actor stops walking, and its swing and its clips run on for `seconds`. */
function windDown(actor: ActorState, seconds: number): ActorState {
  const after: ActorState = { ...actor, skill: null, phase: null, hurtboxes: [] };
  const { swing, clips, state } = actor;
  delete after.hitstop;
  if (GAITS.includes(state)) after.state = "idle";
  if (clips) after.clips = clips.map((clip) => ({ ...clip, time: clip.time + seconds }));
  if (!swing) return after;
  const stage = swing.stage === "strike" && seconds < BRIEF_SECONDS ? "strike" : "recovery";
  const start = stage === swing.stage ? swing.progress : 0;
  const share = seconds / (stage === "strike" ? BRIEF_SECONDS : SETTLE_SECONDS);
  if (swing.stage === "wind_up") delete after.swing;
  else after.swing = { ...swing, stage, progress: Math.min(start + (1 - start) * share, 1) };
  return after;
}

/** `flown` of the flight's `length` has passed, both in seconds. */
function flyOn(actor: ActorState, flown: number, length: number): ActorState {
  const after = { ...actor };
  const { progress, landed_clip: landed, clips = [] } = actor;
  if (flown < length) {
    if (progress !== undefined) after.progress = progress + ((1 - progress) * flown) / length;
    return { ...after, airborne: true };
  }
  delete after.progress;
  delete after.airborne;
  if (!landed) return after;
  const weight = Math.min((flown - length) / BRIEF_SECONDS, 1);
  const fading =
    weight < 1 ? clips.map((clip) => ({ ...clip, weight: clip.weight * (1 - weight) })) : [];
  return { ...after, clips: [...fading, { ...landed, weight, layer: "full" }] };
}

/** The last tick as it looks `ticks` later: bodies fly, and swings are followed through. */
export function afterLastTick(recording: Recording, last: TickState, ticks: number): TickState {
  const rate = recording.setting.tick_rate;
  const hits = recording.eventsBetween(last.tick, last.tick).filter((each) => each.type === "hit");
  const hitstop = Math.max(0, ...hits.map((hit) => hit.hitstop));
  if (ticks <= hitstop) return last;
  const seconds = (ticks - hitstop) / rate;
  const later = (actor: ActorState): ActorState => {
    const after = windDown(actor, seconds);
    const path = lastFlights(recording).get(actor.id);
    if (!path) return after;
    after.position = placeOn(path, last.tick + ticks - path.tick);
    return flyOn(after, seconds, (path.tick + lengthOf(path) - last.tick - hitstop) / rate);
  };
  return { ...last, actors: last.actors.map(later), hitboxes: [], projectiles: [] };
}
