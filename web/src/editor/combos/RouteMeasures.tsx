/** The selected route as it was played, and its last edge's gap on each frame of the window. */

import { X } from "lucide-react";
import { Fragment } from "react";

import type { Schemas } from "../../api/client";
import { fromPointer } from "../../api/json";
import { messageOf } from "../../api/problem";
import { IconButton } from "../../ui/Button";
import { count } from "../../ui/format";
import type { Combos, Edge } from "./useCombos";
import { NO_ROUTE, showView, viewHref, type ComboView } from "./view";
import {
  conditionOf,
  gapVerdict,
  KIND_WORDS,
  measureOf,
  TIMING_WORDS,
  verdictOf,
  windowOf,
  type Timing,
} from "./wording";
import "./route.css";

/** Stands over the stage, in place of the choice of a dummy. */
export function RouteBar({ played }: { played: Schemas["PlayedRoute"] }) {
  return (
    <div className="toolbar setup">
      <div className="combo-steps grow" role="status" aria-label="Route">
        {played.steps.map(({ skill, gap }, index) => {
          const verdict = gap === null ? undefined : gapVerdict(gap);
          return (
            <Fragment key={index}>
              {index > 0 && (
                <b className="combo-verdict" data-tone={verdict?.tone ?? "none"}>
                  {verdict?.text} →
                </b>
              )}
              <bdi>{skill}</bdi>
            </Fragment>
          );
        })}
      </div>
      <IconButton icon={X} label="Leave the route" onClick={() => showView(NO_ROUTE)} />
    </div>
  );
}

function outcomeOf({ result, gap }: Timing): string {
  return result === "gap" ? `a gap of ${count(gap!, "frame")}` : TIMING_WORDS[result];
}

function Timings({ edge, view }: { edge: Edge; view: ComboView }) {
  const measure = measureOf(edge, view.guard);
  if (!measure?.timings.length) return null;
  const shown = view.frame ?? measure.frame;
  return (
    <div className="combo-timings numeric" role="group" aria-label="Gap on each frame">
      <span>
        <small>Frame</small>
        <b>Gap</b>
      </span>
      {measure.timings.map((timing) => {
        const { frame, result, gap } = timing;
        const label = `Frame ${frame}: ${outcomeOf(timing)}`;
        return (
          <button
            key={frame}
            type="button"
            data-tone={result === "combo" || result === "gap" ? result : "none"}
            title={label}
            aria-label={label}
            aria-pressed={frame === shown}
            onClick={() => showView({ frame: frame === view.frame ? undefined : frame })}
          >
            <small>{frame}</small>
            <b>{gap ?? (result === "starts" ? "✓" : "×")}</b>
          </button>
        );
      })}
    </div>
  );
}

export function RouteMeasures({
  combos: { view, graph, graphError, route },
  open,
}: {
  combos: Combos;
  open: string;
}) {
  const edge = graph?.edges.find(({ id }) => id === view.edges.at(-1));
  const holder = fromPointer(edge?.pointer ?? "")[1] ?? open;
  const notes = [
    route?.error && messageOf(route.error),
    edge && verdictOf(edge, view.guard).note,
    !edge?.problem && route?.played?.note,
    route?.played?.assumes,
  ];
  return (
    <section
      className={`measures combo-measures ${graphError ? "stale" : ""}`}
      aria-label="Measures of the route"
    >
      {edge && (
        <>
          <p>
            <bdi>{edge.from}</bdi> → <bdi>{edge.to}</bdi>{" "}
            <span className="muted">
              {edge.input && <bdi className="combo-input">{edge.input}</bdi>}
              {KIND_WORDS[edge.kind]}, frames {windowOf(edge)} <bdi>{conditionOf(edge)}</bdi>{" "}
            </span>
            {holder !== open && <a href={viewHref(holder, view)}>Written in {holder}</a>}
          </p>
          <Timings edge={edge} view={view} />
        </>
      )}
      {[...new Set(notes)].map(
        (note) =>
          note && (
            <p key={note} className="measures-note muted">
              {note}
            </p>
          ),
      )}
    </section>
  );
}
