import { invoke } from "@tauri-apps/api/core";
import type { BuyRequest } from "../types/BuyRequest";
import type { Replay } from "../types/Replay";

export const replayApi = {
  replay: (request: BuyRequest, weeks: number): Promise<Replay> => invoke("replay", { request, weeks }),
};
