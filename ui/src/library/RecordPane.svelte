<script lang="ts">
  import ArrowLeft from "@lucide/svelte/icons/arrow-left";
  import MessageSquare from "@lucide/svelte/icons/message-square";
  import Trash from "@lucide/svelte/icons/trash";
  import X from "@lucide/svelte/icons/x";
  import { api } from "../api";
  import { app } from "../app/state.svelte";
  import { attempt, toasts } from "../app/toasts.svelte";
  import type { ChatState } from "../chat/state.svelte";
  import { fileName, names } from "../parts/format";
  import IconButton from "../parts/IconButton.svelte";
  import { load } from "../parts/load.svelte";
  import { type LibraryState, NOUNS } from "./state.svelte";
  import SampleNote from "./SampleNote.svelte";

  const { id, library, chat }: { id: string; library: LibraryState; chat: ChatState } = $props();
  const collection = $derived(library.collection);
  const loaded = load(() => {
    if (!app.shows("library")) return undefined;
    return Promise.all([api.document(collection, id), api.related(collection, id)]).catch((thrown: unknown) => {
      library.selected = undefined;
      throw thrown;
    });
  });
  /** The related records that were followed to get here. */
  let trail = $state<{ from: string; to: string }[]>([]);

  function follow(to: string): void {
    trail.push({ from: id, to });
    library.selected = to;
  }

  function remove(): Promise<void> {
    const removed = [collection, id] as const;
    return app.change(async () => {
      await api.removeDocument(...removed);
      library.selected = undefined;
      toasts.say(`The ${NOUNS[removed[0]]} is removed.`, () => api.restoreDocument(...removed));
    });
  }
</script>

<aside class="pane" aria-label="Record">
  {#if loaded.value}
    {const [record, related] = $derived(loaded.value)}
    <header class="bar">
      {#if trail.at(-1)?.to === id}
        <IconButton icon={ArrowLeft} label="Back" onclick={() => (library.selected = trail.pop()?.from)} />
      {/if}
      <button class="button" onclick={() => chat.startThread({ collection, id, title: record.title })}>
        <MessageSquare size={14} />Ask about this
      </button>
      <span class="grow"></span>
      <IconButton icon={Trash} label="Remove from the library" onclick={remove} />
      <IconButton icon={X} label="Close record" onclick={() => (library.selected = undefined)} />
    </header>
    {#key record.id}
      <div class="scroll stack">
        <h2 class="heading">{record.title}</h2>
        {#if record.authors.length > 0}<p class="authors">{names(record.authors)}</p>{/if}
        <div class="row tags">
          {#each [record.date ?? [], record.categories].flat() as tag, index (index)}
            <span class="tag one-line">{tag}</span>
          {/each}
        </div>
        {#if record.url}
          <button
            class="link one-line"
            title="Open in the browser"
            onclick={() => attempt(() => api.openLink(collection, id))}
          >
            {record.url}
          </button>
        {/if}
        <p class="verbatim">{record.text || "This record has no abstract."}</p>
        {#if record.sample}
          <SampleNote isPaper={collection === "papers"} />
        {:else if record.file}
          <p class="faint" title={record.file}>Imported from {fileName(record.file)}</p>
        {/if}
        {#if related.length > 0}
          <h3>Related</h3>
          <ul>
            {#each related as hit (hit.id)}
              <li>
                <button class="item" onclick={() => follow(hit.id)}>
                  <span>{hit.title}</span>
                  <span class="faint">{hit.via?.author ? `Also by ${hit.via.author}` : "Similar subject"}</span>
                </button>
              </li>
            {/each}
          </ul>
        {/if}
      </div>
    {/key}
  {/if}
</aside>

<style>
  aside {
    flex: none;
    width: clamp(300px, 32vw, 600px);
    border-left: 1px solid var(--line);
    background: var(--panel);
  }

  .scroll {
    padding: var(--space-5) var(--space-4);
  }

  .authors {
    color: var(--ink-soft);
  }

  .tags {
    flex-wrap: wrap;
    gap: var(--space-1);
  }

  h3 {
    border-top: 1px solid var(--line);
    padding-top: var(--space-4);
  }

  ul {
    margin: calc(-1 * var(--space-2));
  }

  .item {
    flex-direction: column;
    align-items: stretch;
    gap: 0;
    padding: 6px var(--space-2);
    overflow-wrap: anywhere;
  }
</style>
