<!-- Another service level, lead time or budget, for the whole list. -->
<script lang="ts">
  import type { BuyRequest } from "../types/BuyRequest";
  import type { Currency } from "../types/Currency";

  interface Props {
    request: BuyRequest;
    currency: Currency | null;
    onchange: (part: Partial<BuyRequest>) => unknown;
  }

  const TERMS = [
    { name: "service_level", label: "Service level, %", otherwise: "As the rules say", scale: 100 },
    { name: "lead_time_days", label: "Lead time, days", otherwise: "Each item's own", scale: 1 },
    { name: "budget", label: "Budget", otherwise: "As the rules say", scale: 1 },
  ] as const;

  const { request, currency, onchange }: Props = $props();
</script>

<div class="tools form" role="group" aria-label="Try other terms">
  {#each TERMS as { name, label, otherwise, scale } (name)}
    {const value = $derived(request[name])}
    <label>
      {name === "budget" && currency ? `${label}, ${currency}` : label}
      <input
        class="field"
        type="number"
        min="0"
        step="any"
        aria-label={label}
        placeholder={otherwise}
        value={value === null ? "" : Number((value * scale).toPrecision(12))}
        onchange={({ currentTarget: field }) => onchange({ [name]: field.value ? field.valueAsNumber / scale : null })}
      />
    </label>
  {/each}
</div>

<style>
  .form {
    grid-template-columns: repeat(3, minmax(0, 160px));
    padding-bottom: 0;
  }
</style>
