<!-- The team's database: the connection, and once it is open, ways to bring records in and out. -->
<script lang="ts">
  import { app } from "../../app/state.svelte";
  import Connection from "./Connection.svelte";
  import CopyWorkspace from "./CopyWorkspace.svelte";
  import ExistingTables from "./ExistingTables.svelte";
  import { team } from "./state.svelte";
</script>

<Connection />
{#if team.choice && app.overview}
  <CopyWorkspace />
  <ExistingTables />
{/if}
