<!-- What a line orders, or holds. -->
<script lang="ts">
  import { figure } from "../parts/format";
  import type { OrderLine } from "../types/OrderLine";

  const { line, units, onedit }: { line: OrderLine; units: number; onedit?: () => void } = $props();

  function onclick({ shiftKey, ctrlKey, metaKey }: MouseEvent): void {
    if (!shiftKey && !ctrlKey && !metaKey) onedit?.();
  }
</script>

<div class={{ editable: onedit }} role="presentation" {onclick}>
  {#if line.held && units === 0}
    <span class="tag">{figure(line.held.quantity)} held</span>
  {:else}
    <strong class={{ byHand: line.computed_quantity !== null }}>{figure(units)}</strong>
  {/if}
</div>

<style>
  div {
    display: flex;
    align-items: center;
    justify-content: end;
    height: 30px;
    margin-right: -7px;
    border: 1px solid transparent;
    border-radius: var(--radius);
    padding: 0 6px;
    white-space: nowrap;
  }

  .editable:hover,
  :global(.active) .editable {
    border-color: var(--line-strong);
    background: var(--surface);
    cursor: text;
  }

  .tag {
    max-width: none;
    margin-right: -3px;
    padding-inline: var(--space-1);
    background: var(--warning-ground);
    color: var(--warning);
  }

  .byHand {
    color: var(--accent);
  }
</style>
