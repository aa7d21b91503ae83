import { invoke } from "@tauri-apps/api/core";
import type { BuyRequest } from "../types/BuyRequest";
import type { Delivery } from "../types/Delivery";
import type { LineFilter } from "../types/LineFilter";
import type { ListRef } from "../types/ListRef";
import type { OrderPage } from "../types/OrderPage";
import type { PageRequest } from "../types/PageRequest";
import type { PlacedLine } from "../types/PlacedLine";
import type { SavedBuy } from "../types/SavedBuy";
import type { Settlement } from "../types/Settlement";
import type { SupplierOrder } from "../types/SupplierOrder";

export const ordersApi = {
  workingDraft: (): Promise<BuyRequest> => invoke("working_draft"),
  keepWorkingDraft: (request: BuyRequest): Promise<void> => invoke("keep_working_draft", { request }),
  lostSales: (): Promise<boolean | null> => invoke("lost_sales"),
  setLostSales: (lost: boolean): Promise<void> => invoke("set_lost_sales", { lost }),
  orderPage: (list: ListRef, request: PageRequest): Promise<OrderPage> => invoke("order_page", { list, request }),
  settleLines: (request: BuyRequest, filter: LineFilter, settlement: Settlement): Promise<BuyRequest> =>
    invoke("settle_lines", { request, filter, settlement }),
  supplierOrders: (request: BuyRequest): Promise<SupplierOrder[]> => invoke("supplier_orders", { request }),

  /** These two take the stamp of the page that was seen, and fail if the list has changed since. */
  exportOrder: (list: ListRef, stamp: string, filter: LineFilter, file: string): Promise<void> =>
    invoke("export_order", { list, stamp, filter, file }),
  saveDraft: (request: BuyRequest, stamp: string, filter: LineFilter): Promise<SavedBuy> =>
    invoke("save_draft", { request, stamp, filter }),

  buys: (): Promise<SavedBuy[]> => invoke("buys"),
  buyLines: (id: string): Promise<PlacedLine[]> => invoke("buy_lines", { id }),
  exportPurchaseOrder: (id: string, supplier: string, file: string): Promise<void> =>
    invoke("export_purchase_order", { id, supplier, file }),
  setBuyPlaced: (id: string, placed: boolean): Promise<void> => invoke("set_buy_placed", { id, placed }),
  receiveBuy: (id: string, delivery: Delivery): Promise<void> => invoke("receive_buy", { id, delivery }),
  undoReceipt: (id: string): Promise<void> => invoke("undo_receipt", { id }),
  setBuyCancelled: (id: string, cancelled: boolean): Promise<void> => invoke("set_buy_cancelled", { id, cancelled }),
  deleteBuy: (id: string): Promise<void> => invoke("delete_buy", { id }),
};
