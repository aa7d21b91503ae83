<script lang="ts">
  import { tick, untrack } from "svelte";
  import { api } from "../api";
  import { app } from "../app/state.svelte";
  import ExportThread from "../library/ExportThread.svelte";
  import type { LibraryState } from "../library/state.svelte";
  import { load } from "../parts/load.svelte";
  import { type ChatState, setChat } from "./state.svelte";
  import Composer from "./Composer.svelte";
  import SourcePane from "./SourcePane.svelte";
  import Starters from "./Starters.svelte";
  import ThreadList from "./ThreadList.svelte";
  import TurnView from "./TurnView.svelte";

  const { chat, library }: { chat: ChatState; library: LibraryState } = $props();
  setChat(untrack(() => chat));
  const threads = load(() => (app.shows("chat") ? api.threads("") : undefined));
  const title = $derived(threads.value?.find(({ id }) => id === chat.thread)?.title ?? "New thread");
  let scroller: HTMLElement;

  $effect(() => {
    if (app.shows("chat")) void untrack(() => chat.reload());
  });

  // A new answer is read from its question down, however long it is.
  const lastTurn = $derived(`${chat.turns.at(-1)?.id} ${chat.turns.at(-1)?.parts.length}`);
  $effect(() => {
    if (lastTurn) void tick().then(() => scroller.querySelector("article:last-of-type")?.scrollIntoView());
  });
</script>

<svelte:window onkeydown={({ key }) => key === "Escape" && !app.dialog && (chat.cited = undefined)} />

<div class={["chat", { citing: chat.cited }]}>
  <aside aria-label="Threads"><ThreadList {chat} /></aside>
  <section class="pane grow" aria-label="Conversation">
    <header class="bar">
      <h1 class="one-line">{title}</h1>
      {#if chat.thread}<ExportThread thread={chat.thread} {title} />{/if}
    </header>
    <div class="scroll" bind:this={scroller}>
      {#if chat.turns.length > 0}
        <div class="column" role="log">
          {#each chat.turns as turn (turn.id)}<TurnView {turn} {chat} />{/each}
        </div>
      {:else}
        <Starters {chat} />
      {/if}
    </div>
    <Composer {chat} />
  </section>
  {#if chat.cited}<SourcePane {chat} {library} />{/if}
</div>

<style>
  .chat {
    display: flex;
    height: 100%;
  }

  aside {
    flex: none;
    width: 232px;
    border-right: 1px solid var(--line);
    background: var(--panel);
  }

  .scroll:not(:has(.column)) {
    display: flex;
  }

  /* A page of a PDF needs the room. */
  .chat:has(:global(.paged)) > aside {
    display: none;
  }

  @media (max-width: 1240px) {
    .citing aside {
      display: none;
    }
  }
</style>
