<!-- Which items something is for. -->
<script lang="ts">
  import Pick from "../parts/Pick.svelte";
  import type { Scope } from "../types/Scope";

  interface Props {
    scope: Scope;
    /** The names to offer for the kind of scope that is chosen. */
    suggestions?: string[];
  }

  const SCOPES = [
    ["all", "all items"],
    ["category", "a category"],
    ["supplier", "a supplier"],
    ["named", "names with"],
    ["item", "an item code"],
  ] as const;

  let { scope = $bindable(), suggestions = [] }: Props = $props();
  const id = $props.id();

  function setType(type: Scope["type"]): void {
    scope = type === "all" ? { type } : { type, name: "" };
  }
</script>

<Pick label="Scope" options={SCOPES} bind:value={() => scope.type, setType} />
{#if scope.type !== "all"}
  <input class="field" aria-label="Name" required spellcheck="false" list={id} bind:value={scope.name} />
  <datalist {id}>
    {#each suggestions as suggestion (suggestion)}<option value={suggestion}></option>{/each}
  </datalist>
{/if}
