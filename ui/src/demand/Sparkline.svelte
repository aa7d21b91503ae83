<script lang="ts">
  const { values }: { values: number[] } = $props();
  const top = $derived(Math.max(1, ...values));
  const points = $derived(
    values.map((value, index) => `${79 - (values.length - 1 - index) * 3},${23 - (22 * Math.max(0, value)) / top}`),
  );
</script>

<svg width="80" height="24" aria-hidden="true"><polyline points={points.join(" ")} /></svg>

<style>
  polyline {
    fill: none;
    stroke: var(--accent);
    stroke-linejoin: round;
    stroke-width: 1.25;
  }
</style>
