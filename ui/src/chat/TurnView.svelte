<script lang="ts">
  import Copy from "@lucide/svelte/icons/copy";
  import { api } from "../api";
  import { app } from "../app/state.svelte";
  import { attempt, toasts } from "../app/toasts.svelte";
  import IconButton from "../parts/IconButton.svelte";
  import type { Memory } from "../types/Memory";
  import type { Turn } from "../types/Turn";
  import type { ChatState } from "./state.svelte";
  import AnswerView from "./AnswerView.svelte";
  import Cost from "./Cost.svelte";

  const ENDINGS = {
    incomplete: "This answer was cut off.",
    stopped: "You stopped this answer.",
    failed: "This answer is incomplete.",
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
    const text = `${turn.answer}\n\n${turn.footnotes}`.trimEnd();
    return attempt(() => api.copy(text).then(() => toasts.say("Copied, with its sources.")));
  }
</script>

<article class="stack" aria-busy={isLive}>
  <p class="question verbatim">{turn.question}</p>
  <AnswerView
    {turn}
    {isLive}
    open={chat.cited?.turn === turn.id ? chat.cited.citation.n : undefined}
    onopen={(citation) => (chat.cited = { turn: turn.id, citation })}
  />
  {#if !isLive && turn.status !== "complete"}
    <p class="notice row">
      <span class="grow">{ENDINGS[turn.status]}</span>
      <button class="link" onclick={() => chat.ask(turn.question)}>Ask again</button>
    </p>
  {:else if !isLive}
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
      <Cost {turn} />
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
