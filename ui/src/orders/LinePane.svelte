<script lang="ts">
  import { opened, showItem } from "../demand/opened.svelte";
  import SourceRows from "../demand/SourceRows.svelte";
  import FigureWithReason from "../parts/FigureWithReason.svelte";
  import { figure, money } from "../parts/format";
  import SidePane from "../parts/SidePane.svelte";
  import type { LineScore } from "../types/LineScore";
  import type { OrderLine } from "../types/OrderLine";
  import type { Reasoned } from "../types/Reasoned";
  import Working from "./Working.svelte";

  interface Props {
    line: OrderLine;
    score: LineScore | null;
    /** Absent for a saved buy, which cannot change. */
    onset?: (quantity: Reasoned | undefined) => unknown;
  }

  const { line, score, onset }: Props = $props();
  const minimum = $derived(line.blocked_minimum);
  const held = $derived(line.held);
</script>

<SidePane label="Order line" title={line.name} onclose={() => (opened.orders = undefined)}>
  {#snippet action()}
    <button class="link" onclick={() => showItem("items", line.item)}>Terms</button>
    <button class="link" onclick={() => showItem("demand", line.item)}>Demand</button>
  {/snippet}
  <div>
    <p class="heading row">
      <strong class="grow">Order {figure(line.quantity)}</strong>
      {#if line.cost}<span class="cost">{money(line.cost, line.currency)}</span>{/if}
    </p>
    <p class="faint">
      {[line.item, line.supplier, `${Math.round(line.risk * 100)}% chance of running out without it`]
        .filter(Boolean)
        .join(" · ")}
    </p>
  </div>
  {#if score}
    <p class="card padded">
      {figure(score.sold)} were sold within the horizon, so it {score.left < 0 ? "fell short by" : "left"}
      {figure(Math.abs(score.left))}.
    </p>
  {/if}
  {#if onset && line.computed_quantity !== null}
    <div>
      <button class="button" onclick={() => onset(undefined)}>Go back to {figure(line.computed_quantity)}</button>
    </div>
  {:else if onset}
    {#if held}
      <div>
        <button
          class="button primary"
          onclick={() => onset({ units: held.quantity, reason: "Accepted, though it was held" })}
        >
          Accept {figure(held.quantity)}
        </button>
      </div>
    {/if}
    <FigureWithReason label="Quantity" suggested={line.quantity} {onset} />
    {#if minimum !== null}
      <div>
        <button
          class="button"
          onclick={() => onset({ units: minimum, reason: "The supplier's minimum, above the cap" })}
        >
          Order the minimum of {figure(minimum)}
        </button>
      </div>
    {/if}
  {/if}
  <Working {line} />
  {#if onset}<SourceRows code={line.item} />{/if}
</SidePane>

<style>
  .cost {
    color: var(--ink-soft);
  }
</style>
