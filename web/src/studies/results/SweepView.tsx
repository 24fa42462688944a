import { useState } from "react";
import { RateCurve } from "../../charts/plots";
import { Card } from "../../ui/Panel";
import { teamColor } from "../../ui/theme";
import { pointerName, valueText } from "../studies";
import type { Sweep } from "../types";
import { BatchView } from "./BatchView";
import { HeatMap } from "./HeatMap";

interface Axis {
  name: string;
  values: unknown[];
}

/** A curve along one field, or a heat map of the first two. Any others are held where picked. */
export function SweepView({ result: { vary, points } }: { result: Sweep }) {
  const axes: Axis[] = Object.entries(vary).map(([pointer, values]) => ({
    name: pointerName(pointer),
    values,
  }));
  const [picked, setPicked] = useState(axes.map(() => 0));
  const [pickedTeam, setTeam] = useState<string>();
  const teams = Object.keys(points.find((point) => point.result)?.result?.win_rate ?? {});
  const team = pickedTeam ?? teams[0] ?? "";
  const [first, second] = axes as [Axis, Axis?];

  /** The last field changes fastest. */
  function resultAt(...leading: number[]) {
    const index = axes.reduce(
      (sum, { values }, k) => sum * values.length + (leading[k] ?? picked[k]!),
      0,
    );
    return points[index]?.result;
  }

  const lines = teams.map((name) => ({
    name,
    color: teamColor(name, teams),
    points: first.values.map((value, i) => ({
      x: typeof value === "number" ? value : valueText(value),
      rate: resultAt(i)?.win_rate[name],
    })),
  }));
  const teamChoice = (
    <select aria-label="Team" value={team} onChange={(event) => setTeam(event.target.value)}>
      {teams.map((name) => (
        <option key={name} value={name}>
          {name}
        </option>
      ))}
    </select>
  );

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
            picked={[picked[0]!, picked[1]!]}
            onPick={(cell) => setPicked([...cell, ...picked.slice(2)])}
          />
        </Card>
      ) : (
        <Card title="Win rate, with its 95% interval">
          <RateCurve axis={first.name} lines={lines} />
        </Card>
      )}
      <div className="row wrap subtitle">
        <h2>At</h2>
        {axes.map(({ name, values }, k) => (
          <label key={k} className="row muted">
            {name}
            <select
              value={picked[k]}
              onChange={(event) => setPicked(picked.with(k, Number(event.target.value)))}
            >
              {values.map((value, i) => (
                <option key={i} value={i}>
                  {valueText(value)}
                </option>
              ))}
            </select>
          </label>
        ))}
      </div>
      <BatchView result={resultAt()} />
    </>
  );
}
