<!-- A replay's figures: the two policies, and then each service level. -->
<script lang="ts">
  import { figure, money, percent } from "../parts/format";
  import type { Replay } from "../types/Replay";
  import type { ReplayResult } from "../types/ReplayResult";

  const { replay, picked, pointed }: { replay: Replay; picked: number | null; pointed?: number } = $props();
</script>

{#snippet figures({ fill_rate, average_stock, cost }: ReplayResult)}
  <td class="right">{percent(fill_rate, 1)}</td>
  <td class="right">{figure(Math.round(average_stock))}</td>
  <td class="right">{money(cost, replay.currency)}</td>
{/snippet}

<table class="sheet" aria-label="Replay results">
  <thead>
    <tr>
      <th>Policy</th>
      <th class="right" title="The share of demand that was met from the shelf">Fill rate</th>
      <th class="right" title="In units, over all items">Average stock</th>
      <th class="right" title="Of holding stock and of shortages">Cost</th>
    </tr>
  </thead>
  <tbody class="name">
    <tr><td>These rules</td>{@render figures(replay)}</tr>
    <tr><td>Weeks of cover</td>{@render figures(replay.baseline)}</tr>
  </tbody>
  <tbody class="levels">
    {#each replay.curve as point (point.service)}
      <tr class={{ picked: point.service === picked, pointed: point.service === pointed }}>
        <td>{percent(point.service)} service{point.service === picked ? ", picked" : ""}</td>
        {@render figures(point)}
      </tr>
    {/each}
  </tbody>
</table>

<style>
  .sheet td {
    padding-block: 6px;
    font-size: var(--text-body);
  }

  .levels {
    border-top: 1px solid var(--line);
    color: var(--ink-soft);
  }

  .pointed {
    background: var(--hover);
  }

  .picked {
    background: var(--selected);
  }
</style>
