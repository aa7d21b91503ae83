import { when } from "../parts/format";
import type { Memory } from "../types/Memory";

const CHANGES = { added: "Added", edited: "Edited", removed: "Deleted", restored: "Restored" };
const ORIGINS = {
  chat: "in chat",
  window: "in this window",
  command_line: "on the command line",
  sample: "with the sample",
};

/** How, where and when a version came about. */
export function provenance({ change, origin, changed_at }: Memory): string {
  return `${CHANGES[change]} ${ORIGINS[origin]} · ${when(changed_at)}`;
}
