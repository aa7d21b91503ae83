<script lang="ts">
  import type { Citation } from "../types/Citation";

  const { citation, isOpen, onopen }: { citation: Citation; isOpen: boolean; onopen: () => void } = $props();
</script>

<figure class={["card", { open: isOpen }]}>
  <blockquote class="verbatim">{citation.quote}</blockquote>
  <figcaption>
    <button
      class="row"
      title="Open the source"
      aria-label="Open source {citation.n}: {citation.title}"
      onclick={onopen}
    >
      <span class="number">{citation.n}</span>
      <span class="grow">
        <span class="title one-line">{citation.title}</span>
        <span class="faint one-line">
          {[citation.byline, citation.page && `page ${citation.page}`].filter(Boolean).join(" · ")}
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
</style>
