<!-- A button that opens a few actions. -->
<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import { DropdownMenu } from "bits-ui";

  const { label, choices }: { label: string; choices: [label: string, act: () => unknown][] } = $props();
</script>

<DropdownMenu.Root>
  <DropdownMenu.Trigger class="button">{label}<ChevronDown size={13} /></DropdownMenu.Trigger>
  <DropdownMenu.Portal>
    <DropdownMenu.Content class="floating action-menu" align="start" sideOffset={4} preventScroll={false}>
      {#each choices as [choice, act] (choice)}
        <DropdownMenu.Item class="item" onSelect={act}>{choice}</DropdownMenu.Item>
      {/each}
    </DropdownMenu.Content>
  </DropdownMenu.Portal>
</DropdownMenu.Root>

<style>
  :global(.action-menu) {
    min-width: 150px;
    padding: var(--space-1);
  }
</style>
