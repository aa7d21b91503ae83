<!-- The money in each kind of trouble. Each total is a filter. -->
<script lang="ts">
  import { count, roundMoney } from "../parts/format";
  import type { ConcernKind } from "../types/ConcernKind";
  import type { ConcernTotal } from "../types/ConcernTotal";
  import type { Currency } from "../types/Currency";
  import { isForToday } from "./keys";

  interface Props {
    totals: ConcernTotal[];
    currency: Currency | null;
    kind: ConcernKind | null;
  }

  let { totals, currency, kind = $bindable() }: Props = $props();
  const all = $derived(totals.reduce((sum, { lines }) => sum + lines, 0));
  /** Sales at risk and the cost of stock make no sum, so the first has a count alone. */
  const filters = $derived([{ kind: null, label: "Everything", lines: all, money: null }, ...totals]);
  const buttons: HTMLElement[] = $state([]);

  function onkeydown(event: KeyboardEvent): void {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step === undefined || !isForToday(event)) return;
    event.preventDefault();
    const index = filters.findIndex((filter) => filter.kind === kind) + step;
    const next = filters[index];
    if (!next) return;
    kind = next.kind;
    buttons[index]?.focus();
  }
</script>

<svelte:window {onkeydown} />

<div class="row" role="group" aria-label="Kinds of trouble">
  {#each filters as filter, index (filter.kind)}
    <button
      class="card"
      aria-pressed={filter.kind === kind}
      bind:this={buttons[index]}
      onclick={() => (kind = filter.kind)}
    >
      <span class="one-line">{filter.label}</span>
      <strong class="one-line">
        {filter.money === null ? count(filter.lines, "line") : roundMoney(filter.money, currency)}
      </strong>
      <span class="faint one-line">
        {filter.kind === null ? "Most money first" : filter.money === null ? "No prices" : count(filter.lines, "line")}
      </span>
    </button>
  {/each}
</div>

<style>
  button {
    display: grid;
    flex: 1;
    justify-content: stretch;
    max-width: 180px;
    padding: var(--space-2) var(--space-3);
    color: var(--ink-soft);
  }

  button:hover {
    background: var(--hover);
  }

  button[aria-pressed="true"] {
    border-color: var(--accent);
    background: var(--selected);
  }

  strong {
    color: var(--ink);
    font-size: var(--text-heading);
    font-weight: 600;
  }
</style>
