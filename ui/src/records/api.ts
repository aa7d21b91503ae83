import { invoke } from "@tauri-apps/api/core";
import type { Edits } from "../types/Edits";
import type { ItemEdit } from "../types/ItemEdit";
import type { ItemList } from "../types/ItemList";
import type { SupplierEdit } from "../types/SupplierEdit";
import type { SupplierRecord } from "../types/SupplierRecord";

export const recordsApi = {
  items: (): Promise<ItemList> => invoke("items"),
  suppliers: (): Promise<SupplierRecord[]> => invoke("suppliers"),
  /** Both return the edits that they replaced, which `restoreEdits` puts back. */
  editItems: (edit: ItemEdit): Promise<Edits> => invoke("edit_items", { edit }),
  editSuppliers: (edit: SupplierEdit): Promise<Edits> => invoke("edit_suppliers", { edit }),
  restoreEdits: (edits: Edits): Promise<void> => invoke("restore_edits", { edits }),
  setCurrency: (currency: string | null): Promise<void> => invoke("set_currency", { currency }),
};
