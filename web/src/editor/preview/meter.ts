/** The frame meter's rows: what a preview's ticks say that two actors were doing. */

import type { Recording } from "../../playback/Recording";
import type { ActorState, EventOf } from "../../playback/types";

export interface Segment {
  /** A phase's name, a stun's, or "" while the actor is free. */
  name: string;
  isPhase: boolean;
  /** The segment's first column. `length` counts columns too. */
  start: number;
  length: number;
}

interface MeterRow {
  actor: string;
  segments: Segment[];
  /** The columns on which the actor was hit. */
  hits: { column: number; blocked: boolean; hitstop: number }[];
}

export interface Meter {
  /** The tick of each column. Ticks on which hitstop freezes both actors have none. */
  ticks: number[];
  rows: MeterRow[];
}

export type Cast = EventOf<"skill_start">;

/** How long after the skill the meter waits for a projectile to land or a stun to end. */
const AFTERMATH_SECONDS = 3;
const MOST_TICKS = 1800;

/** The casts of a skill by `caster`, or by every actor. */
export function castsOf(recording: Recording, skill: string, caster?: string): Cast[] {
  return recording.events.filter(
    (event): event is Cast =>
      event.type === "skill_start" &&
      event.skill === skill &&
      event.actor === (caster ?? event.actor),
  );
}

/** The last cast that has begun by `tick`, or else the first. */
export function castAt(casts: Cast[], tick: number): Cast | undefined {
  return casts.findLast((cast) => cast.tick <= tick) ?? casts[0];
}

export function endOf(recording: Recording, cast: Cast): number {
  const end = recording.events.find(
    (event) => event.type === "skill_end" && event.cast === cast.cast,
  );
  return end?.tick ?? recording.length;
}

/** How many ticks of the cast are startup and active, as its frame data has them. */
export interface Measured {
  startup: number;
  active: number;
}

function measuredPhase({ startup, active }: Measured, column: number): string {
  return column < Math.round(startup)
    ? "startup"
    : column < Math.round(startup + active)
      ? "active"
      : "recovery";
}

function activityOf(
  actor: ActorState | undefined,
  phase: string | undefined,
): Pick<Segment, "name" | "isPhase"> {
  if (actor?.state === "dead") return { name: "dead", isPhase: false };
  if (actor?.stun || !actor?.phase) return { name: actor?.stun ?? "", isPhase: false };
  return { name: phase ?? actor.phase, isPhase: true };
}

/** Without `measured`, the cast is divided into the skill's own phases. */
export function meterOf(recording: Recording, cast: Cast, measured?: Measured): Meter {
  const { tick_rate: rate, actors } = recording.setting;
  const end = endOf(recording, cast);
  const last = Math.min(
    end + AFTERMATH_SECONDS * rate,
    cast.tick + MOST_TICKS,
    recording.length - 1,
  );
  const hits = recording.eventsBetween(cast.tick, last).filter((event) => event.type === "hit");
  const own = hits.filter((hit) => hit.cast === cast.cast);
  const victim = [own[0]?.target, cast.target, ...actors.map(({ id }) => id)].find(
    (id) => id && id !== cast.actor,
  );
  const rows: MeterRow[] = [cast.actor, ...(victim ? [victim] : [])].map((actor) => ({
    actor,
    segments: [],
    hits: [],
  }));
  const settledAfter = Math.max(end, own.at(-1)?.tick ?? 0);
  const ticks: number[] = [];

  for (let tick = cast.tick; tick <= last; tick++) {
    const states = rows.map(({ actor }) =>
      recording.tick(tick)?.actors.find(({ id }) => id === actor),
    );
    if (tick > settledAfter && states.every((state) => !state?.stun)) break;
    if (!states.every((state) => state?.hitstop)) {
      rows.forEach(({ segments }, index) => {
        const inCast = index === 0 && tick < end;
        const now = activityOf(
          states[index],
          measured && inCast ? measuredPhase(measured, ticks.length) : undefined,
        );
        const segment = segments.at(-1);
        if (segment?.name === now.name) segment.length++;
        else segments.push({ ...now, start: ticks.length, length: 1 });
      });
      ticks.push(tick);
    }
    for (const { target, blocked, hitstop } of hits.filter((hit) => hit.tick === tick)) {
      rows
        .find(({ actor }) => actor === target)
        ?.hits.push({ column: ticks.length - 1, blocked, hitstop });
    }
  }
  return { ticks, rows };
}
