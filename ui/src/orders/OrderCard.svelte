<!-- A draft in an answer, as code computed it. -->
<script lang="ts">
  import ChevronRight from "@lucide/svelte/icons/chevron-right";
  import { SvelteSet } from "svelte/reactivity";
  import { count, day, figure, money, percent } from "../parts/format";
  import type { OrderCard } from "../types/OrderCard";
  import type { OrderLine } from "../types/OrderLine";
  import { getChatDraft } from "./fromChat.svelte";
  import { isOut, keyOf, shortDay } from "./lines";
  import { hasRuledTarget, reasonsOf } from "./reasons";
  import Working from "./Working.svelte";

  const AT_A_TIME = 50;

  const { card, question }: { card: OrderCard; question: string } = $props();
  const fromChat = getChatDraft();
  const { lines, notes, cost, currency, budget, request, as_of } = $derived(card.order);
  const hasCosts = $derived(lines.some((line) => line.cost !== null));
  const ordered = $derived(lines.filter(({ quantity }) => quantity > 0));
  const units = $derived(ordered.reduce((sum, { quantity }) => sum + quantity, 0));
  const hasOneService = $derived(lines.every(({ service }) => service === lines[0]?.service));
  let more = $state(0);
  const shown = $derived((card.shown ?? lines.length) + more);
  const rest = $derived.by(() => {
    const toOrder = lines.slice(shown).filter(({ quantity }) => quantity > 0).length;
    const idle = lines.length - shown - toOrder;
    const parts = [toOrder > 0 && `${figure(toOrder)} more to order`, idle > 0 && `${figure(idle)} with no order`];
    return parts.filter(Boolean).join(", and ");
  });
  /** A line's arithmetic is drawn only once it is opened. */
  const opened = new SvelteSet<string>();

  const explained = $derived(card.explains ? (card.shown ?? 0) : 0);
  const isExplained = (index: number): boolean => index < explained;

  function tagOf(line: OrderLine): string | undefined {
    if (line.held) return "held";
    const cut = line.exceptions.find((exception) => exception.type === "cut_by_budget");
    if (cut) return `cut from ${figure(cut.from)}`;
    if (line.computed_quantity !== null) return `was ${figure(line.computed_quantity)}`;
    return line.flags.length > 0 ? "exception" : undefined;
  }
</script>

<p class="verbatim">{card.heading}</p>
{#if notes.length > 0}
  <div class="notice">
    {#each notes as note, index (index)}<p>{note}</p>{/each}
  </div>
{/if}
<section class="card" aria-label="Order card">
  <div class="row table-head">
    <span class="grow first">Item</span>
    <span class="cell roomy">Runs out</span>
    {#if !hasOneService}<span class="cell roomy">Service</span>{/if}
    <span class="cell">Order</span>
    {#if hasCosts}<span class="cell wide">Cost</span>{/if}
  </div>
  {#each lines.slice(0, shown) as line, index (keyOf(line))}
    <details open={isExplained(index)} ontoggle={() => opened.add(keyOf(line))}>
      <summary class={["row", { nothing: line.quantity === 0 }]} title="Show its arithmetic">
        <span class="row grow label">
          <ChevronRight size={12} />
          <span class="name one-line">{line.name || line.item}{line.location ? ` · ${line.location}` : ""}</span>
          {#if tagOf(line)}<span class="tag" title={line.flags.join("\n")}>{tagOf(line)}</span>{/if}
        </span>
        <span class="cell roomy soft">{isOut(line, as_of) ? "Now" : shortDay(line.runs_out_on)}</span>
        {#if !hasOneService}<span class="cell roomy soft" title={line.stance}>
            {hasRuledTarget(line, card.order.rules) ? "–" : percent(line.service)}
          </span>{/if}
        <span class="cell name">{figure(line.quantity)}</span>
        {#if hasCosts}<span class="cell wide">{line.quantity > 0 ? money(line.cost, line.currency) : "–"}</span>{/if}
      </summary>
      {#if isExplained(index) || opened.has(keyOf(line))}<div class="stack padded"><Working {line} /></div>{/if}
    </details>
  {/each}
  {#if lines.length > shown}
    <div class="row more">
      <button class="link" onclick={() => (more += AT_A_TIME)}>Show more</button>
      <span class="faint">{rest}</span>
    </div>
  {/if}
  <div class="row total">
    <span class="grow one-line">
      <strong>Total</strong>
      <span class="soft">
        {count(ordered.length, "line")} to order{budget === null ? "" : `, on a budget of ${money(budget, currency)}`}
      </span>
    </span>
    <strong class="cell">{figure(units)}</strong>
    {#if hasCosts}<strong class="cell wide">{money(cost, currency)}</strong>{/if}
  </div>
  <div class="row foot">
    <ul class="faint grow" aria-label="Terms of the draft">
      {#if request.until}<li>Enough until {day(request.until)}</li>{/if}
      {#if request.lead_time_days !== null}<li>A lead time of {count(request.lead_time_days, "day")}</li>{/if}
      {#each reasonsOf(card.order) as reason (reason)}<li>{reason}</li>{/each}
    </ul>
    <button class="button" onclick={() => fromChat.open(question, request)}>Open in Orders</button>
  </div>
</section>

<style>
  section {
    container-type: inline-size;
  }

  .table-head {
    padding-block: 6px;
  }

  .first {
    padding-left: 18px;
  }

  details,
  .more {
    border-bottom: 1px solid var(--line);
  }

  summary,
  .more,
  .total {
    padding: 6px var(--space-4);
  }

  .more,
  .total {
    padding-left: 34px;
  }

  summary:hover {
    background: var(--hover);
  }

  summary::-webkit-details-marker {
    display: none;
  }

  .label {
    gap: 6px;
    height: 20px;
  }

  .label :global(svg) {
    color: var(--ink-faint);
  }

  [open] .label :global(svg) {
    rotate: 90deg;
  }

  .soft,
  .nothing {
    color: var(--ink-soft);
  }

  .nothing .name {
    font-weight: 400;
  }

  strong {
    font-weight: 600;
  }

  .total .soft {
    margin-left: var(--space-1);
  }

  .foot {
    gap: var(--space-4);
    border-top: 1px solid var(--line);
    padding: var(--space-2) var(--space-3) var(--space-2) var(--space-4);
  }
</style>
