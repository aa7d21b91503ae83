import { invoke } from "@tauri-apps/api/core";
import type { Attention } from "../types/Attention";
import type { BuyRequest } from "../types/BuyRequest";
import type { ConcernKind } from "../types/ConcernKind";

export const todayApi = {
  attention: (request: BuyRequest, kind: ConcernKind | null, count: number): Promise<Attention> =>
    invoke("attention", { request, kind, count }),
};
