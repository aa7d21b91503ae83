// How each column of a table is headed, written and sorted.

import { capitalised, isDay, LOCALE, money } from "../parts/format";
import type { Aspect } from "../types/Aspect";
import type { Currency } from "../types/Currency";
import type { Days } from "../types/Days";
import type { Field } from "../types/Field";
import type { Figures } from "../types/Figures";
import type { TableCard } from "../types/TableCard";

export type Row = TableCard["rows"][number];
export type Cell = Row[number];

export interface Column {
  heading: string;
  /** Where two periods are compared, a measure's columns stand under its name, each with a short heading. */
  under?: { measure: string; heading: string };
  isFigure: boolean;
  isChange: boolean;
  write: (cell: Cell | undefined) => string;
}

const WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const MONTH = new Intl.DateTimeFormat(LOCALE, { month: "short", year: "numeric", timeZone: "UTC" });
const DAY = new Intl.DateTimeFormat(LOCALE, { dateStyle: "medium", timeZone: "UTC" });
const DAY_MS = 86_400_000;
const COLLATOR = new Intl.Collator(LOCALE, { numeric: true, sensitivity: "base" });

export function columnsOf({ columns, rows, figures }: TableCard): Column[] {
  return columns.map((name, index) => {
    const field = figures?.fields[index];
    const numbers = rows.map((row) => row[index]).filter((cell) => typeof cell === "number");
    const isChange = field?.aspect === "change" || field?.aspect === "change_percent";
    const writeNumber = numberWriter(field, numbers, figures?.currency ?? null);
    const write = (cell: Cell | undefined): string => {
      if (typeof cell !== "number") return cell ? writeText(cell, field) : field?.measure ? "–" : "";
      return `${cell < 0 ? "−" : isChange && cell > 0 ? "+" : ""}${writeNumber(Math.abs(cell))}`;
    };
    const isFigure = field ? field.measure !== null : numbers.length > 0;
    return {
      heading: capitalised(figures ? name.replaceAll("_", " ") : name),
      under: figures && field && under(figures, field),
      isFigure,
      isChange,
      write,
    };
  });
}

function under({ query, chips }: Figures, { measure, aspect, period }: Field): Column["under"] {
  const name = chips.find(({ part }) => part.type === "measure" && query.measures[part.index] === measure)?.label;
  if (!query.compare_to || !name || !period) return undefined;
  const others: Partial<Record<Aspect, string>> = {
    change: "Change",
    change_percent: "%",
    share: "Share",
    rank: "Rank",
  };
  return { measure: name, heading: others[aspect] ?? shortPeriod(period) };
}

function shortPeriod({ first, last }: Days): string {
  const [from, to] = [new Date(first), new Date(last)];
  const isWholeMonths = from.getUTCDate() === 1 && new Date(to.getTime() + DAY_MS).getUTCDate() === 1;
  return (isWholeMonths ? MONTH : DAY).formatRange(from, to);
}

/** A column's figures all have as many decimals as the longest needs, up to two, so that they line up. */
function numberWriter(field: Field | undefined, all: number[], currency: Currency | null): (amount: number) => string {
  if (field?.dimension) return String;
  if (field?.measure === "peak_hour" && field.aspect === "value")
    return (hour) => `${String(hour).padStart(2, "0")}:00`;
  if (field?.kind === "money") return (amount) => money(amount, currency, amount > 0 && amount < 1 ? 4 : 2);
  const needs = (step: number): boolean => all.some((amount) => Math.round(amount * 100) % step !== 0);
  const most = field?.aspect === "change_percent" ? 1 : 2;
  const decimals = needs(10) ? most : needs(100) ? 1 : 0;
  const format = new Intl.NumberFormat(LOCALE, { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
  return (amount) => `${format.format(amount)}${field?.kind === "percent" ? "%" : ""}`;
}

function writeText(text: string, field: Field | undefined): string {
  if (field?.dimension === "month" && isDay(`${text.slice(0, 7)}-01`)) return MONTH.format(new Date(text.slice(0, 7)));
  const isDate = field?.kind === "date" || field?.dimension === "day" || field?.dimension === "week";
  return isDate && isDay(text) ? DAY.format(new Date(text)) : text;
}

/** Empty cells come last either way. */
export function sorted(card: TableCard, column: number, descending: boolean): Row[] {
  const isWeekday = card.figures?.fields[column]?.dimension === "weekday";
  const keyOf = (row: Row): Cell => {
    const cell = row[column] ?? null;
    return isWeekday && cell !== null ? WEEKDAYS.indexOf(String(cell).toLowerCase()) : cell;
  };
  return card.rows.toSorted((leftRow, rightRow) => {
    const [left, right] = [keyOf(leftRow), keyOf(rightRow)];
    if (left === null || right === null) return Number(left === null) - Number(right === null);
    const isNumeric = typeof left === "number" && typeof right === "number";
    const order = isNumeric ? left - right : COLLATOR.compare(String(left), String(right));
    return descending ? -order : order;
  });
}
