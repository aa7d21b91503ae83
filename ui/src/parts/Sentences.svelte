<script lang="ts">
  const { title, sentences }: { title: string; sentences: string[] } = $props();
</script>

{#if sentences.length > 0}
  <section>
    <h3>{title}</h3>
    <ul>
      {#each sentences as sentence, index (index)}<li>{sentence}</li>{/each}
    </ul>
  </section>
{/if}

<style>
  li {
    margin-top: var(--space-1);
    color: var(--ink-soft);
    overflow-wrap: anywhere;
  }
</style>
