<script lang="ts">
  import Plus from "@lucide/svelte/icons/plus";
  import { api } from "../api";
  import { app } from "../app/state.svelte";
  import { work } from "../app/work.svelte";
  import { day } from "../parts/format";
  import { load } from "../parts/load.svelte";
  import SearchField from "../parts/SearchField.svelte";
  import Imports from "./Imports.svelte";
  import ItemPane from "./ItemPane.svelte";
  import ItemTable from "./ItemTable.svelte";
  import NoDemand from "./NoDemand.svelte";
  import { opened } from "./opened.svelte";

  const list = load(() => (app.shows("demand") ? api.demand() : undefined));
  const rows = $derived(list.value ? [...list.value.rows, ...list.value.stock_only] : []);
  let search = $state("");
  let showsImports = $state(false);
</script>

<div class="split">
  <section class="pane grow" aria-label="Demand">
    <header class="bar">
      <h1>Demand</h1>
      <span class="faint grow one-line">{list.value?.as_of && `As of ${day(list.value.as_of)}`}</span>
      <button class="button" onclick={() => (showsImports = true)}>Files</button>
      <button class="button" onclick={() => work.chooseAndImport(false)}><Plus size={14} />Import</button>
    </header>
    {#if rows.length > 0}
      <div class="tools stack">
        <div class="row"><SearchField label="Filter by code, name or category" bind:value={search} /></div>
        {#each list.value?.warnings ?? [] as warning (warning)}<p class="notice">{warning}</p>{/each}
      </div>
      <ItemTable {rows} {search} />
    {:else if list.value}
      <NoDemand title="No sales on file" />
    {/if}
  </section>
  {#if opened.demand !== undefined && rows.some(({ item }) => item === opened.demand)}
    {#key opened.demand}<ItemPane code={opened.demand} />{/key}
  {/if}
</div>
{#if showsImports}<Imports onclose={() => (showsImports = false)} />{/if}
