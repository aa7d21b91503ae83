<script lang="ts">
  import { app } from "../app/state.svelte";
  import { work } from "../app/work.svelte";
  import Empty from "../parts/Empty.svelte";
  import { team } from "../settings/team/state.svelte";
  import type { ChatState } from "./state.svelte";

  const { chat }: { chat: ChatState } = $props();
  const isBare = $derived(app.overview?.papers === 0 && app.overview.notes === 0 && !app.overview.has_demand);
  const questions = $derived.by(() => {
    if (chat.about) return ["What does it say?"];
    return [
      ...(app.overview?.has_demand
        ? [
            "What needs my attention?",
            "What were the top five items last month?",
            "Draft a buy for what is most urgent",
          ]
        : []),
      ...(app.overview?.sample_loaded ? ["What does the research say about intermittent demand?"] : []),
      app.overview?.planner?.sample && app.overview.planner.id === "priya"
        ? "What are my learning plans for SQL?"
        : "What is in my notes?",
      "Show the policy and my preferences",
    ];
  });
</script>

{#if isBare && !chat.about}
  <Empty
    title="Give Almanac something to read"
    text="Drop papers, notes or a sales export on this window. Then ask, and each answer quotes its source."
  >
    <div class="row">
      <button class="button primary" onclick={() => work.chooseAndImport(false)}>Import files</button>
      {#if !team.choice}<button class="button" onclick={() => work.loadSample()}>Load the sample</button>{/if}
    </div>
  </Empty>
{:else}
  <Empty
    title={chat.about?.title ?? "What would you like to know?"}
    text={chat.about
      ? "Answers will come from this source alone."
      : "Ask about sales, papers, notes, past conversations, the policy or your preferences. Say “Remember that…” to save one."}
  >
    {#each questions as question (question)}
      <button class="button" onclick={() => chat.ask(question)}>{question}</button>
    {/each}
  </Empty>
{/if}
