<!-- Sets a sentence's rules by hand. -->
<script lang="ts">
  import { asError } from "../api";
  import { load } from "../parts/load.svelte";
  import type { Rule } from "../types/Rule";
  import { rulesApi } from "./api";
  import RuleForm from "./RuleForm.svelte";

  interface Props {
    start: Rule[];
    isCorrected: boolean;
    /** With null, the sentence is to be read afresh. */
    onsave: (rules: Rule[] | null) => Promise<void>;
    oncancel: () => void;
  }

  const blank = (): Rule => ({ scope: { type: "all" }, condition: null, effect: { type: "stance", value: "neutral" } });

  const { start, isCorrected, onsave, oncancel }: Props = $props();
  const names = load(rulesApi.scopeNames);
  // svelte-ignore state_referenced_locally (what is being edited outlasts a reload)
  const rules = $state(start.length > 0 ? $state.snapshot(start) : [blank()]);
  let problem = $state<string>();

  function save(saved: Rule[] | null): void {
    onsave(saved).catch((thrown: unknown) => (problem = asError(thrown).message));
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_element_interactions (Escape comes up from its fields) -->
<form
  class="stack"
  aria-label="Rules"
  onsubmit={(event) => (event.preventDefault(), save(rules))}
  oninput={() => (problem = undefined)}
  onkeydown={({ key }) => key === "Escape" && oncancel()}
>
  {#each rules.keys() as index (index)}
    <RuleForm bind:rule={rules[index] as Rule} names={names.value} onremove={() => rules.splice(index, 1)} />
  {:else}
    <p class="faint">With no rule, the sentence is advice: it is quoted, and not enforced.</p>
  {/each}
  {#if problem}<p class="notice" role="alert">{problem}</p>{/if}
  <div class="row">
    <button class="button primary">Save rules</button>
    <button type="button" class="button" onclick={oncancel}>Cancel</button>
    <span class="grow"></span>
    {#if isCorrected}<button type="button" class="link" onclick={() => save(null)}>Read the sentence again</button>{/if}
    <button type="button" class="link" onclick={() => rules.push(blank())}>Add a rule</button>
  </div>
</form>

<style>
  form {
    margin: var(--space-1) 0;
  }

  .link {
    margin-left: var(--space-2);
  }
</style>
