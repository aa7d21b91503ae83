<!-- A table's chart: lines over time, and bars for the rest. -->
<script lang="ts">
  import { attempt } from "../app/toasts.svelte";
  import type { Plot } from "../types/Plot";
  import type { TableCard } from "../types/TableCard";
  import { plotted } from "./series";

  const { card, plot }: { card: TableCard; plot: Plot } = $props();
  const data = $derived(plotted(card, plot));
  const legend = $derived(data.series.length > 1 ? 28 : 0);
  const height = $derived(legend + (data.overTime ? 180 : 32 + data.labels.length * (13 + 9 * data.series.length)));

  function show(canvas: HTMLCanvasElement): () => void {
    const wanted = data;
    let [isWanted, remove] = [true, (): void => {}];
    void attempt(async () => {
      const { draw } = await import("./drawing");
      if (isWanted) remove = draw(canvas, wanted);
    });
    return () => {
      isWanted = false;
      remove();
    };
  }
</script>

<figure>
  <div role="img" aria-label="Chart: {card.title}. The table has its figures." style:height="{height}px">
    <canvas {@attach show}></canvas>
  </div>
  {#if data.caption}<figcaption class="faint">{data.caption}</figcaption>{/if}
</figure>

<style>
  figure {
    padding: 0 var(--space-4) var(--space-3);
  }

  div {
    position: relative;
    overflow: hidden;
  }
</style>
