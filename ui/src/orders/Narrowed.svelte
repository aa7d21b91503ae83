<!-- Says that Orders shows a draft from chat, and leads back to the planner's own. -->
<script lang="ts">
  import MessageSquare from "@lucide/svelte/icons/message-square";
  import { count } from "../parts/format";
  import type { ChatDraft } from "./fromChat.svelte";

  const { fromChat }: { fromChat: ChatDraft } = $props();
  const held = $derived(fromChat.held);
  const items = $derived(new Set(held?.request.items).size);
</script>

{#if held}
  <div class="row narrowed" role="group" aria-label="Draft from chat">
    <MessageSquare size={14} />
    <p class="grow">
      <span class="one-line">
        <strong>A draft from chat{items > 0 ? `, of ${count(items, "item")} only` : ""}.</strong>
        “{held.question}”
      </span>
      <span class="faint one-line">Your own draft is kept as you left it.</span>
    </p>
    <button class="button" onclick={() => fromChat.close()}>Back to everything</button>
  </div>
{/if}

<style>
  .narrowed {
    flex: none;
    gap: var(--space-3);
    border-bottom: 1px solid var(--line);
    padding: 6px var(--space-3) 6px var(--space-4);
    background: var(--selected);
  }

  .one-line {
    display: block;
  }

  .faint {
    color: var(--ink-soft);
  }

  strong {
    font-weight: 600;
  }
</style>
