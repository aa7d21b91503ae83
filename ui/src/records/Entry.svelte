<!-- A field that is typed in. It is saved on Enter or on leaving it; emptied, it goes back to what the files say. -->
<script lang="ts" generics="Value">
  import type { Property } from "./property";
  import PropertyRow from "./PropertyRow.svelte";

  interface Props {
    property: Property<Value>;
    type?: "text" | "number";
    read: (text: string) => Value;
    write?: (value: Value) => string;
    unit?: string | null;
    /** What holds while it is empty. */
    otherwise?: string;
    suggestions?: string[];
  }

  const { property, type = "text", read, write = String, unit, otherwise = "None", suggestions }: Props = $props();
  const id = $props.id();
  const held = $derived(property.value === null ? "" : write(property.value));

  async function save(field: HTMLInputElement): Promise<void> {
    const text = field.value.trim();
    if (text && (await property.set(read(text)))) return;
    // A number field that holds letters has no value either, and that is no wish to reset it.
    if (!text && property.isEdited && !field.validity.badInput) await property.reset();
    field.value = held;
  }
</script>

<PropertyRow {property} {unit}>
  <input
    class="field"
    {type}
    step={type === "number" ? "any" : undefined}
    list={suggestions && id}
    spellcheck="false"
    aria-label={property.label}
    placeholder={property.isMixed ? "Mixed" : otherwise}
    value={held}
    onchange={({ currentTarget }) => save(currentTarget)}
    onkeydown={({ key, currentTarget }) => key === "Escape" && (currentTarget.value = held)}
  />
  {#if suggestions}
    <datalist {id}>
      {#each suggestions as suggestion (suggestion)}<option value={suggestion}></option>{/each}
    </datalist>
  {/if}
</PropertyRow>
