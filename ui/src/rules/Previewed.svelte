<!-- What words that are being typed would do. -->
<script lang="ts">
  import type { SentenceEffect } from "../types/SentenceEffect";
  import Moves from "./Moves.svelte";
  import type { Preview } from "./preview.svelte";
  import Reading from "./Reading.svelte";
  import Suggested from "./Suggested.svelte";

  interface Props {
    preview: Preview;
    /** Saves the words, and enforces the rule that is suggested for this sentence. */
    onenforce?: (sentence: SentenceEffect) => void;
  }

  const { preview, onenforce }: Props = $props();
  const sentences = $derived(preview.effects?.sentences.filter(({ standing }) => standing !== "heading") ?? []);
  /** Below a whole document, the move would be out of sight. */
  const isLong = $derived(sentences.length > 2);
</script>

{#snippet moves()}
  {#if preview.effects?.impact}<Moves impact={preview.effects.impact} warns />{/if}
{/snippet}

{#if preview.problem}
  <p class="notice">{preview.problem}</p>
{:else if preview.effects}
  <section class={["stack", { stale: preview.isStale }]} aria-label="What it will do" aria-live="polite">
    {#if isLong}{@render moves()}{/if}
    {#each sentences as sentence, index (index)}
      {#if sentences.length > 1}<p class="one-line">{sentence.sentence}</p>{/if}
      <Reading {sentence} />
      {#if sentence.suggestion}
        <Suggested suggestion={sentence.suggestion}>
          {#if onenforce}
            <button class="button" disabled={preview.isStale} onclick={() => onenforce(sentence)}>
              Save and enforce
            </button>
          {/if}
        </Suggested>
      {/if}
    {/each}
    {#if !isLong}{@render moves()}{/if}
  </section>
{/if}

<style>
  section {
    gap: var(--space-1);
    transition: opacity 120ms;
  }

  .stale {
    opacity: 0.55;
  }

  p:not(:first-child) {
    margin-top: var(--space-2);
  }
</style>
