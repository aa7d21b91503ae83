// Draws a chart with Chart.js. It is loaded only when an answer has one.

import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  type ScriptableLineSegmentContext,
  Tooltip,
} from "chart.js";
import { LOCALE } from "../parts/format";
import type { Plotted } from "./series";

Chart.register(BarController, BarElement, LineController, LineElement, PointElement);
Chart.register(CategoryScale, LinearScale, Legend, Tooltip);

const COMPACT = new Intl.NumberFormat(LOCALE, { notation: "compact", maximumSignificantDigits: 4 });
const LONGEST_LABEL = 26;
const MOST_MARKED_POINTS = 32;

/** Returns what removes it. A canvas knows no CSS, so it is drawn again when the theme changes. */
export function draw(canvas: HTMLCanvasElement, plotted: Plotted): () => void {
  let chart = chartOf(canvas, plotted);
  const theme = new MutationObserver(() => {
    chart.destroy();
    chart = chartOf(canvas, plotted);
  });
  theme.observe(document.documentElement, { attributeFilter: ["data-theme"] });
  return () => {
    theme.disconnect();
    chart.destroy();
  };
}

function chartOf(canvas: HTMLCanvasElement, { overTime, labels, series, isPercent, isPart }: Plotted): Chart {
  const styles = getComputedStyle(document.documentElement);
  const token = (name: string): string => styles.getPropertyValue(`--${name}`).trim();
  Chart.defaults.font.family = token("font");
  Chart.defaults.color = token("ink-faint");

  const segment = {
    borderDash: ({ p0DataIndex, p1DataIndex }: ScriptableLineSegmentContext) =>
      isPart[p0DataIndex] || isPart[p1DataIndex] ? [3, 4] : undefined,
  };
  const datasets = series.map(({ name, values, isEarlier }, index) => {
    const colour = token(isEarlier ? "series-earlier" : `series-${index + 1}`);
    const shape = overTime
      ? { segment, borderWidth: 2, pointRadius: labels.length > MOST_MARKED_POINTS ? 0 : 2.5 }
      : { borderRadius: 3, maxBarThickness: 14, categoryPercentage: 0.75, barPercentage: 0.9 };
    return { label: name, data: values, borderColor: colour, backgroundColor: colour, ...shape };
  });
  const shortLabel = (index: string | number): string => {
    const label = labels[Number(index)] ?? "";
    return label.length > LONGEST_LABEL ? `${label.slice(0, LONGEST_LABEL - 1)}…` : label;
  };
  const labelAxis = {
    grid: { display: false },
    border: { color: token("line-strong") },
    ticks: { autoSkip: overTime, autoSkipPadding: 24, maxRotation: 0, callback: shortLabel },
  };
  const valueAxis = {
    beginAtZero: true,
    grid: { color: token("line"), drawTicks: false },
    border: { display: false },
    ticks: {
      maxTicksLimit: 6,
      padding: 8,
      callback: (value: string | number) => `${COMPACT.format(Number(value))}${isPercent ? "%" : ""}`,
    },
  };
  const marker = { usePointStyle: true, boxWidth: 7, boxHeight: 7 };
  return new Chart<"line" | "bar", (number | null)[], string>(canvas, {
    type: overTime ? "line" : "bar",
    data: { labels, datasets },
    options: {
      animation: false,
      maintainAspectRatio: false,
      indexAxis: overTime ? "x" : "y",
      interaction: { mode: "index", intersect: false, axis: overTime ? "x" : "y" },
      scales: overTime ? { x: labelAxis, y: valueAxis } : { x: valueAxis, y: labelAxis },
      plugins: {
        legend: { display: series.length > 1, align: "end", labels: marker },
        tooltip: {
          ...marker,
          boxPadding: 4,
          padding: 8,
          backgroundColor: token("raised"),
          borderColor: token("line-strong"),
          borderWidth: 1,
          titleColor: token("ink"),
          footerColor: token("ink-faint"),
          footerFont: { weight: "normal" },
          bodyColor: token("ink-soft"),
          callbacks: {
            footer: ([point]) => (point && isPart[point.dataIndex] ? "A part of the period" : ""),
            label: ({ datasetIndex, raw }) => {
              const own = series[datasetIndex];
              return own && typeof raw === "number" ? `${own.name}: ${own.write(raw)}` : "";
            },
          },
        },
      },
    },
  });
}
