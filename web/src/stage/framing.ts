/** What the camera keeps in view. This depends on the playhead's position alone. */

import { Box3, Vector3 } from "three";

import { lastFlights } from "../playback/aftermath";
import type { Recording } from "../playback/Recording";
import type { ActorState, TickState } from "../playback/types";
import { cached } from "../ui/cached";
import { clamp } from "../ui/clamp";
import { toScene } from "./axes";
import { isGone, statureOf } from "./roster";
import type { Stature } from "./sight";

/** Up to so many ticks, a finished fight is framed as a whole and the camera stands still. */
const STILL_TICKS = 400;
/** A body that ends lower than this, in metres, has fallen out of the arena. */
const LOST_DEPTH = -20;
const SMOOTHING = [-48, -40, -32, -24, -16, -8, 0, 8, 16, 24, 32, 40, 48];
/** In metres: the room that a name plate takes above a body, and a swing beside it. */
const [HEADROOM, ELBOW_ROOM] = [0.8, 0.2];
/** A fight that ranges over the floor is shown at least this wide, so that the view does not pump. */
const RANGING_ROOM = new Vector3(4.5, 0, 4.5);
/** Seen from above, the nearest fighter would otherwise stand behind the forecasts and controls. */
const FOOT_ROOM = 1.2;

/** A duel on an open floor is best seen from the side, and any other fight from above. */
export function ranges({ setting }: Recording): boolean {
  return (
    setting.arena.solids.length > 0 || setting.actors.filter((each) => !each.object).length > 2
  );
}

const isLost = ({ state, position }: ActorState) => state === "dead" && position[1]! < LOST_DEPTH;

function boxOf({ feet, radius, height }: Stature): Box3 {
  const half = radius + ELBOW_ROOM;
  const box = new Box3(new Vector3(-half, -0.1, -half), new Vector3(half, height + HEADROOM, half));
  return box.translate(feet);
}

/** The dead count while they fall, and so does the place where the last of them will land. */
function bodiesOf(recording: Recording, { tick, actors }: TickState, only?: string): Box3 {
  const present = actors.filter((actor) =>
    only === undefined ? !isGone(recording, actor, tick) && !isLost(actor) : actor.id === only,
  );
  const ending = only === undefined && tick === recording.length - 1;
  const box = new Box3();
  for (const actor of present.length > 0 ? present : actors) {
    const stature = statureOf(recording, actor);
    box.union(boxOf(stature));
    const end = ending ? lastFlights(recording).get(actor.id)?.end : undefined;
    if (end && end[1]! > LOST_DEPTH) box.union(boxOf({ ...stature, feet: toScene(end) }));
  }
  return box;
}

const wholes = new WeakMap<Recording, Box3>();

function wholeFight(recording: Recording): Box3 {
  const box = new Box3();
  for (let tick = 0; tick < recording.length; tick++) {
    const state = recording.tick(tick);
    if (!state) continue;
    box.union(bodiesOf(recording, state));
    for (const { shape } of [...state.hitboxes, ...state.areas]) {
      const across = Math.min(1.4 * (shape.radius ?? 0), 30);
      box.union(
        new Box3().setFromCenterAndSize(toScene(shape.center), new Vector3(across, 0, across)),
      );
    }
  }
  return box;
}

/** The bounds of all actors, or `only` one, averaged over nearby ticks so the camera glides. */
export function boundsAt(recording: Recording, now: TickState, only?: string): Box3 {
  if (only === undefined && recording.result && recording.length <= STILL_TICKS)
    return cached(wholes, recording, () => wholeFight(recording)).clone();
  const mean = new Box3(new Vector3(), new Vector3());
  for (const offset of SMOOTHING) {
    const near = now.tick + (only === undefined ? offset : offset / 4);
    const { min, max } = bodiesOf(
      recording,
      recording.tick(clamp(near, 0, recording.length - 1)) ?? now,
      only,
    );
    mean.min.addScaledVector(min, 1 / SMOOTHING.length);
    mean.max.addScaledVector(max, 1 / SMOOTHING.length);
  }
  if (only !== undefined) return mean;
  // At the newest tick of a live fight the mean lags behind.
  mean.union(bodiesOf(recording, now));
  if (!ranges(recording)) return mean;
  mean.min.y -= FOOT_ROOM;
  return mean.union(new Box3().setFromCenterAndSize(mean.getCenter(new Vector3()), RANGING_ROOM));
}
