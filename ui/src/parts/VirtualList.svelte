<!-- A list of any length that draws only the rows in view. -->
<script lang="ts">
  import Check from "@lucide/svelte/icons/check";
  import type { Snippet } from "svelte";
  import type { Ticking } from "./ticks.svelte";

  interface Props {
    label: string;
    total: number;
    /** Nothing for a row that cannot be chosen, or has not been fetched yet. */
    idAt: (index: number) => string | undefined;
    height: number;
    row: Snippet<[number]>;
    firstVisible?: number;
    selected: string | undefined;
    /** Lets several rows be chosen at once. */
    ticks?: Ticking;
  }

  const BEYOND_VIEW = 8;

  let { label, total, idAt, height, row, firstVisible = $bindable(0), selected = $bindable(), ticks }: Props = $props();
  const prefix = $props.id();
  let list: HTMLElement;
  let viewHeight = $state(0);
  const from = $derived(Math.max(0, Math.min(firstVisible, total) - BEYOND_VIEW));
  const to = $derived(Math.min(total, firstVisible + Math.ceil(viewHeight / height) + BEYOND_VIEW));
  const drawn = $derived(Array.from({ length: Math.max(0, to - from) }, (_, step) => from + step));
  const active = $derived(drawn.find((index) => selected !== undefined && idAt(index) === selected));

  /** Scrolls no further than it takes to show the row. */
  export function reveal(index: number): void {
    list.scrollTop = Math.min(index * height, Math.max(list.scrollTop, (index + 1) * height - viewHeight));
  }

  export function focus(): void {
    list.focus({ preventScroll: true });
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.key === "ArrowDown" || event.key === "ArrowUp") move(event.key === "ArrowDown" ? 1 : -1, event.shiftKey);
    else if (ticks && event.key === " " && selected !== undefined) ticks.toggle(selected);
    else if (ticks && event.key === "a" && (event.ctrlKey || event.metaKey)) ticks.tickAll();
    else if (ticks && event.key === "Escape") ticks.clear();
    else return;
    event.preventDefault();
  }

  export function move(step: number, extend: boolean): void {
    let next = active === undefined ? firstVisible : active + step;
    if (idAt(next) === undefined) next += step;
    const id = idAt(next);
    if (id !== undefined && extend) ticks?.tickRange(selected ?? id, id);
    selected = id ?? selected;
    reveal(next);
  }

  function choose(id: string, event: MouseEvent): void {
    const isOnBox = event.target instanceof Element && event.target.closest(".tick") !== null;
    if (event.shiftKey) ticks?.tickRange(selected ?? id, id);
    else if (isOnBox || event.ctrlKey || event.metaKey) ticks?.toggle(id);
    else ticks?.clear();
    selected = id;
  }
</script>

<div
  class="scroll"
  role="listbox"
  tabindex="0"
  aria-label={label}
  aria-multiselectable={ticks && true}
  aria-activedescendant={active === undefined ? undefined : `${prefix}-${active}`}
  bind:this={list}
  bind:clientHeight={viewHeight}
  onscroll={() => (firstVisible = Math.floor(list.scrollTop / height))}
  {onkeydown}
>
  <div role="presentation" style:height="{total * height}px">
    {#each drawn as index (index)}
      {const id = $derived(idAt(index))}
      {const isTicked = $derived(id !== undefined && ticks?.has(id) === true)}
      <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus (the list takes the keys) -->
      <div
        role="option"
        id="{prefix}-{index}"
        class={{ tickable: ticks, active: index === active }}
        aria-selected={ticks?.size ? isTicked : index === active}
        aria-disabled={id === undefined}
        style:top="{index * height}px"
        style:height="{height}px"
        onclick={(event) => id !== undefined && choose(id, event)}
      >
        {#if ticks && id !== undefined}
          <span class="tick" aria-hidden="true">
            <span class={["box", { isTicked }]}>
              {#if isTicked}<Check size={11} strokeWidth={3} />{/if}
            </span>
          </span>
        {/if}
        {@render row(index)}
      </div>
    {/each}
  </div>
</div>

<style>
  [role="presentation"] {
    position: relative;
  }

  /* Each row has a fixed place. In the flow, one that scrolls away would have the whole list painted again. */
  [role="option"] {
    position: absolute;
    inset-inline: 0;
    display: flex;
    flex-direction: column;
    justify-content: center;
    border-bottom: 1px solid var(--line);
    padding: 0 var(--space-4);
  }

  [role="option"].tickable {
    padding-left: var(--space-6);
    -webkit-user-select: none;
    user-select: none;
  }

  /* Among ticked rows, the one that the keys act on. */
  [role="listbox"]:focus-visible .tickable.active {
    box-shadow: inset 4px 0 var(--accent);
  }

  .tick {
    position: absolute;
    inset: 0 auto 0 0;
    display: flex;
    align-items: center;
    width: var(--space-6);
    padding-left: var(--space-4);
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
