// What is said of a saved buy, and what is still to come of it.

import type { BuyState } from "../types/BuyState";
import type { PlacedLine } from "../types/PlacedLine";
import type { SavedBuy } from "../types/SavedBuy";

export const STATES: Record<BuyState, string> = {
  saved: "Not placed",
  placed: "Placed",
  partly_received: "Partly received",
  received: "Received",
  cancelled: "Cancelled",
};

export function nameOf(buy: SavedBuy): string {
  return buy.number ?? "Saved buy";
}

export function isOnOrder({ state }: SavedBuy): boolean {
  return state === "placed" || state === "partly_received";
}

/** As the engine's `line_key` makes it. */
export function placedKey({ item, location }: PlacedLine): string {
  return location === null ? item : `${item} @ ${location}`;
}

export function received(line: PlacedLine): number {
  return line.receipts.reduce((sum, { units }) => sum + units, 0);
}

export function outstanding(line: PlacedLine): number {
  return line.cancelled ? 0 : Math.max(0, line.quantity - received(line));
}
