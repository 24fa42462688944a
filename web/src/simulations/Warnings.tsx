import { TrainingOffer } from "../library/TrainFurther";
import type { Recording } from "../playback/Recording";
import { hrefWith } from "../shell/route";
import { capital, count } from "../ui/format";
import { Notice } from "../ui/Notice";
import { useObserved } from "../ui/observable";
import type { Simulation } from "./simulations";

type Warning = NonNullable<Simulation["warnings"]>[number];

interface LineProps {
  warning: Warning;
  scenario: Simulation["scenario"];
}

function Line({ warning: { pointer, detail, tick }, scenario }: LineProps) {
  return (
    <>
      {tick !== undefined && (
        <>
          <a href={hrefWith({ tick: String(tick), select: null })}>Tick {tick}</a>:{" "}
        </>
      )}
      {pointer && <code>{pointer} </code>}
      {pointer || tick !== undefined ? detail : capital(detail)}
      <TrainingOffer warning={detail} scenario={scenario} />
    </>
  );
}

/** The warnings of a fight's pack and of its run. */
export function Warnings({
  simulation,
  recording,
}: {
  simulation: Simulation;
  recording: Recording;
}) {
  useObserved(recording, (r) => r.warnings.length);
  const kept = simulation.warnings ?? [];
  // A record gets the run's warnings when the run ends, and 1.0.0 stored none.
  const met = kept.some(({ tick }) => tick !== undefined) ? [] : recording.warnings;
  const all = [
    ...kept,
    ...met.map(({ tick, message }) => ({ pointer: "", detail: message, tick })),
  ];
  const [first, ...others] = all;
  if (!first) return null;

  return (
    <section className="warnings" aria-label="Warnings">
      <Notice tone="warning" banner>
        <Line warning={first} scenario={simulation.scenario} />
        {others.length > 0 && (
          <details open={others.length === 1}>
            <summary>{count(others.length, "more warning")}</summary>
            <ul>
              {others.map((warning, index) => (
                <li key={index}>
                  <Line warning={warning} scenario={simulation.scenario} />
                </li>
              ))}
            </ul>
          </details>
        )}
      </Notice>
    </section>
  );
}
