// What each of Almanac's own tools calls its steps.

import { SvelteMap } from "svelte/reactivity";
import { attempt } from "../app/toasts.svelte";
import { chatApi } from "./api";

export const toolLabels = new SvelteMap<string, string>();

export function loadToolLabels(): Promise<void> {
  return attempt(async () => {
    for (const [tool, label] of Object.entries(await chatApi.toolLabels())) toolLabels.set(tool, label);
  });
}
