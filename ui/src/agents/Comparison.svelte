<!-- One question put to several agents at once, as they stand in the editor. -->
<script lang="ts">
  import { onDestroy } from "svelte";
  import { attempt } from "../app/toasts.svelte";
  import AnswerView from "../chat/AnswerView.svelte";
  import Cost from "../chat/Cost.svelte";
  import { apply } from "../chat/events";
  import type { Agent } from "../types/Agent";
  import type { Turn } from "../types/Turn";
  import { agentsApi } from "./api";

  interface Side {
    name: string;
    isLive: boolean;
    turn?: Turn;
  }

  const { agents }: { agents: Agent[] } = $props();
  let question = $state("");
  let sides = $state<Side[]>([]);
  const isLive = $derived(sides.some((side) => side.isLive));

  async function ask(agent: Agent, side: Side): Promise<void> {
    await attempt(async () => {
      side.turn = await agentsApi.tryAgent(`try ${side.name}`, agent, question, (event) => {
        // The reply can overtake the last events.
        if (!side.isLive) return;
        if (event.type === "started" || event.type === "done") side.turn = event.turn;
        else if (side.turn) apply(side.turn, event);
      });
    });
    side.isLive = false;
  }

  function start(): void {
    if (isLive) return;
    sides = agents.map(({ name }) => ({ name, isLive: true }));
    agents.forEach((agent, index) => sides[index] && void ask(agent, sides[index]));
  }

  function stop(): void {
    for (const side of sides.filter((side) => side.isLive)) void agentsApi.stopTrial(`try ${side.name}`);
  }

  onDestroy(stop);
</script>

<form class="row" onsubmit={(event) => (event.preventDefault(), start())}>
  <input
    class="field grow"
    aria-label="Trial question"
    placeholder="Try it on a question, beside the baseline that has no tools"
    required
    bind:value={question}
  />
  {#if isLive}
    <button type="button" class="button" onclick={stop}>Stop the trial</button>
  {:else}
    <button class="button">Try</button>
  {/if}
</form>
{#if sides.length > 0}
  <div class="sides">
    {#each sides as { name, isLive, turn } (name)}
      <section class="stack" aria-label="Answer of {name}" aria-busy={isLive}>
        <h3>{name}</h3>
        {#if turn}
          <AnswerView {turn} {isLive} />
          {#if turn.status === "stopped"}<p class="notice">You stopped this answer.</p>{/if}
          <Cost {turn} />
        {/if}
      </section>
    {/each}
  </div>
{/if}

<style>
  form {
    border-top: 1px solid var(--line);
    padding-top: var(--space-3);
  }

  .sides {
    display: grid;
    grid-auto-columns: 1fr;
    grid-auto-flow: column;
    gap: var(--space-4);
  }

  section {
    gap: var(--space-2);
  }
</style>
