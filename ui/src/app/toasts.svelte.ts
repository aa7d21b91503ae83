import { asError } from "../api";

interface Toast {
  id: number;
  text: string;
  failed: boolean;
  undo?: () => Promise<unknown>;
}

const SHOWN_MS = 10_000;
const MOST_SHOWN = 3;

class Toasts {
  shown = $state.raw<Toast[]>([]);
  #next = 0;

  say(text: string, undo?: Toast["undo"]): void {
    // One at a time, so that it is clear what Undo takes back.
    this.shown = this.shown.filter((toast) => toast.failed);
    const id = this.#add({ text, failed: false, undo });
    setTimeout(() => this.dismiss(id), undo ? SHOWN_MS : SHOWN_MS / 3);
  }

  /** A failure stays until it is dismissed. */
  fail(text: string): void {
    this.shown = this.shown.filter((toast) => toast.text !== text);
    this.#add({ text, failed: true });
  }

  dismiss(id: number): void {
    this.shown = this.shown.filter((toast) => toast.id !== id);
  }

  #add(toast: Omit<Toast, "id">): number {
    this.shown = [...this.shown, { ...toast, id: this.#next }].slice(-MOST_SHOWN);
    return this.#next++;
  }
}

export const toasts = new Toasts();

/** Runs `work`, and shows its error if it fails. */
export async function attempt(work: () => Promise<unknown>): Promise<void> {
  try {
    await work();
  } catch (thrown) {
    toasts.fail(asError(thrown).message);
  }
}
