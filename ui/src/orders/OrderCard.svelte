<!-- Order lines in an answer, as code computed them. -->
<script lang="ts">
  import { showItem } from "../demand/opened.svelte";
  import { figure, money } from "../parts/format";
  import type { OrderCard } from "../types/OrderCard";
  import { keyOf } from "./lines";
  import Working from "./Working.svelte";

  const { card }: { card: OrderCard } = $props();
  const { lines, notes, cost, currency } = $derived(card.order);
  const hasCosts = $derived(lines.some((line) => line.cost !== null));
</script>

<p class="verbatim">{card.heading}</p>
{#each notes as note (note)}<p class="notice">{note}</p>{/each}
<section class="card" aria-label="Order card">
  {#each lines as line (keyOf(line))}
    <details>
      <summary class="row">
        <span class="grow">
          <span class="name one-line">
            {line.name}{line.location ? ` · ${line.location}` : ""}
            {#if line.flags.length > 0}<span class="tag">{line.held ? "held" : "exception"}</span>{/if}
          </span>
          <span class="faint one-line" title={line.stance}>{line.stance}</span>
        </span>
        <strong class="cell">{figure(line.quantity)}</strong>
        {#if hasCosts}<span class="cell wide">{money(line.cost, line.currency)}</span>{/if}
      </summary>
      <div class="stack padded"><Working {line} /></div>
    </details>
  {/each}
  <div class="row foot">
    <button class="link" onclick={() => showItem("orders", lines[0] && keyOf(lines[0]))}>Open in Orders</button>
    <span class="faint grow one-line">Choose a line to see its arithmetic.</span>
    {#if hasCosts}<strong class="cell wide">{money(cost, currency)}</strong>{/if}
  </div>
</section>

<style>
  details {
    border-bottom: 1px solid var(--line);
  }

  summary,
  .foot {
    padding: var(--space-2) var(--space-4);
  }

  summary:hover {
    background: var(--hover);
  }

  summary::-webkit-details-marker {
    display: none;
  }

  .one-line {
    display: block;
  }
</style>
