<!-- One planner's screens. They stay mounted, so a draft survives a look at another screen. -->
<script lang="ts">
  import { onMount } from "svelte";
  import { loadToolLabels } from "../chat/labels.svelte";
  import { ChatState } from "../chat/state.svelte";
  import Chat from "../chat/Chat.svelte";
  import Demand from "../demand/Demand.svelte";
  import { Pins, setPins } from "../figures/pins.svelte";
  import TableImport from "../importing/TableImport.svelte";
  import { LibraryState } from "../library/state.svelte";
  import Library from "../library/Library.svelte";
  import Memory from "../memory/Memory.svelte";
  import { ChatDraft, setChatDraft } from "../orders/fromChat.svelte";
  import Orders from "../orders/Orders.svelte";
  import Modal from "../parts/Modal.svelte";
  import Policy from "../policy/Policy.svelte";
  import { ReplayRun, setReplayRun } from "../replay/run.svelte";
  import Settings from "../settings/Settings.svelte";
  import Today from "../today/Today.svelte";
  import { app } from "./state.svelte";
  import ImportSummary from "./ImportSummary.svelte";
  import NewPlanner from "./NewPlanner.svelte";
  import Palette from "./Palette.svelte";
  import Rail from "./Rail.svelte";
  import { SCREENS } from "./screens";
  import { work } from "./work.svelte";

  const chat = new ChatState();
  const library = new LibraryState();
  setReplayRun(new ReplayRun());
  setPins(new Pins());
  setChatDraft(new ChatDraft());

  onMount(loadToolLabels);

  function onkeydown(event: KeyboardEvent): void {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || event.shiftKey) return;
    const screen = SCREENS.find(({ key }) => key === event.key);
    if (screen) app.screen = screen.id;
    else if (event.key === "k") app.dialog = app.dialog === "palette" ? undefined : "palette";
    else if (event.key === "n") chat.startThread();
    else if (event.key === "o") void work.chooseAndImport(false);
    else if (event.key === "f") document.querySelector<HTMLElement>("main > :not([hidden]) [data-search]")?.focus();
    else return;
    event.preventDefault();
  }
</script>

<svelte:window {onkeydown} />

<Rail />
<main class="grow">
  <div hidden={app.screen !== "today"}><Today /></div>
  <div hidden={app.screen !== "chat"}><Chat {chat} {library} /></div>
  <div hidden={app.screen !== "library"}><Library {library} {chat} /></div>
  <div hidden={app.screen !== "demand"}><Demand /></div>
  <div hidden={app.screen !== "orders"}><Orders /></div>
  <div hidden={app.screen !== "memory"}><Memory {chat} /></div>
  <div hidden={app.screen !== "policy"}><Policy /></div>
  <div hidden={app.screen !== "settings"}><Settings /></div>
</main>

{#if app.dialog === "palette"}
  <Palette {chat} {library} />
{:else if app.dialog === "new-planner"}
  <Modal label="New planner" onclose={() => (app.dialog = undefined)}>
    <div class="stack padded">
      <h2 class="heading">New planner</h2>
      <p>Each planner has their own memories, notes and threads. Papers, demand and the policy are shared.</p>
      <NewPlanner />
    </div>
  </Modal>
{:else if work.toPreview[0]}
  {#key work.toPreview[0]}<TableImport file={work.toPreview[0]} />{/key}
{:else if work.report}
  <ImportSummary report={work.report} {library} />
{/if}

<style>
  main > div {
    height: 100%;
  }
</style>
