<script lang="ts">
  import { api } from "../api";
  import { placeOfGesture } from "../app/gestures";
  import { app } from "../app/state.svelte";
  import { attempt, toasts } from "../app/toasts.svelte";
  import { typing } from "../parts/form.svelte";
  import type { Agent } from "../types/Agent";
  import type { ListedAgent } from "../types/ListedAgent";
  import type { AgentSetup } from "../types/AgentSetup";
  import Comparison from "./Comparison.svelte";

  interface Props {
    setup: AgentSetup;
    /** Absent for a new agent. */
    listed?: ListedAgent;
    onchoose: (name?: string) => void;
  }

  const { setup, listed, onchoose }: Props = $props();
  const form = typing(
    () => `agent ${listed?.name ?? ""}`,
    (): Agent => ({ name: "", description: "", instructions: "", tools: [], delegates: [], ...listed }),
  );
  const agent = form.fields;
  const others = $derived(setup.agents.filter(({ name }) => name !== agent.name));
  const baseline = $derived(setup.agents.find(({ name }) => name === "baseline"));

  function save(): Promise<void> {
    return attempt(async () => {
      if (!listed && setup.agents.some(({ name }) => name === agent.name.trim())) {
        return toasts.fail(`There is an agent named ${agent.name} already. Choose another name.`, placeOfGesture());
      }
      const { name } = await api.saveAgent(agent);
      if (listed) form.markSaved();
      else form.discard();
      onchoose(name);
      toasts.say(`Saved ${name}.`);
      await app.refresh();
    });
  }

  function reset({ name, origin }: ListedAgent): Promise<void> {
    return app.change(async () => {
      const before = await api.resetAgent(name);
      form.discard();
      toasts.say(origin === "custom" ? `Removed ${name}.` : `${name} is as it came.`, () => api.saveAgent(before));
    });
  }
</script>

{#snippet choices(legend: string, list: "tools" | "delegates", options: { name: string; description: string }[])}
  <fieldset>
    <legend class="faint">{legend}</legend>
    {#each options as { name, description } (name)}
      <label class="row" title={description}>
        <input
          type="checkbox"
          aria-label={name}
          bind:checked={
            () => agent[list].includes(name),
            (held) => (agent[list] = held ? [...agent[list], name] : agent[list].filter((other) => other !== name))
          }
        />
        <span class="one-line">{name}</span>
      </label>
    {/each}
  </fieldset>
{/snippet}

<form class="stack" onsubmit={(event) => (event.preventDefault(), save())}>
  <div class="form">
    {#if !listed}
      <label>
        Name <input
          class="field"
          aria-label="Agent's name"
          placeholder="range_reviewer"
          required
          bind:value={agent.name}
        />
      </label>
    {/if}
    <label>
      What it is for <input class="field" aria-label="Agent's description" required bind:value={agent.description} />
    </label>
    <label>
      Instructions <textarea class="field" aria-label="Instructions" rows="5" required bind:value={agent.instructions}
      ></textarea>
    </label>
  </div>
  <div class="lists">
    {@render choices("Its tools", "tools", setup.tools)}
    {@render choices("It may hand work to", "delegates", others)}
  </div>
  <div class="row">
    <button class="button primary" disabled={!form.isChanged}>Save agent</button>
    {#if !listed}
      <button type="button" class="button" onclick={() => (form.discard(), onchoose())}>Cancel</button>
    {:else if form.isChanged}
      <button type="button" class="button" onclick={() => form.discard()}>Discard changes</button>
    {/if}
    {#if listed && listed.origin !== "default"}
      <button type="button" class="button" onclick={() => reset(listed)}>
        {listed.origin === "custom" ? "Remove agent" : "Reset to the default"}
      </button>
    {/if}
  </div>
</form>
<Comparison agents={baseline && baseline.name !== agent.name ? [agent, baseline] : [agent]} />

<style>
  .form {
    grid-template-columns: 1fr;
  }

  textarea {
    resize: vertical;
  }

  .lists {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: var(--space-3);
  }

  fieldset,
  legend {
    border: 0;
    padding: 0;
  }

  fieldset label {
    line-height: 22px;
  }
</style>
