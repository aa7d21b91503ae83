<script lang="ts">
  import Pencil from "@lucide/svelte/icons/pencil";
  import Trash from "@lucide/svelte/icons/trash";
  import { api } from "../api";
  import { app } from "../app/state.svelte";
  import { toasts } from "../app/toasts.svelte";
  import IconButton from "../parts/IconButton.svelte";
  import { load } from "../parts/load.svelte";
  import ToolForm from "./ToolForm.svelte";

  const setup = load(() => (app.shows("settings") ? api.agentSetup() : undefined));
  const tools = $derived(setup.value?.custom_tools ?? []);
  /** The name of the tool that is being edited, which is empty for a new one. */
  let editing = $state<string>();

  function remove(name: string): Promise<void> {
    return app.change(async () => {
      const removed = await api.removeTool(name);
      toasts.say(`Removed ${name}.`, () => api.saveTool(removed));
    });
  }
</script>

<section class="card padded stack" aria-label="Custom tools">
  <div class="row">
    <div class="grow">
      <h2>Custom tools</h2>
      <p class="faint">A search of your own that any agent can be given. Questions reach it by its description.</p>
    </div>
    <button class="button" onclick={() => (editing = "")}>New tool</button>
  </div>
  {#each tools as tool (tool.name)}
    <div class="row">
      <div class="grow">
        <h3>{tool.name} <span class="tag">{tool.collection} · {tool.mode} · top {tool.top_k}</span></h3>
        <p class="faint">{tool.description}</p>
      </div>
      <IconButton icon={Pencil} label="Edit {tool.name}" onclick={() => (editing = tool.name)} />
      <IconButton icon={Trash} label="Remove {tool.name}" onclick={() => remove(tool.name)} />
    </div>
  {/each}
  {#if editing !== undefined}
    {#key editing}<ToolForm
        tool={tools.find(({ name }) => name === editing)}
        {tools}
        onclose={() => (editing = undefined)}
      />{/key}
  {/if}
</section>

<style>
  p {
    overflow-wrap: anywhere;
  }
</style>
