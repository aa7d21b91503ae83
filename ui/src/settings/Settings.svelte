<script lang="ts">
  import type { Snippet } from "svelte";
  import AgentSettings from "../agents/AgentSettings.svelte";
  import ToolSettings from "../agents/ToolSettings.svelte";
  import { api } from "../api";
  import { app } from "../app/state.svelte";
  import { theme, type ThemeChoice } from "../app/theme.svelte";
  import { work } from "../app/work.svelte";
  import Choice from "../parts/Choice.svelte";
  import Page from "../parts/Page.svelte";
  import type { Check } from "../types/Check";
  import Team from "./team/Team.svelte";
  import ModelSettings from "./model/ModelSettings.svelte";

  const THEMES: { value: ThemeChoice; label: string }[] = [
    { value: "system", label: "System" },
    { value: "light", label: "Light" },
    { value: "dark", label: "Dark" },
  ];

  let checks = $state.raw<Check[]>([]);
  let checking = $state(false);

  async function check(): Promise<void> {
    checking = true;
    await app.change(async () => (checks = await api.doctor()));
    checking = false;
  }
</script>

{#snippet setting(name: string, text: string, control: Snippet)}
  <section class="card padded row">
    <div class="grow">
      <h2>{name}</h2>
      <p class="faint">{text}</p>
    </div>
    {@render control()}
  </section>
{/snippet}

{#snippet themeControl()}<Choice label="Theme" options={THEMES} bind:value={theme.choice} />{/snippet}

{#snippet sampleControl()}
  {#if app.overview?.sample_loaded}
    <button class="button" onclick={() => app.removeSample()}>Remove the sample</button>
  {:else}
    <button class="button" onclick={() => work.loadSample()}>Load the sample</button>
  {/if}
{/snippet}

{#snippet checkControl()}
  <button class="button" disabled={checking} onclick={check}>{checking ? "Checking…" : "Check and mend"}</button>
{/snippet}

<Page title="Settings" subtitle="For this computer">
  {@render setting("Theme", "Light, dark, or as the system has it.", themeControl)}
  {@render setting("Sample workspace", "Removing it keeps whatever you have added or edited.", sampleControl)}
  {@render setting("Your data", `Kept in ${app.overview?.home}.`, checkControl)}
  {#each checks as { name, ok, detail } (name)}
    <p class={["check", { notice: !ok }]}><strong>{name}: {ok ? "fine" : "needs attention"}.</strong> {detail}</p>
  {/each}
  <Team />
  <ModelSettings />
  <AgentSettings />
  <ToolSettings />
</Page>

<style>
  p {
    overflow-wrap: anywhere;
  }

  .check::first-letter {
    text-transform: uppercase;
  }
</style>
