<!-- What can be done with the ticked lines. -->
<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import { figure } from "../parts/format";
  import IconButton from "../parts/IconButton.svelte";
  import type { LineFilter } from "../types/LineFilter";
  import type { Settlement } from "../types/Settlement";
  import type { WorkingDraft } from "./draft.svelte";
  import Menu from "./Menu.svelte";
  import type { Selection } from "./selection.svelte";

  interface Props {
    selection: Selection;
    draft?: WorkingDraft;
    onexport: (extension: string, filter: LineFilter) => unknown;
    onsave: (filter: LineFilter) => unknown;
  }

  const SETTLEMENTS: [Settlement, label: string, hint: string][] = [
    ["accept", "Accept held", "Order what is held, and the minimum where a cap is in its way"],
    ["order_nothing", "Order nothing", "Set these lines to zero"],
    ["reset", "Reset", "Take back what was set by hand"],
  ];

  const { selection, draft, onexport, onsave }: Props = $props();
</script>

<div class="row wrap" role="group" aria-label="Selected lines">
  <strong class="grow">{selection.isAll ? "All that match" : `${figure(selection.size)} selected`}</strong>
  {#if draft}
    {#each SETTLEMENTS as [settlement, label, hint] (settlement)}
      <button class="button" title={hint} onclick={() => draft.settle(selection.filter, settlement)}>{label}</button>
    {/each}
    <button class="button" title="Save these lines as a buy" onclick={() => onsave(selection.filter)}>
      Save these
    </button>
  {/if}
  <Menu
    label="Export these"
    choices={[
      ["As XLSX", () => onexport("xlsx", selection.filter)],
      ["As CSV", () => onexport("csv", selection.filter)],
    ]}
  />
  <IconButton icon={X} label="Clear the selection" onclick={() => selection.clear()} />
</div>

<style>
  div {
    flex: none;
    border-top: 1px solid var(--line-strong);
    padding: var(--space-2) var(--space-3) var(--space-2) var(--space-4);
    background: var(--panel);
  }

  strong {
    min-width: max-content;
  }
</style>
