/** The stream's forecasts and their corrections, gathered by cast. */

import type { Schemas } from "../api/client";
import type { Recording } from "./Recording";

export type ForecastHit = Schemas["ForecastHit"];

interface Version {
  /** The tick after which it was sent. */
  tick: number;
  hits: ForecastHit[];
}

export interface Forecast {
  tick: number;
  actor: string;
  skill: string;
  /** What was foretold at the cast, then the whole list as each correction left it. */
  versions: Version[];
}

const gathered = new WeakMap<Recording, { read: number; casts: Map<string, Forecast> }>();

/** In the order of their casts. Each call reads only the messages that are new. */
export function forecastsOf(recording: Recording): Forecast[] {
  const state = gathered.get(recording) ?? { read: 0, casts: new Map<string, Forecast>() };
  gathered.set(recording, state);
  for (const message of recording.messages.slice(state.read)) {
    const { type, tick, cast_tick, actor, skill, hits } = message;
    const key = JSON.stringify([cast_tick, actor, skill]);
    const versions = state.casts.get(key)?.versions;
    const last = versions?.at(-1);
    // A stream that resumes repeats a tick, and its messages with it.
    if (type === "forecast" && !last) {
      state.casts.set(key, { tick: cast_tick, actor, skill, versions: [{ tick, hits }] });
    } else if (type === "correction" && last && last.tick < tick) {
      versions?.push({ tick, hits: [...last.hits.filter((hit) => hit.tick < tick), ...hits] });
    }
  }
  state.read = recording.messages.length;
  return [...state.casts.values()];
}

/** The hits of a cast as they were foretold on `tick`. */
export function foretold({ versions }: Forecast, tick: number): ForecastHit[] {
  return versions.findLast((version) => version.tick <= tick)?.hits ?? [];
}
