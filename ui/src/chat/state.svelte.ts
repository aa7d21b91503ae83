import { getContext, setContext } from "svelte";
import { api } from "../api";
import { app } from "../app/state.svelte";
import { attempt, toasts } from "../app/toasts.svelte";
import { figuresApi } from "../figures/api";
import type { ChatEvent } from "../types/ChatEvent";
import type { Citation } from "../types/Citation";
import type { DocumentRef } from "../types/DocumentRef";
import type { Turn } from "../types/Turn";
import { apply } from "./events";

/** A question that named another planner waits here while the window switches to them. */
let carriedDraft = "";

export class ChatState {
  thread = $state<string | null>(null);
  turns = $state<Turn[]>([]);
  draft = $state(carriedDraft);
  /** The agent that is asked; without one, the supervisor. */
  agent = $state<string | null>(null);
  /** The document that questions are limited to. */
  about = $state.raw<DocumentRef | null>(null);
  /** The citation that is open beside the chat. */
  cited = $state.raw<{ turn: string; citation: Citation }>();
  answering = $state(false);
  /** The turn that is being answered. */
  live = $state<string>();
  /** Changes whenever another thread, or none, is opened. */
  visit = $state(0);

  /** Where the window keeps the id of this planner's open thread. */
  readonly #lastThread = `thread ${app.overview?.home} ${app.overview?.planner?.id}`;

  constructor() {
    carriedDraft = "";
    const last = localStorage.getItem(this.#lastThread);
    if (last && !this.draft) void this.#resume(last);
    $effect(() => localStorage.setItem(this.#lastThread, this.thread ?? ""));
  }

  /** The thread may have been deleted since, and the planner may have begun something else. */
  async #resume(thread: string): Promise<void> {
    const turns = await api.turns(thread).catch(() => []);
    if (turns.length === 0 || this.visit > 0 || this.answering) return;
    Object.assign(this, { thread, turns, about: turns.at(-1)?.about ?? null });
  }

  startThread(about: DocumentRef | null = null): void {
    this.#show(null, [], about);
  }

  openThread(thread: string): Promise<void> {
    return attempt(async () => {
      const turns = await api.turns(thread);
      this.#show(thread, turns, turns.at(-1)?.about ?? null);
    });
  }

  /** Picks up what happened elsewhere, such as an offer that was answered under Memory. */
  async reload(): Promise<void> {
    const { thread, visit, turns } = this;
    if (!thread || this.answering) return;
    const shown = turns.length;
    const stored = await api.turns(thread).catch(() => undefined);
    if (stored && visit === this.visit && shown === this.turns.length && !this.answering) this.turns = stored;
  }

  removeThread(thread: string): Promise<void> {
    return app.change(async () => {
      await api.removeThread(thread);
      if (thread === this.thread) this.startThread();
      toasts.say("Thread deleted.", () => api.restoreThread(thread).then(() => this.openThread(thread)));
    });
  }

  askAfresh(text: string): Promise<void> {
    this.startThread();
    return this.ask(text);
  }

  async ask(text: string): Promise<void> {
    if (!text.trim()) return;
    if (this.answering) {
      this.draft ||= text;
      return;
    }
    const visit = this.visit;
    let streaming = true;
    this.answering = true;
    if (this.draft === text) this.draft = "";
    await app.change(async () => {
      try {
        const question = { text, thread: this.thread, agent: this.agent, about: this.about };
        const turn = await api.ask(question, (event) => streaming && this.#apply(event, visit));
        this.#apply({ type: "done", turn }, visit);
      } catch (thrown) {
        this.draft ||= text;
        throw thrown;
      } finally {
        // The reply can overtake the last events.
        streaming = this.answering = false;
        this.live = undefined;
      }
    });
  }

  undoChange({ thread, id }: Turn, index: number): Promise<void> {
    return app.change(async () => {
      const undone = await figuresApi.undoChange(thread, id, index);
      this.turns = this.turns.map((turn) => (turn.id === id ? undone : turn));
    });
  }

  switchPlanner(planner: string, question: string): Promise<void> {
    carriedDraft = question;
    return app.choosePlanner(planner);
  }

  #show(thread: string | null, turns: Turn[], about: DocumentRef | null): void {
    Object.assign(this, { thread, turns, about, cited: undefined, visit: this.visit + 1 });
    app.screen = "chat";
  }

  #apply(event: ChatEvent, visit: number): void {
    if (event.type === "started" || event.type === "done") {
      this.live = event.turn.id;
      if (visit === this.visit) this.thread = event.turn.thread;
      if (event.turn.thread !== this.thread) return;
      const index = this.turns.findIndex(({ id }) => id === event.turn.id);
      this.turns[index < 0 ? this.turns.length : index] = event.turn;
      return;
    }
    const turn = this.turns.find(({ id }) => id === this.live);
    if (turn) apply(turn, event);
  }
}

export function setChat(chat: ChatState): void {
  setContext(ChatState, chat);
}

/** Absent outside a thread, as in an agent's trial. */
export function getChat(): ChatState | undefined {
  return getContext(ChatState);
}
