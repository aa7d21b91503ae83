import { invoke } from "@tauri-apps/api/core";
import type { ChipChoice } from "../types/ChipChoice";
import type { Completion } from "../types/Completion";
import type { DemandQuery } from "../types/DemandQuery";
import type { Pin } from "../types/Pin";
import type { PinnedAnswer } from "../types/PinnedAnswer";
import type { QueryPart } from "../types/QueryPart";
import type { TableCard } from "../types/TableCard";
import type { Turn } from "../types/Turn";

export const figuresApi = {
  runQuery: (query: DemandQuery): Promise<TableCard> => invoke("run_query", { query }),
  chipChoices: (query: DemandQuery, part: QueryPart): Promise<ChipChoice[]> => invoke("chip_choices", { query, part }),
  queryRows: (query: DemandQuery, count: number): Promise<TableCard> => invoke("query_rows", { query, count }),
  exportTable: (table: TableCard, path: string): Promise<void> => invoke("export_table", { table, path }),

  pins: (): Promise<PinnedAnswer[]> => invoke("pins"),
  pin: (question: string, query: DemandQuery): Promise<Pin> => invoke("pin", { question, query }),
  unpin: (id: string): Promise<Pin> => invoke("unpin", { id }),
  restorePin: (pin: Pin): Promise<void> => invoke("restore_pin", { pin }),

  /** `text` is the message up to the caret. */
  complete: (text: string): Promise<Completion[]> => invoke("complete", { text }),
  undoChange: (thread: string, turn: string, index: number): Promise<Turn> =>
    invoke("undo_change", { thread, turn, index }),
};
