<!-- A quantity that is typed in its row. Enter and the arrows keep it and go on; Escape drops it. -->
<script lang="ts">
  import { onMount } from "svelte";

  interface Props {
    text: string;
    /** Whether the text is selected, so that typing replaces it. */
    isWhole: boolean;
    /** `step` is how many rows the cursor moves, and is absent if the focus has gone elsewhere. */
    onend: (keep: boolean, step?: number) => void;
  }

  let { text = $bindable(), isWhole = $bindable(), onend }: Props = $props();
  let field: HTMLInputElement;

  onMount(() => {
    field.focus({ preventScroll: true });
    field.setSelectionRange(isWhole ? 0 : text.length, text.length);
    // A row that scrolls out of the list takes its field away without a blur.
    return () => setTimeout(() => document.activeElement === document.body && onend(true));
  });

  function onkeydown(event: KeyboardEvent): void {
    event.stopPropagation();
    if (event.key === "Escape") onend(false, 0);
    else if (event.key === "ArrowUp" || (event.key === "Enter" && event.shiftKey)) onend(true, -1);
    else if (event.key === "ArrowDown" || event.key === "Enter") onend(true, 1);
    else return;
    event.preventDefault();
  }
</script>

<input
  class="field"
  inputmode="decimal"
  aria-label="Units to order"
  bind:this={field}
  bind:value={text}
  oninput={() => (isWhole = false)}
  onblur={() => onend(true)}
  {onkeydown}
/>

<style>
  input {
    width: calc(100% + 7px);
    padding: 0 6px;
    font-weight: 600;
    text-align: right;
    -webkit-user-select: text;
    user-select: text;
  }
</style>
