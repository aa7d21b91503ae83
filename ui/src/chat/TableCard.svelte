<!-- A table in an answer, as code computed it. -->
<script lang="ts">
  import { api } from "../api";
  import { attempt, toasts } from "../app/toasts.svelte";
  import { capitalised, count, LOCALE } from "../parts/format";
  import type { TableCard } from "../types/TableCard";

  const AT_A_TIME = 100;
  /** A text of more characters may wrap; a code or a date never does. */
  const LONG_TEXT = 24;

  const { card }: { card: TableCard } = $props();
  let wanted = $state(AT_A_TIME);
  const isFigure = $derived(card.columns.map((_, column) => card.rows.some((row) => typeof row[column] === "number")));
  /** A column's figures all have as many decimals as the longest needs, up to two, so that they line up. */
  const digits = $derived(
    card.columns.map((_, column) => {
      const hundredths = card.rows
        .map((row) => row[column])
        .map((cell) => (typeof cell === "number" ? Math.round(cell * 100) : 0));
      const decimals = hundredths.some((it) => it % 10 !== 0) ? 2 : hundredths.some((it) => it % 100 !== 0) ? 1 : 0;
      return { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
    }),
  );

  /** With tabs, which a spreadsheet pastes as columns. */
  function copy(): Promise<void> {
    const rows = [card.columns, ...card.rows].map((row) => row.map((cell) => String(cell ?? "").replace(/\s/g, " ")));
    return attempt(async () => {
      await api.copy(rows.map((row) => row.join("\t")).join("\n"));
      toasts.say("The table is copied.");
    });
  }
</script>

<section class="card" aria-label="Table card">
  <div class="row padded">
    <h3 class="grow one-line">{card.title}</h3>
    <span class="faint">{count(card.rows.length, "row")}</span>
    <button class="link" onclick={copy}>Copy</button>
  </div>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
  <div class="rows" tabindex="0" role="group" aria-label={card.title}>
    <table class="sheet">
      <thead>
        <tr>
          {#each card.columns as name, column (column)}<th class={{ right: isFigure[column] }}>
              {capitalised(name)}
            </th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each card.rows.slice(0, wanted) as row, index (index)}
          <tr>
            {#each row as cell, column (column)}
              <td class={{ right: isFigure[column], long: String(cell).length > LONG_TEXT }}>
                {typeof cell === "number" ? cell.toLocaleString(LOCALE, digits[column]) : cell}
              </td>
            {/each}
          </tr>
        {/each}
      </tbody>
    </table>
    {#if card.rows.length > wanted}<button class="link" onclick={() => (wanted += AT_A_TIME)}>Show more</button>{/if}
  </div>
</section>

<style>
  .rows {
    max-height: 320px;
    overflow: auto;
    padding: 0 var(--space-2) var(--space-2);
  }

  th {
    position: sticky;
    top: 0;
    background: var(--panel);
  }

  .sheet td {
    max-width: 320px;
    font-size: var(--text-body);
    vertical-align: top;
  }

  .sheet .long {
    white-space: normal;
  }

  .rows .link {
    margin: var(--space-1) var(--space-2);
  }
</style>
