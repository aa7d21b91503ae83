<!-- Fill rate against stock. Each point of the curve is a service level that can be picked. -->
<script lang="ts">
  import { figure, LOCALE, percent } from "../parts/format";
  import type { Replay } from "../types/Replay";
  import type { ReplayResult } from "../types/ReplayResult";
  import { scaleOver } from "./scale";

  interface Props {
    replay: Replay;
    picked: number | null;
    /** The service level under the pointer or the keyboard's focus. */
    pointed: number | undefined;
    onpick: (service: number) => unknown;
  }

  const HEIGHT = 250;
  const TOP = 22;
  const LEFT = 60;
  const RIGHT = 24;
  const LEAST_WIDTH = 240;
  /** What a point's label takes up. */
  const LABEL = { width: 30, height: 13 };

  let { replay, picked, pointed = $bindable(), onpick }: Props = $props();
  let measured = $state(0);
  const buttons: HTMLElement[] = $state([]);
  const width = $derived(Math.max(LEAST_WIDTH, measured));
  const results = $derived([replay, replay.baseline, ...replay.curve]);
  const stocks = $derived(
    scaleOver(
      results.map((it) => it.average_stock),
      1,
    ),
  );
  const fills = $derived(
    scaleOver(
      results.map((it) => it.fill_rate),
      0.001,
    ),
  );

  const x = (stock: number): number => LEFT + stocks.place(stock) * (width - LEFT - RIGHT);
  const y = (fill: number): number => HEIGHT - fills.place(fill) * (HEIGHT - TOP);
  const at = (result: ReplayResult): [number, number] => [x(result.average_stock), y(result.fill_rate)];

  /** A label that would lie on the one before it is left out. */
  const labelled = $derived.by(() => {
    const kept: Replay["curve"] = [];
    for (const point of replay.curve) {
      const [left, top] = at(point);
      const touches = ([x, y]: [number, number]): boolean =>
        Math.abs(x - left) < LABEL.width && Math.abs(y - top) < LABEL.height;
      if (!kept.map(at).some(touches)) kept.push(point);
    }
    return kept;
  });

  function onkeydown(event: KeyboardEvent, index: number): void {
    const step = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    buttons[index + step]?.focus();
  }
</script>

<figure class="stack">
  <div class="row wrap">
    <h2 class="grow">Fill rate against stock</h2>
    <span class="row faint">
      <svg width="10" height="10"><path class="rules" d="M5 0l5 5-5 5-5-5z" /></svg>These rules
    </span>
    <span class="row faint">
      <svg width="8" height="8"><path class="baseline" d="M0 0h8v8h-8z" /></svg>Weeks of cover
    </span>
  </div>
  <div class="plot" role="group" aria-label="Service levels" bind:clientWidth={measured}>
    <svg {width} height={HEIGHT + 22} aria-hidden="true">
      {#each fills.ticks as fill (fill)}
        <line x1={LEFT - 16} x2={width - RIGHT} y1={y(fill)} y2={y(fill)} />
        <text x={LEFT - 24} y={y(fill) + 4} text-anchor="end">{percent(fill)}</text>
      {/each}
      {#each stocks.ticks as stock (stock)}
        <text x={x(stock)} y={HEIGHT + 18} text-anchor="middle">
          {stock.toLocaleString(LOCALE, { notation: "compact", maximumSignificantDigits: 4 })}
        </text>
      {/each}
      <polyline points={replay.curve.map(at).join(" ")} />
      <path class="baseline" d="M{at(replay.baseline)}m-5 -5h10v10h-10z" />
      <path class="rules" d="M{at(replay)}m0 -9l9 9-9 9-9-9z" />
      {#each labelled as point (point.service)}
        <text class="level" x={x(point.average_stock) - 2} y={y(point.fill_rate) - 9} text-anchor="end">
          {percent(point.service)}
        </text>
      {/each}
    </svg>
    {#each replay.curve as { service, fill_rate, average_stock }, index (service)}
      {const label = $derived(
        `${percent(service)} service: ${percent(fill_rate, 1)} filled, ${figure(Math.round(average_stock))} in stock`,
      )}
      <button
        style:left="{x(average_stock)}px"
        style:top="{y(fill_rate)}px"
        title={label}
        aria-label={label}
        aria-pressed={service === picked}
        bind:this={buttons[index]}
        onclick={() => onpick(service)}
        onkeydown={(event) => onkeydown(event, index)}
        onmouseenter={() => (pointed = service)}
        onfocus={() => (pointed = service)}
        onmouseleave={() => (pointed = undefined)}
        onblur={() => (pointed = undefined)}
      ></button>
    {/each}
  </div>
  <figcaption class="faint">Average stock, in units. Pick a point to draft at its service level.</figcaption>
</figure>

<style>
  figure,
  span.row {
    gap: var(--space-1);
  }

  span.row {
    margin-left: var(--space-2);
  }

  .plot {
    position: relative;
  }

  .plot svg {
    display: block;
  }

  line {
    stroke: var(--line);
  }

  text {
    fill: var(--ink-faint);
    font-size: 11px;
  }

  .level {
    fill: var(--accent);
    font-weight: 500;
  }

  polyline {
    fill: none;
    stroke: var(--accent);
    stroke-width: 2;
  }

  .rules {
    fill: var(--ink);
  }

  .baseline {
    fill: var(--warning);
  }

  button {
    position: absolute;
    display: grid;
    place-items: center;
    width: 24px;
    height: 24px;
    margin: -12px;
    border-radius: 50%;
  }

  button:hover,
  button[aria-pressed="true"] {
    background: var(--selected);
  }

  button::after {
    content: "";
    width: 6px;
    height: 6px;
    border: 2px solid var(--accent);
    border-radius: 50%;
    background: var(--surface);
  }

  button[aria-pressed="true"]::after {
    background: var(--accent);
  }
</style>
