import { RateCurve } from "../../charts/plots";
import { cssValue, teamColor } from "../../ui/theme";
import type { Batch } from "../types";
import { inOneUnit, valueText } from "../values";
import { warningsOf } from "./Warnings";
import { endingsIn, type Endings } from "./endings";

type Point = Endings & Pick<Batch, "win_rate" | "warnings">;

interface CurveProps {
  axis: string;
  values: unknown[];
  /** One for each value. */
  points: (Point | null | undefined)[];
  /** All the fight's teams, where the points have only some. */
  teams?: string[];
  goal?: number;
}

/** Win rates along a value, with draws and time-outs where there were any, and marks for warnings. */
export function Curve({ axis, values, points, teams, goal }: CurveProps) {
  const durations = inOneUnit(values);
  const xs =
    durations?.amounts ??
    values.map((value) => (typeof value === "number" ? value : valueText(value)));
  const names = Object.keys(points.find(Boolean)?.win_rate ?? {});
  const wins = names.map((name) => ({
    name,
    color: teamColor(name, teams ?? names),
    points: xs.map((x, i) => ({ x, rate: points[i]?.win_rate[name] })),
  }));
  const endings = endingsIn(points).map(({ member, name, color }) => ({
    name,
    color: cssValue(color),
    dashed: true,
    points: xs.map((x, i) => ({ x, rate: points[i]?.[member] })),
  }));
  return (
    <RateCurve
      axis={durations ? `${axis} (${durations.unit})` : axis}
      lines={[...wins, ...endings]}
      flagged={xs.filter((_, i) => warningsOf(points[i]).length > 0)}
      goal={goal}
    />
  );
}
