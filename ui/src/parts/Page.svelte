<script lang="ts">
  import type { Snippet } from "svelte";

  const { title, subtitle, children }: { title: string; subtitle: string | Snippet; children: Snippet } = $props();
</script>

<div class="pane">
  <header class="bar">
    <h1>{title}</h1>
    {#if typeof subtitle === "string"}<span class="faint one-line">{subtitle}</span>{:else}{@render subtitle()}{/if}
  </header>
  <div class="scroll"><div class="column stack">{@render children()}</div></div>
</div>

<style>
  .column {
    gap: var(--space-4);
  }
</style>
