<script lang="ts">
  import { api } from "../api";
  import { app } from "../app/state.svelte";
  import Choice from "../parts/Choice.svelte";
  import { load } from "../parts/load.svelte";
  import SearchField from "../parts/SearchField.svelte";
  import Select from "../parts/Select.svelte";
  import type { SearchMode } from "../types/SearchMode";
  import type { LibraryState } from "./state.svelte";

  const MODES: { value: SearchMode; label: string; hint: string }[] = [
    { value: "keyword", label: "Keyword", hint: "Matches words, codes and “quoted phrases”" },
    { value: "vector", label: "Vector", hint: "Matches meaning, whatever the words" },
    { value: "hybrid", label: "Hybrid", hint: "Words and meaning together" },
    { value: "graph", label: "Graph", hint: "Hybrid, widened to similar papers and shared authors" },
  ];

  const { library }: { library: LibraryState } = $props();
  const facets = load(() => (app.shows("library") ? api.facets(library.collection) : undefined));
  const years = $derived(facets.value?.years ?? []);
</script>

<div class="stack padded">
  <div class="row">
    <SearchField label="Search {library.collection}" bind:value={library.text} />
    <Choice label="Search mode" options={MODES} bind:value={library.mode} />
  </div>
  {#if library.collection === "papers"}
    <div class="row">
      <input
        class="field"
        aria-label="Author"
        placeholder="Author"
        spellcheck="false"
        bind:value={library.chosen.author}
      />
      <Select label="Category" options={facets.value?.categories ?? []} bind:value={library.chosen.category} />
      <Select label="From year" options={years} bind:value={library.chosen.year_from} />
      <Select label="To year" options={years} bind:value={library.chosen.year_to} />
      {#if library.isFiltered}<button class="link" onclick={() => library.clearFilter()}>Clear</button>{/if}
    </div>
  {/if}
</div>

<style>
  .stack {
    gap: var(--space-2);
    padding-right: var(--space-3);
  }

  input {
    flex: 0 3 180px;
  }
</style>
