<!-- Whether a sentence is enforced, how it is read, and what stands in its way. -->
<script lang="ts">
  import CircleCheck from "@lucide/svelte/icons/circle-check";
  import CircleDashed from "@lucide/svelte/icons/circle-dashed";
  import CircleOff from "@lucide/svelte/icons/circle-off";
  import MessageSquare from "@lucide/svelte/icons/message-square";
  import TriangleAlert from "@lucide/svelte/icons/triangle-alert";
  import type { Snippet } from "svelte";
  import { count } from "../parts/format";
  import type { SentenceEffect } from "../types/SentenceEffect";

  const ICONS = {
    enforced: CircleCheck,
    waiting: CircleDashed,
    advice: MessageSquare,
    heading: MessageSquare,
    expired: CircleOff,
    covers_nothing: CircleOff,
    overruled: CircleOff,
  };

  const { sentence, children }: { sentence: SentenceEffect; children?: Snippet } = $props();
  const Icon = $derived(ICONS[sentence.standing]);
</script>

<div class="row line {sentence.standing}">
  <Icon size={13} />
  <p class="grow">
    {sentence.reading}
    {#if sentence.items > 0}<span class="tag">{count(sentence.items, "item")}</span>{/if}
    {#if sentence.corrected}<span class="tag">set by hand</span>{/if}
  </p>
  {@render children?.()}
</div>
{#each sentence.warnings as warning, index (index)}
  <div class="row line warning">
    <TriangleAlert size={13} />
    <p>{warning}</p>
  </div>
{/each}

<style>
  .line {
    align-items: flex-start;
    color: var(--ink-soft);
    font-size: var(--text-small);
    line-height: 20px;
    overflow-wrap: anywhere;
  }

  .line > :global(svg) {
    height: 20px;
  }

  .enforced > :global(svg) {
    color: var(--accent);
  }

  .advice,
  .heading {
    color: var(--ink-faint);
  }

  .expired,
  .covers_nothing,
  .overruled > :global(svg),
  .warning {
    color: var(--warning);
  }

  .tag {
    margin-left: 2px;
    white-space: nowrap;
  }
</style>
