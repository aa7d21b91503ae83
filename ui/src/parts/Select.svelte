<!-- A filter: one of some values, or none. -->
<script lang="ts" generics="Value extends string | number">
  import Pick from "./Pick.svelte";

  let { label, options, value = $bindable() }: { label: string; options: Value[]; value: Value | null } = $props();
  const labelled = $derived(options.map((option): [Value | null, string] => [option, String(option)]));
</script>

<Pick {label} options={[[null, label], ...labelled]} bind:value --pick-width="150px" />
