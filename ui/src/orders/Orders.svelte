<script lang="ts">
  import { onMount } from "svelte";
  import { api } from "../api";
  import { app } from "../app/state.svelte";
  import { attempt, toasts } from "../app/toasts.svelte";
  import NoDemand from "../demand/NoDemand.svelte";
  import { opened } from "../demand/opened.svelte";
  import Choice from "../parts/Choice.svelte";
  import type { BuyRequest } from "../types/BuyRequest";
  import type { ListRef } from "../types/ListRef";
  import type { Reasoned } from "../types/Reasoned";
  import LinePane from "./LinePane.svelte";
  import OrderTable from "./OrderTable.svelte";
  import { type Page, Pages } from "./pages.svelte";
  import SavedBuys from "./SavedBuys.svelte";
  import Trial from "./Trial.svelte";

  const VIEWS = [
    { value: "draft", label: "Draft" },
    { value: "saved", label: "Saved" },
  ];

  let view = $state("draft");
  let request = $state.raw<BuyRequest>();
  let buyId = $state<string>();
  const list = $derived.by((): ListRef | undefined => {
    if (view === "saved") return buyId === undefined ? undefined : { saved: buyId };
    return request && { draft: request };
  });
  const pages = new Pages(() => list);
  const page = $derived(pages.current);

  const reload = (): Promise<void> => attempt(async () => (request = await api.workingDraft()));
  onMount(reload);

  function change(part: Partial<BuyRequest>): Promise<void> {
    return attempt(async () => {
      const changed = request && { ...request, ...part };
      if (changed) await api.keepWorkingDraft(changed);
      request = changed;
    });
  }

  function setByHand(item: string, quantity: Reasoned | undefined): Promise<void> {
    const others = Object.entries(request?.changes ?? {}).filter(([code]) => code !== item);
    return change({ changes: Object.fromEntries(quantity ? [...others, [item, quantity]] : others) });
  }

  function save({ list, stamp }: Page): Promise<void> {
    return app.change(async () => {
      if (!("draft" in list)) return;
      buyId = (await api.saveDraft(list.draft, stamp)).id;
      view = "saved";
    });
  }

  function exportAs({ list, stamp, as_of }: Page, extension: string): Promise<void> {
    return app.change(async () => {
      const file = await api.chooseWhereToSave("Export the order", `order-${as_of}`, extension);
      if (file) await api.exportOrder(list, stamp, file).then(() => toasts.say(`Exported to ${file}.`));
    });
  }
</script>

<div class="split">
  <section class="pane grow" aria-label="Orders">
    <header class="bar">
      <h1>Orders</h1>
      <Choice label="View" options={VIEWS} bind:value={view} />
      <span class="grow"></span>
      {#if page?.lines}
        <button class="button" title="Export as XLSX" onclick={() => exportAs(page, "xlsx")}>XLSX</button>
        <button class="button" title="Export as CSV" onclick={() => exportAs(page, "csv")}>CSV</button>
        {#if view === "draft"}<button class="button primary" onclick={() => save(page)}>Save buy</button>{/if}
      {/if}
    </header>
    {#if view === "saved"}
      <SavedBuys bind:id={buyId} summary={page?.summary} onplaced={reload} />
    {:else if page?.lines === 0}
      <NoDemand title="Nothing to order yet" />
    {:else if request && page}
      <Trial {request} currency={page.currency} onchange={change} />
    {:else}
      <p class="faint padded">Drafting…</p>
    {/if}
    {#if page?.lines}<OrderTable {page} {pages} />{/if}
  </section>
  {#if page?.opened && opened.orders !== undefined}
    {const line = $derived(page.opened.line)}
    {#key line.item}
      <LinePane
        {line}
        score={page.opened.score}
        onset={view === "draft" ? (quantity) => setByHand(line.item, quantity) : undefined}
      />
    {/key}
  {/if}
</div>
