<!-- A field's name and its control. An edited one is marked, and can go back to what the files say. -->
<script lang="ts" generics="Value">
  import Undo from "@lucide/svelte/icons/undo-2";
  import type { Snippet } from "svelte";
  import IconButton from "../parts/IconButton.svelte";
  import type { Property } from "./property";

  const { property, unit, children }: { property: Property<Value>; unit?: string | null; children: Snippet } = $props();
</script>

<div class="property">
  <span class={["label", { edited: property.isEdited }]} title={property.isEdited ? "Edited" : undefined}>
    {property.label}{unit ? `, ${unit}` : ""}
  </span>
  <div>{@render children()}</div>
  {#if property.isEdited}
    <IconButton
      icon={Undo}
      label="Reset {property.label.toLowerCase()} to what the files say"
      onclick={property.reset}
    />
  {/if}
</div>

<style>
  .property {
    display: grid;
    grid-template-columns: 132px minmax(0, 1fr) 30px;
    align-items: start;
    column-gap: var(--space-1);
  }

  .label {
    padding: 5px 0;
    color: var(--ink-soft);
  }

  .edited {
    color: var(--accent);
    font-weight: 500;
  }

  .edited::after {
    content: "•";
    margin-left: var(--space-1);
  }

  /* A value reads as text until it is pointed at. */
  .property :global(.field:not(:hover, :focus, form .field)) {
    border-color: transparent;
    background-color: transparent;
  }

  .property :global(input.field) {
    width: 100%;
    text-overflow: ellipsis;
  }
</style>
