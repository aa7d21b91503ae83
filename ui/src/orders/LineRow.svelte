<!-- One line of the grid. `children` is its quantity. -->
<script lang="ts">
  import Pencil from "@lucide/svelte/icons/pencil";
  import TriangleAlert from "@lucide/svelte/icons/triangle-alert";
  import type { Snippet } from "svelte";
  import { day, difference, figure, money, percent } from "../parts/format";
  import type { OrderRow } from "../types/OrderRow";
  import { isOut, shortDay, weeks } from "./lines";

  interface Props {
    entry: Extract<OrderRow, { type: "line" }>;
    asOf: string;
    hasCosts: boolean;
    isTrial: boolean;
    isScored: boolean;
    withSupplier: boolean;
    children: Snippet;
  }

  const { entry, asOf, hasCosts, isTrial, isScored, withSupplier, children }: Props = $props();
  const line = $derived(entry.line);
  const names = $derived([line.item, line.location, withSupplier && line.supplier].filter(Boolean).join(" · "));
  /** The planner's own change is no warning, and stands behind any that it has caused. */
  const warning = $derived(
    line.held?.reason ?? line.flags.find((_, index) => line.exceptions[index]?.type !== "changed_by_hand"),
  );
  const isLate = $derived(line.runs_out_on !== null && line.arrives_on !== null && line.runs_out_on < line.arrives_on);
</script>

<div class="row">
  <div class="grow">
    <p class="one-line name">{line.name}</p>
    {#if line.flags.length > 0}
      <p class={["row", warning ? "flag" : "faint"]} title={line.flags.join("\n")}>
        <span class="faint code one-line">{names}</span>
        {#if warning}<TriangleAlert size={12} />{:else}<Pencil size={11} />{/if}
        <span class="one-line">{warning ?? line.flags[0]}</span>
      </p>
    {:else}
      <p class="faint one-line">{names} · {line.proposals[0] ?? `${percent(line.service)} service`}</p>
    {/if}
  </div>
  <span class="cell spare">{figure(line.position)}</span>
  <span class="cell spare">{figure(line.target)}</span>
  <span
    class={["cell roomy", { isLate }]}
    title={isLate ? `Before an order arrives, on ${day(line.arrives_on)}` : undefined}
  >
    {isOut(line, asOf) ? "Now" : shortDay(line.runs_out_on)}
  </span>
  <div class="cell quantity">{@render children()}</div>
  {#if isTrial}
    <span class="cell roomy change">{difference(line.quantity - (entry.untried_quantity ?? 0), figure)}</span>
  {/if}
  <span class="cell roomy soft">{line.cover_weeks ? weeks(line.cover_weeks) : ""}</span>
  {#if isScored}<span class="cell">{figure(entry.score?.left)}</span>{/if}
  {#if hasCosts}<span class="cell wide">{line.quantity > 0 ? money(line.cost, line.currency) : ""}</span>{/if}
</div>

<style>
  p.row {
    gap: var(--space-1);
  }

  .code {
    flex: none;
    max-width: 70%;
  }

  .isLate {
    color: var(--warning);
  }

  .change {
    color: var(--accent);
  }

  .soft {
    color: var(--ink-soft);
  }
</style>
