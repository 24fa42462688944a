import { Card } from "../../ui/Panel";
import { Select } from "../../ui/Select";
import type { Sweep } from "../types";
import { pointerName, valueText } from "../values";
import { BatchView } from "./BatchView";
import { Curve } from "./Curve";
import { warningsOf } from "./Warnings";
import { HeatMap } from "./HeatMap";
import { usePicked, usePickedCell } from "./picked";
import { replacedText } from "./Values";

interface Axis {
  name: string;
  values: unknown[];
  was: string | undefined;
}

/** A curve along one field, or a heat map of the first two. Any others are held where picked. */
export function SweepView({ result: { vary, points, replaced } }: { result: Sweep }) {
  const axes: Axis[] = Object.entries(vary).map(([pointer, values]) => ({
    name: pointerName(pointer),
    values,
    was: replacedText(replaced, pointer),
  }));
  const [picked, setPicked] = usePickedCell(
    axes.map(({ values }) => values.length),
    axes.map(() => 0),
  );
  const teams = Object.keys(points.find((point) => point.result)?.result?.win_rate ?? {});
  const [team = "", setTeam] = usePicked("team", teams);
  const [first, second] = axes as [Axis, Axis?];

  /** The last field changes fastest. */
  function resultAt(...leading: number[]) {
    const index = axes.reduce(
      (sum, { values }, k) => sum * values.length + (leading[k] ?? picked[k]!),
      0,
    );
    return points[index]?.result;
  }

  const markAt = (point: number[]) => (warningsOf(resultAt(...point)).length > 0 ? " ⚠" : "");
  const teamChoice = <Select aria-label="Team" value={team} options={teams} onChange={setTeam} />;

  return (
    <>
      {second ? (
        <Card title={`How often ${team} wins`} actions={teamChoice}>
          <HeatMap
            label="Win rate by both values"
            corner={`↓ ${first.name}\n→ ${second.name}`}
            rows={first.values.map(valueText)}
            columns={second.values.map(valueText)}
            rateAt={(i, j) => resultAt(i, j)?.win_rate[team]}
            batchesAt={(i, j) => [resultAt(i, j)]}
            picked={[picked[0]!, picked[1]!]}
            onPick={(cell) => setPicked([...cell, ...picked.slice(2)])}
          />
        </Card>
      ) : (
        <Card title={`Win rate by ${first.name}`}>
          <Curve
            axis={first.name}
            values={first.values}
            points={first.values.map((_, i) => resultAt(i))}
          />
        </Card>
      )}
      <div className="row wrap subtitle">
        <h2>At</h2>
        {axes.map(({ name, values, was }, k) => (
          <label key={k} className="row muted">
            {name}
            <Select
              aria-label={name}
              value={picked[k]}
              options={[...values.keys()]}
              textOf={(i) => valueText(values[i]) + markAt(picked.with(k, i))}
              onChange={(i) => setPicked(picked.with(k, i))}
            />
            {was}
          </label>
        ))}
      </div>
      <BatchView result={resultAt()} />
    </>
  );
}
