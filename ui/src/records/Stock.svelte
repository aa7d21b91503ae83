<!-- An item's stock at each location, as the latest counts have it. -->
<script lang="ts">
  import { figure } from "../parts/format";
  import type { ItemRecord } from "../types/ItemRecord";

  const { item }: { item: ItemRecord } = $props();
</script>

<section aria-label="Stock">
  {#if item.stock.length > 0}
    <table>
      <thead>
        <tr>
          <th><h3>Stock</h3></th>
          <th class="faint">On hand</th>
          <th class="faint">Committed</th>
          <th class="faint">Free</th>
        </tr>
      </thead>
      <tbody>
        {#each item.stock as { location, on_hand, committed } (location)}
          <tr>
            <td>{location ?? (item.stock.length > 1 ? "No location" : "In all")}</td>
            <td>{figure(on_hand)}</td>
            <td>{figure(committed)}</td>
            <td>{figure(on_hand - committed)}</td>
          </tr>
        {/each}
      </tbody>
    </table>
  {:else}
    <h3>Stock</h3>
    <p>No stock file has counted it.</p>
  {/if}
  {#if item.on_order > 0}<p>{figure(item.on_order)} on order.</p>{/if}
</section>

<style>
  table {
    width: 100%;
    border-collapse: collapse;
    font-variant-numeric: tabular-nums;
  }

  th,
  td,
  p {
    padding: 2px 0;
  }

  th,
  td {
    font-weight: 400;
    text-align: right;
  }

  :is(th, td):first-child {
    text-align: left;
    overflow-wrap: anywhere;
  }

  :is(th, td):not(:first-child) {
    width: 84px;
  }

  td:first-child,
  p {
    color: var(--ink-soft);
  }
</style>
