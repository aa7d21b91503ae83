<script lang="ts">
  import Trash from "@lucide/svelte/icons/trash";
  import IconButton from "../parts/IconButton.svelte";
  import Pick from "../parts/Pick.svelte";
  import type { Effect } from "../types/Effect";
  import type { Figure } from "../types/Figure";
  import type { Rule } from "../types/Rule";
  import ScopeField from "./ScopeField.svelte";

  const FIGURES = [
    [null, "always"],
    ["unique_visitors", "unique visitors"],
    ["comparables_visitors", "comparables' visitors"],
    ["peak_hour", "peak hour"],
    ["history_weeks", "weeks of history"],
  ] as const;
  const COMPARISONS = [
    ["under", "under"],
    ["at_most", "at most"],
    ["at_least", "at least"],
    ["over", "over"],
  ] as const;
  const STANCES = [
    ["conservative", "conservative (80%)"],
    ["neutral", "neutral (90%)"],
    ["aggressive", "aggressive (95%)"],
  ] as const;
  const TIMES = [
    ["morning", "morning"],
    ["afternoon", "afternoon"],
    ["evening", "evening"],
  ] as const;
  /** Those that a sentence can have. Costs and a holding rate belong to a request alone. */
  const EFFECTS: [Effect, string][] = [
    [{ type: "stance", value: "neutral" }, "stance"],
    [{ type: "service_level", value: 0.9 }, "service level, 0 to 1"],
    [{ type: "cover_cap", value: 8 }, "most weeks of cover"],
    [{ type: "budget", value: 10000 }, "budget"],
    [{ type: "promotion", value: "evening" }, "promotion"],
    [{ type: "least_reports", value: 2 }, "least reports cited"],
  ];

  let { rule = $bindable(), onremove }: { rule: Rule; onremove: () => void } = $props();

  function setFigure(figure: Figure | null): void {
    rule.condition = figure && { comparison: "under", value: 0, ...rule.condition, figure };
  }

  function setEffect(type: Effect["type"]): void {
    rule.effect = { ...(EFFECTS.find(([effect]) => effect.type === type)?.[0] ?? rule.effect) };
  }
</script>

<div class="rule">
  <span class="faint">For</span>
  <div class="row">
    <ScopeField bind:scope={rule.scope} />
    <span class="grow"></span>
    <IconButton icon={Trash} label="Remove this rule" onclick={onremove} />
  </div>
  <span class="faint">When</span>
  <div class="row">
    <Pick label="Condition" options={FIGURES} bind:value={() => rule.condition?.figure ?? null, setFigure} />
    {#if rule.condition}
      <Pick label="Comparison" options={COMPARISONS} bind:value={rule.condition.comparison} />
      <input
        class="field number"
        type="number"
        step="any"
        aria-label="Threshold"
        required
        bind:value={rule.condition.value}
      />
    {/if}
  </div>
  <span class="faint">Set</span>
  <div class="row">
    <Pick
      label="Effect"
      options={EFFECTS.map(([{ type }, label]) => [type, label] as const)}
      bind:value={() => rule.effect.type, setEffect}
    />
    {#if rule.effect.type === "stance"}
      <Pick label="Stance" options={STANCES} bind:value={rule.effect.value} />
    {:else if rule.effect.type === "promotion"}
      <Pick label="Time of day" options={TIMES} bind:value={rule.effect.value} />
    {:else if rule.effect.type !== "costs"}
      <input
        class="field number"
        type="number"
        min="0"
        step={rule.effect.type === "least_reports" ? 1 : "any"}
        aria-label="Value"
        required
        bind:value={rule.effect.value}
      />
    {/if}
  </div>
</div>

<style>
  .rule {
    display: grid;
    grid-template-columns: auto 1fr;
    align-items: center;
    gap: var(--space-2) var(--space-3);
    border-left: 2px solid var(--accent);
    padding-left: var(--space-3);
  }
</style>
