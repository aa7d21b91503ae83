<!-- A date as YYYY-MM-DD. A wrong one keeps its form from being sent. -->
<script lang="ts">
  import { isDay } from "../parts/format";

  interface Props {
    label: string;
    value: string | undefined;
    required?: boolean;
  }

  let { label, value = $bindable(), required = false }: Props = $props();
  const problem = $derived(!value || isDay(value) ? "" : "Write the day as YYYY-MM-DD, such as 2027-03-31.");
</script>

<input
  class="field"
  aria-label={label}
  placeholder="YYYY-MM-DD"
  {required}
  bind:value={() => value ?? "", (typed) => (value = typed.trim() || undefined)}
  {@attach (field) => field.setCustomValidity(problem)}
/>

<style>
  input {
    width: 116px;
  }
</style>
