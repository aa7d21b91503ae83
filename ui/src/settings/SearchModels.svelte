<script lang="ts">
  import { api, asError } from "../api";
  import { app } from "../app/state.svelte";
  import { attempt } from "../app/toasts.svelte";
  import { work } from "../app/work.svelte";
  import { load } from "../parts/load.svelte";
  import type { Progress } from "../types/Progress";

  const models = load(() => (app.shows("settings") ? api.searchModels() : undefined));
  let busy = $state(false);
  let progress = $state.raw<Progress>();

  async function choose(id: string | null): Promise<void> {
    if (!id) return;
    [busy, progress] = [true, undefined];
    await app.change(() =>
      api
        .chooseSearchModel(id, (made) => (progress = made))
        .then(
          () => void work.catchUp(),
          (thrown: unknown) => {
            if (asError(thrown).code !== "cancelled") throw thrown;
          },
        ),
    );
    busy = false;
  }
</script>

<section class="card padded stack" aria-label="Embedding model">
  <div>
    <h2>Embedding model</h2>
    <p class="faint">
      It finds passages by meaning. After a change the library is embedded again in the background, and is searched by
      keyword meanwhile.
    </p>
  </div>
  {#each models.value ?? [] as { id, name, description, chosen } (id)}
    <div class="row">
      <div class="grow">
        <p class="name">{name}</p>
        <p class="faint">{description}</p>
      </div>
      {#if chosen}
        <span class="tag">in use</span>
      {:else}
        <button class="button" aria-label="Use {name}" disabled={busy} onclick={() => choose(id)}>Use</button>
      {/if}
    </div>
  {/each}
  <div class="row">
    {#if busy}
      <progress class="grow" aria-label="Fetching the model" value={progress?.done} max={progress?.total}></progress>
      <button class="button" onclick={() => api.stop("search_model")}>Cancel</button>
    {:else}
      <button class="link" onclick={() => attempt(() => api.choosePath("A model's folder", true).then(choose))}>
        Use a model from a folder…
      </button>
    {/if}
  </div>
</section>
