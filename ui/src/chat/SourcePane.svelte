<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import { api } from "../api";
  import { app } from "../app/state.svelte";
  import { showItem } from "../demand/opened.svelte";
  import type { LibraryState } from "../library/state.svelte";
  import SampleNote from "../library/SampleNote.svelte";
  import IconButton from "../parts/IconButton.svelte";
  import { load } from "../parts/load.svelte";
  import type { Citation } from "../types/Citation";

  const KINDS = {
    papers: "Paper",
    notes: "Note",
    conversations: "Past conversation",
    policy: "Policy",
    memory: "Memory",
    demand: "Demand report",
  };

  const { citation, library, onclose }: { citation: Citation; library: LibraryState; onclose: () => void } = $props();
  const loaded = load(() => (app.shows("chat") ? api.openCitation(citation) : undefined));
  const view = $derived(loaded.value);
  const source = $derived(citation.source);
</script>

<aside class="pane" aria-label="Source">
  <header class="bar">
    <h2 class="grow">Source {citation.n} <span class="tag">{KINDS[source]}</span></h2>
    {#if source === "policy" || source === "memory"}
      <button class="link" onclick={() => (app.screen = source)}>Edit</button>
    {:else if source === "demand"}
      <button class="link" onclick={() => showItem("demand", citation.id)}>Show in Demand</button>
    {:else if view && view.state !== "removed"}
      <button class="link" onclick={() => library.show(source, citation.id)}>Show in Library</button>
    {/if}
    <IconButton icon={X} label="Close source" onclick={onclose} />
  </header>
  <div class="scroll stack">
    <h3 class="heading">{citation.title}</h3>
    {#if citation.byline}<p class="faint">{citation.byline}</p>{/if}
    {#if view?.state === "current"}
      <p class="verbatim">
        {view.before}<mark {@attach (mark) => mark.scrollIntoView({ block: "center" })}>{view.quote}</mark>{view.after}
      </p>
    {:else if view}
      <p class="notice">This source has {view.state === "removed" ? "been removed" : "changed"} since. It said:</p>
      <p class="verbatim"><mark>{view.quote}</mark></p>
      {#if view.state === "changed"}
        <p class="faint">It now says:</p>
        <p class="verbatim">{view.after}</p>
      {/if}
    {/if}
    {#if view?.sample}<SampleNote isPaper={source === "papers"} />{/if}
  </div>
</aside>

<style>
  aside {
    flex: none;
    width: clamp(340px, 28vw, 560px);
    border-left: 1px solid var(--line);
    background: var(--panel);
  }

  .scroll {
    padding: var(--space-5) var(--space-4);
  }
</style>
