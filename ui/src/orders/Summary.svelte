<!-- What a whole list comes to, and what the planner should know of it. -->
<script lang="ts">
  import { count, day, difference, money } from "../parts/format";
  import type { Page } from "./pages.svelte";

  const { page, isStale }: { page: Page; isStale: boolean } = $props();
  const isSaved = $derived("saved" in page.list);
  const inMoney = (amount: number | null): string => money(amount, page.currency);
</script>

<p class="total" role="status" aria-busy={isStale}>
  <strong>
    {count(page.lines_ordered, "line")}{isSaved ? "" : " to order"}{page.cost === null
      ? ""
      : `, costing ${inMoney(page.cost)}`}
  </strong>
  {#if page.cost !== null && page.untried_cost !== null}
    <span class="change">{difference(page.cost - page.untried_cost, inMoney)}</span>
  {/if}
  {#if page.budget !== null}of a budget of {inMoney(page.budget)}{/if}
  <span class="faint">{isStale ? "updating…" : `as of ${day(page.as_of)}`}</span>
</p>
{#if page.notes.length > 0}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
  <div class="notice" tabindex="0" role="group" aria-label="Notes on this list">
    {#each page.notes as note (note)}<p>{note}</p>{/each}
  </div>
{/if}

<style>
  .total {
    font-size: var(--text-reading);
  }

  .notice {
    max-height: 13vh;
    overflow-y: auto;
    font-size: var(--text-small);
  }

  .faint {
    white-space: nowrap;
  }

  .change {
    color: var(--accent);
  }
</style>
