<!-- A list of any length that draws only the rows in view. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  interface Props {
    label: string;
    total: number;
    /** Nothing for a row that cannot be chosen, or has not been fetched yet. */
    idAt: (index: number) => string | undefined;
    height: number;
    row: Snippet<[number]>;
    firstVisible?: number;
    selected: string | undefined;
  }

  const BEYOND_VIEW = 8;

  let { label, total, idAt, height, row, firstVisible = $bindable(0), selected = $bindable() }: Props = $props();
  const prefix = $props.id();
  let list: HTMLElement;
  let viewHeight = $state(0);
  const from = $derived(Math.max(0, Math.min(firstVisible, total) - BEYOND_VIEW));
  const to = $derived(Math.min(total, firstVisible + Math.ceil(viewHeight / height) + BEYOND_VIEW));
  const drawn = $derived(Array.from({ length: Math.max(0, to - from) }, (_, step) => from + step));
  const active = $derived(drawn.find((index) => selected !== undefined && idAt(index) === selected));

  function onkeydown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    let next = active === undefined ? firstVisible : active + step;
    if (idAt(next) === undefined) next += step;
    selected = idAt(next) ?? selected;
    list.scrollTop = Math.min(next * height, Math.max(list.scrollTop, (next + 1) * height - viewHeight));
  }
</script>

<div
  class="scroll"
  role="listbox"
  tabindex="0"
  aria-label={label}
  aria-activedescendant={active === undefined ? undefined : `${prefix}-${active}`}
  bind:this={list}
  bind:clientHeight={viewHeight}
  onscroll={() => (firstVisible = Math.floor(list.scrollTop / height))}
  {onkeydown}
>
  <div role="presentation" style:height="{total * height}px" style:padding-top="{from * height}px">
    {#each drawn as index (index)}
      {const id = $derived(idAt(index))}
      <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus (the list takes the keys) -->
      <div
        role="option"
        id="{prefix}-{index}"
        aria-selected={index === active}
        aria-disabled={id === undefined}
        style:height="{height}px"
        onclick={() => (selected = id ?? selected)}
      >
        {@render row(index)}
      </div>
    {/each}
  </div>
</div>

<style>
  [role="option"] {
    display: flex;
    flex-direction: column;
    justify-content: center;
    border-bottom: 1px solid var(--line);
    padding: 0 var(--space-4);
  }

  [aria-disabled="true"] {
    background: var(--panel);
  }

  [aria-disabled="false"]:hover {
    background: var(--hover);
    cursor: pointer;
  }

  [role="option"][aria-selected="true"] {
    background: var(--selected);
  }
</style>
