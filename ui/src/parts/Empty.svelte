<script lang="ts">
  import type { Snippet } from "svelte";

  const { title, text, children }: { title: string; text: string; children?: Snippet } = $props();
</script>

<div class="stack">
  <h2 class="heading">{title}</h2>
  <p>{text}</p>
  {@render children?.()}
</div>

<style>
  div {
    align-items: center;
    max-width: 520px;
    margin: auto;
    padding: var(--space-6) var(--space-5);
    text-align: center;
  }

  p {
    color: var(--ink-soft);
  }
</style>
