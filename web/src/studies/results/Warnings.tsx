/** A result's warnings: reasons not to take its figures at their word. */
import { TriangleAlert } from "lucide-react";
import { TrainingOffer } from "../../library/TrainFurther";
import { capital, count, figure } from "../../ui/format";
import { Notice } from "../../ui/Notice";
import { placeName } from "../form/refusals";
import type { Batch, StudyWarning } from "../types";
import { useShown } from "./context";
import { Watch } from "./Watch";

/** Any even fight has a few double knock-outs. Flagged in yellow, they teach people to skip warnings. */
const USUAL_SHARE_OF_DRAWS = 0.02;

const isUsual = ({ code, runs, of }: StudyWarning) =>
  code === "draw" && runs <= of * USUAL_SHARE_OF_DRAWS;

type WithWarnings = Pick<Batch, "warnings"> | null | undefined;

/** The batches' warnings that deserve a warning sign. */
export const warningsOf = (...batches: WithWarnings[]): StudyWarning[] =>
  batches.flatMap((batch) => batch?.warnings ?? []).filter((warning) => !isUsual(warning));

/** How often the warning was met, and where. Some warnings are about no run at all. */
function extent({ runs, of, points, where }: StudyWarning): string {
  const more = points > where.length ? ` and ${figure(points - where.length)} more` : "";
  const parts = [
    runs > 0 && `In ${figure(runs)} of ${count(of, "run")}`,
    where.length > 0 && where.join("; ") + more,
  ];
  return parts.filter(Boolean).join(": ");
}

function WarningList({ warnings }: { warnings: StudyWarning[] }) {
  const { study } = useShown();
  return (
    <ul className="study-warnings">
      {warnings.map((warning, index) => (
        <li key={index} className="row">
          <div className="grow">
            {warning.pointer && <code>{placeName(warning.pointer, study.request)} </code>}
            {capital(warning.detail)}
            <small className="muted">{extent(warning)}</small>
          </div>
          <TrainingOffer warning={warning.detail} scenario={study.scenario} />
          {warning.watch && (
            <Watch
              label={`Watch a run with this warning: ${warning.detail}`}
              request={{ study: study.id, point: warning.watch.point, run: warning.watch.run }}
            />
          )}
        </li>
      ))}
    </ul>
  );
}

/** The warnings of a whole study, above its figures. */
export function Warnings({ result }: { result: WithWarnings }) {
  const warnings = result?.warnings ?? [];
  if (warnings.length === 0) return null;
  if (warnings.every(isUsual)) {
    return (
      <section aria-label="Notes" className="muted">
        <WarningList warnings={warnings} />
      </section>
    );
  }
  return (
    <section aria-label="Warnings">
      <Notice tone="warning">
        <b>{count(warnings.length, "warning")} about this result</b>
        <WarningList warnings={warnings} />
      </Notice>
    </section>
  );
}

/** The warnings of one batch. They are folded, since the list above the figures has them too. */
export function OwnWarnings({ warnings, about }: { warnings: StudyWarning[]; about: string }) {
  if (warnings.length === 0) return null;
  return (
    <Notice tone="warning">
      <details>
        <summary>
          {count(warnings.length, "warning")} about {about}
        </summary>
        <WarningList warnings={warnings} />
      </details>
    </Notice>
  );
}

export function WarningMark({ warnings }: { warnings: StudyWarning[] }) {
  if (warnings.length === 0) return null;
  const details = [...new Set(warnings.map(({ detail }) => capital(detail)))];
  return (
    <span className="warning-mark" role="img" aria-label="Has warnings" title={details.join("\n")}>
      <TriangleAlert aria-hidden />
    </span>
  );
}
