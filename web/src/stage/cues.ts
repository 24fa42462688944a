/** The sounds and particles that play at one moment, each at its place. */

import type { Vector3 } from "three";

import type { Recording } from "../playback/Recording";
import type { EventOf, FightEvent, TickState } from "../playback/types";
import { toScene } from "./axes";
import { FLOAT_SECONDS, MOST_FLOATING } from "./callouts";
import type { LabelRequest } from "./labels";
import { Mount } from "./mount";

type CueEvent = EventOf<"sound" | "particle">;

export interface Cue {
  event: CueEvent;
  at: Vector3;
  /** It has a place or a duration of its own, which a dot shows. */
  marked: boolean;
  /** From 0 to 1, as it fades. One with a duration never fades. */
  age: number;
}

const isCue = (event: FightEvent): event is CueEvent =>
  event.type === "sound" || event.type === "particle";

function isCut(recording: Recording, cue: CueEvent, tick: number): boolean {
  return recording
    .ofSameCast(cue)
    .some(
      (event) =>
        event.type === "cue_end" &&
        event.tick <= tick &&
        event.cue === cue.type &&
        event.name === cue.name,
    );
}

/** A cue that lasts goes with its actor or its bone. Any other stays where it was played. */
function placeOf(cue: CueEvent, state: TickState): Vector3 {
  const actor = state.actors.find(({ id }) => id === cue.actor);
  const mount = cue.duration && cue.attached ? Mount.on(actor, cue.bone) : undefined;
  return mount?.point(cue.offset) ?? toScene(cue.position);
}

/** Newest first. */
export function cuesAt(recording: Recording, position: number, state: TickState): Cue[] {
  const life = FLOAT_SECONDS * recording.setting.tick_rate;
  return recording
    .eventsBetween(position - Math.max(life, recording.longestCue), position)
    .filter(isCue)
    .filter((cue) =>
      cue.duration
        ? position < cue.tick + cue.duration && !isCut(recording, cue, position)
        : position < cue.tick + life,
    )
    .slice(-MOST_FLOATING)
    .reverse()
    .map((event) => ({
      event,
      at: placeOf(event, state),
      marked: Boolean(event.duration ?? event.bone ?? event.offset?.some(Boolean)),
      age: event.duration ? 0 : (position - event.tick) / life,
    }));
}

/** Older cues make room for newer ones at the same place of an actor. */
export function cueLabels(cues: Cue[]): LabelRequest[] {
  const rows = new Map<string, number>();
  return cues.map(({ event, at, marked, age }, index) => {
    const column = JSON.stringify([event.actor, event.bone, event.offset]);
    const row = Math.max(marked ? 0 : 2 * age, (rows.get(column) ?? -1) + 1);
    rows.set(column, row);
    return {
      key: `cue ${index}`,
      className: "floater cue",
      at,
      lines: [`${event.type === "sound" ? "♪" : "✦"} ${event.name}`],
      variables: { age, row },
    };
  });
}
