<script lang="ts">
  import ChevronLeft from "@lucide/svelte/icons/chevron-left";
  import ChevronRight from "@lucide/svelte/icons/chevron-right";
  import X from "@lucide/svelte/icons/x";
  import { api } from "../api";
  import { app } from "../app/state.svelte";
  import { showItem } from "../demand/opened.svelte";
  import type { LibraryState } from "../library/state.svelte";
  import SampleNote from "../library/SampleNote.svelte";
  import IconButton from "../parts/IconButton.svelte";
  import { load } from "../parts/load.svelte";
  import Reader from "../reader/Reader.svelte";
  import type { ChatState } from "./state.svelte";

  const KINDS = {
    papers: "Paper",
    notes: "Note",
    conversations: "Past conversation",
    policy: "Policy",
    memory: "Memory",
    demand: "Demand report",
  };

  const { chat, library }: { chat: ChatState; library: LibraryState } = $props();
  const loaded = load(() => {
    const cited = chat.cited;
    return cited && app.shows("chat")
      ? api.openCitation(cited.citation).then((view) => ({ ...cited, view }))
      : undefined;
  });
  const siblings = $derived(chat.turns.find(({ id }) => id === chat.cited?.turn)?.citations ?? []);

  function step(by: number): void {
    if (!chat.cited) return;
    const { n, quote } = chat.cited.citation;
    const at = siblings.findIndex((other) => other.n === n && other.quote === quote);
    const citation = siblings.at((at + by) % siblings.length);
    if (citation) chat.cited = { turn: chat.cited.turn, citation };
  }
</script>

{#if loaded.value}
  {const { citation, view } = $derived(loaded.value)}
  {const source = $derived(citation.source)}
  <aside class={["pane side", { paged: view.page }]} aria-label="Source">
    <header class="bar">
      <h2 class="grow one-line">{citation.n} · {KINDS[source]}</h2>
      {#if source === "policy" || source === "memory"}
        <button class="link" onclick={() => (app.screen = source)}>Edit</button>
      {:else if source === "demand"}
        <button class="link" onclick={() => showItem("demand", citation.id)}>Show in Demand</button>
      {:else if view.state !== "removed"}
        <button class="link" onclick={() => library.show(source, citation.id)}>Show in Library</button>
      {/if}
      {#if siblings.length > 1}
        <IconButton icon={ChevronLeft} label="Previous source" onclick={() => step(-1)} />
        <IconButton icon={ChevronRight} label="Next source" onclick={() => step(1)} />
      {/if}
      <IconButton icon={X} label="Close source" onclick={() => (chat.cited = undefined)} />
    </header>
    {#if view.page && (source === "papers" || source === "notes")}
      <h3 class="title one-line" title={citation.title}>{citation.title}</h3>
      {#key source + citation.id}
        <Reader
          source={{ collection: source, id: citation.id, title: citation.title }}
          {chat}
          quote={view.quote}
          quotePage={view.page}
        />
      {/key}
    {:else}
      {#key citation}
        <div class="scroll stack">
          <h3 class="heading">{citation.title}</h3>
          {#if citation.byline}<p class="faint">{citation.byline}</p>{/if}
          {#if view.state === "current"}
            <p class="verbatim">
              {view.before}<mark {@attach (mark) => mark.scrollIntoView({ block: "center" })}>
                {view.quote}
              </mark>{view.after}
            </p>
          {:else}
            <p class="notice">
              This source has {view.state === "removed" ? "been removed" : "changed"} since. It said:
            </p>
            <p class="verbatim"><mark>{view.quote}</mark></p>
            {#if view.state === "changed"}
              <p class="faint">It now says:</p>
              <p class="verbatim">{view.after}</p>
            {/if}
          {/if}
          {#if view.sample}<SampleNote isPaper={source === "papers"} />{/if}
        </div>
      {/key}
    {/if}
  </aside>
{/if}

<style>
  aside {
    width: clamp(340px, 28vw, 560px);
  }

  .paged {
    width: clamp(380px, 46vw, 980px);
  }

  header {
    gap: var(--space-1);
  }

  .title {
    flex: none;
    padding: var(--space-2) var(--space-4) 0;
  }

  .scroll {
    padding: var(--space-5) var(--space-4);
  }
</style>
