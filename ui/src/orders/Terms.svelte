<!-- What a line was computed from, and where each figure came from. -->
<script lang="ts">
  import { count, day, difference, figure, fileName, LOCALE, unitCost } from "../parts/format";
  import type { Arrival } from "../types/Arrival";
  import type { ArrivalState } from "../types/ArrivalState";
  import type { Currency } from "../types/Currency";
  import type { Term } from "../types/Term";
  import type { TermOrigin } from "../types/TermOrigin";
  import type { Working } from "../types/Working";

  const ORIGINS: Record<Extract<TermOrigin, string>, string> = {
    default: "assumed",
    edit: "edited",
    supplier_edit: "supplier's, edited",
    request: "being tried",
    placed_buys: "placed buys",
    rule: "by a rule",
  };
  const STATES: Record<ArrivalState, string | undefined> = {
    counted: undefined,
    after_horizon: "after the horizon",
    received: "taken as received",
    delivered: "received since the count",
  };

  const { working, currency }: { working: Working; currency: Currency | null } = $props();
  const days = (amount: number): string => count(amount, "day");

  function source(origin: TermOrigin): string {
    if (typeof origin === "string") return ORIGINS[origin];
    return "file" in origin ? fileName(origin.file) : `supplier's, ${fileName(origin.supplier_file)}`;
  }

  function timing({ due, state }: Arrival): string {
    return [due ? `due ${day(due)}` : "no due date", STATES[state]].filter(Boolean).join(", ");
  }
</script>

{#snippet term(label: string, { value, origin }: Term, write: (amount: number) => string = figure)}
  <tr>
    <th scope="row">{label}</th>
    <td class="figure">{write(value)}</td>
    <td class={["faint", { edited: origin === "edit" || origin === "supplier_edit" || origin === "request" }]}>
      {source(origin)}
    </td>
  </tr>
{/snippet}

{#snippet part(label: string, value: string, note: string)}
  <tr class="faint part">
    <th scope="row">{label}</th>
    <td class="figure">{value}</td>
    <td>{note}</td>
  </tr>
{/snippet}

<section>
  <h3>Terms</h3>
  <table aria-label="Terms">
    <tbody>
      {@render term("On hand", working.on_hand)}
      {#each working.locations as { location, on_hand, committed } (location)}
        {@render part(
          location ?? "No location",
          figure(on_hand),
          committed > 0 ? `${figure(committed)} committed` : "",
        )}
      {/each}
      {@render term("Committed", working.committed)}
      {@render term("On order", working.on_order)}
      {#each working.arrivals as arrival, index (index)}
        <tr class="faint part">
          <th scope="row">{arrival.number ?? (arrival.placed ? "A placed buy" : "An open order")}</th>
          <td class="figure">
            {#if arrival.state === "counted" || arrival.state === "delivered"}{figure(arrival.units)}{:else}<s>
                {figure(arrival.units)}
              </s>{/if}
          </td>
          <td>{timing(arrival)}</td>
        </tr>
      {/each}
      {@render term("Backorders", working.backorders)}
      {@render term("Lead time", working.lead_time_days, days)}
      {#if working.days_late !== 0}
        {@render part("By their receipts", difference(working.days_late, days), "included")}
      {/if}
      {#if working.days_added}{@render part("By a rule", difference(working.days_added, days), "included")}{/if}
      {#if working.closure}
        {const { days: closed, delays_this } = $derived(working.closure)}
        {@render part("Supplier closed", difference(delays_this, days), `${day(closed.first)} to ${day(closed.last)}`)}
      {/if}
      {@render term("Review period", working.review_days, days)}
      {#if working.until}{@render part("Enough until", "", day(working.until))}{/if}
      {#if working.season_ends}{@render part("Season ends", "", day(working.season_ends))}{/if}
      {@render term("Minimum order", working.minimum)}
      {@render term("Case pack", working.case_pack)}
      {#if working.unit_cost}
        {const label = $derived(working.price_break ? `Unit cost from ${figure(working.price_break)}` : "Unit cost")}
        {@render term(label, working.unit_cost, (amount) => unitCost(amount, currency))}
      {/if}
      {#if working.exchange}
        <tr class="faint part">
          <th scope="row">In {working.exchange.currency}</th>
          <td class="figure">{unitCost(working.exchange.unit_cost, working.exchange.currency)}</td>
          <td>at a rate of {working.exchange.rate.toLocaleString(LOCALE, { maximumSignificantDigits: 6 })}</td>
        </tr>
      {/if}
    </tbody>
  </table>
</section>

<style>
  table {
    width: 100%;
    margin-top: var(--space-1);
    border-collapse: collapse;
  }

  th,
  td {
    padding: 1px 0;
    vertical-align: baseline;
    overflow-wrap: anywhere;
  }

  th {
    width: 128px;
    color: var(--ink-soft);
    font-weight: 400;
    text-align: left;
  }

  .part th {
    padding-left: var(--space-3);
    color: inherit;
  }

  .figure {
    width: 84px;
    padding-right: var(--space-4);
    font-variant-numeric: tabular-nums;
    text-align: right;
    white-space: nowrap;
  }

  .edited {
    color: var(--accent);
  }
</style>
