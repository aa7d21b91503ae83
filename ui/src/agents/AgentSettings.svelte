<script lang="ts">
  import { api } from "../api";
  import { app } from "../app/state.svelte";
  import { load } from "../parts/load.svelte";
  import Pick from "../parts/Pick.svelte";
  import AgentForm from "./AgentForm.svelte";

  const MARKS = { default: "", edited: " (edited)", custom: " (yours)" };

  const loaded = load(() => (app.shows("settings") ? api.agentSetup() : undefined));
  const setup = $derived(loaded.value);
  /** Null while a new agent is being made. */
  let chosen = $state<string | null>();
  const listed = $derived(
    chosen === null ? undefined : (setup?.agents.find(({ name }) => name === chosen) ?? setup?.agents[0]),
  );
  const stored = $derived(JSON.stringify(listed));
</script>

<section class="card padded stack" aria-label="Agents">
  <div class="row">
    <div class="grow">
      <h2>Agents</h2>
      <p class="faint">
        Instructions tell a language model when to use which tool. The built-in driver goes by the tools.
      </p>
    </div>
    {#if setup && listed}
      <Pick
        label="Agent to edit"
        options={setup.agents.map(({ name, origin }) => [name, name + MARKS[origin]] as const)}
        bind:value={() => listed.name, (name) => (chosen = name)}
      />
      <button class="button" onclick={() => (chosen = null)}>New agent</button>
    {/if}
  </div>
  {#if setup}
    {#key stored}<AgentForm {setup} {listed} onchoose={(name) => (chosen = name)} />{/key}
  {/if}
</section>
