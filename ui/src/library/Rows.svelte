<!-- A list of any length that draws only the rows in view. -->
<script lang="ts">
  import { names } from "../parts/format";
  import type { DocumentSummary } from "../types/DocumentSummary";
  import type { Hit } from "../types/Hit";

  interface Props {
    summary: string;
    total: number;
    /** Nothing for a row that has not been fetched yet. */
    at: (index: number) => DocumentSummary | Hit | undefined;
    height: number;
    firstVisible?: number;
    selected: string | undefined;
  }

  const BEYOND_VIEW = 8;

  let { summary, total, at, height, firstVisible = $bindable(0), selected = $bindable() }: Props = $props();
  const prefix = $props.id();
  let list: HTMLElement;
  let viewHeight = $state(0);
  const from = $derived(Math.max(0, firstVisible - BEYOND_VIEW));
  const to = $derived(Math.min(total, firstVisible + Math.ceil(viewHeight / height) + BEYOND_VIEW));
  const drawn = $derived(Array.from({ length: Math.max(0, to - from) }, (_, step) => from + step));
  const active = $derived(drawn.find((index) => selected !== undefined && at(index)?.id === selected));

  function onkeydown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const next = active === undefined ? firstVisible : active + step;
    selected = at(next)?.id ?? selected;
    list.scrollTop = Math.min(next * height, Math.max(list.scrollTop, (next + 1) * height - viewHeight));
  }
</script>

<p class="faint summary" role="status">{summary}</p>
<div
  class="scroll"
  role="listbox"
  tabindex="0"
  aria-label="Documents"
  aria-activedescendant={active === undefined ? undefined : `${prefix}-${active}`}
  bind:this={list}
  bind:clientHeight={viewHeight}
  onscroll={() => (firstVisible = Math.floor(list.scrollTop / height))}
  {onkeydown}
>
  <div role="presentation" style:height="{total * height}px" style:padding-top="{from * height}px">
    {#each drawn as index (index)}
      {const row = $derived(at(index))}
      <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus (the list takes the keys) -->
      <div
        role="option"
        id="{prefix}-{index}"
        aria-selected={index === active}
        style:height="{height}px"
        onclick={() => (selected = row?.id)}
      >
        {#if row}
          <div class="row">
            <span class="title grow one-line">{row.title}</span><span class="faint">{row.year}</span>
          </div>
          {#if "via" in row && row.via}
            <p class="via one-line">
              {row.via.author ? `Shares ${row.via.author} with` : "Similar to"} “{row.via.from_title}”
            </p>
          {:else}
            <p class="faint one-line">{names(row.authors)}</p>
          {/if}
          {#if "passage" in row}<p class="passage one-line">{row.passage.slice(0, 400)}</p>{/if}
        {/if}
      </div>
    {/each}
  </div>
</div>

<style>
  .summary {
    border-bottom: 1px solid var(--line);
    padding: 0 var(--space-4) var(--space-2);
  }

  [role="option"] {
    display: flex;
    flex-direction: column;
    justify-content: center;
    border-bottom: 1px solid var(--line);
    padding: 0 var(--space-4);
    cursor: pointer;
  }

  [role="option"]:hover {
    background: var(--hover);
  }

  [role="option"][aria-selected="true"] {
    background: var(--selected);
  }

  .title {
    font-weight: 500;
  }

  .via,
  .passage {
    color: var(--ink-soft);
    font-size: var(--text-small);
  }

  .via {
    color: var(--accent);
  }
</style>
