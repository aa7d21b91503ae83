// Which view of Demand shows, and what is open there and under Orders, so that any screen can lead to it.

import { app } from "../app/state.svelte";

export type View = "demand" | "items" | "suppliers" | "events";

interface Opened {
  view: View;
  demand?: string;
  items?: string;
  suppliers?: string;
  orders?: string;
}

export const opened = $state<Opened>({ view: "demand" });

export function showView(view: View | "orders"): void {
  if (view !== "orders") opened.view = view;
  app.screen = view === "orders" ? "orders" : "demand";
}

export function showItem(view: "demand" | "items" | "orders", item: string | undefined): void {
  opened[view] = item;
  showView(view);
}
