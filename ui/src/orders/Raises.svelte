<!-- Larger quantities for some lines, with what each costs and how much longer it lasts. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { showItem } from "../demand/opened.svelte";
  import { difference, figure, money } from "../parts/format";
  import type { Currency } from "../types/Currency";
  import type { Raise } from "../types/Raise";
  import { weeks } from "./lines";

  interface Props {
    raises: Raise[];
    currency: Currency | null;
    summary: string;
    /** Present where each is taken alone, for its saving. */
    ontake?: (raise: Raise) => unknown;
  }

  const SHOWN_AT_ONCE = 3;

  const { raises, currency, summary, ontake }: Props = $props();
  let open = $state(untrack(() => raises.length <= SHOWN_AT_ONCE));
  const inMoney = (amount: number): string => money(amount, currency);
</script>

<details bind:open>
  <summary>{summary}</summary>
  {#if open}
    <table class="sheet">
      <thead>
        <tr>
          <th>Item</th>
          <th class="right">Order</th>
          <th class="right">Cost</th>
          <th class="right">Cover</th>
          {#if ontake}<th class="right">Saves</th><th aria-label="Action"></th>{/if}
        </tr>
      </thead>
      <tbody>
        {#each raises as raise (raise.key)}
          <tr>
            <td class="item-name">
              <button title={raise.key} onclick={() => showItem("orders", raise.key)}>{raise.name}</button>
            </td>
            <td class="right">{figure(raise.from)} → {figure(raise.to)}</td>
            <td class="right">{difference(raise.added_cost, inMoney)}</td>
            <td class="right">
              {raise.added_cover_weeks === null ? "no demand" : `+${weeks(raise.added_cover_weeks)}`}
            </td>
            {#if ontake}
              <td class="right">{inMoney(raise.saving)}</td>
              <td class="right">
                <button class="link" aria-label="Raise {raise.name}" onclick={() => ontake(raise)}>Raise</button>
              </td>
            {/if}
          </tr>
        {/each}
      </tbody>
    </table>
  {/if}
</details>

<style>
  summary {
    width: fit-content;
    color: var(--ink-soft);
  }

  table {
    margin: var(--space-1) 0 var(--space-1) calc(-1 * var(--space-2));
  }

  .item-name {
    width: 40%;
  }

  .item-name button:hover {
    text-decoration: underline;
  }
</style>
