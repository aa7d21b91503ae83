<!-- An item's demand and forecast in an answer. -->
<script lang="ts">
  import Chart from "../demand/Chart.svelte";
  import { showItem } from "../demand/opened.svelte";
  import type { ChartCard } from "../types/ChartCard";

  const { card }: { card: ChartCard } = $props();
</script>

<section class="card padded stack" aria-label="Chart card">
  <div class="row">
    <h3 class="grow one-line">{card.title}</h3>
    <button class="link" onclick={() => showItem("demand", card.item)}>Open in Demand</button>
  </div>
  {#if card.history.length + card.forecast.length > 0}<Chart detail={card} />{/if}
</section>
