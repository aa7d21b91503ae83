// A table's rows as the series of a chart.

import type { Plot } from "../types/Plot";
import type { TableCard } from "../types/TableCard";
import { columnsOf } from "./columns";

/** More would be too thin, or too alike in colour, to read. The table has them all. */
const MOST_BARS = 12;
const MOST_SERIES = 6;

export interface Plotted {
  overTime: boolean;
  labels: string[];
  series: { name: string; values: (number | null)[]; isEarlier: boolean; write: (value: number) => string }[];
  isPercent: boolean;
  /** For each label, whether its period is covered only in part, so that a dip is not read as one. */
  isPart: boolean[];
  /** What it leaves out, if anything. */
  caption: string;
}

export function plotted(card: TableCard, plot: Plot): Plotted {
  const [columns, fields] = [columnsOf(card), card.figures?.fields ?? []];
  // Two items may share a name, so an item is told apart by its code.
  const keyColumn = (column: number): number =>
    fields[column]?.dimension === "name" && column > 0 ? column - 1 : column;
  const namesIn = (column: number): [string, string][] => {
    const named = card.rows.map((row): [string, string] => {
      const key = String(row[keyColumn(column)]);
      return [key, columns[column]?.write(row[column]) || (row[keyColumn(column)] === null ? "None" : key)];
    });
    return [...new Map(named)];
  };
  const allLabels = namesIn(plot.labels);
  // Dates are written with the year first, so they sort as text.
  const isDated = plot.over_time && fields[plot.labels]?.dimension !== "weekday";
  if (isDated) allLabels.sort(([left], [right]) => (left < right ? -1 : 1));
  const labels = plot.over_time ? allLabels : allLabels.slice(0, MOST_BARS);

  const seriesOf = (name: string, column: number, rows: TableCard["rows"]): Plotted["series"][number] => {
    const byLabel = new Map(rows.map((row) => [String(row[keyColumn(plot.labels)]), row[column]]));
    const values = labels.map(([key]) => byLabel.get(key)).map((cell) => (typeof cell === "number" ? cell : null));
    return { name, values, isEarlier: fields[column]?.aspect === "before", write: columns[column]?.write ?? String };
  };
  const [by, first = 0] = [plot.series, plot.values[0]];
  const groups = by === null ? [] : namesIn(by);
  const rowsOf = (key: string): TableCard["rows"] => card.rows.filter((row) => String(row[keyColumn(by ?? 0)]) === key);
  const series =
    by === null
      ? plot.values.map((column) => seriesOf(columns[column]?.heading ?? "", column, card.rows))
      : groups.slice(0, MOST_SERIES).map(([key, name]) => seriesOf(name, first, rowsOf(key)));

  const covered = fields[first]?.period;
  const partKeys = card.rows.flatMap((row, index) => {
    const days = card.figures?.row_periods[index];
    return days && covered && (days.first < covered.first || days.last > covered.last) ? String(row[plot.labels]) : [];
  });

  const cuts = [];
  if (labels.length < allLabels.length) cuts.push(`the first ${labels.length} of ${allLabels.length}`);
  if (groups.length > MOST_SERIES) cuts.push(`the first ${MOST_SERIES} of ${groups.length} series`);
  return {
    overTime: plot.over_time,
    labels: labels.map(([, label]) => label),
    series,
    isPart: labels.map(([key]) => partKeys.includes(key)),
    isPercent: fields[first]?.kind === "percent",
    caption: cuts.length > 0 ? `The chart shows ${cuts.join(", and ")}.` : "",
  };
}
