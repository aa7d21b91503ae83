<!-- A table that sorts by any column, and draws more of its rows as it is scrolled. -->
<script lang="ts">
  import ArrowDown from "@lucide/svelte/icons/arrow-down";
  import ArrowUp from "@lucide/svelte/icons/arrow-up";
  import type { TableCard } from "../types/TableCard";
  import { columnsOf, sorted } from "./columns";

  const AT_A_TIME = 100;
  /** A text of more characters may wrap; a code or a date never does. */
  const LONG_TEXT = 24;

  const { card, height = "400px" }: { card: TableCard; height?: string } = $props();
  let sort = $state.raw<{ column: number; descending: boolean }>();
  let wanted = $state(AT_A_TIME);
  let scroller: HTMLElement;
  const columns = $derived(columnsOf(card));
  const rows = $derived(sort ? sorted(card, sort.column, sort.descending) : card.rows);
  const totals = $derived(card.figures?.totals ?? []);

  /** As the table now stands, for a copy or an export. */
  export function asShown(): TableCard {
    return { ...card, rows };
  }

  /** One way, then the other, then as it was answered. */
  function sortBy(column: number, largestFirst: boolean): void {
    if (sort?.column !== column) sort = { column, descending: largestFirst };
    else sort = sort.descending === largestFirst ? { column, descending: !largestFirst } : undefined;
    [wanted, scroller.scrollTop] = [AT_A_TIME, 0];
  }

  function onscroll(): void {
    const isNearEnd = scroller.scrollTop + 2 * scroller.clientHeight > scroller.scrollHeight;
    if (isNearEnd && wanted < rows.length) wanted += AT_A_TIME;
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
<div tabindex="0" role="group" aria-label={card.title} style:max-height={height} bind:this={scroller} {onscroll}>
  <table>
    <thead>
      {#if columns.some(({ under }) => under)}
        <tr class="measures">
          {#each columns as { under }, column (column)}
            {#if !under}
              <td></td>
            {:else if under.measure !== columns[column - 1]?.under?.measure}
              {const colspan = $derived(columns.filter((other) => other.under?.measure === under.measure).length)}
              <th {colspan} scope="colgroup"><span>{under.measure}</span></th>
            {/if}
          {/each}
        </tr>
      {/if}
      <tr>
        {#each columns as { heading, under, isFigure }, column (column)}
          {const descending = $derived(sort?.column === column ? sort.descending : undefined)}
          <th
            class={{ isFigure }}
            aria-sort={descending === undefined ? undefined : descending ? "descending" : "ascending"}
          >
            <button
              aria-label="Sort by {(under ? `${under.measure}, ${under.heading}` : heading).toLowerCase()}"
              onclick={() => sortBy(column, isFigure)}
            >
              {under?.heading ?? heading}{#if descending}<ArrowDown size={12} />{:else if descending === false}<ArrowUp
                  size={12}
                />{/if}
            </button>
          </th>
        {/each}
      </tr>
    </thead>
    <tbody>
      {#each rows.slice(0, wanted) as row, index (index)}
        <tr>
          {#each columns as { isFigure, isChange, write }, column (column)}
            {const cell = $derived(row[column])}
            {const change = $derived(isChange && typeof cell === "number" ? cell : 0)}
            {const isCode = $derived(card.figures?.fields[column + 1]?.dimension === "name")}
            <td class={{ isFigure, isCode, rise: change > 0, fall: change < 0, long: String(cell).length > LONG_TEXT }}>
              {write(cell)}
            </td>
          {/each}
        </tr>
      {/each}
    </tbody>
    {#if totals.some((total) => total !== null)}
      <tfoot>
        <tr>
          {#each columns as { isFigure, write }, column (column)}
            {const total = $derived(totals[column] ?? null)}
            <td class={{ isFigure }}>{total !== null ? write(total) : column === 0 ? "Total" : ""}</td>
          {/each}
        </tr>
      </tfoot>
    {/if}
  </table>
</div>

<style>
  div {
    overflow: auto;
    border-top: 1px solid var(--line);
  }

  table {
    width: 100%;
    border-spacing: 0;
  }

  th,
  td {
    padding: var(--space-1) var(--space-2);
    text-align: left;
    vertical-align: top;
    white-space: nowrap;
  }

  tr > :first-child {
    padding-left: var(--space-4);
  }

  tr > :last-child {
    padding-right: var(--space-4);
  }

  thead,
  tfoot td {
    position: sticky;
    background: var(--panel);
  }

  thead {
    top: 0;
  }

  th {
    border-bottom: 1px solid var(--line);
    color: var(--ink-faint);
    font-size: var(--text-small);
    font-weight: 400;
    vertical-align: bottom;
    white-space: normal;
  }

  .measures th {
    border: 0;
    padding-bottom: 0;
    color: var(--ink-soft);
    font-weight: 500;
    text-align: center;
  }

  .measures span {
    display: block;
    border-bottom: 1px solid var(--line);
    padding-bottom: 2px;
  }

  tbody tr + tr td {
    box-shadow: inset 0 1px var(--hover);
  }

  .isFigure + :not(.isFigure) {
    padding-left: var(--space-5);
  }

  th[aria-sort],
  button:hover {
    color: var(--ink);
  }

  button {
    display: inline-flex;
    align-items: center;
    gap: 2px;
    text-align: inherit;
  }

  tbody tr:hover {
    background: var(--hover);
  }

  tfoot td {
    bottom: 0;
    border-top: 1px solid var(--line);
    font-weight: 600;
  }

  .isFigure {
    font-variant-numeric: tabular-nums;
    text-align: right;
  }

  .isCode {
    width: 1%;
    color: var(--ink-faint);
  }

  .long {
    min-width: 160px;
    white-space: normal;
  }

  .rise {
    color: var(--accent);
  }

  .fall {
    color: var(--danger);
  }
</style>
