<script lang="ts">
  import { count, figure } from "../parts/format";
  import { matcher } from "../parts/matching";
  import VirtualList from "../parts/VirtualList.svelte";
  import type { DemandRow } from "../types/DemandRow";
  import { opened } from "./opened.svelte";
  import Sparkline from "./Sparkline.svelte";

  interface Column {
    label: string;
    hint: string;
    of: (row: DemandRow) => number | undefined;
  }

  const FIGURES: Column[] = [
    { label: "Last 4", hint: "Units in the last four whole periods", of: ({ recent }) => sumOf(recent.slice(-4)) },
    { label: "Units", hint: "All demand, after cleaning", of: (row) => (row.periods ? row.demand_units : undefined) },
    { label: "Visitors", hint: "Unique visitors", of: (row) => row.unique_visitors },
  ];

  const { rows, search }: { rows: DemandRow[]; search: string } = $props();
  const columns = $derived(FIGURES.filter(({ of }) => rows.some((row) => of(row) !== undefined)));
  let order = $state({ by: "Units", descending: true });

  const shown = $derived.by(() => {
    const matches = matcher(search);
    const matching = rows.filter(({ item, name, category }) => matches(item, name, category));
    const of = order.by === "Item" ? undefined : (columns.find(({ label }) => label === order.by) ?? columns[0])?.of;
    const rise = (a: DemandRow, b: DemandRow): number =>
      of ? (of(a) ?? -1e15) - (of(b) ?? -1e15) : a.name.localeCompare(b.name);
    return matching.sort(order.descending ? (a, b) => rise(b, a) : rise);
  });

  function sumOf(values: number[]): number | undefined {
    return values.length > 0 ? values.reduce((sum, value) => sum + value) : undefined;
  }

  function sortBy(by: string): void {
    order = { by, descending: order.by === by ? !order.descending : by !== "Item" };
  }

  const arrow = (label: string): string => (order.by !== label ? "" : order.descending ? " ↓" : " ↑");
</script>

<div class="row table-head">
  <button class="grow" title="Sort by name" onclick={() => sortBy("Item")}>
    {count(shown.length, "item")}{arrow("Item")}
  </button>
  {#each columns as { label, hint } (label)}
    <button class="cell" title={hint} onclick={() => sortBy(label)}>{label}{arrow(label)}</button>
  {/each}
</div>
<VirtualList
  label="Items"
  total={shown.length}
  height={46}
  idAt={(index) => shown[index]?.item}
  bind:selected={opened.demand}
>
  {#snippet row(index: number)}
    {const item = $derived(shown[index])}
    {#if item}
      <div class="row">
        <div class="grow">
          <p class="one-line name">{item.name}</p>
          <p class="faint one-line">
            {[item.name !== item.item && item.item, item.category].filter(Boolean).join(" · ")}
          </p>
        </div>
        <Sparkline values={item.recent} />
        {#each columns as { label, of } (label)}<span class="cell">{figure(of(item))}</span>{/each}
      </div>
    {/if}
  {/snippet}
</VirtualList>
