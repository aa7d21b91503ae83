<!-- A figure that a planner sets by hand, which always needs a reason. -->
<script lang="ts">
  import type { Reasoned } from "../types/Reasoned";

  interface Props {
    label: string;
    suggested: number | null;
    onset: (figure: Reasoned) => unknown;
  }

  const { label, suggested, onset }: Props = $props();
  let units = $derived(suggested);
  let reason = $state("");

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault();
    if (units !== null) onset({ units, reason: reason.trim() });
  }
</script>

<form class="row" {onsubmit}>
  <input class="field number" type="number" min="0" step="any" aria-label={label} bind:value={units} />
  <input class="field grow" aria-label="Reason" placeholder="Reason" bind:value={reason} />
  <button class="button" disabled={units === null || !reason.trim()}>Set</button>
</form>
