<script lang="ts">
  import { api } from "../api";
  import { app } from "../app/state.svelte";
  import { toasts } from "../app/toasts.svelte";
  import type { ChatState } from "../chat/state.svelte";
  import Empty from "../parts/Empty.svelte";
  import { load } from "../parts/load.svelte";
  import Page from "../parts/Page.svelte";
  import TextArea from "../parts/TextArea.svelte";
  import MemoryRow from "./MemoryRow.svelte";
  import OfferCard from "./OfferCard.svelte";

  const { chat }: { chat: ChatState } = $props();
  const book = load(() => (app.shows("memory") ? api.memoryBook() : undefined));
  const ruled = load(() => (app.shows("memory") ? api.rules() : undefined));
  let draft = $state("");

  function add(): void {
    if (!draft.trim()) return;
    void app.change(async () => {
      const saved = await api.addMemory(draft);
      draft = "";
      if (saved.already_saved) toasts.say("That is saved already.");
    });
  }
</script>

<Page title="Memory" subtitle="{app.overview?.planner?.name}'s preferences, quoted word for word in answers">
  <div class="field row">
    <TextArea
      label="New memory"
      placeholder="Add a preference, such as “I prefer six weeks of cover”"
      bind:value={draft}
      onsubmit={add}
    />
    <button class="button primary" disabled={!draft.trim()} onclick={add}>Add</button>
  </div>
  {#if book.value}
    {const { memories, removed, pending } = $derived(book.value)}
    {#each pending as proposal (proposal.id)}<OfferCard {proposal} />{/each}
    {#if memories.length > 0}
      <ul class="card" aria-label="Memories">
        {#each memories.toReversed() as memory (memory.id)}
          <MemoryRow {memory} {chat} sentences={ruled.value?.filter((it) => it.memory === memory.id)} />
        {/each}
      </ul>
    {:else}
      <Empty title="Nothing is remembered yet" text="Add a preference above, or say “Remember that…” in Chat." />
    {/if}
    {#if removed.length > 0}
      <details>
        <summary class="faint">Deleted ({removed.length})</summary>
        <ul class="card" aria-label="Deleted memories">
          {#each removed.toReversed() as memory (memory.id)}<MemoryRow {memory} {chat} />{/each}
        </ul>
      </details>
    {/if}
  {/if}
</Page>

<style>
  .field {
    border-radius: var(--radius-large);
    padding: var(--space-2) var(--space-2) var(--space-2) var(--space-4);
  }

  details ul {
    margin-top: var(--space-2);
  }
</style>
