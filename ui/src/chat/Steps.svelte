<script lang="ts">
  import ChevronRight from "@lucide/svelte/icons/chevron-right";
  import type { Step } from "../types/Step";

  const LABELS: Record<string, string> = {
    get_research_papers: "Searched the papers",
    get_past_research_conversations: "Searched past conversations",
    rag_retrieval_tool: "Searched your notes",
    get_planner_policy: "Read the policy",
    get_user_memory: "Read your memories",
    search_demand_reports: "Computed demand reports",
    draft_buy_recommendation: "Drafted a buy",
    save_user_memory: "Checked a memory to save",
    forget_user_memory: "Checked a memory to forget",
  };

  const { steps, isLive }: { steps: Step[]; isLive: boolean } = $props();

  function label({ name, arguments: given }: Step): string {
    return LABELS[name] ?? ("task" in given ? `Asked ${name}` : `Called ${name}`);
  }

  function outcome({ result, failed, millis }: Step): string {
    if (result === null) return isLive ? "running…" : "not finished";
    return failed ? "failed" : `${millis.toLocaleString()} ms`;
  }
</script>

<div>
  {#each steps as step, index (index)}
    <details>
      <summary class="row faint">
        <ChevronRight size={13} />{label(step)} · {outcome(step)}
      </summary>
      <dl class="card padded">
        <dt class="faint">Call, by {step.agent}</dt>
        <dd>{step.name} {JSON.stringify(step.arguments)}</dd>
        <dt class="faint">Result</dt>
        <dd>{step.result ?? "None."}</dd>
      </dl>
    </details>
  {/each}
</div>

<style>
  summary {
    gap: var(--space-1);
    width: fit-content;
    line-height: 22px;
  }

  summary::-webkit-details-marker {
    display: none;
  }

  summary:hover {
    color: var(--ink);
  }

  details[open] summary :global(svg) {
    rotate: 90deg;
  }

  dl {
    max-height: 300px;
    margin: var(--space-1) 0 var(--space-2);
    overflow-y: auto;
  }

  dd {
    margin: 2px 0 var(--space-2);
    font: var(--text-small) / 1.5 var(--mono);
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
</style>
