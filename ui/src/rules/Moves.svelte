<!-- How the draft moves, with its largest moves a click away. -->
<script lang="ts">
  import ChevronRight from "@lucide/svelte/icons/chevron-right";
  import Minus from "@lucide/svelte/icons/minus";
  import { count, figure } from "../parts/format";
  import type { Impact } from "../types/Impact";

  /** `warns` is for a move that is still to be decided on, or was just made. */
  const { impact, warns = false }: { impact: Impact; warns?: boolean } = $props();
  const more = $derived(impact.lines_moved - impact.largest.length);
</script>

{#if impact.largest.length === 0}
  <p class="row faint"><Minus size={13} />{impact.summary}</p>
{:else}
  <details>
    <summary class="row faint"><ChevronRight size={13} />{impact.summary}</summary>
    <div class="lines faint">
      {#each impact.largest as { item, name, from, to } (item)}
        <span class="one-line">{name === item ? item : `${name} (${item})`}</span>
        <span class="figure">{figure(from)}</span>
        <span>→</span>
        <span class="figure to">{figure(to)}</span>
      {/each}
      {#if more > 0}<span>and {count(more, "more line")}</span>{/if}
    </div>
  </details>
{/if}
{#if warns && impact.warning}<p class="notice" role="alert">{impact.warning}</p>{/if}

<style>
  summary::-webkit-details-marker {
    display: none;
  }

  summary:hover,
  .to {
    color: var(--ink);
  }

  [open] summary > :global(svg) {
    transform: rotate(90deg);
  }

  .lines {
    display: grid;
    grid-template-columns: minmax(0, max-content) auto auto auto;
    justify-content: start;
    gap: 2px var(--space-3);
    margin: var(--space-1) 0 0 21px;
  }

  .figure {
    font-variant-numeric: tabular-nums;
    text-align: right;
  }

  .notice {
    padding: var(--space-1) var(--space-2);
    font-size: var(--text-small);
  }
</style>
