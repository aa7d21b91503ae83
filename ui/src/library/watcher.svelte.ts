// Looks at the watched folders every few seconds, for as long as the window is open.

import { asError } from "../api";
import { app } from "../app/state.svelte";
import { toasts } from "../app/toasts.svelte";
import { work } from "../app/work.svelte";
import { count } from "../parts/format";
import type { Progress } from "../types/Progress";
import { libraryApi } from "./api";

const PAUSE_MS = 5000;

export class Watcher {
  progress = $state.raw<Progress>();
  /** Why the last look failed. */
  failure = $state<string>();
  #scanning = false;

  /** Returns what ends it. */
  start(): () => void {
    const timer = setInterval(() => void this.scan(), PAUSE_MS);
    void this.scan();
    return () => {
      clearInterval(timer);
      void libraryApi.stopScan();
    };
  }

  async scan(): Promise<void> {
    if (this.#scanning) return;
    this.#scanning = true;
    try {
      const report = await libraryApi.scanFolders((progress) => this.#scanning && (this.progress = progress));
      const { added, updated, unchanged, removed, problems } = report;
      const changes = Object.entries({ added, updated, removed }).filter(([, amount]) => amount > 0);
      const said = changes.map(([what, amount]) => `${amount.toLocaleString()} ${what}`);
      if (problems.length > 0) said.push(count(problems.length, "problem"));
      if (said.length > 0) toasts.say(`Watched folders: ${said.join(", ")}.`);
      if (said.length + unchanged > 0) await app.refresh();
      if (added + updated > 0) void work.catchUp();
      this.failure = undefined;
    } catch (thrown) {
      this.failure = asError(thrown).message;
    }
    this.#scanning = false;
    this.progress = undefined;
  }
}
