<!-- Shows how a file of sales, visits or stock is read, asks what it leaves open, and imports it. -->
<script lang="ts">
  import { api, asError } from "../api";
  import { app } from "../app/state.svelte";
  import { toasts } from "../app/toasts.svelte";
  import { work } from "../app/work.svelte";
  import Choice from "../parts/Choice.svelte";
  import { count, fileName } from "../parts/format";
  import Modal from "../parts/Modal.svelte";
  import type { Choices } from "../types/Choices";
  import type { Doubt } from "../types/Doubt";
  import type { TableKind } from "../types/TableKind";
  import type { TablePreview } from "../types/TablePreview";
  import TableChoices from "./TableChoices.svelte";

  const KINDS: { value: TableKind; label: string }[] = [
    { value: "sales", label: "Sales" },
    { value: "visits", label: "Visits" },
    { value: "stock", label: "Stock" },
  ];
  const ANSWERS: Record<string, string> = {
    dmy: "Day first",
    mdy: "Month first",
    ymd: "Year first",
    "*": "Sum them all",
  };
  const NOTHING_CHOSEN: Choices = {
    kind: null,
    not_stock: false,
    sheet: null,
    columns: {},
    date_order: null,
    decimal: null,
    period: null,
    start: null,
    location: null,
  };

  const { file }: { file: string } = $props();
  let choices = $state.raw(NOTHING_CHOSEN);
  let source = $state("");
  let shown = $state.raw<TablePreview>();
  let failure = $state<string>();
  let busy = $state(true);
  const request = $derived({ choices, source: source || null });

  $effect(() => {
    let wanted = true;
    busy = true;
    api.previewTable(file, request).then(
      (preview) => wanted && ([shown, failure, busy] = [preview, undefined, false]),
      (thrown: unknown) => wanted && ([failure, busy] = [asError(thrown).message, false]),
    );
    return () => (wanted = false);
  });

  function settle({ about }: Doubt, answer: string): void {
    const part =
      typeof about === "string" ? { [about]: answer } : { columns: { ...choices.columns, [about.column]: answer } };
    choices = { ...choices, ...part };
  }

  function close(): void {
    work.toPreview = work.toPreview.slice(1);
  }

  async function confirm(): Promise<void> {
    busy = true;
    const name = fileName(file);
    await app.change(async () => {
      const [id] = (await api.importTable(file, request)).data_imports;
      toasts.say(id ? `${name} is imported.` : "Nothing new.", id ? () => api.setImportUndone(id, true) : undefined);
      app.screen = shown?.kind === "stock" ? "orders" : "demand";
      close();
      void work.catchUp();
    });
    busy = false;
  }
</script>

{#snippet folded(title: string, lines: string[])}
  {#if lines.length > 0}
    <details class="notice">
      <summary>{count(lines.length, "row")} {title}</summary>
      {#each lines.slice(0, 200) as line, index (index)}<p>{line}</p>{/each}
    </details>
  {/if}
{/snippet}

<Modal label="Import {fileName(file)}" wide onclose={close}>
  <div class="stack padded" aria-busy={busy}>
    <div class="row">
      <h2 class="heading grow one-line">{fileName(file)}</h2>
      {#if shown}
        <Choice
          label="Kind of file"
          options={KINDS}
          bind:value={
            () => shown?.kind ?? "sales", (kind) => (choices = { ...NOTHING_CHOSEN, kind, sheet: choices.sheet })
          }
        />
      {/if}
    </div>
    {#if failure}<p class="notice" role="alert">{failure}</p>{/if}
    {#if shown}
      {#each shown.doubts as doubt (doubt.question)}
        <div class="notice stack">
          <p>{doubt.question}</p>
          <div class="row wrap">
            {#each doubt.options.slice(0, 12) as option (option)}
              <button class="button" onclick={() => settle(doubt, option)}>{ANSWERS[option] ?? option}</button>
            {/each}
          </div>
        </div>
      {/each}
      <TableChoices preview={shown} bind:choices bind:source />
      {#each shown.warnings as warning (warning)}<p class="notice">{warning}</p>{/each}
      {@render folded("cannot be read, and will be left out", shown.problems)}
      {@render folded("will be set aside", shown.skipped)}
    {/if}
  </div>
  <div class="row padded modal-foot">
    <p class="grow" role="status">{busy ? "Reading the file…" : shown?.outcome.join(" ")}</p>
    <button class="button" onclick={close}>Cancel</button>
    <button class="button primary" disabled={busy || failure !== undefined || !shown?.outcome.length} onclick={confirm}>
      Import this file
    </button>
  </div>
</Modal>

<style>
  .notice .button {
    color: var(--ink);
  }
</style>
