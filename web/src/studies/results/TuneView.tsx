import { objectOf } from "../../api/json";
import { percent } from "../../ui/format";
import { Notice } from "../../ui/Notice";
import { Card } from "../../ui/Panel";
import { isOver } from "../studies";
import type { Tune } from "../types";
import { pointerName } from "../values";
import { Apply } from "./Apply";
import { BatchView } from "./BatchView";
import { useShown } from "./context";
import { Curve } from "./Curve";
import { Values } from "./Values";

function Verdict({ tune: { goal, reached, message, values, replaced } }: { tune: Tune }) {
  const { study } = useShown();
  if (!values) return null;
  const unchecked = isOver(study) ? "Not yet checked" : "Being checked";
  return (
    <Notice tone={reached === null ? "accent" : reached ? "good" : "warning"}>
      <div className="row wrap">
        <b>
          {reached === null
            ? `${unchecked} on fresh seeds:`
            : reached
              ? `For ${goal.team} to win ${percent(goal.win_rate)}, use`
              : "The goal was not reached. The nearest is"}
        </b>
        <Values values={values} replaced={replaced} />
      </div>
      {message}
    </Notice>
  );
}

export function TuneView({ result: tune }: { result: Tune }) {
  const { goal, reached, changes, result } = tune;
  // The search probes its answer twice, and both would draw a jump that is not there.
  const byValues = new Map(tune.probes.map((probe) => [JSON.stringify(probe.values), probe]));
  const probes = [...byValues.values()];
  const pointer = Object.keys(objectOf(useShown().study.request.vary))[0] ?? "";
  return (
    <>
      <Verdict tune={tune} />
      {reached !== null && changes && changes.length > 0 && (
        <Apply changes={changes} reached={reached} />
      )}
      <Card title={`The search for where ${goal.team} wins ${percent(goal.win_rate)}`}>
        <Curve
          axis={pointerName(pointer)}
          values={probes.map(({ values }) => values[pointer])}
          points={probes.map((probe) => ({ ...probe, win_rate: { [goal.team]: probe.win_rate } }))}
          teams={Object.keys(result?.win_rate ?? {})}
          goal={goal.win_rate}
        />
      </Card>
      {result && (
        <>
          <h2 className="subtitle">With those values, on fresh seeds</h2>
          <BatchView result={result} />
        </>
      )}
    </>
  );
}
