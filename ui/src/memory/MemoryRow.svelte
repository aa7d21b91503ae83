<script lang="ts">
  import Clock from "@lucide/svelte/icons/clock";
  import Pencil from "@lucide/svelte/icons/pencil";
  import Trash from "@lucide/svelte/icons/trash";
  import { api } from "../api";
  import { app } from "../app/state.svelte";
  import { toasts } from "../app/toasts.svelte";
  import type { ChatState } from "../chat/state.svelte";
  import { when } from "../parts/format";
  import IconButton from "../parts/IconButton.svelte";
  import { load } from "../parts/load.svelte";
  import TextArea from "../parts/TextArea.svelte";
  import SentenceRules from "../rules/SentenceRules.svelte";
  import type { Memory } from "../types/Memory";
  import type { RuledSentence } from "../types/RuledSentence";
  import { provenance } from "./words";

  const { memory, chat, sentences = [] }: { memory: Memory; chat: ChatState; sentences?: RuledSentence[] } = $props();
  let draft = $state<string>();
  let showsHistory = $state(false);
  const history = load(() => (showsHistory ? api.memoryHistory(memory.id) : undefined));

  function withUndo(said: string, change: () => Promise<Memory>): Promise<void> {
    const before = memory.version;
    return app.change(async () => {
      const changed = await change();
      draft = undefined;
      if (changed.version !== before) toasts.say(said, () => api.undoMemoryChange(changed));
    });
  }

  const save = (): Promise<void> => withUndo("Memory saved.", () => api.editMemory(memory.id, draft ?? ""));
  const remove = (): Promise<void> => withUndo("Memory deleted.", () => api.removeMemory(memory.id));
  const restore = (version: Memory): Promise<void> => withUndo("Memory restored.", () => api.restoreMemory(version));
</script>

<li class="stack padded">
  {#if draft !== undefined}
    <div class="field">
      <TextArea label="Memory" bind:value={draft} onsubmit={save} oncancel={() => (draft = undefined)} focused />
    </div>
    <div class="row">
      <button class="button primary" disabled={!draft.trim()} onclick={save}>Save</button>
      <button class="button" onclick={() => (draft = undefined)}>Cancel</button>
    </div>
  {:else}
    <div class="row now">
      <div class="grow">
        <p class="verbatim">{memory.note}</p>
        <p class="faint">{provenance(memory)}{memory.last_used_at && ` · last used ${when(memory.last_used_at)}`}</p>
      </div>
      <IconButton icon={Clock} label="Versions" onclick={() => (showsHistory = !showsHistory)} />
      {#if memory.change === "removed"}
        <button class="button" onclick={() => restore(memory)}>Restore</button>
      {:else}
        <IconButton icon={Pencil} label="Edit memory" onclick={() => (draft = memory.note)} />
        <IconButton icon={Trash} label="Delete memory" onclick={remove} />
      {/if}
    </div>
    {#each sentences as ruled, index (index)}
      {#if sentences.length > 1}<p class="faint">“{ruled.sentence}”</p>{/if}
      <SentenceRules {ruled} />
    {/each}
  {/if}
  {#if showsHistory}
    <ol class="stack" aria-label="Versions">
      {#each history.value?.toReversed() ?? [] as version (version.version)}
        {const thread = $derived(version.thread)}
        <li class="row">
          <div class="grow">
            <p>{version.note}</p>
            <p class="faint">Version {version.version} · {provenance(version)}</p>
          </div>
          {#if thread}<button class="link" onclick={() => chat.openThread(thread)}>Open thread</button>{/if}
          {#if version.note !== memory.note}<button class="link" onclick={() => restore(version)}>Restore</button>{/if}
        </li>
      {/each}
    </ol>
  {/if}
</li>

<style>
  .padded:not(:first-child) {
    border-top: 1px solid var(--line);
  }

  .now {
    gap: 0;
  }

  ol {
    border-left: 2px solid var(--line-strong);
    padding-left: var(--space-3);
    overflow-wrap: anywhere;
  }
</style>
