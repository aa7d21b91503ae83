<!-- What a sentence means for a buy, and the form that corrects it. -->
<script lang="ts">
  import Scale from "@lucide/svelte/icons/scale";
  import { api } from "../api";
  import { app } from "../app/state.svelte";
  import { toasts } from "../app/toasts.svelte";
  import type { Rule } from "../types/Rule";
  import type { RuledSentence } from "../types/RuledSentence";
  import RuleForm from "./RuleForm.svelte";

  const { ruled }: { ruled: RuledSentence } = $props();
  let draft = $state<Rule[]>();

  const blank = (): Rule => ({ scope: { type: "all" }, condition: null, effect: { type: "stance", value: "neutral" } });

  function save(rules: Rule[] | null): Promise<void> {
    const { authority, sentence, corrected, rules: before } = ruled;
    return app.change(async () => {
      await api.correctRules(authority, sentence, rules);
      draft = undefined;
      toasts.say("The next draft follows this.", () =>
        api.correctRules(authority, sentence, corrected ? before : null),
      );
    });
  }
</script>

{#if draft}
  {const rules = $derived(draft)}
  <form class="stack" aria-label="Rules" onsubmit={(event) => (event.preventDefault(), save(rules))}>
    {#each draft.keys() as index (index)}<RuleForm
        bind:rule={draft[index] as Rule}
        onremove={() => rules.splice(index, 1)}
      />{:else}
      <p class="faint">With no rule, the sentence is advice: it is quoted, and not enforced.</p>
    {/each}
    <div class="row">
      <button class="button primary">Save rules</button>
      <button type="button" class="button" onclick={() => (draft = undefined)}>Cancel</button>
      <span class="grow"></span>
      {#if ruled.corrected}<button type="button" class="link" onclick={() => save(null)}>
          Read the sentence again
        </button>{/if}
      <button type="button" class="link" onclick={() => rules.push(blank())}>Add a rule</button>
    </div>
  </form>
{:else}
  <div class={["row reading", { enforced: ruled.rules.length > 0 }]}>
    <Scale size={13} />
    <span class="grow">
      {ruled.readings.join(" ") || "Advice: quoted in answers, and not enforced."}
      {#if ruled.corrected}<span class="tag">set by hand</span>{/if}
    </span>
    <button class="link" onclick={() => (draft = ruled.rules.length > 0 ? structuredClone(ruled.rules) : [blank()])}>
      {ruled.rules.length > 0 ? "Edit rule" : "Make a rule"}
    </button>
  </div>
{/if}

<style>
  .reading {
    border-radius: var(--radius);
    padding: var(--space-1) var(--space-2);
    background: var(--hover);
    color: var(--ink-soft);
    font-size: var(--text-small);
  }

  .enforced {
    background: var(--selected);
  }
</style>
