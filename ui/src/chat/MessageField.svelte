<!-- Where a message is typed. It completes the planner's items, suppliers and locations. -->
<script lang="ts">
  import { app } from "../app/state.svelte";
  import TextArea from "../parts/TextArea.svelte";
  import type { Completion } from "../types/Completion";
  import { Completing } from "./completing.svelte";

  interface Props {
    value: string;
    onsubmit: () => void;
    oncancel: () => void;
  }

  let { value = $bindable(), onsubmit, oncancel }: Props = $props();
  const id = $props.id();
  const completing = new Completing();
  const isOpen = $derived(completing.offered.length > 0);
  let input: TextArea;

  export function focus(): void {
    input.focus();
  }

  $effect(() => {
    if (!value) completing.close();
  });

  function oninput(event: Event & { currentTarget: HTMLTextAreaElement }): void {
    const { value, selectionEnd } = event.currentTarget;
    const isWithinWord = /^[\p{L}\p{N}]/u.test(value.slice(selectionEnd));
    if (isWithinWord || !app.overview?.has_demand) completing.close();
    else void completing.offer(value.slice(0, selectionEnd));
  }

  function take(completion: Completion): void {
    const [start, end] = completing.replaced(completion);
    input.replace(start, end, completion.text + (/^[\s,.?]/.test(value.slice(end)) ? "" : " "));
    completing.close();
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.isComposing) return;
    const isPlain = isOpen && !event.shiftKey && !event.ctrlKey && !event.metaKey && !event.altKey;
    const completion = completing.offered[completing.chosen ?? 0];
    const takes = event.key === "Tab" || (event.key === "Enter" && completing.chosen !== undefined);
    if (isPlain && takes && completion) take(completion);
    else if (isPlain && event.key === "ArrowDown") completing.move(1);
    else if (isPlain && event.key === "ArrowUp") completing.move(-1);
    else if (isPlain && event.key === "Escape") completing.close();
    else {
      if (/^(Arrow|Home|End|Page|Enter)/.test(event.key)) completing.close();
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }
</script>

<TextArea
  bind:this={input}
  label="Message"
  placeholder="Ask Almanac…"
  bind:value
  {onsubmit}
  {oncancel}
  {onkeydown}
  {oninput}
  onblur={() => completing.close()}
  onpointerdown={() => completing.close()}
  aria-autocomplete="list"
  aria-controls={isOpen ? id : undefined}
  aria-activedescendant={completing.chosen === undefined ? undefined : `${id}-${completing.chosen}`}
/>
{#if isOpen}
  <ul {id} class="floating" role="listbox" aria-label="Completions">
    {#each completing.offered as completion, index (index)}
      <!-- svelte-ignore a11y_click_events_have_key_events (the message field takes the keys) -->
      <li
        id="{id}-{index}"
        class={["item", { current: index === completing.chosen }]}
        role="option"
        aria-selected={index === completing.chosen}
        onmousedown={(event) => event.preventDefault()}
        onclick={() => take(completion)}
      >
        <span class="one-line">{completion.text}</span>
        <span class="faint grow one-line">{completion.detail}</span>
        {#if index === (completing.chosen ?? 0)}<kbd>{completing.chosen === undefined ? "Tab" : "Enter"}</kbd>{/if}
      </li>
    {/each}
  </ul>
{/if}

<style>
  ul {
    position: absolute;
    bottom: calc(100% + 6px);
    left: 0;
    width: min(380px, 100%);
    padding: var(--space-1);
  }

  .item {
    padding-inline: 11px;
  }

  .faint {
    min-width: 64px;
  }
</style>
