import { Suspense, type ComponentProps } from "react";
import type { Schemas } from "../api/client";
import { onDemand } from "../ui/Boundary";
import { figure, percent } from "../ui/format";
import { cssValue } from "../ui/theme";

const LazyChart = onDemand(() => import("./Chart"));

function Chart(props: ComponentProps<typeof LazyChart>) {
  return (
    <Suspense fallback={<div style={{ height: props.height }} />}>
      <LazyChart {...props} />
    </Suspense>
  );
}

const GRID = { left: 14, right: 20, top: 16, bottom: 10, outerBoundsMode: "same" };

interface HistogramProps {
  label: string;
  /** Each bar's place on the axis, and the stretch that it counts. */
  bars: { mark: string; range: string; count: number }[];
  color?: string;
  height?: number;
}

export function Histogram({
  label,
  bars,
  color = cssValue("accent"),
  height = 160,
}: HistogramProps) {
  const option = {
    grid: GRID,
    tooltip: {
      trigger: "axis",
      axisPointer: { type: "shadow" },
      valueFormatter: (n: number) => figure(n),
    },
    xAxis: {
      type: "category",
      data: bars.map((bar) => bar.range),
      axisLabel: { formatter: (_: string, i: number) => bars[i]?.mark },
    },
    yAxis: { type: "value", splitNumber: 3, minInterval: 1 },
    series: {
      type: "bar",
      name: "Runs",
      color,
      barCategoryGap: "12%",
      barMaxWidth: 64,
      data: bars.map((bar) => bar.count),
    },
  };
  return <Chart label={label} height={height} option={option} />;
}

interface Line {
  name: string;
  color: string;
  dashed?: boolean;
  points: { x: number | string; rate: Schemas["Rate"] | null | undefined }[];
}

const SYMBOLS = ["circle", "rect", "triangle", "diamond"];

/** A line over a band, which is drawn as the interval's width stacked on its low end. */
function seriesOf({ name, color, dashed, points }: Line, index: number) {
  const data = (read: (rate: Schemas["Rate"]) => number | null) =>
    points.map(({ x, rate }) => [x, rate ? read(rate) : null]);
  const band = {
    type: "line",
    stack: index + 1,
    stackStrategy: "all",
    symbol: "none",
    silent: true,
    lineStyle: { opacity: 0 },
    tooltip: { show: false },
  };
  return [
    {
      type: "line",
      name,
      color,
      symbol: SYMBOLS[index % SYMBOLS.length],
      symbolSize: 7,
      lineStyle: { type: dashed ? "dashed" : "solid" },
      data: data((rate) => rate.mean),
    },
    { ...band, data: data((rate) => rate.low) },
    {
      ...band,
      areaStyle: { color, opacity: 0.18 },
      data: data(({ low, high }) => (low === null || high === null ? null : high - low)),
    },
  ];
}

/** A row of warning signs above the plot. */
const signsAt = (places: (number | string)[]) => ({
  type: "line",
  name: "Has warnings",
  color: cssValue("warning"),
  symbol: "triangle",
  symbolSize: 9,
  symbolOffset: [0, -12],
  showAllSymbol: true,
  lineStyle: { opacity: 0 },
  tooltip: { show: false },
  data: places.map((x) => [x, 1]),
});

interface RateCurveProps {
  axis: string;
  lines: Line[];
  /** The places along the axis whose runs have warnings. */
  flagged: (number | string)[];
  goal?: number;
  height?: number;
}

/** Win rates along a value, each with its interval if it has one, and a dashed line at `goal`. */
export function RateCurve({ axis, lines, flagged, goal = 0.5, height = 300 }: RateCurveProps) {
  const numeric = lines.every((line) => line.points.every(({ x }) => typeof x === "number"));
  const ordered = lines.map((line) => ({
    ...line,
    points: numeric
      ? line.points.toSorted((a, b) => Number(a.x) - Number(b.x))
      : line.points.map((point) => ({ ...point, x: String(point.x) })),
  }));
  const markLine = {
    silent: true,
    symbol: "none",
    label: { show: false },
    lineStyle: { color: cssValue("faint") },
    data: [{ yAxis: goal }],
  };
  const signs = flagged.length > 0 ? [signsAt(numeric ? flagged : flagged.map(String))] : [];
  const option = {
    grid: { ...GRID, top: 48 },
    legend: { data: [...lines, ...signs].map(({ name }) => name) },
    tooltip: {
      trigger: "axis",
      valueFormatter: (rate: unknown) => (typeof rate === "number" ? percent(rate) : "–"),
    },
    xAxis: {
      name: axis,
      splitLine: { show: false },
      ...(numeric ? { type: "value", min: "dataMin", max: "dataMax" } : { type: "category" }),
    },
    yAxis: {
      type: "value",
      min: 0,
      max: 1,
      interval: 0.25,
      axisLabel: { formatter: (rate: number) => `${rate * 100}%` },
    },
    series: [...ordered.flatMap(seriesOf), ...signs, { type: "line", data: [], markLine }],
  };
  return <Chart label={`Win rate by ${axis}`} height={height} option={option} />;
}
