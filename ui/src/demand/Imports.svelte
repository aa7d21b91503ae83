<script lang="ts">
  import { api } from "../api";
  import { app } from "../app/state.svelte";
  import { count, day, when } from "../parts/format";
  import { load } from "../parts/load.svelte";
  import Modal from "../parts/Modal.svelte";

  const { onclose }: { onclose: () => void } = $props();
  const imports = load(() => (app.shows("demand") ? api.dataImports() : undefined));
</script>

<Modal label="Imported files" {onclose}>
  <div class="stack padded">
    <h2 class="heading">Imported files</h2>
    <p class="faint">Undoing an import brings back whatever it replaced.</p>
    {#each imports.value?.toReversed() ?? [] as it (it.id)}
      <div class="row">
        <div class="grow">
          <p class="one-line name">{it.file} <span class="tag">{it.undone ? "undone" : it.kind}</span></p>
          <p class="faint">
            {count(it.rows_read, "row")}{it.first_day && `, ${day(it.first_day)} to ${day(it.last_day)}`} · imported {when(
              it.imported_at,
            )}
          </p>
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
