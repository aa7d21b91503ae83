// What the rule form offers. Each table names every choice, so a new one in Rust does not compile until it is here.

import type { Effect } from "../types/Effect";
import type { Figure } from "../types/Figure";
import type { Scope } from "../types/Scope";

export type Unit = "%" | "weeks" | "days" | "quantity" | "money" | "reports";
/** Costs and a holding rate belong to a request alone. */
type Offered = Exclude<Effect, { type: "costs" | "holding_rate" }>;
type Value<Type> = Extract<Offered, { type: Type }> extends { value: infer Held } ? Held : never;

/** Its label, and then the value that it starts with and that value's unit. */
export const EFFECTS: { [Type in Offered["type"]]: [string, Value<Type>?, Unit?] } = {
  stance: ["stance", "neutral"],
  service_level: ["service level", 0.9, "%"],
  least_service: ["least service level", 0.9, "%"],
  most_service: ["most service level", 0.95, "%"],
  target_cover: ["target cover", 6, "weeks"],
  least_cover: ["least cover", 2, "weeks"],
  cover_cap: ["most cover", 8, "weeks"],
  safety_stock: ["safety stock", 2, "weeks"],
  least_safety_stock: ["least safety stock", 2, "weeks"],
  safety_units: ["safety stock, as a quantity", 10, "quantity"],
  least_stock: ["least stock", 10, "quantity"],
  most_stock: ["most stock", 1000, "quantity"],
  never_order: ["never order"],
  arrive_by: ["order only what arrives by", ""],
  replaced_by: ["replaced by", ""],
  lead_time: ["lead time", 14, "days"],
  added_lead_time: ["add to the lead time", 7, "days"],
  review_period: ["review period", 7, "days"],
  multiple: ["order in multiples of", 12, "quantity"],
  least_quantity: ["least on a line", 12, "quantity"],
  most_quantity: ["most on a line", 1000, "quantity"],
  least_line_value: ["least value of a line", 25, "money"],
  most_line_value: ["most value of a line", 5000, "money"],
  least_order_value: ["least value of a supplier's order", 500, "money"],
  most_order_value: ["most value of a supplier's order", 10000, "money"],
  budget: ["budget for a buy", 10000, "money"],
  weekly_budget: ["budget for a week", 10000, "money"],
  monthly_budget: ["budget for a month", 40000, "money"],
  quarterly_budget: ["budget for a quarter", 120000, "money"],
  line_approval_above: ["approval for a line above", 5000, "money"],
  approval_above: ["approval for a supplier's order above", 10000, "money"],
  buy_approval_above: ["approval for a buy above", 50000, "money"],
  uplift: ["change demand by", 0.1, "%"],
  ignore_sales_above: ["forecast without sales above", 1000, "quantity"],
  promotion: ["promotion", "evening"],
  least_reports: ["least reports cited", 2, "reports"],
};

export const FIGURES: Record<Figure, string> = {
  weekly_units: "units sold a week",
  yearly_units: "units sold in a year",
  yearly_revenue: "revenue in a year",
  sales_rank: "rank among best sellers",
  history_weeks: "weeks of history",
  weeks_since_sale: "weeks since the last sale",
  on_hand: "units on hand",
  on_order: "units on order",
  cover_weeks: "weeks of cover",
  unit_cost: "unit cost",
  price: "price",
  margin_percent: "margin in per cent",
  lead_time_days: "lead time in days",
  minimum_order: "minimum order",
  unique_visitors: "unique visitors",
  comparables_visitors: "comparables' visitors",
  peak_hour: "peak hour",
};

export const SCOPES: { [Type in Scope["type"]]: [string, Extract<Scope, { type: Type }>] } = {
  all: ["all items", { type: "all" }],
  category: ["a category", { type: "category", name: "" }],
  supplier: ["a supplier", { type: "supplier", name: "" }],
  named: ["names with", { type: "named", name: "" }],
  item: ["an item code", { type: "item", name: "" }],
  class: ["a class", { type: "class", name: "A" }],
  new: ["new items", { type: "new" }],
  seasonal: ["seasonal items", { type: "seasonal" }],
  status: ["a status", { type: "status", name: "active" }],
  location: ["a location", { type: "location", name: "" }],
  having: ["items with", { type: "having", name: { figure: "weekly_units", comparison: "under", value: 0 } }],
  not: ["all except", { type: "not", name: { type: "category", name: "" } }],
  any_of: ["any of these", { type: "any_of", name: [] }],
  all_of: ["all of these", { type: "all_of", name: [] }],
};

/** A table as the options of a drop-down list. */
export function options<Key extends string>(table: Record<Key, string | [string, ...unknown[]]>): [Key, string][] {
  return (Object.keys(table) as Key[]).map((key) => {
    const entry: string | [string, ...unknown[]] = table[key];
    return [key, typeof entry === "string" ? entry : entry[0]];
  });
}

export function newEffect(type: Offered["type"]): Effect {
  return { type, value: EFFECTS[type][1] } as Effect;
}
