<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import IconButton from "../parts/IconButton.svelte";
  import { app } from "./state.svelte";
  import { toasts } from "./toasts.svelte";

  function takeBack(id: number, undo: () => Promise<unknown>): void {
    toasts.dismiss(id);
    void app.change(undo);
  }
</script>

<div class={["stack", { aside: app.screen === "today" }]} aria-live="polite">
  {#each toasts.shown as { id, text, failed, undo } (id)}
    <p class={["floating row", { failed }]} role={failed ? "alert" : "status"}>
      <span class="grow">{text}</span>
      {#if undo}<button class="link" onclick={() => takeBack(id, undo)}>Undo</button>{/if}
      <IconButton icon={X} label="Dismiss" onclick={() => toasts.dismiss(id)} />
    </p>
  {/each}
</div>

<style>
  div {
    position: fixed;
    z-index: 40;
    right: var(--space-4);
    bottom: 96px;
    gap: var(--space-2);
    width: 380px;
  }

  /* Else Undo lies on another row's action. */
  .aside {
    right: 256px;
  }

  /* Else the last file's Undo lies on the next file's Import button. */
  :global(body:has(.modal-foot)) div {
    bottom: 2px;
  }

  p {
    padding: var(--space-1) var(--space-1) var(--space-1) var(--space-3);
    overflow-wrap: anywhere;
  }

  .failed {
    border-color: var(--danger);
  }
</style>
