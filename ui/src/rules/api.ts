import { invoke } from "@tauri-apps/api/core";
import type { Authority } from "../types/Authority";
import type { Effects } from "../types/Effects";
import type { ListedMemory } from "../types/ListedMemory";
import type { Proposal } from "../types/Proposal";
import type { ScopeNames } from "../types/ScopeNames";
import type { SuggestedRules } from "../types/SuggestedRules";

/** With `drafted`, the answer also says how the draft moves, and takes longer. */
export const rulesApi = {
  previewMemory: (id: string | null, note: string, drafted: boolean): Promise<Effects> =>
    invoke("preview_memory", { id, note, drafted }),
  draftedMemories: (): Promise<ListedMemory[]> => invoke("drafted_memories"),
  /** Of `text`, or else of the policy in force. */
  policyEffects: (text: string | null, drafted: boolean): Promise<Effects> =>
    invoke("policy_effects", { text, drafted }),
  readPolicy: (file: string): Promise<string> => invoke("read_policy", { file }),
  habitOffers: (): Promise<Proposal[]> => invoke("habit_offers"),
  askModelAboutMemory: (id: string): Promise<Proposal[]> => invoke("ask_model_about_memory", { id }),
  proposeRules: (authority: Authority, sentence: string): Promise<SuggestedRules | null> =>
    invoke("propose_rules", { authority, sentence }),
  setReadingsLookedAt: (sentences: string[], lookedAt: boolean): Promise<void> =>
    invoke("set_readings_looked_at", { sentences, lookedAt }),
  scopeNames: (): Promise<ScopeNames> => invoke("scope_names"),
};
