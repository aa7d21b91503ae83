<script lang="ts">
  import type { SavedBuy } from "../types/SavedBuy";
  import { isOnOrder, STATES } from "./buys";

  const { buy }: { buy: SavedBuy } = $props();
</script>

<span class={["tag", { onOrder: isOnOrder(buy) }]}>{STATES[buy.state]}</span>

<style>
  .onOrder {
    background: var(--selected);
    color: var(--accent);
  }
</style>
