<script lang="ts">
  import FolderOpen from "@lucide/svelte/icons/folder-open";
  import Plus from "@lucide/svelte/icons/plus";
  import { work } from "../app/work.svelte";
  import type { ChatState } from "../chat/state.svelte";
  import Choice from "../parts/Choice.svelte";
  import IconButton from "../parts/IconButton.svelte";
  import type { Collection } from "../types/Collection";
  import Browse from "./Browse.svelte";
  import type { LibraryState } from "./state.svelte";
  import RecordPane from "./RecordPane.svelte";
  import Results from "./Results.svelte";
  import Toolbar from "./Toolbar.svelte";

  const COLLECTIONS: { value: Collection; label: string }[] = [
    { value: "papers", label: "Papers" },
    { value: "notes", label: "Notes" },
    { value: "conversations", label: "Conversations" },
  ];

  const { library, chat }: { library: LibraryState; chat: ChatState } = $props();
</script>

<div class="split">
  <section class="pane grow" aria-label="Library">
    <header class="bar">
      <h1>Library</h1>
      <Choice
        label="Collection"
        options={COLLECTIONS}
        bind:value={() => library.collection, (value) => library.show(value)}
      />
      <span class="grow"></span>
      <IconButton icon={FolderOpen} label="Import a folder" onclick={() => work.chooseAndImport(true)} />
      <button class="button" onclick={() => work.chooseAndImport(false)}><Plus size={14} />Import</button>
    </header>
    <Toolbar {library} />
    {#key library.collection}
      {#if library.text.trim()}
        <Results {library} />
      {:else}
        {#key JSON.stringify(library.filter)}<Browse {library} />{/key}
      {/if}
    {/key}
  </section>
  {#if library.selected !== undefined}
    <RecordPane id={library.selected} {library} {chat} />
  {/if}
</div>
