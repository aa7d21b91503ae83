<script lang="ts">
  import { api } from "../api";
  import { app } from "../app/state.svelte";
  import Empty from "../parts/Empty.svelte";
  import { count, money, when } from "../parts/format";
  import { load } from "../parts/load.svelte";
  import Pick from "../parts/Pick.svelte";
  import type { SavedBuy } from "../types/SavedBuy";

  let {
    id = $bindable(),
    summary,
    onplaced,
  }: { id?: string; summary?: string | null; onplaced: () => unknown } = $props();
  const buys = load(() => (app.shows("orders") ? api.buys() : undefined));
  const buy = $derived(buys.value?.find((it) => it.id === id));

  $effect(() => {
    if (buys.value && !buy) id = buys.value[0]?.id;
  });

  function describe({ saved_at, lines_ordered, cost, currency, placed_at }: SavedBuy): string {
    const parts = [`Saved ${when(saved_at)}`, count(lines_ordered, "line"), cost > 0 && money(cost, currency)];
    return [...parts, placed_at && "placed"].filter(Boolean).join(" · ");
  }

  function togglePlaced({ id, placed_at }: SavedBuy): Promise<void> {
    return app.change(() => api.setBuyPlaced(id, placed_at === null).then(onplaced));
  }
</script>

{#if buy}
  <div class="tools stack">
    <div class="row">
      <Pick label="Saved buy" options={buys.value?.map((it) => [it.id, describe(it)] as const) ?? []} bind:value={id} />
      <button class={["button", { primary: !buy.placed_at }]} onclick={() => togglePlaced(buy)}>
        {buy.placed_at ? "Mark as not placed" : "Mark as placed"}
      </button>
    </div>
    <p class="faint">
      {buy.placed_at && "It counts as on order until it arrives, or a file of open orders covers it."}
      {summary}
    </p>
  </div>
{:else if buys.value}
  <Empty title="No saved buys" text="Save a draft to keep it with its inputs. Later sales show how well it did." />
{/if}

<style>
  .tools {
    padding-bottom: 0;
  }
</style>
