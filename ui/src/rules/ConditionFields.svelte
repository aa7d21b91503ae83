<!-- The comparison and the threshold of a condition. -->
<script lang="ts">
  import Pick from "../parts/Pick.svelte";
  import type { Condition } from "../types/Condition";

  const COMPARISONS = [
    ["under", "under"],
    ["at_most", "at most"],
    ["at_least", "at least"],
    ["over", "over"],
  ] as const;

  let { condition = $bindable() }: { condition: Condition } = $props();
</script>

<Pick label="Comparison" options={COMPARISONS} bind:value={condition.comparison} />
<input class="field number" type="number" step="any" aria-label="Threshold" required bind:value={condition.value} />
