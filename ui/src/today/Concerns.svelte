<!-- The concerns, each with its one action. The arrow keys go from one action to the next. -->
<script lang="ts">
  import ChevronRight from "@lucide/svelte/icons/chevron-right";
  import type { Snippet } from "svelte";
  import { showItem } from "../demand/opened.svelte";
  import { roundMoney } from "../parts/format";
  import type { ConcernTotal } from "../types/ConcernTotal";
  import type { Currency } from "../types/Currency";
  import type { WordedConcern } from "../types/WordedConcern";
  import { act, labelOf, opensLine } from "./actions";
  import { isForToday } from "./keys";

  interface Props {
    concerns: WordedConcern[];
    totals: ConcernTotal[];
    currency: Currency | null;
    /** What follows the last concern. */
    children: Snippet;
  }

  const { concerns, totals, currency, children }: Props = $props();
  const id = $props.id();
  let list: HTMLElement;
  /** The row that the keys go on from. */
  let current = $state<number>();
  /** The concern that was just settled, which stays in view until the list is worked out again. */
  let settling = $state.raw<WordedConcern>();

  const actions = (): HTMLElement[] => [...list.querySelectorAll<HTMLElement>(".button")];

  function focus(index: number): void {
    const action = actions()[Math.max(0, Math.min(index, concerns.length - 1))];
    action?.focus({ preventScroll: true });
    action?.closest("li")?.scrollIntoView({ block: "nearest" });
  }

  function onkeydown(event: KeyboardEvent): void {
    if (!isForToday(event)) return;
    const focused = concerns[actions().findIndex((action) => action === document.activeElement)];
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (step !== undefined) focus((current ?? 0) + (focused ? step : 0));
    else if (event.key === "o" && focused) showItem("orders", focused.key);
    // A key that is held would settle one concern after another.
    else if (!(event.key === "Enter" && event.repeat)) return;
    event.preventDefault();
  }

  async function take(concern: WordedConcern, event: MouseEvent): Promise<void> {
    // The second click of two would fall on the row that has moved up.
    if (settling || event.detail > 1) return;
    settling = concern;
    if (!(await act(concern))) settling = undefined;
  }

  $effect(() => {
    if (!settling || concerns.includes(settling)) return;
    settling = undefined;
    if (document.activeElement === document.body) focus(current ?? 0);
  });
</script>

<svelte:window {onkeydown} />

<div class="table">
  <div class="concern table-head">
    <span>Item</span>
    <span>Trouble</span>
    <span class="cell" title="Sales at risk for a shortage, and cost for the rest">At stake</span>
  </div>
  <div class="scroll">
    <ul aria-label="Concerns" bind:this={list}>
      {#each concerns as concern, index (concern.key)}
        {const { key, item, name, supplier, location, kind, trouble, remedy, money, action } = $derived(concern)}
        <li class="concern">
          <div>
            <button
              class="name one-line"
              id="{id}-{index}"
              tabindex="-1"
              title={name}
              onclick={() => showItem("orders", key)}
            >
              {name}
            </button>
            <p class="faint one-line">{[name !== item && item, location, supplier].filter(Boolean).join(" · ")}</p>
          </div>
          <div id="{id}-{index}-trouble">
            <p>{trouble}</p>
            <p class="faint">
              <span class={["kind", kind]}>{totals.find((total) => total.kind === kind)?.label}</span>
              <!-- The button says all of the other remedies. -->
              {#if action.type === "follow"}· {remedy}{/if}
            </p>
          </div>
          <span class="cell name">{roundMoney(money, currency)}</span>
          <button
            class="button"
            aria-describedby="{id}-{index} {id}-{index}-trouble"
            aria-disabled={concern === settling}
            onfocus={() => (current = index)}
            onclick={(event) => take(concern, event)}
          >
            {labelOf(action)}
            {#if opensLine(action)}<ChevronRight size={13} color="var(--ink-faint)" />{/if}
          </button>
        </li>
      {/each}
    </ul>
    <p class="row faint padded">
      {@render children()}
      <span class="grow"></span>
      <kbd>↑ ↓ move · Enter acts · O opens the line · ← → filter</kbd>
    </p>
  </div>
</div>

<style>
  .concern {
    display: grid;
    grid-template-columns: minmax(0, min(28%, 340px)) minmax(0, 1fr) auto 128px;
    align-items: center;
    column-gap: var(--space-4);
  }

  li {
    border-bottom: 1px solid var(--line);
    padding: 6px var(--space-4);
  }

  li:hover {
    background: var(--hover);
  }

  li:focus-within {
    background: var(--selected);
  }

  button.name {
    display: block;
    max-width: 100%;
  }

  button.name:hover {
    text-decoration: underline;
  }

  .kind {
    font-weight: 500;
  }

  .out_of_stock {
    color: var(--danger);
  }

  .running_out,
  .overdue {
    color: var(--warning);
  }

  .button {
    justify-content: space-between;
    gap: 0;
    min-height: 26px;
    padding: 0 6px 0 10px;
  }

  .button[aria-disabled="true"] {
    opacity: 0.5;
  }
</style>
