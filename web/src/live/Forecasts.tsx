import { hitsForecastOn, type ForecastHit } from "../playback/forecasts";
import type { Playhead } from "../playback/Playhead";
import { brief } from "../ui/format";
import { Badge } from "../ui/Notice";
import { useObserved } from "../ui/observable";

const SHOWN = 3;
const MOST_HITS = 2;

function describe(hits: ForecastHit[]): string {
  if (hits.length === 0) return "no hit";
  const first = hits
    .slice(0, MOST_HITS)
    .map(
      ({ target, blocked, damage, tick }) =>
        `${target} ${blocked ? "blocks" : `−${brief(damage)}`} on tick ${tick}`,
    );
  return first.join(", ") + (hits.length > MOST_HITS ? ` and ${hits.length - MOST_HITS} more` : "");
}

/** The service's forecasts for the last few casts that were to hit someone. */
export function Forecasts({ playhead }: { playhead: Playhead }) {
  const tick = useObserved(playhead, (each) => each.tick);
  const recent = [...playhead.recording.forecasts.values()]
    .filter(({ versions }) => versions.some((each) => each.tick <= tick && each.hits.length > 0))
    .slice(-SHOWN);
  if (recent.length === 0) return null;

  return (
    <ol className="forecasts" aria-label="Forecasts">
      {recent.map((forecast) => {
        const hits = hitsForecastOn(forecast, tick);
        const [first, correction] = forecast.versions;
        const corrected = correction !== undefined && correction.tick <= tick;
        return (
          <li key={JSON.stringify([forecast.tick, forecast.actor, forecast.skill])}>
            {corrected ? (
              <Badge tone="warning">Corrected</Badge>
            ) : hits.length > 0 && hits.every((hit) => hit.tick <= tick) ? (
              <Badge tone="good">Came true</Badge>
            ) : (
              <Badge tone="accent">Forecast</Badge>
            )}
            <span className="ellipsis">
              <b>
                <bdi>{forecast.actor}</bdi> · <bdi>{forecast.skill}</bdi>
              </b>{" "}
              {corrected && <s>{describe(first?.hits ?? [])}</s>} {describe(hits)}
            </span>
          </li>
        );
      })}
    </ol>
  );
}
