import type { Role } from "../types/Role";
import type { TableKind } from "../types/TableKind";

export const ROLE_NAMES: Record<Role, string> = {
  item: "Item",
  name: "Description",
  category: "Category",
  quantity: "Quantity",
  date: "Date",
  price: "Price",
  location: "Location",
  visitor: "Visitor",
  hour: "Hour",
  on_hand: "On hand",
  on_order: "On order",
  due: "Due date",
  backorders: "Backorders",
  lead_time_days: "Lead time",
  review_days: "Review period",
  moq: "Minimum order",
  case_pack: "Case pack",
  unit_cost: "Unit cost",
  supplier: "Supplier",
  year: "Year",
  quarter: "Quarter",
  month: "Month",
  week: "Week",
  day: "Day",
  status: "Status",
  measure: "Measure",
};

/** The columns that are always offered for a kind of file. Others are shown where they were recognised. */
export const USUAL_ROLES: Record<TableKind, Role[]> = {
  sales: ["item", "quantity", "date", "name", "category", "location"],
  visits: ["item", "visitor", "date", "hour", "category"],
  stock: [
    "item",
    "on_hand",
    "on_order",
    "backorders",
    "lead_time_days",
    "review_days",
    "moq",
    "case_pack",
    "unit_cost",
    "supplier",
    "category",
    "location",
  ],
};
