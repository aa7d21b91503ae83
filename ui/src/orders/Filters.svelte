<script lang="ts">
  import ListFilter from "@lucide/svelte/icons/list-filter";
  import { figure } from "../parts/format";
  import Pick from "../parts/Pick.svelte";
  import SearchField from "../parts/SearchField.svelte";
  import type { LineFacets } from "../types/LineFacets";
  import type { LineFilter } from "../types/LineFilter";
  import { EVERY_LINE, NO_SUPPLIER } from "./lines";

  interface Props {
    facets: LineFacets;
    filter: LineFilter;
    withZeros: boolean;
  }

  type Option = readonly [string | null, string];

  const FIELDS = [
    { field: "category", facet: "categories", label: "Category" },
    { field: "supplier", facet: "suppliers", label: "Supplier" },
    { field: "location", facet: "locations", label: "Location" },
    { field: "class", facet: "classes", label: "Class" },
  ] as const;

  let { facets, filter = $bindable(), withZeros = $bindable() }: Props = $props();
  const inUse = $derived(FIELDS.filter(({ field }) => filter[field] !== null).length);
  let isOpen = $state(FIELDS.some(({ field }) => filter[field] !== null));
  const exceptions = $derived(facets.exceptions.map((it): Option => [it.value, `${it.label} (${figure(it.lines)})`]));

  /** What is chosen stays on offer when its last line has gone, so that the filter can be seen and taken off. */
  function offered(none: string, options: Option[], chosen: string | null, gone: string): Option[] {
    const isGone = chosen !== null && !options.some(([value]) => value === chosen);
    return [[null, none], ...options, ...(isGone ? [[chosen, gone] as const] : [])];
  }

  function set(part: Partial<LineFilter>): void {
    filter = { ...filter, ...part };
  }
</script>

<div class="row">
  <SearchField label="Find an item or a supplier" bind:value={() => filter.search, (search) => set({ search })} />
  {#if exceptions.length > 0 || filter.exception !== null}
    <Pick
      label="Exceptions"
      options={offered("Exceptions", exceptions, filter.exception, "None left")}
      bind:value={() => filter.exception, (exception) => set({ exception })}
      --pick-width="150px"
    />
  {/if}
  <button class="button" aria-expanded={isOpen} onclick={() => (isOpen = !isOpen)}>
    <ListFilter size={14} />Filter
    {#if inUse > 0}<span class="tag">{inUse}</span>{/if}
  </button>
</div>
{#if isOpen}
  <div class="row wrap">
    {#each FIELDS as { field, facet, label } (field)}
      {const names = $derived(facets[facet].map((name): Option => [name, name]))}
      {#if names.length > 0 || filter[field] !== null}
        <Pick
          {label}
          options={offered(label, names, filter[field], filter[field] || NO_SUPPLIER)}
          bind:value={() => filter[field], (value) => set({ [field]: value })}
          --pick-width="140px"
        />
      {/if}
    {/each}
    <label class="row"><input type="checkbox" bind:checked={withZeros} />Lines of zero</label>
    {#if inUse > 0}<button class="link" onclick={() => (filter = EVERY_LINE)}>Clear filters</button>{/if}
  </div>
{/if}
