<script lang="ts">
  interface Props {
    label: string;
    placeholder?: string;
    value: string;
    rows?: number;
    /** Called on Enter. Without it, Enter starts a new line. */
    onsubmit?: () => void;
    oncancel?: () => void;
    focused?: boolean;
  }

  let { label, placeholder, value = $bindable(), rows = 1, onsubmit, oncancel, focused = false }: Props = $props();
  let element: HTMLTextAreaElement;

  export function focus(): void {
    element.focus();
  }

  $effect(() => {
    if (focused) focus();
  });

  $effect(() => {
    element.style.height = "";
    if (value && element.scrollHeight > 0) element.style.height = `${element.scrollHeight}px`;
  });

  function onkeydown(event: KeyboardEvent): void {
    if (event.key === "Escape") oncancel?.();
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing && onsubmit) {
      event.preventDefault();
      onsubmit();
    }
  }
</script>

<textarea bind:this={element} bind:value aria-label={label} {placeholder} {rows} {onkeydown}></textarea>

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
