<script lang="ts">
  import { work } from "../app/work.svelte";
  import Empty from "../parts/Empty.svelte";

  const { title }: { title: string } = $props();
</script>

<Empty
  {title}
  text="Drop a sales export, a visit log or a stock file on this window, as CSV or XLSX. You see how it is read before anything is imported."
>
  <button class="button primary" onclick={() => work.chooseAndImport(false)}>Import files</button>
</Empty>
