<!-- An answer's steps and parts, in a thread or in an agent's trial. -->
<script lang="ts">
  import OfferCard from "../memory/OfferCard.svelte";
  import OrderCard from "../orders/OrderCard.svelte";
  import type { Citation } from "../types/Citation";
  import type { Turn } from "../types/Turn";
  import ChartCard from "./ChartCard.svelte";
  import Prose from "./Prose.svelte";
  import Quote from "./Quote.svelte";
  import Steps from "./Steps.svelte";
  import TableCard from "./TableCard.svelte";

  interface Props {
    turn: Turn;
    isLive: boolean;
    /** The number of the source that is open. */
    open?: number;
    onopen?: (citation: Citation) => void;
  }

  const { turn, isLive, open, onopen }: Props = $props();

  /** The first source after a table holds the same figures, in words. */
  function followsTable(index: number): boolean {
    return turn.parts.slice(0, index).findLast(({ type }) => type === "table" || type === "quote")?.type === "table";
  }
</script>

{#if turn.tools.length > 0}<Steps steps={turn.tools} {isLive} />{/if}
{#each turn.parts as part, index (index)}
  {#if part.type === "text"}
    <p class="verbatim">{part.text}</p>
  {:else if part.type === "notice"}
    <p class="notice">{part.text}</p>
  {:else if part.type === "draft"}
    <p class="verbatim draft">{part.text}</p>
    {#if !isLive}<p class="notice">This text has not been checked.</p>{/if}
  {:else if part.type === "prose"}
    <Prose claims={part.claims} {onopen} />
  {:else if part.type === "quote"}
    {#each turn.citations.filter(({ n }) => n === part.n).slice(-1) as citation (citation.n)}
      <Quote
        {citation}
        isBrief={citation.source === "demand" && (turn.orders.length > 0 || followsTable(index))}
        isOpen={open === citation.n}
        onopen={() => onopen?.(citation)}
      />
    {/each}
  {:else if part.type === "order"}
    {const card = $derived(turn.orders[part.index])}
    {#if card}<OrderCard {card} />{/if}
  {:else if part.type === "table"}
    {const card = $derived(turn.tables[part.index])}
    {#if card}<TableCard {card} />{/if}
  {:else if part.type === "chart"}
    {const card = $derived(turn.charts[part.index])}
    {#if card}<ChartCard {card} />{/if}
  {:else}
    {#each turn.proposals.filter(({ id }) => id === part.id) as proposal (proposal.id)}<OfferCard {proposal} />{/each}
  {/if}
{/each}
{#if isLive}
  <p class="faint">{turn.parts.at(-1)?.type === "draft" ? "Writing; not checked yet…" : "Looking…"}</p>
{/if}

<style>
  .draft {
    color: var(--ink-soft);
  }

  .notice {
    overflow-wrap: anywhere;
  }
</style>
