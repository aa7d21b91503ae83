<!-- A column's name. It sorts one way, then the other, then goes back to the suppliers' headings. -->
<script lang="ts">
  import ArrowDown from "@lucide/svelte/icons/arrow-down";
  import ArrowUp from "@lucide/svelte/icons/arrow-up";
  import type { Sort } from "../types/Sort";
  import type { SortColumn } from "../types/SortColumn";

  interface Props {
    column: SortColumn;
    label: string;
    hint?: string;
    sort: Sort | null;
    onsort: (sort: Sort | null) => void;
  }

  const { column, label, hint, sort, onsort }: Props = $props();
  const descending = $derived(sort?.column === column ? sort.descending : undefined);
  const largestFirst = $derived(column !== "name" && column !== "runs_out");
  const state = $derived(descending === undefined ? "" : descending ? ", now descending" : ", now ascending");

  function onclick(): void {
    if (descending === undefined) onsort({ column, descending: largestFirst });
    else onsort(descending === largestFirst ? { column, descending: !descending } : null);
  }
</script>

<button
  class={{ sorted: descending !== undefined }}
  aria-label="Sort by {label.toLowerCase()}{state}"
  title={hint}
  {onclick}
>
  {label}{#if descending}<ArrowDown size={12} />{:else if descending === false}<ArrowUp size={12} />{/if}
</button>

<style>
  button {
    display: inline-flex;
    align-items: center;
    gap: 2px;
  }

  button:hover,
  .sorted {
    color: var(--ink);
  }
</style>
