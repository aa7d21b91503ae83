<!-- A plain table in an answer, as code computed it. -->
<script lang="ts">
  import Copy from "@lucide/svelte/icons/copy";
  import Download from "@lucide/svelte/icons/download";
  import Grid from "../figures/Grid.svelte";
  import { copyTable, exportTable } from "../figures/taking";
  import { count } from "../parts/format";
  import IconButton from "../parts/IconButton.svelte";
  import type { TableCard } from "../types/TableCard";

  const { card }: { card: TableCard } = $props();
  let grid: Grid;
</script>

<section class="card" aria-label="Table card">
  <div class="row">
    <h3 class="grow one-line">{card.title}</h3>
    <span class="faint">{count(card.rows.length, "row")}</span>
    <IconButton icon={Copy} label="Copy the table" onclick={() => copyTable(grid.asShown())} />
    <IconButton icon={Download} label="Export to XLSX" onclick={() => exportTable(grid.asShown())} />
  </div>
  <Grid {card} bind:this={grid} />
</section>

<style>
  section {
    overflow: hidden;
  }

  .row {
    gap: 0;
    padding: var(--space-1) var(--space-2) var(--space-1) var(--space-4);
  }

  .faint {
    margin-inline: var(--space-2);
  }
</style>
