// The part of an order list that is in view. A list may have 100,000 lines, so the window never holds it whole.

import { api } from "../api";
import { app } from "../app/state.svelte";
import { opened } from "../demand/opened.svelte";
import { load, type Loaded } from "../parts/load.svelte";
import type { ListRef } from "../types/ListRef";
import type { OrderPage } from "../types/OrderPage";

const PAGE = 50;

export interface Page extends OrderPage {
  list: ListRef;
  /** The place of the first row among all that match. */
  offset: number;
}

export class Pages {
  search = $state("");
  withZeros = $state(false);
  firstVisible = $state(0);
  /** A page on either side of the visible one. */
  readonly #offset = $derived(Math.max(0, Math.floor(this.firstVisible / PAGE) - 1) * PAGE);
  readonly #list: () => ListRef | undefined;
  readonly #loaded: Loaded<Page>;

  constructor(list: () => ListRef | undefined) {
    this.#list = list;
    this.#loaded = load(() => this.#fetch());
  }

  /** A draft stays in view while the next is computed, but never stands in for a saved buy, nor one for it. */
  get current(): Page | undefined {
    const [page, list] = [this.#loaded.value, this.#list()];
    return page && list && savedId(page.list) === savedId(list) ? page : undefined;
  }

  #fetch(): Promise<Page> | undefined {
    const [list, offset] = [this.#list(), this.#offset];
    if (!app.shows("orders") || !list) return undefined;
    const request = { search: this.search, with_zeros: this.withZeros, opened: opened.orders ?? null };
    return api.orderPage(list, { ...request, offset, count: 3 * PAGE }).then((page) => ({ ...page, list, offset }));
  }
}

function savedId(list: ListRef): string | undefined {
  return "saved" in list ? list.saved : undefined;
}
