<!-- One line's terms, arithmetic and rules. -->
<script lang="ts">
  import Sentences from "../parts/Sentences.svelte";
  import type { OrderLine } from "../types/OrderLine";
  import Terms from "./Terms.svelte";

  const { line }: { line: OrderLine } = $props();
  const rules = $derived([...line.applied, ...line.overruled]);
  // Not cut off by count: a line of format 3 has steps on unfired rules that `unfired` lacks.
  const shownApart = $derived([...line.flags, ...rules, ...line.unfired]);
  const arithmetic = $derived(line.steps.filter((step) => !shownApart.includes(step)));
</script>

{#each line.flags as flag (flag)}<p class="notice">{flag}</p>{/each}
{#if line.working}<Terms working={line.working} currency={line.currency} />{/if}
<Sentences title="Arithmetic" sentences={arithmetic} />
<Sentences title="Rules" sentences={rules} />
<Sentences title="Rules that did not fire" sentences={line.unfired} />
