// The rows of a list that are ticked, to be changed together.

import { SvelteSet } from "svelte/reactivity";

/** What a list asks of its ticks. */
export interface Ticking {
  readonly size: number;
  has(id: string): boolean;
  toggle(id: string): void;
  tickRange(from: string, to: string): void;
  tickAll(): void;
  clear(): void;
}

export class Ticks implements Ticking {
  readonly #ticked = new SvelteSet<string>();
  readonly #listed: () => string[];
  /** In the list's order. A ticked row that a filter hides is left out, so that nothing unseen is changed. */
  readonly ids: string[];

  constructor(listed: () => string[]) {
    this.#listed = listed;
    this.ids = $derived(this.#ticked.size === 0 ? [] : listed().filter((id) => this.#ticked.has(id)));
  }

  get size(): number {
    return this.ids.length;
  }

  has(id: string): boolean {
    return this.#ticked.has(id);
  }

  toggle(id: string): void {
    if (!this.#ticked.delete(id)) this.#ticked.add(id);
  }

  tickRange(from: string, to: string): void {
    const listed = this.#listed();
    const end = listed.indexOf(to);
    const start = listed.includes(from) ? listed.indexOf(from) : end;
    for (const id of listed.slice(Math.min(start, end), Math.max(start, end) + 1)) this.#ticked.add(id);
  }

  tickAll(): void {
    for (const id of this.#listed()) this.#ticked.add(id);
  }

  clear(): void {
    this.#ticked.clear();
  }
}
