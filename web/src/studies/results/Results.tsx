import { useState, type ComponentType } from "react";
import { RateCurve } from "../../charts/plots";
import { Card } from "../../ui/Panel";
import { Tabs } from "../../ui/Tabs";
import { teamColor } from "../../ui/theme";
import type { Batch, Repeated, Study, StudyKind } from "../types";
import { BatchView } from "./BatchView";
import { CombosView } from "./CombosView";
import { CompareView } from "./CompareView";
import { Shown } from "./context";
import { DiffView } from "./DiffView";
import { MatrixView } from "./MatrixView";
import { SweepView } from "./SweepView";
import { TuneView } from "./TuneView";
import { Values } from "./Values";

const VIEWS = {
  batch: BatchView,
  compare: CompareView,
  sweep: SweepView,
  tune: TuneView,
  matrix: MatrixView,
  diff: DiffView,
  combos: CombosView,
} satisfies Record<StudyKind, unknown>;

/** Before its first runs, a result says no more than what kind it is. */
export const hasRuns = (result: unknown): boolean =>
  Object.keys(result ?? {}).some((key) => key !== "kind" && key !== "tick_rate");

function KindView({ kind, result }: { kind: StudyKind; result: unknown }) {
  const View = VIEWS[kind] as ComponentType<{ result: unknown }>;
  return hasRuns(result) ? <View result={result} /> : <BatchView result={null} />;
}

function ByReactionTime({
  kind,
  repeats,
}: {
  kind: StudyKind;
  repeats: Repeated["reaction_times"];
}) {
  const [picked, setPicked] = useState("0");
  const names = repeats.map(({ reaction_time: time }) =>
    typeof time === "number" ? `${time} ticks` : time,
  );
  const rates = repeats.map(({ result }) => (result as Batch | null)?.win_rate);
  const teams = Object.keys(rates.find(Boolean) ?? {});
  const lines = teams.map((name) => ({
    name,
    color: teamColor(name, teams),
    points: names.map((x, i) => ({ x, rate: rates[i]?.[name] })),
  }));
  return (
    <>
      {kind === "batch" && (
        <Card title="Win rate by reaction time">
          <RateCurve axis="reaction time" lines={lines} />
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
  const result = (study.result ?? study.partial) as { tick_rate: number } & Partial<Repeated>;
  const { overrides = {} } = study.request;
  return (
    <Shown value={{ study, tickRate: result.tick_rate }}>
      <div className="page results">
        {Object.keys(overrides).length > 0 && (
          <div className="row">
            <span className="muted">With</span>
            <Values values={overrides} />
          </div>
        )}
        {result.reaction_times ? (
          <ByReactionTime kind={study.kind} repeats={result.reaction_times} />
        ) : (
          <KindView kind={study.kind} result={result} />
        )}
      </div>
    </Shown>
  );
}
