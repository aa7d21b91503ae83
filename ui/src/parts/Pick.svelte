<!-- A drop-down list of labelled values. -->
<script lang="ts" generics="Value">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";

  interface Props {
    label: string;
    options: readonly (readonly [Value, string])[];
    value: Value;
  }

  let { label, options, value = $bindable() }: Props = $props();
</script>

<span>
  <select class={["field one-line", { unset: value === null }]} aria-label={label} bind:value>
    {#each options as [option, text], index (index)}<option value={option}>{text}</option>{/each}
  </select>
  <ChevronDown size={13} />
</span>

<style>
  span {
    position: relative;
    display: flex;
    align-items: center;
    max-width: var(--pick-width, 100%);
  }

  select {
    width: 100%;
    padding-right: var(--space-5);
    appearance: none;
  }

  .unset {
    color: var(--ink-faint);
  }

  span > :global(svg) {
    position: absolute;
    right: var(--space-2);
    pointer-events: none;
  }
</style>
