// A draft from chat that Orders shows in place of the planner's own, which stays as it is meanwhile.

import { getContext, setContext } from "svelte";
import { app } from "../app/state.svelte";
import { toasts } from "../app/toasts.svelte";
import { showItem } from "../demand/opened.svelte";
import type { BuyRequest } from "../types/BuyRequest";

interface Held {
  /** The message that gave it. */
  question: string;
  request: BuyRequest;
  /** Whether it has been changed under Orders, so that the thread no longer has it. */
  isEdited: boolean;
}

export class ChatDraft {
  held = $state.raw<Held>();
  /** Changes whenever Orders goes to another draft. */
  visit = $state(0);
  readonly #key = `chat draft ${app.overview?.home} ${app.overview?.planner?.id}`;

  constructor() {
    this.held = JSON.parse(localStorage.getItem(this.#key) ?? "null") ?? undefined;
    $effect(() => localStorage.setItem(this.#key, JSON.stringify(this.held ?? null)));
  }

  open(question: string, request: BuyRequest): void {
    this.#goTo({ question, request: $state.snapshot(request), isEdited: false });
    showItem("orders", undefined);
  }

  close(): void {
    if (this.held) this.#goTo(undefined);
  }

  edit(request: BuyRequest): void {
    if (this.held) this.held = { ...this.held, request, isEdited: true };
  }

  /** As in the planner's own draft, a quantity set by hand ends when it is ordered. */
  endChanges(keys: string[]): void {
    if (!this.held) return;
    const changes = Object.fromEntries(
      Object.entries(this.held.request.changes).filter(([key]) => !keys.includes(key)),
    );
    this.held = { ...this.held, request: { ...this.held.request, changes } };
  }

  #goTo(next: Held | undefined): void {
    const left = this.held;
    [this.held, this.visit] = [next, this.visit + 1];
    // An undo that is on offer belongs to the draft that was left.
    toasts.shown = toasts.shown.filter(({ undo }) => !undo);
    if (left?.isEdited)
      toasts.say("The draft from chat is closed, with your changes to it.", async () => this.#goTo(left));
  }
}

export function setChatDraft(draft: ChatDraft): void {
  setContext(ChatDraft, draft);
}

export function getChatDraft(): ChatDraft {
  return getContext(ChatDraft);
}
