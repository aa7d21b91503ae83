// The window's calls about the team's database.

import { Channel, invoke } from "@tauri-apps/api/core";
import { open } from "@tauri-apps/plugin-dialog";
import type { Collection } from "../../types/Collection";
import type { Copied } from "../../types/Copied";
import type { CopyDirection } from "../../types/CopyDirection";
import type { ExistingTable } from "../../types/ExistingTable";
import type { ImportReport } from "../../types/ImportReport";
import type { KeyPlace } from "../../types/KeyPlace";
import type { Profile } from "../../types/Profile";
import type { Progress } from "../../types/Progress";
import type { ServerReport } from "../../types/ServerReport";
import type { TeamChoice } from "../../types/TeamChoice";
import type { TeamLogin } from "../../types/TeamLogin";
import type { VectorIndex } from "../../types/VectorIndex";

export type OnProgress = (progress: Progress) => void;

export const teamApi = {
  choice: (): Promise<TeamChoice | null> => invoke("team_choice"),
  test: (login: TeamLogin): Promise<ServerReport> => invoke("test_team", { login }),
  /** Creates or upgrades the schema, or with `index` replaces its vector index. */
  setUp: (login: TeamLogin, index: VectorIndex | null): Promise<ServerReport> =>
    invoke("set_up_team", { login, index }),
  join: (login: TeamLogin): Promise<KeyPlace> => invoke("join_team", { login }),
  leave: (): Promise<void> => invoke("leave_team"),
  reopen: (): Promise<void> => invoke("reopen"),
  chooseWallet: (): Promise<string | null> => open({ title: "The wallet's folder", directory: true }),

  localPlanners: (): Promise<Profile[]> => invoke("local_planners"),
  copy: (direction: CopyDirection, planner: string | null, onProgress: OnProgress): Promise<Copied[]> =>
    invoke("copy_workspace", { direction, planner, progress: new Channel(onProgress) }),
  tables: (): Promise<ExistingTable[]> => invoke("existing_tables"),
  import: (table: ExistingTable, collection: Collection, onProgress: OnProgress): Promise<ImportReport> =>
    invoke("import_existing", { table, collection, progress: new Channel(onProgress) }),
  stop: (): Promise<void> => invoke("stop", { job: "team" }),
};
