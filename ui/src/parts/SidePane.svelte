<!-- The detail of whatever is chosen in the list beside it. -->
<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import type { Snippet } from "svelte";
  import IconButton from "./IconButton.svelte";

  interface Props {
    label: string;
    title: string;
    onclose: () => void;
    action?: Snippet;
    children: Snippet;
  }

  const { label, title, onclose, action, children }: Props = $props();
</script>

<aside class="pane side" aria-label={label}>
  <header class="bar">
    <h2 class="grow one-line" {title}>{title}</h2>
    {@render action?.()}
    <IconButton icon={X} label="Close {label.toLowerCase()}" onclick={onclose} />
  </header>
  <div class="scroll stack">{@render children()}</div>
</aside>

<style>
  aside {
    width: clamp(380px, 34vw, 620px);
  }

  header {
    gap: var(--space-3);
  }

  .scroll {
    gap: var(--space-4);
    padding: var(--space-4);
  }
</style>
