<script lang="ts">
  import type { Component } from "svelte";

  interface Props {
    icon: Component<{ size?: number }>;
    label: string;
    onclick: () => void;
  }

  const { icon: Icon, label, onclick }: Props = $props();
</script>

<button type="button" class="button quiet" title={label} aria-label={label} {onclick}><Icon size={15} /></button>
