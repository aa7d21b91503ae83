<script lang="ts">
  import Search from "@lucide/svelte/icons/search";

  let { label, value = $bindable() }: { label: string; value: string } = $props();
</script>

<label class="field row grow">
  <Search size={14} color="var(--ink-faint)" />
  <input
    class="grow"
    data-search
    aria-label={label}
    placeholder={label}
    spellcheck="false"
    bind:value
    onkeydown={(event) => event.key === "Escape" && (value = "")}
  />
</label>
