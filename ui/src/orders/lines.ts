// How lines are named and chosen, and the words for their figures.

import { count, LOCALE } from "../parts/format";
import type { LineFilter } from "../types/LineFilter";
import type { OrderLine } from "../types/OrderLine";

const DAY_MS = 86_400_000;
const SHORT_DAY = new Intl.DateTimeFormat(LOCALE, { day: "numeric", month: "short", timeZone: "UTC" });

export const NO_SUPPLIER = "No supplier on file";

export const EVERY_LINE: LineFilter = {
  search: "",
  category: null,
  supplier: null,
  location: null,
  class: null,
  exception: null,
  keys: null,
};

/** The lines of format 3 have no key of their own. */
export function keyOf(line: OrderLine): string {
  return line.key || line.item;
}

export function weeks(amount: number): string {
  return count(amount < 10 ? Math.round(amount * 10) / 10 : Math.round(amount), "week");
}

/** Without its year, for a day that is within one. */
export function shortDay(date: string | null): string {
  return date ? SHORT_DAY.format(new Date(date)) : "";
}

export function daysBetween(from: string, to: string): number {
  return (Date.parse(to) - Date.parse(from)) / DAY_MS;
}

/** It cannot serve the first day after the data. */
export function isOut(line: OrderLine, asOf: string): boolean {
  return line.runs_out_on !== null && daysBetween(asOf, line.runs_out_on) <= 1;
}
