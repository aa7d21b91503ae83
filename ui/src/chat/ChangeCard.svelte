<!-- An override or an event that was set from chat. -->
<script lang="ts">
  import Check from "@lucide/svelte/icons/check";
  import Undo from "@lucide/svelte/icons/undo-2";
  import type { PlanChange } from "../types/PlanChange";

  /** Without `onundo`, it cannot be undone yet. */
  const { change, onundo }: { change: PlanChange; onundo?: () => Promise<void> } = $props();
  let isBusy = $state(false);

  async function undo(): Promise<void> {
    isBusy = true;
    await onundo?.();
    isBusy = false;
  }
</script>

<section class={["card padded row", { undone: change.undone }]} aria-label="Change">
  {#if change.undone}<Undo size={15} />{:else}<Check size={15} />{/if}
  <p class="grow verbatim">{change.text}</p>
  {#if change.undone}
    <span class="tag">Undone</span>
  {:else if onundo}
    <button class="link" disabled={isBusy} onclick={undo}>Undo</button>
  {/if}
</section>

<style>
  section {
    gap: 10px;
    color: var(--accent);
  }

  p {
    color: var(--ink);
  }

  .undone,
  .undone p {
    color: var(--ink-faint);
  }

  .undone p {
    text-decoration: line-through;
  }
</style>
