<script lang="ts" generics="Value extends string">
  interface Props {
    label: string;
    options: { value: Value; label: string; hint?: string }[];
    value: Value;
  }

  let { label, options, value = $bindable() }: Props = $props();
</script>

<div role="group" aria-label={label}>
  {#each options as option (option.value)}
    <button
      type="button"
      aria-pressed={option.value === value}
      title={option.hint}
      onclick={() => (value = option.value)}
    >
      {option.label}
    </button>
  {/each}
</div>

<style>
  div {
    display: inline-flex;
    flex: none;
    border-radius: var(--radius);
    padding: 2px;
    background: var(--hover);
  }

  button {
    height: 26px;
    border-radius: var(--space-1);
    padding: 0 10px;
    color: var(--ink-soft);
  }

  button[aria-pressed="true"] {
    background: var(--raised);
    box-shadow: 0 0 0 1px var(--line-strong);
    color: var(--ink);
  }
</style>
