// An event as its form holds it: flat, so that what was typed outlasts a change of kind.

import { isDay } from "../parts/format";
import type { CalendarEvent } from "../types/CalendarEvent";
import type { EventKind } from "../types/EventKind";
import type { Scope } from "../types/Scope";

export interface Fields {
  name: string;
  scope: Scope;
  type: EventKind["type"];
  first: string;
  last: string;
  percent: number | null;
}

export const KINDS: Record<EventKind["type"], { label: string; hint: string }> = {
  uplift: { label: "Uplift", hint: "Demand is higher between these days, or lower if the figure is below zero." },
  season_end: {
    label: "Season's end",
    hint: "No demand is expected after this day, and what would come later is held.",
  },
  closure: {
    label: "Closure",
    hint: "The supplier ships nothing between these days, so the order before covers more.",
  },
};

export function fieldsOf(event: CalendarEvent | undefined): Fields {
  const blank: Fields = { name: "", scope: { type: "all" }, type: "uplift", first: "", last: "", percent: null };
  if (!event) return blank;
  const { name, scope, kind } = event;
  const fields = { ...blank, name, scope: JSON.parse(JSON.stringify(scope)) as Scope, type: kind.type };
  if (kind.type === "season_end") return { ...fields, last: kind.last_day };
  // Rounded, since 0.07 times 100 is not quite 7.
  return { ...fields, ...kind.days, percent: kind.type === "uplift" ? Number((kind.share * 100).toFixed(6)) : null };
}

/** The event, or a sentence on what is missing. */
export function eventOf(id: string, { name, scope, type, percent, ...typed }: Fields): CalendarEvent | string {
  const days = { first: typed.first.trim(), last: typed.last.trim() };
  const event = { id, name, scope: { ...scope } };
  if ("name" in event.scope && typeof event.scope.name === "string")
    Object.assign(event.scope, { name: event.scope.name.trim() });
  if (type !== "season_end" && !isDay(days.first)) return "Write the first day as YYYY-MM-DD, such as 2027-03-31.";
  if (!isDay(days.last)) return "Write the last day as YYYY-MM-DD, such as 2027-03-31.";
  if (type === "season_end") return { ...event, kind: { type, last_day: days.last } };
  if (type === "closure") return { ...event, kind: { type, days } };
  if (percent === null) return "Say by how many per cent demand changes.";
  return { ...event, kind: { type, days, share: percent / 100 } };
}
