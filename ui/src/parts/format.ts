// Numbers, dates and names as the planner's locale writes them.

import type { Currency } from "../types/Currency";

/** The system's, unless it has none set: the POSIX locale writes 1400 and "£ 2.50". */
export const LOCALE = new Intl.NumberFormat().resolvedOptions().locale.endsWith("-posix") ? "en-US" : undefined;

const numberFormats = new Map<string, Intl.NumberFormat>();

/** Making a format costs far more than using one, and a list that scrolls writes hundreds of amounts. */
function numberFormat(options: Intl.NumberFormatOptions = {}): Intl.NumberFormat {
  const key = JSON.stringify(options);
  const format = numberFormats.get(key) ?? new Intl.NumberFormat(LOCALE, options);
  numberFormats.set(key, format);
  return format;
}

export function count(amount: number, noun: string): string {
  return `${numberFormat().format(amount)} ${noun}${amount === 1 ? "" : "s"}`;
}

export function figure(amount: number | null | undefined): string {
  if (amount === null || amount === undefined) return "";
  return numberFormat({ maximumFractionDigits: 1, signDisplay: "negative" }).format(amount);
}

/** With one decimal where it has any, or with exactly `decimals`. */
export function percent(share: number, decimals?: number): string {
  const digits = { minimumFractionDigits: decimals ?? 0, maximumFractionDigits: decimals ?? 1 };
  return numberFormat({ style: "percent", ...digits }).format(share);
}

export function money(amount: number | null, currency: Currency | null, mostDecimals = 2): string {
  if (amount === null) return "";
  const code = currency !== null && isCurrencyCode(currency) ? currency : undefined;
  const digits = { minimumFractionDigits: Math.min(2, mostDecimals), maximumFractionDigits: mostDecimals };
  const format = numberFormat({ style: code ? "currency" : "decimal", currency: code, ...digits });
  if (code || currency === null) return format.format(amount);
  // A bare sign, which several currencies share.
  return `${amount < 0 ? "−" : ""}${currency}${currency.length > 1 ? "\u00a0" : ""}${format.format(Math.abs(amount))}`;
}

/** An estimate, whose cents mean nothing. Without a currency they stay, to tell it from a count. */
export function roundMoney(amount: number | null, currency: Currency | null): string {
  return money(amount, currency, currency === null ? 2 : 0);
}

/** The cost of one unit, which may be a fraction of a cent. */
export function unitCost(amount: number | null, currency: Currency | null): string {
  return money(amount, currency, 4);
}

export function isCurrencyCode(currency: Currency): boolean {
  return /^[A-Z]{3}$/.test(currency);
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** With its sign, and nothing for no change. */
export function difference(amount: number, write: (amount: number) => string): string {
  return amount === 0 ? "" : `${amount > 0 ? "+" : "−"}${write(Math.abs(amount))}`;
}

/** A date without a time, which is the same day in every time zone. */
export function day(date: string | null | undefined): string {
  return date ? new Date(date).toLocaleDateString(LOCALE, { dateStyle: "medium", timeZone: "UTC" }) : "";
}

/** Whether it is a date as YYYY-MM-DD. A day that the month lacks rolls over, and so comes back changed. */
export function isDay(text: string): boolean {
  return new Date(text).toJSON()?.slice(0, 10) === text;
}

/** The time for today, and else the day. */
export function when(timestamp: string): string {
  const date = new Date(timestamp);
  const today = new Date();
  if (date.toDateString() === today.toDateString()) {
    return date.toLocaleTimeString(LOCALE, { hour: "numeric", minute: "2-digit" });
  }
  const year = date.getFullYear() === today.getFullYear() ? undefined : "numeric";
  return date.toLocaleDateString(LOCALE, { day: "numeric", month: "short", year });
}

export function names(authors: string[]): string {
  return authors.join(authors.some((name) => name.includes(",")) ? "; " : ", ");
}

export function fileName(path: string): string {
  return path.split(/[\\/]/).at(-1) ?? path;
}

export function shortcut(key: string): string {
  return navigator.userAgent.includes("Mac") ? `⌘${key}` : `Ctrl ${key}`;
}
