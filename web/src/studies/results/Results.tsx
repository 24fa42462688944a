import { type ComponentType, createElement } from "react";
import { objectOf } from "../../api/json";
import { capital } from "../../ui/format";
import { Card } from "../../ui/Panel";
import { Tabs } from "../../ui/Tabs";
import type { Batch, Repeated, Study, StudyKind } from "../types";
import { BatchView } from "./BatchView";
import { Shown } from "./context";
import { Curve } from "./Curve";
import { Warnings } from "./Warnings";
import { usePicked } from "./picked";
import { Players } from "./Players";
import { Tables } from "./Tables";
import { Values } from "./Values";

type View = ComponentType<{ result: unknown }>;

const VIEWS = import.meta.glob<Record<string, View>>("./*View.tsx", { eager: true });

/** The charts of `sweep` are `SweepView` in SweepView.tsx. A kind with none is shown as tables. */
function viewOf(kind: StudyKind): View | undefined {
  const name = `${capital(kind)}View`;
  return VIEWS[`./${name}.tsx`]?.[name];
}

const OF_EVERY_RESULT = ["kind", "tick_rate", "seed", "warnings", "players"];

/** Before its first runs, a batch's result has only what every result has. */
export const hasRuns = (result: unknown): boolean =>
  Object.keys(result ?? {}).some((key) => !OF_EVERY_RESULT.includes(key));

function KindView({ kind, result }: { kind: StudyKind; result: unknown }) {
  const view = viewOf(kind);
  return view && hasRuns(result) ? createElement(view, { result }) : <BatchView result={null} />;
}

function ByReactionTime({
  kind,
  repeats,
}: {
  kind: StudyKind;
  repeats: Repeated["reaction_times"];
}) {
  const [picked = "0", setPicked] = usePicked("reaction", Object.keys(repeats));
  const names = repeats.map(({ reaction_time: time }) =>
    typeof time === "number" ? `${time} ticks` : time,
  );
  return (
    <>
      {kind === "batch" && (
        <Card title="Win rate by reaction time">
          <Curve
            axis="reaction time"
            values={names}
            points={repeats.map(({ result }) => result as Batch | null)}
          />
        </Card>
      )}
      <div className="row subtitle">
        <h2>At a reaction time of</h2>
        <Tabs
          label="Reaction time"
          tabs={Object.fromEntries(names.entries())}
          value={picked}
          onChange={setPicked}
        />
      </div>
      <KindView kind={kind} result={repeats[Number(picked)]?.result} />
    </>
  );
}

/** A study's result, or as much of it as there is. */
export function Results({ study }: { study: Study }) {
  const result = (study.result ?? study.partial) as Pick<Batch, "warnings" | "players"> & {
    tick_rate: number;
  } & Partial<Repeated>;
  const overrides = objectOf(study.request.overrides);
  return (
    <Shown value={{ study, tickRate: result.tick_rate }}>
      <div className="page results">
        <Warnings result={result} />
        {Object.keys(overrides).length > 0 && (
          <div className="row">
            <span className="muted">With</span>
            <Values values={overrides} />
          </div>
        )}
        {/* Tables end with who played, and `learn` puts its verdict first. */}
        {viewOf(study.kind) && study.kind !== "learn" && <Players players={result.players} />}
        {!viewOf(study.kind) ? (
          <Tables />
        ) : result.reaction_times ? (
          <ByReactionTime kind={study.kind} repeats={result.reaction_times} />
        ) : (
          <KindView kind={study.kind} result={result} />
        )}
      </div>
    </Shown>
  );
}
