// Numbers, dates and names as the planner's locale writes them.

export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString()} ${noun}${amount === 1 ? "" : "s"}`;
}

export function figure(amount: number | undefined): string {
  return amount?.toLocaleString(undefined, { maximumFractionDigits: 1 }) ?? "";
}

export function money(amount: number | null): string {
  return amount?.toLocaleString(undefined, { minimumFractionDigits: 2, maximumFractionDigits: 2 }) ?? "";
}

/** With its sign, and nothing for no change. */
export function difference(amount: number, write: (amount: number) => string): string {
  return amount === 0 ? "" : `${amount > 0 ? "+" : "−"}${write(Math.abs(amount))}`;
}

/** A date without a time, which is the same day in every time zone. */
export function day(date: string | null | undefined): string {
  return date ? new Date(date).toLocaleDateString(undefined, { dateStyle: "medium", timeZone: "UTC" }) : "";
}

/** The time for today, and else the day. */
export function when(timestamp: string): string {
  const date = new Date(timestamp);
  const today = new Date();
  if (date.toDateString() === today.toDateString()) {
    return date.toLocaleTimeString(undefined, { hour: "numeric", minute: "2-digit" });
  }
  const year = date.getFullYear() === today.getFullYear() ? undefined : "numeric";
  return date.toLocaleDateString(undefined, { day: "numeric", month: "short", year });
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
