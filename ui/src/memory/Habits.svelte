<!-- Offers to remember what the planner keeps doing by hand. -->
<script lang="ts">
  import type { Screen } from "../app/screens";
  import { app } from "../app/state.svelte";
  import { load } from "../parts/load.svelte";
  import { rulesApi } from "../rules/api";
  import OfferCard from "./OfferCard.svelte";

  const { screen }: { screen: Screen } = $props();
  const offers = load(() => (app.shows(screen) ? rulesApi.habitOffers() : undefined));
</script>

{#each offers.value ?? [] as proposal (proposal.id)}<OfferCard {proposal} />{/each}
