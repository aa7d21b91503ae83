<!-- A line's expected stock week by week, with and without its order, over bars for the open orders. -->
<script lang="ts">
  import { figure, LOCALE } from "../parts/format";
  import type { OrderLine } from "../types/OrderLine";
  import type { ProjectedWeek } from "../types/ProjectedWeek";
  import { daysBetween, shortDay } from "./lines";

  type Point = [weeks: number, units: number];

  const TOP = 18;
  const BOTTOM = 150;
  const LEFT = 40;
  const LEAST_WIDTH = 160;
  const LABEL_ROOM = 96;

  const { line, projection }: { line: OrderLine; projection: ProjectedWeek[] } = $props();
  let measured = $state(0);
  let pointed = $state.raw<ProjectedWeek>();
  // A hidden screen measures zero.
  const width = $derived(Math.max(LEAST_WIDTH, measured));
  const step = $derived((width - LEFT) / projection.length);
  const now = $derived(
    line.working ? line.working.on_hand.value - line.working.committed.value - line.working.backorders.value : 0,
  );
  const isOrdered = $derived(projection.some(({ ordered }) => ordered > 0));
  const horizon = $derived(Math.min(projection.length, line.horizon_days / 7));
  const high = $derived(
    roundUp(Math.max(1, ...withOrder().map(([, units]) => units), ...projection.map((it) => it.arriving))),
  );
  // Beyond the horizon a later order steps in, so the fall there does not set the scale.
  const low = $derived(
    -roundUp(-Math.min(0, now, ...projection.slice(0, Math.ceil(horizon)).map((it) => it.stock_without_order))),
  );
  const marks = $derived([0, high, low].filter((level, index) => index === 0 || Math.abs(y(level) - y(0)) > 12));
  const runsOut = $derived(xOfDay(line.runs_out_on));
  const arrives = $derived(isOrdered ? LEFT + arrival() * step : undefined);
  const clip = $props.id();

  const x = (weeks: number): number => LEFT + weeks * step;
  const path = (points: Point[]): string => points.map(([weeks, units]) => `${x(weeks)},${y(units)}`).join(" ");

  function weekEnds(side: "stock" | "stock_without_order"): Point[] {
    return [[0, now], ...projection.map((week, index): Point => [index + 1, week[side]])];
  }

  /** In weeks from now, within the week that the projection gives the order to. */
  function arrival(): number {
    const index = projection.findIndex(({ ordered }) => ordered > 0);
    const days = daysBetween(projection[index]?.start ?? "", line.arrives_on ?? "") + 1;
    return index + Math.min(1, Math.max(0, days / 7 || 0));
  }

  /** The stock steps up on the day that the order comes. */
  function withOrder(): Point[] {
    const [points, index] = [weekEnds("stock"), projection.findIndex(({ ordered }) => ordered > 0)];
    const [week, opening] = [projection[index], points[index]?.[1] ?? 0];
    if (!week) return points;
    const before = opening + (week.stock_without_order - opening) * (arrival() - index);
    points.splice(index + 1, 0, [arrival(), before], [arrival(), before + week.ordered]);
    return points;
  }

  function y(units: number): number {
    return TOP + ((BOTTOM - TOP) * (high - units)) / (high - low);
  }

  function roundUp(units: number): number {
    const unit = 10 ** Math.max(0, Math.floor(Math.log10(Math.max(1, units) / 3)));
    return Math.ceil(units / unit) * unit;
  }

  function xOfDay(date: string | null): number | undefined {
    if (!date || !projection[0]) return undefined;
    const weeks = Math.max(0, daysBetween(projection[0].start, date) / 7);
    return weeks <= projection.length ? LEFT + weeks * step : undefined;
  }

  function describe({ start, demand, arriving, ordered, stock }: ProjectedWeek): string {
    const comes = arriving + ordered > 0 ? `${figure(arriving + ordered)} in, ` : "";
    const left = `${figure(Math.abs(Math.round(stock)))} ${stock < 0 ? "short" : "left"}`;
    return `Week of ${shortDay(start)}: ${comes}${figure(Math.round(demand))} wanted, ${left}`;
  }
</script>

<figure bind:clientWidth={measured}>
  <svg
    {width}
    height={BOTTOM + 20}
    role="img"
    aria-label="Expected stock by week"
    onmouseleave={() => (pointed = undefined)}
  >
    {#if low < 0}<rect class="short" x={LEFT} y={y(0)} width={width - LEFT} height={BOTTOM - y(0)} />{/if}
    {#each marks as level (level)}
      <line class={{ zero: level === 0 }} x1={LEFT} x2={width} y1={y(level)} y2={y(level)} />
      <text x={LEFT - 6} y={y(level) + 4} text-anchor="end">
        {level.toLocaleString(LOCALE, { notation: "compact" })}
      </text>
    {/each}
    {#each projection as { start, arriving }, index (start)}
      <rect
        class="arriving"
        x={x(index + 0.3)}
        width={step * 0.4}
        y={y(arriving)}
        height={Math.max(0, y(0) - y(arriving))}
      />
    {/each}
    {#if runsOut !== undefined}
      <line class="runs-out" x1={runsOut} x2={runsOut} y1={TOP} y2={BOTTOM} />
    {/if}
    {#if arrives !== undefined}
      <line class="arrives" x1={arrives} x2={arrives} y1={TOP} y2={BOTTOM} />
      <text class="arrives" x={Math.min(arrives, width - LABEL_ROOM / 2)} y={TOP - 6} text-anchor="middle">
        Arrives
      </text>
    {/if}
    <clipPath id={clip}><rect {width} height={BOTTOM + 1} /></clipPath>
    <g clip-path="url(#{clip})">
      {#if isOrdered}<polyline class="without" points={path(weekEnds("stock_without_order"))} />{/if}
      <polyline points={path(withOrder())} />
    </g>
    <rect class="beyond" x={x(horizon)} y={TOP} width={Math.max(0, width - x(horizon))} height={BOTTOM - TOP + 1} />
    {#if width - x(horizon) > LABEL_ROOM * 1.4}
      <text x={width} y={TOP - 6} text-anchor="end">For later orders</text>
    {/if}
    {#if runsOut !== undefined}
      <circle cx={runsOut} cy={y(0)} r="3.5" />
      <text
        class="runs-out"
        x={Math.min(Math.max(runsOut, LEFT + 22), width - 24)}
        y={BOTTOM + 15}
        text-anchor="middle"
      >
        Runs out
      </text>
    {/if}
    {#if runsOut === undefined || runsOut > LEFT + LABEL_ROOM * 0.75}
      <text x={LEFT} y={BOTTOM + 15}>{shortDay(projection[0]?.start ?? null)}</text>
    {/if}
    {#if runsOut === undefined || runsOut < width - LABEL_ROOM * 0.75}
      <text x={width} y={BOTTOM + 15} text-anchor="end">{shortDay(projection.at(-1)?.start ?? null)}</text>
    {/if}
    {#each projection as week, index (week.start)}
      <rect
        class="target"
        role="presentation"
        x={x(index)}
        y={TOP}
        width={step}
        height={BOTTOM - TOP}
        onmouseenter={() => (pointed = week)}
      />
    {/each}
  </svg>
  <figcaption class="faint row one-line">
    {#if pointed}
      {describe(pointed)}
    {:else}
      <i class="with"></i>{isOrdered ? "Stock with the order" : "Stock"}
      {#if isOrdered}<i class="without"></i>Without{/if}
      {#if projection.some(({ arriving }) => arriving > 0)}<i class="arriving"></i>Open orders{/if}
    {/if}
  </figcaption>
</figure>

<style>
  svg {
    display: block;
  }

  line {
    stroke: var(--line);
  }

  line.zero {
    stroke: var(--line-strong);
  }

  text {
    fill: var(--ink-faint);
    font-size: 11px;
  }

  line.runs-out,
  line.arrives {
    stroke: var(--warning);
    stroke-dasharray: 1 3;
  }

  line.arrives {
    stroke: var(--accent);
  }

  text.runs-out,
  circle {
    fill: var(--warning);
  }

  text.arrives {
    fill: var(--accent);
  }

  .short {
    fill: var(--warning-ground);
    opacity: 0.6;
  }

  .arriving {
    background: var(--line-strong);
    fill: var(--line-strong);
  }

  .beyond {
    fill: var(--panel);
    opacity: 0.55;
  }

  .target {
    fill: transparent;
  }

  .target:hover {
    fill: var(--hover);
  }

  polyline {
    fill: none;
    stroke: var(--accent);
    stroke-linejoin: round;
    stroke-width: 2;
  }

  polyline.without {
    stroke: var(--ink-faint);
    stroke-dasharray: 4 3;
    stroke-width: 1.5;
  }

  figcaption {
    gap: 6px;
  }

  i {
    width: 14px;
  }

  i:not(:first-child) {
    margin-left: var(--space-2);
  }

  i.with {
    border-top: 2px solid var(--accent);
  }

  i.without {
    border-top: 2px dashed var(--ink-faint);
  }

  i.arriving {
    width: 8px;
    height: 10px;
  }
</style>
