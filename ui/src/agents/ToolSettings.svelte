<script lang="ts">
  import Pencil from "@lucide/svelte/icons/pencil";
  import Trash from "@lucide/svelte/icons/trash";
  import { app } from "../app/state.svelte";
  import { toasts } from "../app/toasts.svelte";
  import IconButton from "../parts/IconButton.svelte";
  import { load } from "../parts/load.svelte";
  import Pick from "../parts/Pick.svelte";
  import type { CustomTool } from "../types/CustomTool";
  import { agentsApi } from "./api";

  const COLLECTIONS = [
    ["papers", "Papers"],
    ["notes", "Notes"],
    ["conversations", "Conversations"],
  ] as const;
  const MODES = [
    ["hybrid", "Hybrid"],
    ["keyword", "Keyword"],
    ["vector", "Vector"],
    ["graph", "Graph"],
  ] as const;
  const NEW: CustomTool = { name: "", description: "", collection: "papers", mode: "hybrid", top_k: 5 };

  const team = load(() => (app.shows("settings") ? agentsApi.team() : undefined));
  const tools = $derived(team.value?.custom_tools ?? []);
  let draft = $state<CustomTool>();
  let isNew = $state(true);
  let saving = $state(false);

  function edit(tool: CustomTool): void {
    [draft, isNew] = [{ ...tool }, tool === NEW];
  }

  async function save(tool: CustomTool): Promise<void> {
    if (isNew && tools.some(({ name }) => name === tool.name.trim())) {
      return toasts.fail(`There is a tool named ${tool.name} already. Choose another name.`);
    }
    saving = true;
    await app.change(async () => {
      const { name } = await agentsApi.saveTool(tool);
      toasts.say(isNew ? `Saved ${name}, and gave it to the supervisor.` : `Saved ${name}.`);
      draft = undefined;
    });
    saving = false;
  }

  function remove(name: string): Promise<void> {
    return app.change(async () => {
      const removed = await agentsApi.removeTool(name);
      toasts.say(`Removed ${name}.`, () => agentsApi.saveTool(removed));
    });
  }
</script>

<section class="card padded stack" aria-label="Custom tools">
  <div class="row">
    <div class="grow">
      <h2>Custom tools</h2>
      <p class="faint">A search of your own that any agent can be given. Questions reach it by its description.</p>
    </div>
    <button class="button" onclick={() => edit(NEW)}>New tool</button>
  </div>
  {#each tools as tool (tool.name)}
    <div class="row">
      <div class="grow">
        <h3>{tool.name} <span class="tag">{tool.collection} · {tool.mode} · top {tool.top_k}</span></h3>
        <p class="faint">{tool.description}</p>
      </div>
      <IconButton icon={Pencil} label="Edit {tool.name}" onclick={() => edit(tool)} />
      <IconButton icon={Trash} label="Remove {tool.name}" onclick={() => remove(tool.name)} />
    </div>
  {/each}
  {#if draft}
    <form class="stack" onsubmit={(event) => (event.preventDefault(), draft && save(draft))}>
      <div class="form">
        <label>
          Name <input
            class="field"
            aria-label="Tool's name"
            placeholder="supplier_terms"
            required
            disabled={!isNew}
            bind:value={draft.name}
          />
        </label>
        <label>Collection <Pick label="Collection" options={COLLECTIONS} bind:value={draft.collection} /></label>
        <label>Mode <Pick label="Mode" options={MODES} bind:value={draft.mode} /></label>
        <label>
          Results <input
            class="field number"
            type="number"
            min="1"
            max="20"
            aria-label="Results"
            required
            bind:value={draft.top_k}
          />
        </label>
        <label class="wide">
          What it finds
          <input
            class="field"
            aria-label="Tool's description"
            placeholder="Supplier contracts, payment terms and discounts"
            required
            bind:value={draft.description}
          />
        </label>
      </div>
      <div class="row">
        <button class="button primary" disabled={saving}>{saving ? "Teaching the router…" : "Save tool"}</button>
        <button type="button" class="button" onclick={() => (draft = undefined)}>Cancel</button>
      </div>
    </form>
  {/if}
</section>

<style>
  .form {
    grid-template-columns: 2fr 1fr 1fr auto;
  }

  .wide {
    grid-column: 1 / -1;
  }

  p {
    overflow-wrap: anywhere;
  }
</style>
