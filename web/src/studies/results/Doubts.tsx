/** A result's warnings: reasons not to take its figures at their word. */
import { TriangleAlert } from "lucide-react";
import { capital, count, figure } from "../../ui/format";
import { Notice } from "../../ui/Notice";
import { placeName } from "../form/refusals";
import type { Batch, Doubt } from "../types";
import { useShown } from "./context";
import { Watch } from "./Watch";

/** Any even fight has a few double knock-outs. Flagged in yellow, they teach people to skip warnings. */
const USUAL_SHARE_OF_DRAWS = 0.02;

const isUsual = ({ code, runs, of }: Doubt) => code === "draw" && runs <= of * USUAL_SHARE_OF_DRAWS;

type Doubted = Pick<Batch, "warnings"> | null | undefined;

/** Those that are worth a mark. */
export const doubtsOf = (...batches: Doubted[]): Doubt[] =>
  batches.flatMap((batch) => batch?.warnings ?? []).filter((doubt) => !isUsual(doubt));

/** How often it was met, and where. Some warnings are about no run at all. */
function extent({ runs, of, points, where }: Doubt): string {
  const more = points > where.length ? ` and ${figure(points - where.length)} more` : "";
  const parts = [
    runs > 0 && `In ${figure(runs)} of ${count(of, "run")}`,
    where.length > 0 && where.join("; ") + more,
  ];
  return parts.filter(Boolean).join(": ");
}

function DoubtList({ doubts }: { doubts: Doubt[] }) {
  const { study } = useShown();
  return (
    <ul className="doubts">
      {doubts.map((doubt, index) => (
        <li key={index} className="row">
          <div className="grow">
            {doubt.pointer && <code>{placeName(doubt.pointer, study.request)} </code>}
            {capital(doubt.detail)}
            <small className="muted">{extent(doubt)}</small>
          </div>
          {doubt.watch && (
            <Watch
              label={`Watch a run with this warning: ${doubt.detail}`}
              request={{ study: study.id, point: doubt.watch.point, run: doubt.watch.run }}
            />
          )}
        </li>
      ))}
    </ul>
  );
}

/** Those of a whole study, above its figures. */
export function Doubts({ result }: { result: Doubted }) {
  const doubts = result?.warnings ?? [];
  if (doubts.length === 0) return null;
  if (doubts.every(isUsual)) {
    return (
      <section aria-label="Notes" className="muted">
        <DoubtList doubts={doubts} />
      </section>
    );
  }
  return (
    <section aria-label="Warnings">
      <Notice tone="warning">
        <b>{count(doubts.length, "warning")} about this result</b>
        <DoubtList doubts={doubts} />
      </Notice>
    </section>
  );
}

/** Those of one part of a study. They are folded, as the list above the figures counts them too. */
export function OwnDoubts({ doubts, about }: { doubts: Doubt[]; about: string }) {
  if (doubts.length === 0) return null;
  return (
    <Notice tone="warning">
      <details>
        <summary>
          {count(doubts.length, "warning")} about {about}
        </summary>
        <DoubtList doubts={doubts} />
      </details>
    </Notice>
  );
}

export function DoubtMark({ doubts }: { doubts: Doubt[] }) {
  if (doubts.length === 0) return null;
  const details = [...new Set(doubts.map(({ detail }) => capital(detail)))];
  return (
    <span className="doubt-mark" role="img" aria-label="Has warnings" title={details.join("\n")}>
      <TriangleAlert aria-hidden />
    </span>
  );
}
