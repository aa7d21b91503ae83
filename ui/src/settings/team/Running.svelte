<script lang="ts">
  import { figure } from "../../parts/format";
  import { teamApi } from "./api";
  import { team } from "./state.svelte";

  const { done, total } = $derived(team.progress ?? { done: 0, total: 0 });
</script>

<div class="row">
  <progress value={done} max={total || 1} aria-label="Progress"></progress>
  <span class="faint grow">
    {total ? `${figure(done)} of ${figure(total)} records` : "Starting…"}
  </span>
  <button class="link" onclick={teamApi.stop}>Stop</button>
</div>
