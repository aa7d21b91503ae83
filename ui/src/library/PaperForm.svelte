<script lang="ts">
  import { untrack } from "svelte";
  import { app } from "../app/state.svelte";
  import { toasts } from "../app/toasts.svelte";
  import { work } from "../app/work.svelte";
  import Modal from "../parts/Modal.svelte";
  import type { Document } from "../types/Document";
  import type { PaperEdit } from "../types/PaperEdit";
  import { libraryApi } from "./api";
  import { summaryOf } from "./state.svelte";

  const FIELDS = [
    ["venue", "Journal or proceedings"],
    ["volume", "Volume"],
    ["issue", "Issue"],
    ["pages", "Pages"],
    ["publisher", "Publisher"],
    ["doi", "DOI"],
    ["arxiv_id", "arXiv id"],
  ] as const;

  const { paper, onclose }: { paper: Document; onclose: () => void } = $props();
  const { id, before } = untrack(() => {
    const { id, title, authors, year, details } = paper;
    const before: PaperEdit = { title, authors, year, reference: { ...details.reference, summary: summaryOf(paper) } };
    return { id, before };
  });
  const edit = $state(structuredClone(before));
  let authors = $state(before.authors.join("\n"));

  function onsubmit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    return app.change(async () => {
      await libraryApi.editPaper(id, { ...edit, authors: authors.split("\n") });
      toasts.say("The record is saved.", () => libraryApi.editPaper(id, before).then(() => work.catchUp()));
      void work.catchUp();
      onclose();
    });
  }
</script>

<Modal label="Edit the record" wide {onclose}>
  <form class="stack padded" {onsubmit}>
    <h2 class="heading">Edit the record</h2>
    <div class="form">
      <label class="whole">Title<input class="field" aria-label="Title" bind:value={edit.title} /></label>
      <label class="whole">
        Authors, one a line<textarea class="field" aria-label="Authors" rows="4" bind:value={authors}></textarea>
      </label>
      <label>Year<input class="field" aria-label="Year" type="number" bind:value={edit.year} /></label>
      {#each FIELDS as [field, label] (field)}
        <label>{label}<input class="field" aria-label={label} bind:value={edit.reference[field]} /></label>
      {/each}
      <label class="whole">
        Abstract<textarea class="field" aria-label="Abstract" rows="8" bind:value={edit.reference.summary}></textarea>
      </label>
    </div>
    <div class="row">
      <button class="button primary">Save</button>
      <button type="button" class="button" onclick={onclose}>Cancel</button>
      <span class="faint">The whole team sees the change, and importing the paper again keeps it.</span>
    </div>
  </form>
</Modal>

<style>
  .whole {
    grid-column: 1 / -1;
  }

  textarea {
    resize: vertical;
  }
</style>
