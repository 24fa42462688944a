import { BarChart, LineChart } from "echarts/charts";
import {
  GridComponent,
  LegendComponent,
  MarkLineComponent,
  TooltipComponent,
} from "echarts/components";
import { init, use as include, type EChartsCoreOption, type EChartsType } from "echarts/core";
import { SVGRenderer } from "echarts/renderers";
import { useEffect, useRef } from "react";
import { cssValue } from "../ui/theme";

include([
  BarChart,
  LineChart,
  GridComponent,
  LegendComponent,
  MarkLineComponent,
  TooltipComponent,
  SVGRenderer,
]);

function theme() {
  const text = { color: cssValue("muted"), fontFamily: cssValue("font"), fontSize: 11 };
  const axis = {
    axisLabel: { ...text, hideOverlap: true },
    nameTextStyle: text,
    nameLocation: "middle",
    nameGap: 26,
    axisTick: { show: false },
    axisLine: { lineStyle: { color: cssValue("line-strong") } },
    splitLine: { lineStyle: { color: cssValue("line") } },
  };
  return {
    textStyle: text,
    categoryAxis: axis,
    valueAxis: axis,
    legend: { top: 6, bottom: "auto", textStyle: text, selectedMode: false },
    tooltip: {
      confine: true,
      backgroundColor: cssValue("raised"),
      borderColor: cssValue("line-strong"),
      textStyle: { ...text, color: cssValue("text"), fontSize: 12 },
    },
  };
}

interface ChartProps {
  /** What it shows, for those who cannot see it. */
  label: string;
  height: number;
  option: EChartsCoreOption;
}

export default function Chart({ label, height, option }: ChartProps) {
  const element = useRef<HTMLDivElement>(null);
  const chart = useRef<EChartsType>(null);
  useEffect(() => {
    const made = (chart.current = init(element.current, theme(), { renderer: "svg" }));
    const size = new ResizeObserver(() => made.resize());
    size.observe(element.current!);
    return () => {
      size.disconnect();
      made.dispose();
    };
  }, []);
  useEffect(
    () => chart.current?.setOption({ animation: false, ...option }, { replaceMerge: "series" }),
    [option],
  );
  return <div ref={element} role="img" aria-label={label} style={{ height }} />;
}
