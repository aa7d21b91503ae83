<!-- How a file is read as a whole: its sheet, dates, periods, location and source. -->
<script lang="ts">
  import Pick from "../parts/Pick.svelte";
  import type { Choices } from "../types/Choices";
  import type { TablePreview } from "../types/TablePreview";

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
  const { kind, used } = $derived(preview);
  const isDemand = $derived(kind === "sales" || kind === "visits");
  const lacksLocation = $derived(["sales", "stock", "orders"].includes(kind) && !used.columns.location);

  function choose(part: Partial<Choices>): void {
    choices = { ...choices, ...part };
  }
</script>

<div class="form">
  {#if preview.sheets.length > 1}
    <label>
      Sheet<Pick
        label="Sheet"
        options={preview.sheets.map((it) => [it, it] as const)}
        bind:value={() => used.sheet, (sheet) => choose({ sheet, columns: {}, ignored: [] })}
      />
    </label>
  {/if}
  {#if isDemand || used.date_order !== null}
    <label>
      Dates<Pick
        label="Order of dates"
        options={DATE_ORDERS}
        bind:value={() => used.date_order, (date_order) => choose({ date_order })}
      />
    </label>
  {/if}
  {#if kind === "sales"}
    <label>
      Periods<Pick label="Periods" options={PERIODS} bind:value={() => used.period, (period) => choose({ period })} />
    </label>
  {/if}
  {#if preview.period_columns > 0}
    <label>
      First day, if undated<input
        class="field"
        placeholder="YYYY-MM-DD"
        value={choices.start}
        onchange={({ currentTarget }) => choose({ start: currentTarget.value.trim() || null })}
      />
    </label>
  {/if}
  {#if lacksLocation}
    <label>
      Location<input
        class="field"
        aria-label="Location"
        placeholder="Optional"
        value={choices.location}
        onchange={({ currentTarget }) => choose({ location: currentTarget.value.trim() || null })}
      />
    </label>
  {/if}
  {#if isDemand}
    <label>
      Source<input
        class="field"
        placeholder="Told by its columns"
        title="Exports of one source replace each other where they overlap. Different sources add up."
        value={source}
        onchange={({ currentTarget }) => (source = currentTarget.value.trim())}
      />
    </label>
  {/if}
</div>

<style>
  .form:not(:has(label)) {
    display: none;
  }

  .form {
    border-top: 1px solid var(--line);
    padding-top: var(--space-3);
  }
</style>
