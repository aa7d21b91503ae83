<script lang="ts">
  import type { HTMLTextareaAttributes } from "svelte/elements";

  interface Props extends HTMLTextareaAttributes {
    label: string;
    value: string;
    rows?: number;
    /** Called on Enter. Without it, Enter starts a new line. */
    onsubmit?: () => void;
    oncancel?: () => void;
    focused?: boolean;
  }

  let { label, value = $bindable(), rows = 1, onsubmit, oncancel, focused = false, ...rest }: Props = $props();
  let element: HTMLTextAreaElement;

  export function focus(): void {
    element.focus();
  }

  /** As if it were typed, so that Ctrl+Z takes it back. */
  export function replace(start: number, end: number, text: string): void {
    element.setSelectionRange(start, end);
    if (document.execCommand("insertText", false, text)) return;
    element.setRangeText(text, start, end, "end");
    value = element.value;
  }

  $effect(() => {
    if (focused) focus();
  });

  $effect(() => {
    element.style.height = "";
    if (value && element.scrollHeight > 0) element.style.height = `${element.scrollHeight}px`;
  });

  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLTextAreaElement }): void {
    rest.onkeydown?.(event);
    if (event.defaultPrevented) return;
    if (event.key === "Escape") oncancel?.();
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing && onsubmit) {
      event.preventDefault();
      onsubmit();
    }
  }
</script>

<textarea bind:this={element} bind:value aria-label={label} {...rest} {rows} {onkeydown}></textarea>

<style>
  textarea {
    display: block;
    width: 100%;
    max-height: 45vh;
    padding: var(--space-1) 0;
    font-size: var(--text-reading);
    line-height: 22px;
    resize: none;
  }
</style>
