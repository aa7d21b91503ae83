<script lang="ts">
  import { Dialog } from "bits-ui";
  import type { Snippet } from "svelte";

  interface Props {
    label: string;
    wide?: boolean;
    onclose: () => void;
    children: Snippet;
  }

  const { label, wide = false, onclose, children }: Props = $props();
</script>

<Dialog.Root open onOpenChange={(open) => open || onclose()}>
  <Dialog.Portal>
    <Dialog.Overlay class="scrim" />
    <Dialog.Content class={["floating modal", { wide }]} aria-label={label} preventScroll={false}>
      {@render children()}
    </Dialog.Content>
  </Dialog.Portal>
</Dialog.Root>

<style>
  :global(.scrim) {
    position: fixed;
    z-index: 10;
    inset: 0;
    background: var(--scrim);
  }

  :global(.modal) {
    position: fixed;
    top: 14vh;
    left: calc(50% - 280px);
    width: 560px;
    max-height: 74vh;
    overflow-y: auto;
  }
  :global(.modal.wide) {
    top: 6vh;
    left: calc(50% - 430px);
    width: 860px;
    max-height: 88vh;
  }

  :global(.modal-foot) {
    position: sticky;
    bottom: 0;
    border-top: 1px solid var(--line);
    background: var(--raised);
  }
</style>
