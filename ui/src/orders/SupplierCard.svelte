<!-- One supplier's part of the draft, held against their minimum, their container and their price breaks. -->
<script lang="ts">
  import { count, day, figure, money, percent } from "../parts/format";
  import type { Raise } from "../types/Raise";
  import type { SavedBuy } from "../types/SavedBuy";
  import type { SupplierOrder } from "../types/SupplierOrder";
  import type { WorkingDraft } from "./draft.svelte";
  import { NO_SUPPLIER } from "./lines";
  import Raises from "./Raises.svelte";

  interface Props {
    order: SupplierOrder;
    draft: WorkingDraft;
    /** An order of theirs that was made and is not yet placed. */
    unplaced?: SavedBuy;
    onlines: (exception: string | null) => void;
    onmake: () => unknown;
  }

  const { order, draft, unplaced, onlines, onmake }: Props = $props();
  const { minimum, container, top_ups, price_breaks, days_late } = $derived(order);
  const name = $derived(order.supplier ?? NO_SUPPLIER);
  const shortfall = $derived(minimum?.shortfall ?? 0);
  const added = $derived(top_ups.reduce((sum, raise) => sum + raise.added_cost, 0));
  const inMoney = (amount: number): string => money(amount, order.currency);

  function apply(raises: Raise[], reason: string, said: string): Promise<void> {
    return draft.setTogether(
      raises.map(({ key, to }) => [key, { units: to, reason }]),
      said,
    );
  }

  function topUp(): Promise<void> {
    return apply(top_ups, "Toward the supplier's minimum", `${count(top_ups.length, "line")} topped up.`);
  }

  function takeBreak(raise: Raise): Promise<void> {
    return apply([raise], "To reach a price break", `${raise.name} is raised to ${figure(raise.to)}.`);
  }
</script>

{#snippet meter(share: number, isShort: boolean)}
  <span class={["meter", { isShort }]}><span style:width="{Math.min(1, share) * 100}%"></span></span>
{/snippet}

<section aria-label={name}>
  <div class="row head">
    <h2 class="one-line">{name}</h2>
    <button class="link" onclick={() => onlines(null)}>{count(order.lines, "line")}</button>
    {#if order.held_lines > 0}
      <button class="link" onclick={() => onlines("held")}>{figure(order.held_lines)} held</button>
    {/if}
    <span class="faint grow one-line">{count(order.units, "unit")}</span>
    {#if unplaced?.number}<span class="tag">{unplaced.number} is not placed yet</span>{/if}
    {#if order.cost > 0}<strong class="cell wide">{inMoney(order.cost)}</strong>{/if}
    <button class="button" disabled={order.lines === 0} onclick={onmake}>Make the order</button>
  </div>
  <dl>
    {#if minimum}
      <dt>Minimum</dt>
      <dd>
        <p class="row">
          {#if minimum.shortfall === null}
            {money(minimum.value, minimum.currency)}. Set their rate under Demand, Suppliers, to hold the order against
            it.
          {:else if shortfall > 0}
            {@render meter(order.cost / (order.cost + shortfall), true)}
            <span>
              <span class="short">{inMoney(shortfall)} short</span> of {money(minimum.value, minimum.currency)}
            </span>
            {#if top_ups.length > 0}<button class="link" onclick={topUp}>
                Top up {count(top_ups.length, "line")}
              </button>{/if}
          {:else}
            {@render meter(1, false)}{money(minimum.value, minimum.currency)} is met
          {/if}
        </p>
        {#if top_ups.length > 0}
          <Raises
            raises={top_ups}
            currency={order.currency}
            summary="The top-ups add {inMoney(added)}{added < shortfall - 0.005 ? ', which is still short' : ''}"
          />
        {:else if shortfall > 0}
          <p class="faint">No line can be raised within its limits.</p>
        {/if}
      </dd>
    {/if}
    {#if container}
      <dt>Container</dt>
      <dd class="row">
        {@render meter(container.fill, false)}
        {figure(container.volume)} m³ in {count(container.containers, "container")},
        {container.containers > 1 ? "the last " : ""}{percent(container.fill, 0)} full
        {#if container.lines_without_volume > 0}
          <span class="faint">without {count(container.lines_without_volume, "line")} of unknown volume</span>
        {/if}
      </dd>
    {/if}
    {#if order.last_day_to_order}
      <dt>Last day to order</dt>
      <dd>{day(order.last_day_to_order)}, before they close</dd>
    {/if}
    {#if days_late}
      <dt>Deliveries</dt>
      <dd>
        {count(Math.round(Math.abs(days_late) * 10) / 10, "day")}
        {days_late > 0 ? "later" : "earlier"} than promised, which the draft allows for
      </dd>
    {/if}
    {#if price_breaks[0]}
      <dt>Price breaks</dt>
      <dd>
        <Raises
          raises={price_breaks}
          currency={order.currency}
          summary="The next break on {count(price_breaks.length, 'line')} saves up to {inMoney(price_breaks[0].saving)}"
          ontake={takeBreak}
        />
      </dd>
    {/if}
  </dl>
</section>

<style>
  section {
    border-bottom: 1px solid var(--line);
    padding: var(--space-3) var(--space-3) var(--space-3) var(--space-4);
  }

  .head {
    gap: var(--space-3);
  }

  h2 {
    font-size: var(--text-reading);
  }

  dl {
    display: grid;
    grid-template-columns: 120px minmax(0, 760px);
    gap: var(--space-1) var(--space-3);
  }

  dt {
    color: var(--ink-faint);
  }

  .short {
    color: var(--warning);
  }

  .meter {
    display: flex;
    flex: none;
    width: 72px;
    height: var(--space-1);
    overflow: hidden;
    border-radius: 2px;
    background: var(--line);
  }

  .meter > span {
    background: var(--accent);
  }

  .isShort > span {
    background: var(--warning);
  }
</style>
