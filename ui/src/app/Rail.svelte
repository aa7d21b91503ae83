<script lang="ts">
  import Check from "@lucide/svelte/icons/check";
  import ChevronsUpDown from "@lucide/svelte/icons/chevrons-up-down";
  import Plus from "@lucide/svelte/icons/plus";
  import Search from "@lucide/svelte/icons/search";
  import { DropdownMenu } from "bits-ui";
  import logo from "../../../icons/icon.svg";
  import { shortcut } from "../parts/format";
  import { team } from "../settings/team/state.svelte";
  import { app } from "./state.svelte";
  import { SCREENS } from "./screens";

  const planner = $derived(app.overview?.planner);
</script>

<nav aria-label="Screens">
  <div class="row brand"><img src={logo} alt="" width="22" height="22" />Almanac</div>
  {#each SCREENS as { id, label, icon: Icon, key } (id)}
    <button
      class={["item", { current: app.screen === id }]}
      aria-current={app.screen === id && "page"}
      title="{label} ({shortcut(key)})"
      onclick={() => (app.screen = id)}
    >
      <Icon size={16} />{label}
    </button>
  {/each}
  <div class="grow"></div>
  <button class="item" title="Go to… ({shortcut('K')})" onclick={() => (app.dialog = "palette")}>
    <Search size={16} /><span class="grow">Go to…</span><kbd>{shortcut("K")}</kbd>
  </button>
  <DropdownMenu.Root>
    <DropdownMenu.Trigger class="item" title="Switch planner">
      <span class="initial" aria-hidden="true">{[...(planner?.name ?? "")][0]}</span>
      <span class="grow one-line">{planner?.name}</span>
      {#if planner?.sample}<span class="faint">sample</span>{/if}
      <ChevronsUpDown size={14} />
    </DropdownMenu.Trigger>
    <DropdownMenu.Portal>
      <DropdownMenu.Content class="floating planner-menu" side="top" align="start" sideOffset={6} preventScroll={false}>
        {#each app.overview?.profiles ?? [] as { id, name } (id)}
          <DropdownMenu.Item class="item" onSelect={() => app.choosePlanner(id)}>
            <span class="grow one-line">{name}</span>
            {#if id === planner?.id}<Check size={14} />{/if}
          </DropdownMenu.Item>
        {/each}
        {#if !team.choice}
          <DropdownMenu.Item class="item" onSelect={() => (app.dialog = "new-planner")}>
            <span class="grow">New planner…</span><Plus size={14} />
          </DropdownMenu.Item>
        {/if}
      </DropdownMenu.Content>
    </DropdownMenu.Portal>
  </DropdownMenu.Root>
</nav>

<style>
  nav {
    display: flex;
    flex: none;
    flex-direction: column;
    gap: 2px;
    width: 176px;
    border-right: 1px solid var(--line);
    padding: 0 var(--space-2) var(--space-2);
    background: var(--ground);
    color: var(--ink-soft);
  }

  .brand,
  .current {
    color: var(--ink);
  }

  .brand {
    height: var(--bar-height);
    padding: 0 5px;
    font-size: var(--text-reading);
    font-weight: 600;
  }

  .initial {
    flex: none;
    width: 20px;
    margin: 0 -2px;
    border-radius: 50%;
    background: var(--accent);
    color: var(--on-accent);
    font-size: 11px;
    font-weight: 600;
    line-height: 20px;
    text-align: center;
    text-transform: uppercase;
  }

  /* A small window gives the room to its panes. The labels are only clipped, so they can still be read out. */
  @media (max-width: 1180px) {
    nav {
      width: 49px;
    }

    nav > :global(*) {
      gap: var(--space-4);
      overflow: hidden;
      white-space: nowrap;
    }

    nav > :global(* > *) {
      flex: none;
    }
  }

  :global(.planner-menu) {
    width: 210px;
    max-height: 60vh;
    overflow-y: auto;
    padding: var(--space-1);
  }

  :global(.planner-menu .item) {
    outline: none;
  }
</style>
