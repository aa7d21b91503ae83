<script lang="ts">
  import logo from "../../../icons/icon.svg";
  import Modal from "../parts/Modal.svelte";
  import Connection from "../settings/team/Connection.svelte";
  import type { Profile } from "../types/Profile";
  import { app } from "./state.svelte";
  import NewPlanner from "./NewPlanner.svelte";
  import { work } from "./work.svelte";

  const { profiles }: { profiles: Profile[] } = $props();
  let joining = $state(false);
</script>

<main class="scroll">
  <div class="stack">
    <img src={logo} alt="" width="56" height="56" />
    <h1>Welcome to Almanac</h1>
    <p>
      Ask what to buy, and what your papers, notes and policy say. Every answer quotes its source, and your data stays
      on this computer.
    </p>
    <section class="card padded stack">
      <h2>{profiles.length > 0 ? "Who is planning?" : "Start with your own work"}</h2>
      {#if profiles.length > 0}
        <div class="row planners">
          {#each profiles as { id, name } (id)}
            <button class="button" onclick={() => app.choosePlanner(id)}>{name}</button>
          {/each}
        </div>
      {/if}
      <NewPlanner />
    </section>
    <section class="card padded row">
      <div class="grow">
        <h2>Or look around first</h2>
        <span class="faint">Two planners, a catalogue, a policy, notes and papers.</span>
      </div>
      <button class="button primary" onclick={() => work.loadSample()}>Load the sample</button>
    </section>
    <button class="link" onclick={() => (joining = true)}>Join your team's database…</button>
  </div>
</main>

{#if joining}
  <Modal label="Join your team's database" onclose={() => (joining = false)}><Connection /></Modal>
{/if}

<style>
  main {
    display: flex;
    background: var(--ground);
  }

  main > div {
    width: 520px;
    /* Not centred in the pane, which the work bar shortens as it comes and goes under a click. */
    margin: max(0px, 50vh - 270px) auto auto;
    padding: var(--space-5);
  }

  h1 {
    font-size: var(--text-title);
  }

  p {
    margin-bottom: var(--space-3);
    color: var(--ink-soft);
    font-size: var(--text-reading);
  }

  .planners {
    flex-wrap: wrap;
  }
</style>
