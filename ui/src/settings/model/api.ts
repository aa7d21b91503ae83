import { invoke } from "@tauri-apps/api/core";
import type { Connection } from "../../types/Connection";
import type { Endpoint } from "../../types/Endpoint";
import type { LocalServer } from "../../types/LocalServer";
import type { Preset } from "../../types/Preset";
import type { Trial } from "../../types/Trial";

/** Where `key` is null, the one that was saved for the endpoint's URL is meant. */
export const modelApi = {
  connection: (): Promise<Connection | null> => invoke("connection"),
  presets: (): Promise<Preset[]> => invoke("presets"),
  staysLocal: (endpoint: Endpoint): Promise<boolean> => invoke("stays_local", { endpoint }),
  connect: (endpoint: Endpoint, key: string | null): Promise<void> => invoke("connect", { endpoint, key }),
  disconnect: (): Promise<void> => invoke("disconnect"),
  models: (endpoint: Endpoint, key: string | null): Promise<string[]> => invoke("models", { endpoint, key }),
  test: (endpoint: Endpoint, key: string | null): Promise<Trial> => invoke("test_model", { endpoint, key }),
  stopTest: (): Promise<void> => invoke("stop", { job: "test_model" }),
  findLocalServers: (): Promise<LocalServer[]> => invoke("find_local_servers"),
};

export function hostOf({ url }: Endpoint): string {
  return /\/\/([^/?#]+)/.exec(url)?.[1] ?? url;
}
