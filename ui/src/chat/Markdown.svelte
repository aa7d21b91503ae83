<!-- A model's sentences with their lists, tables and emphasis. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import type { Claim } from "../types/Claim";
  import { type Block, blocksOf, type Run } from "./markdown";

  /** Without `marker`, a citation stays as it was written. */
  const { claims, marker }: { claims: Claim[]; marker?: Snippet<[number, Claim]> } = $props();

  const isUnverified = (row: Run[][]): boolean => row.flat().some(({ claim }) => claim.problem);
</script>

{#snippet inline(runs: Run[])}
  {#each runs as { claim, pieces }, index (index)}<span class={{ unverified: claim.problem }} title={claim.problem}>
      {#each pieces as piece, index (index)}{#if piece.type === "text"}<span class={piece.styles}>
            {piece.text}
          </span>{:else if marker}{@render marker(piece.n, claim)}{:else}[{piece.n}]{/if}{/each}
    </span>{/each}
{/snippet}

{#snippet drawn(blocks: Block[])}
  {#each blocks as block, index (index)}
    {#if block.type === "list"}
      <svelte:element this={block.start === undefined ? "ul" : "ol"} start={block.start}>
        {#each block.items as item, index (index)}<li>{@render drawn(item)}</li>{/each}
      </svelte:element>
    {:else if block.type === "table"}
      <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
      <div class="card" tabindex="0" role="group" aria-label="The model's table">
        <table>
          <thead>
            <tr>
              {#each block.head as cell, column (column)}
                <th class={{ right: block.isRight[column] }}>{@render inline(cell)}</th>
              {/each}
            </tr>
          </thead>
          <tbody>
            {#each block.rows as row, index (index)}
              <tr class={{ failed: isUnverified(row) }}>
                {#each row as cell, column (column)}
                  <td class={{ right: block.isRight[column] }}>{@render inline(cell)}</td>
                {/each}
              </tr>
            {/each}
          </tbody>
        </table>
      </div>
    {:else if block.type === "quote"}
      <blockquote>{@render drawn(block.blocks)}</blockquote>
    {:else if block.type === "rule"}
      <hr />
    {:else}
      <p class={["verbatim", { strong: block.type === "heading", code: block.type === "code" }]}>
        {@render inline(block.runs)}
      </p>
    {/if}
  {/each}
{/snippet}

<div class="markdown">{@render drawn(blocksOf(claims))}</div>

<style>
  .markdown,
  blockquote {
    display: flex;
    flex-direction: column;
    gap: 10px;
    font-size: var(--text-reading);
  }

  .markdown :global(:is(ul, ol)) {
    padding-left: 22px;
    line-height: 1.6;
    list-style: revert;
  }

  li::marker {
    color: var(--ink-faint);
  }

  blockquote {
    border-left: 2px solid var(--line-strong);
    padding-left: var(--space-3);
  }

  hr {
    border: 0;
    border-top: 1px solid var(--line);
  }

  .strong {
    font-weight: 600;
  }

  .em {
    font-style: italic;
  }

  .code {
    font-family: var(--mono);
    font-size: var(--text-body);
  }

  .card {
    overflow-x: auto;
  }

  table {
    width: 100%;
    border-spacing: 0;
    font-size: var(--text-body);
  }

  th,
  td {
    padding: var(--space-1) var(--space-4);
    text-align: left;
    vertical-align: top;
  }

  th {
    border-bottom: 1px solid var(--line);
    color: var(--ink-faint);
    font-size: var(--text-small);
    font-weight: 400;
  }

  .right {
    font-variant-numeric: tabular-nums;
    text-align: right;
  }

  .unverified {
    border-bottom: 1px dashed var(--warning);
  }

  .unverified,
  .failed {
    background: var(--warning-ground);
  }
</style>
