<!-- The lines of an order list under their headings: the exceptions, then each supplier. -->
<script lang="ts">
  import TriangleAlert from "@lucide/svelte/icons/triangle-alert";
  import { opened } from "../demand/opened.svelte";
  import { count, day, difference, figure, money } from "../parts/format";
  import SearchField from "../parts/SearchField.svelte";
  import VirtualList from "../parts/VirtualList.svelte";
  import type { LineScore } from "../types/LineScore";
  import type { OrderLine } from "../types/OrderLine";
  import type { OrderList } from "../types/OrderList";

  interface Heading {
    title: string;
    cost: number;
  }

  interface Props {
    order: OrderList;
    /** The same list without the terms that are being tried. */
    before?: OrderList;
    scores?: LineScore[];
  }

  const { order, before, scores }: Props = $props();
  let search = $state("");
  let showsZero = $state(false);
  const untried = $derived(new Map(before?.lines.map(({ item, quantity }) => [item, quantity])));
  const left = $derived(new Map(scores?.map(({ item, left }) => [item, left])));
  const toOrder = $derived(order.lines.filter(({ quantity }) => quantity > 0).length);
  const hasCosts = $derived(order.lines.some(({ cost }) => cost !== null));

  const entries = $derived.by(() => {
    const wanted = search.trim().toLowerCase();
    const isShown = ({ item, name, supplier, quantity, flags }: OrderLine): boolean =>
      wanted
        ? `${item} ${name} ${supplier ?? ""}`.toLowerCase().includes(wanted)
        : showsZero || quantity > 0 || flags.length > 0 || item === opened.orders || Boolean(untried.get(item));
    const entries: (Heading | OrderLine)[] = [];
    let heading: Heading | undefined;
    for (const line of order.lines.filter(isShown)) {
      const title = line.flags.length > 0 ? "Exceptions" : (line.supplier ?? "No supplier on file");
      if (heading?.title !== title) entries.push((heading = { title, cost: 0 }));
      heading.cost += line.cost ?? 0;
      entries.push(line);
    }
    return entries;
  });

  function idAt(index: number): string | undefined {
    const entry = entries[index];
    return entry && "item" in entry ? entry.item : undefined;
  }
</script>

<div class="tools stack">
  <p class="total" role="status">
    <strong>{count(toOrder, "line")} to order{hasCosts ? `, costing ${money(order.cost)}` : ""}</strong>
    {#if before && hasCosts}<span class="change">{difference(order.cost - before.cost, money)}</span>{/if}
    {#if order.budget !== null}of a budget of {money(order.budget)}{/if}
    <span class="faint">as of {day(order.as_of)}</span>
  </p>
  {#if order.notes.length > 0}
    <div class="notice notes">
      {#each order.notes as note (note)}<p>{note}</p>{/each}
    </div>
  {/if}
  <div class="row">
    <SearchField label="Find an item or a supplier" bind:value={search} />
    <label class="row"><input type="checkbox" bind:checked={showsZero} />Lines of zero</label>
  </div>
</div>
<div class="table">
  <div class="row table-head">
    <span class="grow">Item</span>
    <span class="cell roomy" title="On hand and on order, less backorders">Position</span>
    <span class="cell roomy">Target</span>
    <span class="cell">Order</span>
    {#if before}<span class="cell">Change</span>{/if}
    {#if left.size > 0}<span class="cell" title="Left at the end of the horizon; below zero, it fell short">
        Left
      </span>{/if}
    {#if hasCosts}<span class="cell">Cost</span>{/if}
  </div>
  <VirtualList label="Order lines" total={entries.length} height={44} {idAt} bind:selected={opened.orders}>
    {#snippet row(index: number)}
      {const entry = $derived(entries[index])}
      {#if entry && "title" in entry}
        <h2 class="row">
          <span class="grow one-line">{entry.title}</span>{#if hasCosts}<span class="cell">
              {money(entry.cost)}
            </span>{/if}
        </h2>
      {:else if entry}
        <div class="row">
          <div class="grow">
            <p class="one-line name">{entry.name}</p>
            {#if entry.flags[0]}
              <p class="row flag"><TriangleAlert size={12} /><span class="one-line">{entry.flags[0]}</span></p>
            {:else}
              <p class="faint one-line">{entry.item} · {figure(entry.service * 100)}% service</p>
            {/if}
          </div>
          <span class="cell roomy">{figure(entry.position)}</span>
          <span class="cell roomy">{figure(entry.target)}</span>
          <strong class="cell">{figure(entry.quantity)}</strong>
          {#if before}<span class="cell change">
              {difference(entry.quantity - (untried.get(entry.item) ?? 0), figure)}
            </span>{/if}
          {#if left.size > 0}<span class="cell">{figure(left.get(entry.item))}</span>{/if}
          {#if hasCosts}<span class="cell">{money(entry.cost)}</span>{/if}
        </div>
      {/if}
    {/snippet}
  </VirtualList>
</div>

<style>
  .table {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
    container-type: inline-size;
  }

  .total {
    font-size: var(--text-reading);
  }

  .notes {
    max-height: 16vh;
    overflow-y: auto;
  }

  .change {
    color: var(--accent);
  }

  .flag {
    gap: var(--space-1);
    color: var(--warning);
    font-size: var(--text-small);
  }

  @container (max-width: 620px) {
    .roomy {
      display: none;
    }
  }
</style>
