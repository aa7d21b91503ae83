<script lang="ts">
  import { work } from "../app/work.svelte";
  import Empty from "../parts/Empty.svelte";

  const { title }: { title: string } = $props();
</script>

<Empty
  {title}
  text="Drop your exports on this window, as CSV or spreadsheets: sales, visits, stock, open orders, suppliers or items. You see how it is read before anything is imported."
>
  <button class="button primary" onclick={() => work.chooseAndImport(false)}>Import files</button>
</Empty>
