<!-- One line's flags, proposals, terms, arithmetic and rules. `children` stand before the terms. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import Sentences from "../parts/Sentences.svelte";
  import type { OrderLine } from "../types/OrderLine";
  import Terms from "./Terms.svelte";

  const { line, children }: { line: OrderLine; children?: Snippet } = $props();
  const rules = $derived([...line.applied, ...line.overruled]);
  // Not cut off by count: a line of format 3 has steps on unfired rules that `unfired` lacks.
  const shownApart = $derived([...line.flags, ...line.proposals, ...rules, ...line.unfired]);
  const arithmetic = $derived(line.steps.filter((step) => !shownApart.includes(step)));
</script>

{#if line.flags.length > 0}
  <div class="notice">
    {#each line.flags as flag, index (index)}<p>{flag}</p>{/each}
  </div>
{/if}
<Sentences title="Before you buy" sentences={line.proposals} />
{@render children?.()}
{#if line.working}<Terms working={line.working} currency={line.currency} />{/if}
<Sentences title="Arithmetic" sentences={arithmetic} />
<Sentences title="Rules" sentences={rules} />
<Sentences title="Rules that did not fire" sentences={line.unfired} />

<style>
  p + p {
    margin-top: var(--space-1);
  }
</style>
