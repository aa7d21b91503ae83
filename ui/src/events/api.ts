import { invoke } from "@tauri-apps/api/core";
import type { CalendarEvent } from "../types/CalendarEvent";
import type { ListedEvent } from "../types/ListedEvent";

export const eventsApi = {
  events: (): Promise<ListedEvent[]> => invoke("events"),
  /** Adds the event, or replaces the one with its id. */
  save: (event: CalendarEvent): Promise<CalendarEvent> => invoke("save_event", { event }),
  /** Returns it, so that saving it again is the undo. */
  remove: (id: string): Promise<CalendarEvent> => invoke("remove_event", { id }),
};
