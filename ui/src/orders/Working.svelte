<!-- One line's arithmetic and rules. -->
<script lang="ts">
  import Sentences from "../parts/Sentences.svelte";
  import type { OrderLine } from "../types/OrderLine";

  const { line }: { line: OrderLine } = $props();
  // The steps end with the order itself; the sentences on the rules follow it.
  const end = $derived(line.steps.findLastIndex((step) => step.startsWith("Order: ")) + 1);
  const unfired = $derived(line.steps.slice(end + line.applied.length + line.overruled.length));
</script>

{#each line.flags as flag (flag)}<p class="notice">{flag}</p>{/each}
<Sentences title="Arithmetic" sentences={line.steps.slice(0, end)} />
<Sentences title="Rules" sentences={[...line.applied, ...line.overruled]} />
<Sentences title="Rules that did not fire" sentences={unfired} />
