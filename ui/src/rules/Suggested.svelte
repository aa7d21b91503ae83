<!-- Rules that wait for a yes, with what that would do. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { count } from "../parts/format";
  import type { SuggestedRules } from "../types/SuggestedRules";
  import Moves from "./Moves.svelte";

  const SOURCES = {
    unsure: "It may mean",
    nearest: "The nearest rule",
    model: "The language model proposes",
    habit: "The rule",
  };

  const { suggestion, children }: { suggestion: SuggestedRules; children?: Snippet } = $props();
</script>

<div class="stack suggested" role="group" aria-label="Suggested rule">
  <div class="row">
    <p class="grow">
      <span class="faint source">{SOURCES[suggestion.source]}</span>
      {suggestion.reading}
      {#if suggestion.items > 0}<span class="tag">{count(suggestion.items, "item")}</span>{/if}
    </p>
    {@render children?.()}
  </div>
  {#if suggestion.impact}<Moves impact={suggestion.impact} warns />{/if}
</div>

<style>
  .suggested {
    gap: var(--space-1);
    margin: 2px 0;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    padding: var(--space-2) var(--space-3);
    background: var(--surface);
  }

  .source {
    display: block;
  }

  .tag {
    margin-left: 2px;
    white-space: nowrap;
  }
</style>
