import { invoke } from "@tauri-apps/api/core";
import type { Memory } from "../types/Memory";

export const chatApi = {
  acceptProposalAs: (id: string, note: string): Promise<Memory | null> => invoke("accept_proposal_as", { id, note }),
};
