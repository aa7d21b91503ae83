<script lang="ts">
  import { api } from "../api";
  import { app } from "../app/state.svelte";
  import { count, day, when } from "../parts/format";
  import { load } from "../parts/load.svelte";
  import Modal from "../parts/Modal.svelte";
  import type { DataImport } from "../types/DataImport";
  import { KINDS } from "./kinds";

  const MOST_LOCATIONS = 3;

  const { onclose }: { onclose: () => void } = $props();
  const imports = load(() => (app.shows("demand") ? api.dataImports() : undefined));

  function describe({ rows_read, first_day, last_day, locations, currency, imported_at }: DataImport): string {
    const days = first_day === last_day ? day(first_day) : `${day(first_day)} to ${day(last_day)}`;
    const places = locations.length > MOST_LOCATIONS ? count(locations.length, "location") : locations.join(", ");
    return [count(rows_read, "row"), days, places, currency, `imported ${when(imported_at)}`]
      .filter(Boolean)
      .join(" · ");
  }
</script>

<Modal label="Imported files" {onclose}>
  <div class="stack padded">
    <h2 class="heading">Imported files</h2>
    <p class="faint">Undoing an import brings back whatever it replaced.</p>
    {#each imports.value?.toReversed() ?? [] as it (it.id)}
      <div class="row file">
        <div class="grow">
          <p class="one-line name">{it.file} <span class="tag">{it.undone ? "Undone" : KINDS[it.kind].label}</span></p>
          <p class="faint">{describe(it)}</p>
          {#if it.columns.length > 0}
            {const ignored = $derived(it.columns.filter(({ used_as }) => used_as === null).length)}
            <details class="faint">
              <summary>{count(it.columns.length - ignored, "column")} used, {ignored} ignored</summary>
              {#each it.columns as { header, used_as }, index (index)}<p>{header}: {used_as ?? "ignored"}</p>{/each}
            </details>
          {/if}
          {#if it.rows_skipped.length > 0}
            <details class="faint">
              <summary>{count(it.rows_skipped.length, "row")} set aside</summary>
              {#each it.rows_skipped.slice(0, 200) as row (row)}<p>{row}</p>{/each}
            </details>
          {/if}
        </div>
        <button class="button" onclick={() => app.change(() => api.setImportUndone(it.id, !it.undone))}>
          {it.undone ? "Redo" : "Undo"}
        </button>
      </div>
    {:else}
      <p>Nothing is imported yet.</p>
    {/each}
    <div class="row"><button class="button" onclick={onclose}>Close</button></div>
  </div>
</Modal>

<style>
  .file {
    align-items: start;
  }

  details p {
    margin-left: var(--space-3);
  }
</style>
