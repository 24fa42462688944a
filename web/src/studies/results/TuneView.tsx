import { RateCurve } from "../../charts/plots";
import { percent } from "../../ui/format";
import { Notice } from "../../ui/Notice";
import { Card } from "../../ui/Panel";
import { teamColor } from "../../ui/theme";
import { pointerName } from "../studies";
import type { Tune } from "../types";
import { BatchView } from "./BatchView";
import { useShown } from "./context";
import { Values } from "./Values";

export function TuneView({
  result: { goal, reached, message, values, result, probes },
}: {
  result: Tune;
}) {
  const pointer = Object.keys(useShown().study.request.vary ?? {})[0] ?? "";
  const line = {
    name: goal.team,
    color: teamColor(goal.team, Object.keys(result?.win_rate ?? {})),
    points: probes.map((probe) => ({ x: probe.values[pointer]!, rate: probe.win_rate })),
  };
  const aim = `${goal.team} wins ${percent(goal.win_rate)}`;
  return (
    <>
      {values && (
        <Notice tone={reached ? "good" : "warning"}>
          <div className="row wrap">
            <b>
              {reached
                ? `For ${goal.team} to win ${percent(goal.win_rate)}, use`
                : "The goal is out of reach. The nearest is"}
            </b>
            <Values values={values} />
          </div>
          {message}
        </Notice>
      )}
      <Card title={`The search for where ${aim}`}>
        <RateCurve axis={pointerName(pointer)} lines={[line]} goal={goal.win_rate} />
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
