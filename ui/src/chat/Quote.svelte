<script lang="ts">
  import type { Citation } from "../types/Citation";

  interface Props {
    citation: Citation;
    /** Its name alone, as for the many reports behind an order card. */
    isBrief: boolean;
    isOpen: boolean;
    onopen: () => void;
  }

  const { citation, isBrief, isOpen, onopen }: Props = $props();
  const credit = $derived([citation.byline, citation.page && `page ${citation.page}`].filter(Boolean).join(" · "));
</script>

<figure class={[isBrief ? "brief" : "card", { open: isOpen }]}>
  {#if !isBrief}<blockquote class="verbatim">{citation.quote}</blockquote>{/if}
  <figcaption>
    <button
      class="row"
      title="Open the source"
      aria-label="Open source {citation.n}: {citation.title} {credit}"
      onclick={onopen}
    >
      <span class="number">{citation.n}</span>
      <span class="grow">
        <span class="title one-line">{citation.title}</span>
        <span class="faint one-line">
          {credit}
        </span>
      </span>
    </button>
  </figcaption>
</figure>

<style>
  figure {
    padding: 10px 14px var(--space-1);
  }

  .open {
    border-color: var(--accent);
  }

  button {
    width: 100%;
    align-items: flex-start;
    padding: 6px 0;
    font-size: var(--text-small);
  }

  .number {
    flex: none;
    min-width: 18px;
    border-radius: var(--space-1);
    background: var(--selected);
    color: var(--accent);
    font-weight: 600;
    text-align: center;
  }

  .title {
    color: var(--accent);
    font-weight: 500;
  }

  button:hover .title {
    text-decoration: underline;
  }

  .one-line {
    display: block;
  }

  .brief {
    margin-block: calc(-1 * var(--space-1));
    padding-block: 0;
  }

  .brief button {
    padding: 3px 0;
  }

  .brief .grow {
    display: flex;
    gap: var(--space-2);
  }
</style>
