/** The stream's forecasts and their corrections, gathered by cast. */

import type { Schemas } from "../api/client";

export type ForecastMessage = Schemas["ForecastMessage" | "CorrectionMessage"];
export type ForecastHit = Schemas["ForecastHit"];

export interface Forecast {
  tick: number;
  actor: string;
  skill: string;
  /** The forecast at the cast, then the whole list of hits after each correction. */
  versions: { tick: number; hits: ForecastHit[] }[];
}

export function applyForecast(forecasts: Map<string, Forecast>, message: ForecastMessage): void {
  const { type, tick, cast_tick, actor, skill, hits } = message;
  const key = JSON.stringify([cast_tick, actor, skill]);
  const versions = forecasts.get(key)?.versions;
  const last = versions?.at(-1);
  // A stream that resumes repeats a tick, and that tick's messages.
  if (type === "forecast" && !last)
    forecasts.set(key, { tick: cast_tick, actor, skill, versions: [{ tick, hits }] });
  else if (type === "correction" && last && last.tick < tick)
    versions?.push({ tick, hits: [...last.hits.filter((hit) => hit.tick < tick), ...hits] });
}

/** The hits of a cast as they were forecast on `tick`. */
export function hitsForecastOn({ versions }: Forecast, tick: number): ForecastHit[] {
  return versions.findLast((version) => version.tick <= tick)?.hits ?? [];
}
