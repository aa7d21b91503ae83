<script lang="ts" generics="Value extends string | number">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";

  let { label, options, value = $bindable() }: { label: string; options: Value[]; value: Value | null } = $props();
</script>

<span>
  <select class={["field one-line", { unset: value === null }]} aria-label={label} bind:value>
    <option value={null}>{label}</option>
    {#each options as option (option)}<option value={option}>{option}</option>{/each}
  </select>
  <ChevronDown size={13} />
</span>

<style>
  span {
    position: relative;
    display: flex;
    align-items: center;
    max-width: 150px;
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
