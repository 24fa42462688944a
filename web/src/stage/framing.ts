/** What the camera keeps in view. This depends on the playhead's position alone. */

import { Box3, Vector3 } from "three";

import type { Recording } from "../playback/Recording";
import type { TickState } from "../playback/types";
import { cached } from "../ui/cached";
import { clamp } from "../ui/clamp";
import { toScene } from "./axes";

/** Up to so many ticks, a finished fight is framed as a whole and the camera stands still. */
const STILL_TICKS = 400;
const SMOOTHING = [-48, -40, -32, -24, -16, -8, 0, 8, 16, 24, 32, 40, 48];
/** A body's bounds relative to its feet, with room for the name plate. */
const BODY = new Box3(new Vector3(-0.6, -0.1, -0.6), new Vector3(0.6, 2.6, 0.6));

function bodiesOf({ actors }: TickState, only?: string): Box3 {
  const living = actors.filter(({ id, state }) =>
    only === undefined ? state !== "dead" : id === only,
  );
  return (living.length > 0 ? living : actors).reduce(
    (box, { position }) => box.union(BODY.clone().translate(toScene(position))),
    new Box3(),
  );
}

const wholes = new WeakMap<Recording, Box3>();

function wholeFight(recording: Recording): Box3 {
  const box = new Box3();
  for (let tick = 0; tick < recording.length; tick++) {
    const state = recording.tick(tick);
    if (!state) continue;
    box.union(bodiesOf(state));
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
      recording.tick(clamp(near, 0, recording.length - 1)) ?? now,
      only,
    );
    mean.min.addScaledVector(min, 1 / SMOOTHING.length);
    mean.max.addScaledVector(max, 1 / SMOOTHING.length);
  }
  // At the newest tick of a live fight the mean lags behind.
  return only === undefined ? mean.union(bodiesOf(now)) : mean;
}
