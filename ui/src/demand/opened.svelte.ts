// Which item is open under Demand and under Orders, so that any screen can lead to it.

import { app } from "../app/state.svelte";

export const opened = $state<{ demand?: string; orders?: string }>({});

export function showItem(screen: "demand" | "orders", item: string | undefined): void {
  opened[screen] = item;
  app.screen = screen;
}
