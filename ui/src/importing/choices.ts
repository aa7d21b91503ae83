// What a planner settles about a file's columns.

import type { Choices } from "../types/Choices";
import type { Role } from "../types/Role";

export const NOTHING_CHOSEN: Choices = {
  kind: null,
  not_stock: false,
  sheet: null,
  columns: {},
  date_order: null,
  decimal: null,
  period: null,
  start: null,
  location: null,
  ignored: [],
};

/** Gives a column this role and no other. With none, the column is ignored. */
export function withRole(choices: Choices, header: string, role: Role | null): Choices {
  const columns = Object.fromEntries(Object.entries(choices.columns).filter(([, held]) => held !== header));
  const ignored = choices.ignored.filter((held) => held !== header);
  if (role === null) return { ...choices, columns, ignored: [...ignored, header] };
  return { ...choices, columns: { ...columns, [role]: header }, ignored };
}
