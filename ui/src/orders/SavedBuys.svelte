<!-- Every saved buy, latest first. -->
<script lang="ts">
  import Empty from "../parts/Empty.svelte";
  import { figure, money, when } from "../parts/format";
  import type { SavedBuy } from "../types/SavedBuy";
  import { nameOf } from "./buys";
  import StateTag from "./StateTag.svelte";

  const { buys, onopen }: { buys: SavedBuy[]; onopen: (id: string) => void } = $props();
</script>

{#if buys.length > 0}
  <div class="row table-head">
    <span class="number">Number</span>
    <span class="grow">Supplier</span>
    <span class="state">State</span>
    <span class="cell wide">Saved</span>
    <span class="cell">Lines</span>
    <span class="cell wide">Cost</span>
  </div>
  <ul class="scroll" aria-label="Saved buys">
    {#each buys as buy (buy.id)}
      <li>
        <button class="row" onclick={() => onopen(buy.id)}>
          <span class="number name">{nameOf(buy)}</span>
          <span class={["grow one-line", { faint: !buy.supplier }]}>{buy.supplier ?? "No single supplier"}</span>
          <span class="state"><StateTag {buy} /></span>
          <span class="cell wide">{when(buy.saved_at)}</span>
          <span class="cell">{figure(buy.lines_ordered)}</span>
          <span class="cell wide">{buy.cost > 0 ? money(buy.cost, buy.currency) : ""}</span>
        </button>
      </li>
    {/each}
  </ul>
{:else}
  <Empty
    title="No saved buys"
    text="Make an order under Suppliers, or save the whole draft. You send, place and receive it here."
  />
{/if}

<style>
  button {
    width: 100%;
    height: 40px;
    border-bottom: 1px solid var(--line);
    padding: 0 var(--space-4);
  }

  button:hover {
    background: var(--hover);
  }

  .number {
    flex: none;
    width: 84px;
  }

  .state {
    flex: none;
    width: 112px;
  }
</style>
