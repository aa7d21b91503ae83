<!-- Which items something is for. A scope that is made of others holds a field for each. -->
<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import IconButton from "../parts/IconButton.svelte";
  import Pick from "../parts/Pick.svelte";
  import type { Scope } from "../types/Scope";
  import type { ScopeNames } from "../types/ScopeNames";
  import { FIGURES, options, SCOPES } from "./choices";
  import ConditionFields from "./ConditionFields.svelte";
  import ScopeField from "./ScopeField.svelte";

  interface Props {
    scope: Scope;
    names?: ScopeNames;
    onremove?: () => void;
  }

  const STATUSES = options({ active: "active", discontinued: "discontinued", blocked: "blocked" });

  let { scope = $bindable(), names, onremove }: Props = $props();
  const id = $props.id();
  const suggestions = $derived(
    { category: names?.categories, supplier: names?.suppliers, class: ["A", "B", "C"] }[scope.type as string] ?? [],
  );

  const blank = (type: Scope["type"]): Scope => structuredClone(SCOPES[type][1]);

  function setType(type: Scope["type"]): void {
    if (type !== "any_of" && type !== "all_of") {
      scope = blank(type);
    } else if (scope.type === "any_of" || scope.type === "all_of") {
      scope = { type, name: scope.name };
    } else {
      scope = { type, name: [scope.type === "all" ? blank("category") : scope, blank("category")] };
    }
  }

  /** A list of one is that one. */
  function remove(parts: Scope[], index: number): void {
    parts.splice(index, 1);
    if (parts.length < 2) scope = parts[0] ?? blank("all");
  }
</script>

<div class="scope">
  <div class="row line">
    <Pick label="Scope" options={options(SCOPES)} bind:value={() => scope.type, setType} />
    {#if scope.type === "not"}
      <ScopeField bind:scope={scope.name} {names} />
    {:else if scope.type === "status"}
      <Pick label="Status" options={STATUSES} bind:value={scope.name} />
    {:else if scope.type === "having"}
      <Pick label="Figure" options={options(FIGURES)} bind:value={scope.name.figure} />
      <ConditionFields bind:condition={scope.name} />
    {:else if "name" in scope && scope.type !== "any_of" && scope.type !== "all_of"}
      <input class="field name" aria-label="Name" required spellcheck="false" list={id} bind:value={scope.name} />
      <datalist {id}>
        {#each suggestions as suggestion (suggestion)}<option value={suggestion}></option>{/each}
      </datalist>
    {/if}
    {#if onremove}<IconButton icon={X} label="Remove this part" onclick={onremove} />{/if}
  </div>
  {#if scope.type === "any_of" || scope.type === "all_of"}
    {const parts = $derived(scope.name)}
    <div class="scope parts">
      {#each scope.name.keys() as index (index)}
        <ScopeField bind:scope={scope.name[index] as Scope} {names} onremove={() => remove(parts, index)} />
      {/each}
      <button type="button" class="link" onclick={() => parts.push(blank("category"))}>Add a part</button>
    </div>
  {/if}
</div>

<style>
  .scope {
    display: flex;
    flex-direction: column;
    align-items: flex-start;
    gap: var(--space-2);
    max-width: 100%;
  }

  .line {
    flex-wrap: wrap;
    align-items: flex-start;
    max-width: 100%;
  }

  .name {
    width: 160px;
  }

  .parts {
    margin-left: var(--space-2);
    border-left: 1px solid var(--line-strong);
    padding-left: var(--space-3);
  }

  .link {
    font-size: var(--text-small);
  }
</style>
