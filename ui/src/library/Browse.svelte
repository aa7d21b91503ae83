<!-- The whole collection, fetched a page at a time as it scrolls by. -->
<script lang="ts">
  import { api } from "../api";
  import { app } from "../app/state.svelte";
  import { work } from "../app/work.svelte";
  import Empty from "../parts/Empty.svelte";
  import { count } from "../parts/format";
  import { load } from "../parts/load.svelte";
  import { type LibraryState, NOUNS } from "./state.svelte";
  import Rows from "./Rows.svelte";

  const PAGE = 100;
  const HOW_TO_ADD = {
    papers: "Drop PDFs, a folder, or an export from a reference manager (BibTeX, RIS, CSV or JSON) on this window.",
    notes: "Write one, or drop Word, Markdown, text or HTML files on this window. Only you can search them.",
    conversations: "What you ask in Chat about papers, notes and the policy is kept here, for later questions.",
  };

  const { library }: { library: LibraryState } = $props();
  let firstVisible = $state(0);
  // A page on either side of the visible one.
  const offset = $derived(Math.max(0, Math.floor(firstVisible / PAGE) - 1) * PAGE);
  const loaded = load(() => {
    const from = offset;
    if (!app.shows("library")) return undefined;
    return api.browse(library.collection, library.filter, from, 3 * PAGE).then((page) => ({ ...page, from }));
  });
  const page = $derived(loaded.value);
</script>

{#if page && page.total > 0}
  <Rows
    summary={count(page.total, NOUNS[library.collection])}
    total={page.total}
    at={(index) => page.documents[index - page.from]}
    height={54}
    bind:firstVisible
    bind:selected={library.selected}
  />
{:else if page && library.isFiltered}
  <Empty title="Nothing passes these filters" text="Loosen one, or clear them.">
    <button class="button" onclick={() => library.clearFilter()}>Clear filters</button>
  </Empty>
{:else if page}
  <Empty title="No {library.collection} yet" text={HOW_TO_ADD[library.collection]}>
    <button class="button primary" onclick={() => work.chooseAndImport(false)}>Import files</button>
  </Empty>
{/if}
