<!-- The lines of an order list under their headings: the exceptions, then each supplier. -->
<script lang="ts">
  import TriangleAlert from "@lucide/svelte/icons/triangle-alert";
  import { onDestroy, untrack } from "svelte";
  import { opened } from "../demand/opened.svelte";
  import { count, day, difference, figure, money } from "../parts/format";
  import SearchField from "../parts/SearchField.svelte";
  import VirtualList from "../parts/VirtualList.svelte";
  import type { OrderRow } from "../types/OrderRow";
  import type { Page, Pages } from "./pages.svelte";

  const { page, pages }: { page: Page; pages: Pages } = $props();
  let list: VirtualList;
  const hasCosts = $derived(page.cost !== null);
  const isTrial = $derived(page.rows.some((row) => row.type === "line" && row.untried_quantity !== null));
  const openedItem = $derived(page.opened?.line.item);
  const inMoney = (amount: number | null): string => money(amount, page.currency);
  const rowAt = (index: number): OrderRow | undefined => page.rows[index - page.offset];

  function idAt(index: number): string | undefined {
    const row = rowAt(index);
    return row?.type === "line" ? row.line.item : undefined;
  }

  function search(text: string): void {
    pages.search = text;
    list.reveal(0);
  }

  // Only when another line is opened: the list must not jump back to it as it scrolls, or as a change moves it.
  $effect(() => {
    if (openedItem === undefined) return;
    untrack(() => {
      const row = page.opened?.row ?? null;
      if (row !== null) requestAnimationFrame(() => list?.reveal(row));
    });
  });

  onDestroy(() => (pages.firstVisible = 0));
</script>

<div class="tools stack">
  <p class="total" role="status">
    <strong>{count(page.lines_ordered, "line")} to order{hasCosts ? `, costing ${inMoney(page.cost)}` : ""}</strong>
    {#if page.cost !== null && page.untried_cost !== null}
      <span class="change">{difference(page.cost - page.untried_cost, inMoney)}</span>
    {/if}
    {#if page.budget !== null}of a budget of {inMoney(page.budget)}{/if}
    <span class="faint">as of {day(page.as_of)}</span>
  </p>
  {#if page.notes.length > 0}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
    <div class="notice notes" tabindex="0" role="group" aria-label="Notes on this list">
      {#each page.notes as note (note)}<p>{note}</p>{/each}
    </div>
  {/if}
  <div class="row">
    <SearchField label="Find an item or a supplier" bind:value={() => pages.search, search} />
    <label class="row"><input type="checkbox" bind:checked={pages.withZeros} />Lines of zero</label>
  </div>
</div>
<div class="table">
  <div class="row table-head">
    <span class="grow">Item</span>
    <span class="cell roomy" title="On hand and on order, less what is committed and backorders">Position</span>
    <span class="cell roomy">Target</span>
    <span class="cell">Order</span>
    {#if isTrial}<span class="cell">Change</span>{/if}
    {#if page.is_scored}
      <span class="cell" title="Left at the end of the horizon; below zero, it fell short">Left</span>
    {/if}
    {#if hasCosts}<span class="cell wide">Cost</span>{/if}
  </div>
  {#if page.total === 0}
    <p class="faint padded">{pages.search.trim() ? "No line matches." : "Nothing needs an order."}</p>
  {/if}
  <VirtualList
    label="Order lines"
    total={page.total}
    height={44}
    {idAt}
    bind:this={list}
    bind:firstVisible={pages.firstVisible}
    bind:selected={opened.orders}
  >
    {#snippet row(index: number)}
      {const entry = $derived(rowAt(index))}
      {#if entry?.type === "heading"}
        <h2 class="row">
          <span class="grow one-line">
            {entry.exceptions ? "Exceptions" : (entry.supplier ?? "No supplier on file")}
          </span>
          {#if hasCosts}<span class="cell wide">{inMoney(entry.cost)}</span>{/if}
        </h2>
      {:else if entry}
        {const line = $derived(entry.line)}
        <div class="row">
          <div class="grow">
            <p class="one-line name">{line.name}</p>
            {#if line.flags[0]}
              <p class="row flag" title={line.flags[0]}>
                <span class="faint code">{line.item}</span>
                <TriangleAlert size={12} /><span class="one-line">{line.flags[0]}</span>
              </p>
            {:else}
              <p class="faint one-line">{line.item} · {figure(line.service * 100)}% service</p>
            {/if}
          </div>
          <span class="cell roomy">{figure(line.position)}</span>
          <span class="cell roomy">{figure(line.target)}</span>
          {#if line.held}
            <span class="cell"><span class="tag">{figure(line.held.quantity)} held</span></span>
          {:else}
            <strong class="cell">{figure(line.quantity)}</strong>
          {/if}
          {#if isTrial}
            <span class="cell change">{difference(line.quantity - (entry.untried_quantity ?? 0), figure)}</span>
          {/if}
          {#if page.is_scored}<span class="cell">{figure(entry.score?.left)}</span>{/if}
          {#if hasCosts}<span class="cell wide">{money(line.cost, line.currency)}</span>{/if}
        </div>
      {/if}
    {/snippet}
  </VirtualList>
</div>

<style>
  .total {
    font-size: var(--text-reading);
  }

  .notes {
    max-height: 16vh;
    overflow-y: auto;
  }

  .code {
    flex: none;
  }

  .change {
    color: var(--accent);
  }
</style>
