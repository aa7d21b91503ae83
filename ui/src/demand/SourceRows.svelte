<!-- The lines of the imported files that stand behind an item's figures. -->
<script lang="ts">
  import { api } from "../api";
  import { day, figure, money } from "../parts/format";
  import { load } from "../parts/load.svelte";

  const AT_A_TIME = 200;

  const { code }: { code: string } = $props();
  let open = $state(false);
  let wanted = $state(AT_A_TIME);
  const loaded = load(() => (open ? api.itemRows(code, wanted) : undefined));
  const rows = $derived(loaded.value ?? []);
  const hasRevenue = $derived(rows.some(({ revenue }) => revenue !== null));
  const hasLocations = $derived(rows.some(({ location }) => location !== null));
  const headers = $derived([...new Set(rows.flatMap(({ details }) => details.map(([header]) => header)))]);
</script>

<details bind:open>
  <summary>The rows behind it</summary>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
  <div tabindex="0" role="group" aria-label="Source rows">
    <table class="sheet">
      <thead>
        <tr>
          <th>Date</th>
          <th class="right">Units</th>
          {#if hasRevenue}<th class="right">Revenue</th>{/if}
          {#if hasLocations}<th>Location</th>{/if}
          {#each headers as header (header)}<th>{header}</th>{/each}
          <th>File</th>
          <th class="right">Line</th>
        </tr>
      </thead>
      <tbody>
        {#each rows as row, index (index)}
          <tr title={row.set_aside && `Set aside: ${row.set_aside}`}>
            <td>{day(row.day)}</td>
            <td class="right">
              {#if row.set_aside}<s>{figure(row.units)}</s>{:else}{figure(row.units)}{/if}
            </td>
            {#if hasRevenue}<td class="right">{money(row.revenue, row.currency)}</td>{/if}
            {#if hasLocations}<td>{row.location}</td>{/if}
            {#each headers as header (header)}<td>{row.details.find(([own]) => own === header)?.[1]}</td>{/each}
            <td>{row.file}</td>
            <td class="right">{row.line}</td>
          </tr>
        {/each}
      </tbody>
    </table>
    {#if rows.length === wanted}<button class="link" onclick={() => (wanted += AT_A_TIME)}>Show more</button>{/if}
  </div>
</details>

<style>
  summary {
    font-weight: 600;
  }

  div {
    max-height: 60vh;
    overflow: auto;
  }

  th {
    position: sticky;
    top: 0;
    background: var(--panel);
  }
</style>
