import { invoke } from "@tauri-apps/api/core";
import type { Memory } from "../types/Memory";

export const chatApi = {
  toolLabels: (): Promise<Record<string, string>> => invoke("tool_labels"),
  acceptProposalAs: (id: string, note: string): Promise<Memory | null> => invoke("accept_proposal_as", { id, note }),
};
