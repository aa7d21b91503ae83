// The ticked lines of a list that is fetched in pages. "All" stands for the filter, so it needs no keys.

import { SvelteSet } from "svelte/reactivity";
import { attempt } from "../app/toasts.svelte";
import type { Ticking } from "../parts/ticks.svelte";
import type { LineFilter } from "../types/LineFilter";
import { EVERY_LINE, keyOf } from "./lines";
import type { Pages } from "./pages.svelte";

export class Selection implements Ticking {
  isAll = $state(false);
  readonly #keys = new SvelteSet<string>();
  readonly #pages: Pages;

  constructor(pages: Pages) {
    this.#pages = pages;
  }

  /** Of all, it is the number of rows, headings included. */
  get size(): number {
    return this.isAll ? (this.#pages.current?.total ?? 0) : this.#keys.size;
  }

  get filter(): LineFilter {
    return this.isAll ? this.#pages.filter : { ...EVERY_LINE, keys: [...this.#keys] };
  }

  has(key: string): boolean {
    return this.isAll || this.#keys.has(key);
  }

  toggle(key: string): void {
    if (this.isAll) void attempt(() => this.#tickAllBut(key));
    else if (!this.#keys.delete(key)) this.#keys.add(key);
  }

  tickRange(from: string, to: string): void {
    const end = this.#rowOf(to);
    if (end === undefined) return;
    const start = this.#rowOf(from) ?? end;
    void attempt(async () => this.#tick(await this.#pages.keys(Math.min(start, end), Math.max(start, end))));
  }

  tickAll(): void {
    this.isAll = true;
  }

  clear(): void {
    this.isAll = false;
    this.#keys.clear();
  }

  async #tickAllBut(key: string): Promise<void> {
    const keys = await this.#pages.keys(0, this.size - 1);
    if (!this.isAll) return;
    this.clear();
    this.#tick(keys.filter((other) => other !== key));
  }

  #tick(keys: string[]): void {
    for (const key of keys) this.#keys.add(key);
  }

  #rowOf(key: string): number | undefined {
    const page = this.#pages.current;
    if (!page) return undefined;
    const index = page.rows.findIndex((row) => row.type === "line" && keyOf(row.line) === key);
    if (index >= 0) return page.offset + index;
    return page.opened && keyOf(page.opened.line) === key ? (page.opened.row ?? undefined) : undefined;
  }
}
