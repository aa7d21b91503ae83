<!-- Stands over the boxes of a list's rows. -->
<script lang="ts">
  import Check from "@lucide/svelte/icons/check";
  import Minus from "@lucide/svelte/icons/minus";
  import type { Ticking } from "./ticks.svelte";

  const { ticks, total }: { ticks: Ticking; total: number } = $props();
  const isTicked = $derived(ticks.size > 0);
  const isAll = $derived(isTicked && ticks.size === total);
</script>

<button
  class={["box", { isTicked }]}
  role="checkbox"
  aria-checked={isAll || (isTicked && "mixed")}
  aria-label="Select all that match"
  title="Select all that match"
  onclick={() => (isAll ? ticks.clear() : ticks.tickAll())}
>
  {#if isAll}<Check size={11} strokeWidth={3} />{:else if isTicked}<Minus size={11} strokeWidth={3} />{/if}
</button>

<style>
  button {
    flex: none;
    margin-right: 2px;
  }
</style>
