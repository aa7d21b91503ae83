<script lang="ts">
  import { api } from "../api";
  import { app } from "../app/state.svelte";
  import { figure } from "../parts/format";
  import { load } from "../parts/load.svelte";
  import Sentences from "../parts/Sentences.svelte";
  import SidePane from "../parts/SidePane.svelte";
  import Chart from "./Chart.svelte";
  import { opened, showItem } from "./opened.svelte";
  import Overrides from "./Overrides.svelte";
  import SourceRows from "./SourceRows.svelte";

  const { code }: { code: string } = $props();
  const loaded = load(() => (app.shows("demand") ? api.item(code) : undefined));
  const detail = $derived(loaded.value);
  let period = $state<string | null>(null);
</script>

<SidePane label="Item" title={detail?.row.name ?? code} onclose={() => (opened.demand = undefined)}>
  {#snippet action()}<button class="link" onclick={() => showItem("items", code)}>Terms</button><button
      class="link"
      onclick={() => showItem("orders", code)}
    >
      Order line
    </button>{/snippet}
  {#if detail}
    {const next = $derived(detail.forecast[0])}
    {const expected = $derived(
      next
        ? [`Next ${detail.period}: ${figure(next.mean)}, most likely from ${figure(next.low)} to ${figure(next.high)}.`]
        : [],
    )}
    {#if detail.history.length + detail.forecast.length > 0}<Chart {detail} onpick={(start) => (period = start)} />{/if}
    <Sentences title="Forecast" sentences={[...expected, ...detail.method]} />
    <Sentences title="Visits" sentences={detail.traffic ? [detail.traffic] : []} />
    <Sentences title="Cleaning" sentences={detail.cleaning} />
    {#if detail.comparables.length > 0}
      <section>
        <h3>Comparables</h3>
        {#each detail.comparables as { item, name, demand_units } (item)}
          <p class="row">
            <button class="link grow one-line" onclick={() => (opened.demand = item)}>{name}</button>
            <span class="faint">{figure(demand_units)} sold</span>
          </p>
        {/each}
      </section>
    {/if}
    <Overrides {detail} bind:period />
    {#if detail.cleaning.length > 0}<SourceRows {code} />{/if}
  {/if}
</SidePane>

<style>
  p {
    margin-top: var(--space-1);
  }

  .link.grow {
    flex: 1;
  }
</style>
