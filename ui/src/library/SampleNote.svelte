<script lang="ts">
  const { isPaper }: { isPaper: boolean } = $props();
</script>

<p class="faint">
  {isPaper
    ? "The paper is real. This summary was written by a language model for the sample, and is not the authors' abstract."
    : "Written for the sample workspace."}
</p>
