<!-- The pages in one scrolling column. Only those in view, and their neighbours, are drawn. -->
<script lang="ts">
  import { tick, untrack } from "svelte";
  import type { Book, Highlight } from "./book";
  import Sheet from "./Sheet.svelte";

  interface Props {
    book: Book;
    /** 1 fits a page to the width. */
    zoom: number;
    highlights: Highlight[];
    onpage: (page: number) => void;
  }

  const GAP = 12;

  const { book, zoom, highlights, onpage }: Props = $props();
  let scroller: HTMLElement;
  let room = $state({ width: 0, height: 0 });
  /** How far down the view starts, in pages. */
  let position = $state(0);
  let sought = $state.raw<{ page: number; kind?: Highlight["kind"] }>();

  const width = $derived(Math.max(200, Math.floor((room.width - 2 * GAP) * zoom)));
  const height = $derived(Math.round((width * book.size.height) / book.size.width));
  const step = $derived(height + GAP);
  const first = $derived(Math.max(1, Math.floor(position)));
  const last = $derived(Math.min(book.pdf.numPages, Math.ceil(position + room.height / step) + 1));
  const drawn = $derived(room.width > 0 ? Array.from({ length: last - first + 1 }, (_, index) => first + index) : []);

  /** Goes to the page, and then to its first highlight of that kind. */
  export async function show(page: number, kind?: Highlight["kind"]): Promise<void> {
    sought = { page, kind };
    if (!kind || !drawn.includes(page)) scrollTo(page - 1);
    await tick();
    const sheet = scroller.querySelector(`[data-page="${page}"]`);
    if (sheet) centre(page, sheet);
  }

  function scrollTo(pages: number): void {
    position = pages;
    scroller.scrollTop = pages * step;
  }

  function centre(page: number, sheet: Element): void {
    const mark = sought?.page === page && sought.kind && sheet.querySelector(`mark.${sought.kind}`);
    if (!mark) return;
    sought = undefined;
    mark.scrollIntoView({ block: "center", inline: "nearest" });
  }

  // Zooming, and coming back from another screen, keep the place.
  $effect(() => {
    if (step && room.width > 0) untrack(() => scrollTo(position));
  });

  $effect(() => onpage(Math.min(book.pdf.numPages, Math.floor(position + Math.min(0.5, room.height / step / 2)) + 1)));
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (so that the keyboard can scroll it) -->
<div
  class="scroll"
  role="document"
  tabindex="0"
  bind:this={scroller}
  bind:clientWidth={room.width}
  bind:clientHeight={room.height}
  onscroll={() => scroller.clientWidth > 0 && (position = scroller.scrollTop / step)}
>
  <div class="column-of-pages" style:width="{width + 2 * GAP}px" style:height="{book.pdf.numPages * step + GAP}px">
    {#each drawn as number (number)}
      <section
        aria-label="Page {number}"
        data-page={number}
        style:top="{(number - 1) * step + GAP}px"
        style:left="{GAP}px"
        style:width="{width}px"
        style:height="{height}px"
      >
        <Sheet
          {book}
          {number}
          {width}
          highlights={highlights.filter(({ page }) => page === number)}
          onmarked={(sheet) => untrack(() => centre(number, sheet))}
        />
      </section>
    {/each}
  </div>
</div>

<style>
  .scroll {
    overflow: auto scroll;
    background: var(--ground);
  }

  .column-of-pages {
    position: relative;
    margin: auto;
  }

  section {
    position: absolute;
    background: white;
    box-shadow: 0 0 0 1px var(--line);
  }
</style>
