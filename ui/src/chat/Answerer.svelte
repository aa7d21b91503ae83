<!-- Who answers the next question, and where its text will go. -->
<script lang="ts">
  import Globe from "@lucide/svelte/icons/globe";
  import { api } from "../api";
  import { app } from "../app/state.svelte";
  import { load } from "../parts/load.svelte";
  import Pick from "../parts/Pick.svelte";
  import { hostOf } from "../settings/model/host";
  import type { ChatState } from "./state.svelte";

  const { chat }: { chat: ChatState } = $props();
  const setup = load(() => (app.shows("chat") ? api.agentSetup() : undefined));
  const loaded = load(() => (app.shows("chat") ? api.connection() : undefined));
  const connection = $derived(loaded.value);
  const names = $derived(setup.value?.agents.map(({ name }) => name) ?? []);

  $effect(() => {
    if (setup.value && !names.includes(chat.agent ?? "")) chat.agent = names[0] ?? null;
  });
</script>

<div class="row faint" role="group" aria-label="Who answers">
  <Pick label="Agent" options={names.map((name) => [name, name] as const)} bind:value={chat.agent} />
  {#if !connection}
    <span class="one-line">Built-in driver · nothing leaves this computer</span>
  {:else if connection.is_local}
    <span class="one-line">{connection.endpoint.model} · on this computer</span>
  {:else}
    <span class="row away">
      <Globe size={13} />
      <span class="one-line">
        {connection.endpoint.model} · text leaves this computer for {hostOf(connection.endpoint)}
      </span>
    </span>
  {/if}
</div>

<style>
  div {
    margin-top: var(--space-1);
  }

  div :global(select) {
    min-height: 24px;
    border-color: transparent;
    padding-block: 0;
  }

  .away {
    gap: var(--space-1);
    color: var(--warning);
  }
</style>
