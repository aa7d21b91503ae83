import { app } from "../app/state.svelte";

/** Today has no field to type in, so its keys work wherever the focus is, unless a dialog or a menu has it. */
export function isForToday(event: KeyboardEvent): boolean {
  if (app.screen !== "today" || event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return false;
  return !event.defaultPrevented && !document.querySelector("[role=dialog], [role=menu]");
}
