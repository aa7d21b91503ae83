<!-- What a file leaves open, each with its likeliest answers. -->
<script lang="ts">
  import { capitalised } from "../parts/format";
  import type { Choices } from "../types/Choices";
  import type { Ambiguity } from "../types/Ambiguity";
  import type { Role } from "../types/Role";
  import type { TablePreview } from "../types/TablePreview";
  import { withRole } from "./choices";

  const MOST_OPTIONS = 12;
  const ANSWERS: Record<string, string> = {
    dmy: "Day first",
    mdy: "Month first",
    ymd: "Year first",
    "*": "All of them",
  };

  let { preview, choices = $bindable() }: { preview: TablePreview; choices: Choices } = $props();
  const label = (role: Role): string => preview.roles.find((it) => it.role === role)?.label ?? role;

  function settle({ about }: Ambiguity, answer: string): void {
    choices = typeof about === "string" ? { ...choices, [about]: answer } : withRole(choices, answer, about.column);
  }
</script>

{#each preview.doubts as ambiguity (ambiguity.question)}
  <div class="notice stack">
    <p>{ambiguity.question}</p>
    <div class="row wrap">
      {#each ambiguity.options.slice(0, MOST_OPTIONS) as option (option)}
        <button class="button" onclick={() => settle(ambiguity, option)}>{ANSWERS[option] ?? option}</button>
      {/each}
    </div>
  </div>
{/each}
{#each preview.suspects as { header, question, roles }, index (index)}
  <div class="notice stack">
    <p>{question}</p>
    <div class="row wrap">
      {#each roles as role (role)}
        <button class="button" onclick={() => (choices = withRole(choices, header, role))}>
          {capitalised(label(role))}
        </button>
      {/each}
      <button class="button" onclick={() => (choices = withRole(choices, header, null))}>Ignore it</button>
    </div>
  </div>
{/each}

<style>
  .stack {
    gap: var(--space-2);
  }
</style>
