<!-- What becomes of each column of a file, which the planner can correct. -->
<script lang="ts">
  import { capitalised } from "../parts/format";
  import Pick from "../parts/Pick.svelte";
  import type { Choices } from "../types/Choices";
  import type { ColumnUse } from "../types/ColumnUse";
  import type { Role } from "../types/Role";
  import type { TablePreview } from "../types/TablePreview";
  import { withRole } from "./choices";

  /** "as read" stands for a use that is no role of its own, such as a column to group by. */
  type Use = Role | "as read" | null;

  let { preview, choices = $bindable() }: { preview: TablePreview; choices: Choices } = $props();
  const ignored = $derived(preview.columns.filter(({ used_as }) => used_as === null).length);

  function useOf({ header, used_as }: ColumnUse): Use {
    if (used_as === null) return null;
    return preview.roles.find(({ role }) => preview.used.columns[role] === header)?.role ?? "as read";
  }

  function optionsFor(column: ColumnUse): [Use, string][] {
    const options: [Use, string][] = [[null, "Ignored"]];
    if (useOf(column) === "as read") options.push(["as read", capitalised(column.used_as ?? "")]);
    for (const { role, label } of preview.roles) options.push([role, capitalised(label)]);
    return options;
  }

  function choose({ header }: ColumnUse, use: Use): void {
    if (use !== "as read") choices = withRole(choices, header, use);
  }
</script>

<section aria-label="Columns">
  <h3>
    Columns
    <span class="faint">
      {preview.columns.length - ignored} used, {ignored} ignored{preview.period_columns > 0
        ? `, and ${preview.period_columns} of periods`
        : ""}
    </span>
  </h3>
  <div class="form">
    {#each preview.columns as column, index (index)}
      <label>
        <span class="one-line header" title={column.header}>{column.header || "No header"}</span>
        <Pick
          label="Use of {column.header}"
          options={optionsFor(column)}
          bind:value={() => useOf(column), (use) => choose(column, use)}
        />
      </label>
    {/each}
  </div>
</section>

<style>
  h3 {
    margin-bottom: var(--space-1);
  }

  h3 span {
    margin-left: var(--space-1);
    font-weight: 400;
  }

  .form .header {
    color: inherit;
    font-size: inherit;
  }
</style>
