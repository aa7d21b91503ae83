import type { View } from "../demand/opened.svelte";
import type { TableKind } from "../types/TableKind";

/** Each kind of planning file, and where its effect is best seen. */
export const KINDS: Record<TableKind, { label: string; seenIn: View | "orders" }> = {
  sales: { label: "Sales", seenIn: "demand" },
  visits: { label: "Visits", seenIn: "demand" },
  stock: { label: "Stock", seenIn: "orders" },
  orders: { label: "Open orders", seenIn: "orders" },
  suppliers: { label: "Suppliers", seenIn: "suppliers" },
  items: { label: "Items", seenIn: "items" },
};
