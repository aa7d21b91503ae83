<script lang="ts">
  import Copy from "@lucide/svelte/icons/copy";
  import { api } from "../api";
  import { app } from "../app/state.svelte";
  import { attempt, toasts } from "../app/toasts.svelte";
  import OfferCard from "../memory/OfferCard.svelte";
  import OrderCard from "../orders/OrderCard.svelte";
  import IconButton from "../parts/IconButton.svelte";
  import type { Memory } from "../types/Memory";
  import type { Turn } from "../types/Turn";
  import type { ChatState } from "./state.svelte";
  import Quote from "./Quote.svelte";
  import Steps from "./Steps.svelte";

  const ENDINGS = {
    incomplete: "This answer was cut off.",
    stopped: "You stopped this answer.",
    failed: "This answer failed.",
  };

  const { turn, chat }: { turn: Turn; chat: ChatState } = $props();
  const isLive = $derived(chat.live === turn.id);
  const other = $derived(turn.switch_to);
  let undone = $state(false);

  function undo(changes: Memory[]): Promise<void> {
    return app.change(async () => {
      for (const change of changes.toReversed()) await api.undoMemoryChange(change);
      undone = true;
    });
  }

  function copy(): Promise<void> {
    return attempt(() => api.copy(turn.answer).then(() => toasts.say("Copied, with its sources.")));
  }
</script>

<article class="stack" aria-busy={isLive}>
  <p class="question verbatim">{turn.question}</p>
  {#if turn.tools.length > 0}<Steps steps={turn.tools} {isLive} />{/if}
  {#each turn.parts as part, index (index)}
    {#if part.type === "text"}
      <p class="verbatim">{part.text}</p>
    {:else if part.type === "quote"}
      {#each turn.citations.filter(({ n }) => n === part.n) as citation (citation.n)}
        <Quote
          {citation}
          isOpen={chat.cited?.turn === turn.id && chat.cited.citation.n === citation.n}
          onopen={() => (chat.cited = { turn: turn.id, citation })}
        />
      {/each}
    {:else if part.type === "order"}
      {const card = $derived(turn.orders[part.index])}
      {#if card}<OrderCard {card} />{/if}
    {:else}
      {#each turn.proposals.filter(({ id }) => id === part.id) as proposal (proposal.id)}<OfferCard {proposal} />{/each}
    {/if}
  {/each}
  {#if isLive}
    <p class="faint">Looking…</p>
  {:else if turn.status !== "complete"}
    <p class="notice row">
      <span class="grow">{ENDINGS[turn.status]}</span>
      <button class="link" onclick={() => chat.ask(turn.question)}>Ask again</button>
    </p>
  {:else}
    <footer class="row">
      <IconButton icon={Copy} label="Copy answer" onclick={copy} />
      {#if undone}
        <span class="faint">Undone.</span>
      {:else if turn.memory_changes.length > 0}
        <button class="link" onclick={() => undo(turn.memory_changes)}>Undo</button>
      {/if}
      {#if other}
        <button class="button" onclick={() => chat.switchPlanner(other, turn.question)}>Switch to {other}</button>
      {/if}
    </footer>
  {/if}
</article>

<style>
  article {
    gap: 10px;
    margin-bottom: var(--space-4);
    scroll-margin-top: var(--space-5);
  }

  .question {
    align-self: flex-end;
    max-width: 85%;
    border-radius: var(--radius-large);
    padding: var(--space-2) 14px;
    background: var(--selected);
  }

  footer {
    margin: calc(-1 * var(--space-1)) calc(-1 * var(--space-2)) 0;
  }
</style>
