<!-- One page: a picture of it, under its text, which is invisible and can be selected and marked. -->
<script lang="ts">
  import type { TextLayer } from "pdfjs-dist";
  import { asError } from "../api";
  import type { Book, Highlight } from "./book";

  interface Props {
    book: Book;
    number: number;
    width: number;
    highlights: Highlight[];
    onmarked: (sheet: HTMLElement) => void;
  }

  const { book, number, width, highlights, onmarked }: Props = $props();
  let canvas: HTMLCanvasElement;
  let text: HTMLElement;
  let layer = $state.raw<TextLayer>();
  let scale = $state(1);
  let failure = $state<string>();

  async function draw(width: number, stop: AbortSignal): Promise<void> {
    const [page, [content], pdfjs] = await Promise.all([book.pdf.getPage(number), book.text(number), import("./pdf")]);
    if (stop.aborted) return;
    const whole = page.getViewport({ scale: 1 });
    // A page of another shape than the first is fitted into its place.
    scale = Math.min(width / whole.width, (width * book.size.height) / book.size.width / whole.height);
    const viewport = page.getViewport({ scale: scale * devicePixelRatio });
    Object.assign(canvas, { width: viewport.width, height: viewport.height });
    canvas.style.width = `${canvas.width / devicePixelRatio}px`;
    const painting = page.render({ canvas, viewport });
    const container = text;
    const laid = new pdfjs.TextLayer({ textContentSource: content, container, viewport: page.getViewport({ scale }) });
    stop.onabort = () => {
      painting.cancel();
      laid.cancel();
      container.replaceChildren();
      page.cleanup();
    };
    await Promise.all([laid.render().then(() => (layer = laid)), painting.promise]);
  }

  $effect(() => {
    const stop = new AbortController();
    draw(width, stop.signal).catch((thrown: unknown) => stop.signal.aborted || (failure = asError(thrown).message));
    return () => stop.abort();
  });

  $effect(() => {
    if (!layer) return;
    const inOrder = highlights.toSorted((one, other) => one.span[0] - other.span[0]);
    let start = 0;
    for (const [index, words] of layer.textContentItemsStr.entries()) {
      const pieces: (string | HTMLElement)[] = [];
      let done = 0;
      for (const { span, kind } of inOrder) {
        const [from, to] = [Math.max(span[0] - start, done), Math.min(span[1] - start, words.length)];
        if (from >= to) continue;
        const mark = Object.assign(document.createElement("mark"), {
          className: kind,
          textContent: words.slice(from, to),
        });
        pieces.push(words.slice(done, from), mark);
        done = to;
      }
      const run = layer.textDivs[index];
      if (pieces.length > 0 || run?.firstElementChild) run?.replaceChildren(...pieces, words.slice(done));
      start += words.length;
    }
    onmarked(text);
  });
</script>

<canvas bind:this={canvas}></canvas>
<div class="text" style:--total-scale-factor={scale} bind:this={text}></div>
{#if failure}<p class="notice">Page {number} cannot be shown: {failure}</p>{/if}

<style>
  canvas {
    display: block;
  }

  p {
    position: absolute;
    inset: var(--space-4) var(--space-4) auto;
  }

  /* pdf.js measures text on a canvas that it adds to the body. */
  :global(.hiddenCanvasElement) {
    display: none;
  }

  /* pdf.js places the runs of text through these variables. */
  .text {
    --scale-round-x: 1px;
    --scale-round-y: 1px;
    --min-font-size: 1;
    position: absolute;
    inset: 0;
    overflow: clip;
    line-height: 1;
    transform-origin: 0 0;
  }

  .text :global(:is(span, br)) {
    --font-height: 0;
    --scale-x: 1;
    --rotate: 0deg;
    position: absolute;
    color: transparent;
    font-size: calc(var(--total-scale-factor) * var(--min-font-size) * var(--font-height));
    white-space: pre;
    transform: rotate(var(--rotate)) scaleX(var(--scale-x)) scale(calc(1 / var(--min-font-size)));
    transform-origin: 0 0;
    cursor: text;
  }

  .text:global([data-main-rotation="90"]) {
    transform: rotate(90deg) translateY(-100%);
  }

  .text:global([data-main-rotation="180"]) {
    transform: rotate(180deg) translate(-100%, -100%);
  }

  .text:global([data-main-rotation="270"]) {
    transform: rotate(270deg) translateX(-100%);
  }

  /* Paper is white in both themes, so these colours are its own. */
  .text :global(mark) {
    padding: 0;
    background: #f5c40055;
  }

  .text :global(mark.match) {
    background: #2f8fe033;
  }

  .text :global(mark.current) {
    background: #ff6a0060;
  }

  .text :global(::selection) {
    background: #2f6fe040;
    color: transparent;
  }
</style>
