<!-- What a rule does, with its figure in the unit that a buyer uses. -->
<script lang="ts">
  import Pick from "../parts/Pick.svelte";
  import type { Rule } from "../types/Rule";
  import { EFFECTS, newEffect, options } from "./choices";
  import DayField from "./DayField.svelte";

  const STANCES = options({
    conservative: "conservative (80%)",
    neutral: "neutral (90%)",
    aggressive: "aggressive (95%)",
  });
  const TIMES = options({ morning: "morning", afternoon: "afternoon", evening: "evening" });
  const COUNTS = [
    [false, "units"],
    [true, "cases"],
  ] as const;

  let { rule = $bindable() }: { rule: Rule } = $props();
  const type = $derived(rule.effect.type as keyof typeof EFFECTS);
  const unit = $derived(EFFECTS[type]?.[2]);
  const scale = $derived(unit === "%" ? 100 : 1);

  function setType(chosen: keyof typeof EFFECTS): void {
    rule = { ...rule, effect: newEffect(chosen), in_cases: undefined, currency: undefined };
  }

  /** Rounded, since 0.07 times 100 is not quite 7. */
  function shown(): number | null {
    const value = "value" in rule.effect ? rule.effect.value : null;
    return typeof value === "number" && !Number.isNaN(value) ? Number((value * scale).toFixed(6)) : null;
  }

  function setValue(typed: number | null): void {
    Object.assign(rule.effect, { value: typed === null ? NaN : Number((typed / scale).toFixed(8)) });
  }
</script>

<Pick label="Effect" options={options(EFFECTS)} bind:value={() => type, setType} />
{#if rule.effect.type === "stance"}
  <Pick label="Stance" options={STANCES} bind:value={rule.effect.value} />
{:else if rule.effect.type === "promotion"}
  <Pick label="Time of day" options={TIMES} bind:value={rule.effect.value} />
{:else if rule.effect.type === "arrive_by"}
  <DayField label="Last day to arrive" required bind:value={rule.effect.value} />
{:else if rule.effect.type === "replaced_by"}
  <input class="field" aria-label="New item" placeholder="Its code" required bind:value={rule.effect.value} />
{:else if unit}
  <input
    class="field number"
    type="number"
    step={unit === "reports" ? 1 : "any"}
    min={unit === "reports" ? 0 : undefined}
    aria-label="Value"
    required
    bind:value={shown, setValue}
  />
  {#if unit === "quantity"}
    <Pick
      label="Counted in"
      options={COUNTS}
      bind:value={() => rule.in_cases ?? false, (inCases) => (rule.in_cases = inCases)}
    />
  {:else if unit === "money"}
    {rule.currency ?? ""}
  {:else}
    {unit}
  {/if}
{/if}
