<script lang="ts">
  import { onMount } from "svelte";
  import { api } from "../api";
  import { app } from "../app/state.svelte";
  import { attempt, toasts } from "../app/toasts.svelte";
  import NoDemand from "../demand/NoDemand.svelte";
  import { opened } from "../demand/opened.svelte";
  import Choice from "../parts/Choice.svelte";
  import { load } from "../parts/load.svelte";
  import type { BuyRequest } from "../types/BuyRequest";
  import type { OrderList } from "../types/OrderList";
  import type { Reasoned } from "../types/Reasoned";
  import LinePane from "./LinePane.svelte";
  import OrderTable from "./OrderTable.svelte";
  import SavedBuys from "./SavedBuys.svelte";
  import Trial from "./Trial.svelte";

  const VIEWS = [
    { value: "draft", label: "Draft" },
    { value: "saved", label: "Saved" },
  ];

  let view = $state("draft");
  let request = $state.raw<BuyRequest>();
  let buyId = $state<string>();
  const isTrial = $derived((request?.service_level ?? request?.lead_time_days ?? request?.budget ?? null) !== null);
  const draft = load(() => (app.shows("orders") && request ? api.draft(request) : undefined));
  const untried = load(() =>
    app.shows("orders") && request && isTrial
      ? api.draft({ ...request, service_level: null, lead_time_days: null, budget: null })
      : undefined,
  );
  const buy = load(() => (app.shows("orders") && buyId ? api.scoredBuy(buyId) : undefined));
  const scored = $derived(view === "saved" && buyId ? buy.value : undefined);
  const order = $derived(view === "draft" ? draft.value : scored?.order);
  const line = $derived(order?.lines.find(({ item }) => item === opened.orders));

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

  function save(list: OrderList): Promise<void> {
    return app.change(async () => {
      buyId = (await api.saveBuy(list)).id;
      view = "saved";
    });
  }

  function exportAs(list: OrderList, extension: string): Promise<void> {
    return attempt(async () => {
      const file = await api.chooseWhereToSave("Export the order", `order-${list.as_of}`, extension);
      if (file) await api.exportOrder(list, file).then(() => toasts.say(`Exported to ${file}.`));
    });
  }
</script>

<div class="split">
  <section class="pane grow" aria-label="Orders">
    <header class="bar">
      <h1>Orders</h1>
      <Choice label="View" options={VIEWS} bind:value={view} />
      <span class="grow"></span>
      {#if order?.lines.length}
        <button class="button" title="Export as XLSX" onclick={() => exportAs(order, "xlsx")}>XLSX</button>
        <button class="button" title="Export as CSV" onclick={() => exportAs(order, "csv")}>CSV</button>
        {#if view === "draft"}<button class="button primary" onclick={() => save(order)}>Save buy</button>{/if}
      {/if}
    </header>
    {#if view === "saved"}
      <SavedBuys bind:id={buyId} summary={scored?.summary} onplaced={reload} />
    {:else if order?.lines.length === 0}
      <NoDemand title="Nothing to order yet" />
    {:else if request && order}
      <Trial {request} onchange={change} />
    {:else}
      <p class="faint padded">Drafting…</p>
    {/if}
    {#if order?.lines.length}
      <OrderTable {order} before={view === "draft" && isTrial ? untried.value : undefined} scores={scored?.scores} />
    {/if}
  </section>
  {#if line}
    {#key line.item}
      <LinePane
        {line}
        score={scored?.scores.find(({ item }) => item === line.item)}
        onset={view === "draft" ? (quantity) => setByHand(line.item, quantity) : undefined}
      />
    {/key}
  {/if}
</div>
