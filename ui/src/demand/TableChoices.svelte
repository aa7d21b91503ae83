<!-- The first rows of a file, and the reading of its columns, which the planner can correct. -->
<script lang="ts">
  import Pick from "../parts/Pick.svelte";
  import type { Choices } from "../types/Choices";
  import type { Role } from "../types/Role";
  import type { TablePreview } from "../types/TablePreview";
  import { ROLE_NAMES, USUAL_ROLES } from "./roles";

  const MOST_COLUMNS = 40;
  const DATE_ORDERS = [
    [null, "As the file shows"],
    ["dmy", "Day first"],
    ["mdy", "Month first"],
    ["ymd", "Year first"],
  ] as const;
  const PERIODS = [
    [null, "As the file shows"],
    ["day", "Days"],
    ["week", "Weeks"],
    ["month", "Months"],
    ["quarter", "Quarters"],
  ] as const;

  let {
    preview,
    choices = $bindable(),
    source = $bindable(),
  }: { preview: TablePreview; choices: Choices; source: string } = $props();
  const used = $derived(preview.used);
  const recognised = $derived(Object.keys(used.columns) as Role[]);
  const isWide = $derived(preview.period_columns > 0);
  const roles = $derived(
    [...USUAL_ROLES[preview.kind], ...recognised].filter(
      (role, index, all) => all.indexOf(role) === index && !(isWide && (role === "quantity" || role === "date")),
    ),
  );
  const headers = $derived([["", "None"] as const, ...preview.headers.filter(Boolean).map((it) => [it, it] as const)]);
  const isUsed = (header: string): boolean => header !== "" && Object.values(used.columns).includes(header);

  function choose(part: Partial<Choices>): void {
    choices = { ...choices, ...part };
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
<div class="card rows" tabindex="0" role="region" aria-label="First rows">
  <table class="sheet">
    <thead>
      <tr>
        {#each preview.headers.slice(0, MOST_COLUMNS) as header, index (index)}<th class={{ used: isUsed(header) }}>
            {header}
          </th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each preview.rows.slice(0, 4) as row, index (index)}
        <tr>
          {#each row.slice(0, MOST_COLUMNS) as cell, column (column)}<td>{cell}</td>{/each}
        </tr>
      {/each}
    </tbody>
  </table>
</div>
<div class="form">
  {#if preview.sheets.length > 1}
    <label>
      Sheet<Pick
        label="Sheet"
        options={preview.sheets.map((it) => [it, it] as const)}
        bind:value={() => used.sheet, (sheet) => choose({ sheet, columns: {} })}
      />
    </label>
  {/if}
  {#each roles as role (role)}
    <label>
      {ROLE_NAMES[role]}
      <Pick
        label="{ROLE_NAMES[role]} column"
        options={headers}
        bind:value={
          () => used.columns[role] ?? "", (header) => choose({ columns: { ...choices.columns, [role]: header } })
        }
      />
    </label>
  {/each}
  {#if preview.kind !== "stock"}
    <label>
      Dates<Pick
        label="Order of dates"
        options={DATE_ORDERS}
        bind:value={() => used.date_order, (date_order) => choose({ date_order })}
      />
    </label>
    {#if preview.kind === "sales"}
      <label>
        Periods<Pick label="Periods" options={PERIODS} bind:value={() => used.period, (period) => choose({ period })} />
      </label>
    {/if}
    {#if isWide}
      <label>
        First day, if undated<input
          class="field"
          placeholder="YYYY-MM-DD"
          onchange={({ currentTarget }) => choose({ start: currentTarget.value.trim() || null })}
        />
      </label>
    {/if}
    <label>
      Source<input
        class="field"
        placeholder="Same columns, same source"
        onchange={({ currentTarget }) => (source = currentTarget.value.trim())}
      />
    </label>
  {/if}
</div>

<style>
  .rows {
    overflow-x: auto;
    padding: var(--space-1) var(--space-2);
  }

  th.used {
    color: var(--accent);
    font-weight: 600;
  }
</style>
