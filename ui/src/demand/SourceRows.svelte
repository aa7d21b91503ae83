<!-- The lines of the imported files that stand behind an item's figures. -->
<script lang="ts">
  import { api } from "../api";
  import { day, figure } from "../parts/format";
  import { load } from "../parts/load.svelte";

  const AT_A_TIME = 200;

  const { code }: { code: string } = $props();
  let open = $state(false);
  let wanted = $state(AT_A_TIME);
  const rows = load(() => (open ? api.itemRows(code, wanted) : undefined));
</script>

<details bind:open>
  <summary>The rows behind it</summary>
  <table class="sheet">
    <thead><tr><th>Date</th><th class="right">Units</th><th>File</th><th class="right">Line</th></tr></thead>
    <tbody>
      {#each rows.value ?? [] as row, index (index)}
        <tr title={row.set_aside && `Set aside: ${row.set_aside}`}>
          <td>{day(row.day)}</td>
          <td class="right">
            {#if row.set_aside}<s>{figure(row.units)}</s>{:else}{figure(row.units)}{/if}
          </td>
          <td>{row.file}</td>
          <td class="right">{row.line}</td>
        </tr>
      {/each}
    </tbody>
  </table>
  {#if rows.value?.length === wanted}<button class="link" onclick={() => (wanted += AT_A_TIME)}>Show more</button>{/if}
</details>

<style>
  summary {
    font-weight: 600;
  }
</style>
