<!-- Which model wrote an answer, and what that took. -->
<script lang="ts">
  import { count, figure } from "../parts/format";
  import type { Turn } from "../types/Turn";

  const { turn }: { turn: Turn } = $props();
  const facts = $derived.by(() => {
    if (!turn.usage || !turn.parts.some((part) => part.type === "prose")) return [];
    const { model, prompt_tokens, completion_tokens, millis } = turn.usage;
    const tokens = prompt_tokens > 0 && `${count(prompt_tokens, "token")} in, ${figure(completion_tokens)} out`;
    return [model, tokens, `${figure(millis / 1000)} s`, turn.citations.length === 0 && "cites no source"];
  });
</script>

{#if facts.length > 0}<span class="faint one-line">{facts.filter(Boolean).join(" · ")}</span>{/if}
