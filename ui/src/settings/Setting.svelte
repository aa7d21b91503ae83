<script lang="ts">
  import type { Snippet } from "svelte";

  const { name, text, children }: { name: string; text: string; children: Snippet } = $props();
</script>

<section class="card padded row">
  <div class="grow">
    <h2>{name}</h2>
    <p class="faint">{text}</p>
  </div>
  {@render children()}
</section>

<style>
  p {
    overflow-wrap: anywhere;
  }
</style>
