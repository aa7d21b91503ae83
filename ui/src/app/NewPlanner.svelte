<script lang="ts">
  import { app } from "./state.svelte";

  let name = $state("");

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault();
    void app.choosePlanner(name);
  }
</script>

<form class="row" {onsubmit}>
  <input class="field grow" aria-label="Planner's name" placeholder="Planner's name" bind:value={name} />
  <button class="button" disabled={!name.trim()}>Create planner</button>
</form>
