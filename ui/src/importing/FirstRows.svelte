<!-- The top of a file, as it is written. -->
<script lang="ts">
  import type { TablePreview } from "../types/TablePreview";

  const MOST_COLUMNS = 40;
  const MOST_ROWS = 3;

  const { preview }: { preview: TablePreview } = $props();
  const isIgnored = (header: string): boolean => preview.columns.some((it) => it.header === header && !it.used_as);
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
<div class="card" tabindex="0" role="region" aria-label="First rows">
  <table class="sheet">
    <thead>
      <tr>
        {#each preview.headers.slice(0, MOST_COLUMNS) as header, index (index)}
          <th class={{ used: !isIgnored(header) }}>{header}</th>
        {/each}
      </tr>
    </thead>
    <tbody>
      {#each preview.rows.slice(0, MOST_ROWS) as row, index (index)}
        <tr>
          {#each row.slice(0, MOST_COLUMNS) as cell, column (column)}<td>{cell}</td>{/each}
        </tr>
      {/each}
    </tbody>
  </table>
</div>

<style>
  div {
    overflow-x: auto;
    padding: var(--space-1) var(--space-2);
  }

  th.used {
    color: var(--accent);
    font-weight: 600;
  }
</style>
