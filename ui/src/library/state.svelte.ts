import { app } from "../app/state.svelte";
import type { Collection } from "../types/Collection";
import type { Filter } from "../types/Filter";
import type { SearchMode } from "../types/SearchMode";

export const NO_FILTER: Filter = { year_from: null, year_to: null, author: null, category: null };

export const NOUNS: Record<Collection, string> = { papers: "paper", notes: "note", conversations: "turn" };

export class LibraryState {
  collection = $state<Collection>("papers");
  text = $state("");
  mode = $state<SearchMode>("hybrid");
  chosen = $state({ ...NO_FILTER });
  /** The id of the open record. */
  selected = $state<string>();

  readonly filter: Filter = $derived({ ...this.chosen, author: this.chosen.author?.trim() || null });
  readonly isFiltered = $derived(Object.values(this.filter).some((value) => value !== null));

  clearFilter(): void {
    this.chosen = { ...NO_FILTER };
  }

  show(collection: Collection, id?: string): void {
    Object.assign(this, { collection, selected: id, text: "" });
    this.clearFilter();
    app.screen = "library";
  }
}
