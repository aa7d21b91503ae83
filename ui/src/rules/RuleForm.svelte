<script lang="ts">
  import Trash from "@lucide/svelte/icons/trash";
  import IconButton from "../parts/IconButton.svelte";
  import Pick from "../parts/Pick.svelte";
  import type { Figure } from "../types/Figure";
  import type { Rule } from "../types/Rule";
  import type { Scope } from "../types/Scope";
  import type { ScopeNames } from "../types/ScopeNames";
  import { FIGURES, options } from "./choices";
  import ConditionFields from "./ConditionFields.svelte";
  import DayField from "./DayField.svelte";
  import EffectFields from "./EffectFields.svelte";
  import ScopeField from "./ScopeField.svelte";

  const CONDITIONS: [Figure | null, string][] = [[null, "no condition"], ...options(FIGURES)];

  let { rule = $bindable(), names, onremove }: { rule: Rule; names?: ScopeNames; onremove: () => void } = $props();

  function setFigure(figure: Figure | null): void {
    rule.condition = figure && { comparison: "under", value: 0, ...rule.condition, figure };
  }

  function addException(): void {
    const except: Scope = { type: "not", name: { type: "category", name: "" } };
    rule.scope = rule.scope.type === "all" ? except : { type: "all_of", name: [rule.scope, except] };
  }
</script>

<div class="rule">
  <span class="faint">Set</span>
  <div class="row">
    <EffectFields bind:rule />
    <span class="grow"></span>
    <IconButton icon={Trash} label="Remove this rule" onclick={onremove} />
  </div>
  <span class="faint">For</span>
  <div class="row top">
    <ScopeField bind:scope={rule.scope} {names} />
    {#if rule.scope.type !== "all_of"}<button type="button" class="link" onclick={addException}>Except…</button>{/if}
  </div>
  <span class="faint">If</span>
  <div class="row">
    <Pick label="Condition" options={CONDITIONS} bind:value={() => rule.condition?.figure ?? null, setFigure} />
    {#if rule.condition}<ConditionFields bind:condition={rule.condition} />{/if}
  </div>
  <span class="faint">From</span>
  <div class="row wrap">
    <DayField label="First day" bind:value={rule.from} />
    <span class="faint">to</span>
    <DayField label="Last day" bind:value={rule.until} />
    <label class="row">
      <input
        type="checkbox"
        bind:checked={() => rule.is_default ?? false, (isDefault) => (rule.is_default = isDefault)}
      />
      Only where nothing else is set
    </label>
  </div>
</div>

<style>
  .rule {
    display: grid;
    grid-template-columns: auto 1fr;
    align-items: start;
    gap: var(--space-2) var(--space-3);
    border-left: 2px solid var(--accent);
    padding-left: var(--space-3);
  }

  .rule > span,
  .link {
    font-size: var(--text-small);
    line-height: 30px;
  }

  .top {
    align-items: flex-start;
  }

  label {
    margin-left: var(--space-3);
    color: var(--ink-soft);
  }
</style>
