// Long work: importing, fetching the model and embedding. It goes on whichever screen is open.

import { api, asError } from "../api";
import type { ImportReport } from "../types/ImportReport";
import type { ImportRequest } from "../types/ImportRequest";
import type { Progress } from "../types/Progress";
import { app } from "./state.svelte";
import { attempt } from "./toasts.svelte";

class Work {
  importing = $state(false);
  importProgress = $state.raw<Progress>();
  /** The import that has just ended. */
  report = $state.raw<ImportReport>();
  /** The planning files that wait for a look at their previews. */
  toPreview = $state.raw<string[]>([]);
  catchingUp = $state(false);
  catchUpProgress = $state.raw<Progress>();
  catchUpFailure = $state<string>();
  #imports: Promise<void> = Promise.resolve();
  /** More arrived while catching up. */
  #again = false;

  /** Imports wait their turn, so files that are dropped meanwhile are not lost. */
  import(request: ImportRequest): void {
    if (request.paths.length === 0) return;
    this.#imports = this.#imports.then(async () => {
      this.importProgress = undefined;
      this.importing = true;
      await app.change(async () => {
        const report = await api.import(request, (progress) => (this.importProgress = progress));
        if (report.cancelled) return;
        const { to_preview, collections, problems } = report;
        this.preview(to_preview);
        if (to_preview.length === 0 || collections.length + problems.length > 0) this.report = report;
        void this.catchUp();
      });
      this.importing = false;
    });
  }

  preview(files: string[]): void {
    this.toPreview = [...this.toPreview, ...files.filter((file) => !this.toPreview.includes(file))];
  }

  endPreview(file: string): void {
    this.toPreview = this.toPreview.filter((waiting) => waiting !== file);
  }

  chooseAndImport(directory: boolean): Promise<void> {
    return attempt(async () => this.import({ paths: await api.chooseFiles(directory), collection: null }));
  }

  loadSample(): Promise<void> {
    return attempt(async () => {
      await app.choosePlanner(await api.loadSample());
      app.screen = "today";
      void this.catchUp();
    });
  }

  async catchUp(): Promise<void> {
    this.#again = this.catchingUp;
    if (this.catchingUp) return;
    this.catchingUp = true;
    this.catchUpProgress = this.catchUpFailure = undefined;
    try {
      await api.catchUp((progress) => (this.catchUpProgress = progress));
    } catch (thrown) {
      const { code, message } = asError(thrown);
      if (code !== "cancelled") this.catchUpFailure = message;
      this.#again = false;
    }
    await app.refresh();
    this.catchingUp = false;
    if (this.#again) await this.catchUp();
  }
}

export const work = new Work();
