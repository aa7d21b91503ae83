// Generated from src-tauri/src by `cargo test --workspace --test commands`. Do not edit it.

import { Channel, invoke } from "@tauri-apps/api/core";
import type { Agent } from "./types/Agent";
import type { AgentSetup } from "./types/AgentSetup";
import type { ArxivPaper } from "./types/ArxivPaper";
import type { Attention } from "./types/Attention";
import type { Authority } from "./types/Authority";
import type { BuyRequest } from "./types/BuyRequest";
import type { CalendarEvent } from "./types/CalendarEvent";
import type { Check } from "./types/Check";
import type { CheckingModel } from "./types/CheckingModel";
import type { ChipChoice } from "./types/ChipChoice";
import type { Citation } from "./types/Citation";
import type { Collection } from "./types/Collection";
import type { Completion } from "./types/Completion";
import type { ConcernKind } from "./types/ConcernKind";
import type { Connection } from "./types/Connection";
import type { Copied } from "./types/Copied";
import type { CopyDirection } from "./types/CopyDirection";
import type { CustomTool } from "./types/CustomTool";
import type { DataImport } from "./types/DataImport";
import type { Delivery } from "./types/Delivery";
import type { DemandList } from "./types/DemandList";
import type { DemandQuery } from "./types/DemandQuery";
import type { Document } from "./types/Document";
import type { DocumentPage } from "./types/DocumentPage";
import type { Edits } from "./types/Edits";
import type { Effects } from "./types/Effects";
import type { Endpoint } from "./types/Endpoint";
import type { ExistingTable } from "./types/ExistingTable";
import type { Facets } from "./types/Facets";
import type { Filter } from "./types/Filter";
import type { Hit } from "./types/Hit";
import type { ImportReport } from "./types/ImportReport";
import type { ImportRequest } from "./types/ImportRequest";
import type { ItemDetail } from "./types/ItemDetail";
import type { ItemEdit } from "./types/ItemEdit";
import type { ItemList } from "./types/ItemList";
import type { Job } from "./types/Job";
import type { KeyPlace } from "./types/KeyPlace";
import type { LineFilter } from "./types/LineFilter";
import type { LinkedTable } from "./types/LinkedTable";
import type { ListRef } from "./types/ListRef";
import type { ListedEvent } from "./types/ListedEvent";
import type { ListedMemory } from "./types/ListedMemory";
import type { LocalServer } from "./types/LocalServer";
import type { Mark } from "./types/Mark";
import type { MarkCount } from "./types/MarkCount";
import type { Memory } from "./types/Memory";
import type { MemoryBook } from "./types/MemoryBook";
import type { ModeHits } from "./types/ModeHits";
import type { OrderPage } from "./types/OrderPage";
import type { Overrides } from "./types/Overrides";
import type { Overview } from "./types/Overview";
import type { PageRequest } from "./types/PageRequest";
import type { PaperEdit } from "./types/PaperEdit";
import type { Pin } from "./types/Pin";
import type { PinnedAnswer } from "./types/PinnedAnswer";
import type { PlacedLine } from "./types/PlacedLine";
import type { Policy } from "./types/Policy";
import type { Preset } from "./types/Preset";
import type { Profile } from "./types/Profile";
import type { Progress } from "./types/Progress";
import type { Proposal } from "./types/Proposal";
import type { Query } from "./types/Query";
import type { QueryPart } from "./types/QueryPart";
import type { Question } from "./types/Question";
import type { ReferenceStyle } from "./types/ReferenceStyle";
import type { Removed } from "./types/Removed";
import type { Replay } from "./types/Replay";
import type { Rule } from "./types/Rule";
import type { SavedBuy } from "./types/SavedBuy";
import type { SavedMemory } from "./types/SavedMemory";
import type { ScopeNames } from "./types/ScopeNames";
import type { SearchModel } from "./types/SearchModel";
import type { SearchResults } from "./types/SearchResults";
import type { ServerReport } from "./types/ServerReport";
import type { Settlement } from "./types/Settlement";
import type { SourceRow } from "./types/SourceRow";
import type { SourceTable } from "./types/SourceTable";
import type { SourceView } from "./types/SourceView";
import type { SuggestedRules } from "./types/SuggestedRules";
import type { SupplierEdit } from "./types/SupplierEdit";
import type { SupplierOrder } from "./types/SupplierOrder";
import type { SupplierRecord } from "./types/SupplierRecord";
import type { TableCard } from "./types/TableCard";
import type { TablePreview } from "./types/TablePreview";
import type { TableRequest } from "./types/TableRequest";
import type { TeamChoice } from "./types/TeamChoice";
import type { TeamLogin } from "./types/TeamLogin";
import type { Thread } from "./types/Thread";
import type { Trial } from "./types/Trial";
import type { Turn } from "./types/Turn";
import type { TurnUpdate } from "./types/TurnUpdate";
import type { UserId } from "./types/UserId";
import type { VectorIndex } from "./types/VectorIndex";
import type { WatchedFolder } from "./types/WatchedFolder";

export const commands = {
  agentSetup: (): Promise<AgentSetup> =>
    invoke("agent_setup"),
  saveAgent: (agent: Agent): Promise<Agent> =>
    invoke("save_agent", { agent }),
  /** Returns the agent as it was. */
  resetAgent: (name: string): Promise<Agent> =>
    invoke("reset_agent", { name }),
  /** `job` names the trial for `stop`, since two run side by side. */
  tryAgent: (job: Job, agent: Agent, text: string, updates: (message: TurnUpdate) => void): Promise<Turn> =>
    invoke("try_agent", { job, agent, text, updates: new Channel(updates) }),
  /** The router learns the tool now, so that the next question need not wait for it. */
  saveTool: (tool: CustomTool): Promise<CustomTool> =>
    invoke("save_tool", { tool }),
  removeTool: (name: string): Promise<CustomTool> =>
    invoke("remove_tool", { name }),
  /** The program and arguments that serve the active planner's tools; nothing if `almanac` is not beside this program. Another assistant starts it with a PATH and an environment of its own, so nothing is left to either. */
  mcpCommand: (): Promise<Array<string> | null> =>
    invoke("mcp_command"),
  backUp: (file: string): Promise<void> =>
    invoke("back_up", { file }),
  /** Works where the home does not open, too. */
  restore: (file: string): Promise<void> =>
    invoke("restore", { file }),
  latestBackup: (): Promise<string | null> =>
    invoke("latest_backup"),
  /** Returns the folder that it made inside `parent`. */
  exportPlanner: (parent: string): Promise<string> =>
    invoke("export_planner", { parent }),
  erasePlanner: (): Promise<void> =>
    invoke("erase_planner"),
  /** `job` names the answer for `stop`, since each thread has its own. */
  ask: (job: Job, question: Question, updates: (message: TurnUpdate) => void): Promise<Turn> =>
    invoke("ask", { job, question, updates: new Channel(updates) }),
  toolLabels: (): Promise<Record<string, string>> =>
    invoke("tool_labels"),
  threads: (search: string): Promise<Array<Thread>> =>
    invoke("threads", { search }),
  turns: (thread: string): Promise<Array<Turn>> =>
    invoke("turns", { thread }),
  renameThread: (thread: string, title: string): Promise<void> =>
    invoke("rename_thread", { thread, title }),
  removeThread: (thread: string): Promise<void> =>
    invoke("remove_thread", { thread }),
  restoreThread: (thread: string): Promise<void> =>
    invoke("restore_thread", { thread }),
  openCitation: (citation: Citation): Promise<SourceView> =>
    invoke("open_citation", { citation }),
  demand: (): Promise<DemandList> =>
    invoke("demand"),
  item: (code: string): Promise<ItemDetail> =>
    invoke("item", { code }),
  itemRows: (code: string, count: number): Promise<Array<SourceRow>> =>
    invoke("item_rows", { code, count }),
  setOverrides: (code: string, overrides: Overrides): Promise<void> =>
    invoke("set_overrides", { code, overrides }),
  previewTable: (file: string, request: TableRequest): Promise<TablePreview> =>
    invoke("preview_table", { file, request }),
  importTable: (file: string, request: TableRequest): Promise<ImportReport> =>
    invoke("import_table", { file, request }),
  dataImports: (): Promise<Array<DataImport>> =>
    invoke("data_imports"),
  setImportUndone: (id: string, undone: boolean): Promise<void> =>
    invoke("set_import_undone", { id, undone }),
  sourceTables: (search: string): Promise<Array<SourceTable>> =>
    invoke("source_tables", { search }),
  previewSource: (table: SourceTable, request: TableRequest): Promise<TablePreview> =>
    invoke("preview_source", { table, request }),
  importSource: (table: SourceTable, request: TableRequest): Promise<ImportReport> =>
    invoke("import_source", { table, request }),
  linkedTables: (): Promise<Array<LinkedTable>> =>
    invoke("linked_tables"),
  refreshTables: (): Promise<ImportReport> =>
    invoke("refresh_tables"),
  unlinkTable: (name: string): Promise<Array<string>> =>
    invoke("unlink_table", { name }),
  runQuery: (query: DemandQuery): Promise<TableCard> =>
    invoke("run_query", { query }),
  chipChoices: (query: DemandQuery, part: QueryPart): Promise<Array<ChipChoice>> =>
    invoke("chip_choices", { query, part }),
  queryRows: (query: DemandQuery, count: number): Promise<TableCard> =>
    invoke("query_rows", { query, count }),
  exportTable: (table: TableCard, path: string): Promise<void> =>
    invoke("export_table", { table, path }),
  pins: (): Promise<Array<PinnedAnswer>> =>
    invoke("pins"),
  pin: (question: string, query: DemandQuery): Promise<Pin> =>
    invoke("pin", { question, query }),
  unpin: (id: string): Promise<Pin> =>
    invoke("unpin", { id }),
  restorePin: (pin: Pin): Promise<void> =>
    invoke("restore_pin", { pin }),
  /** `text` is the message up to the caret. */
  complete: (text: string): Promise<Array<Completion>> =>
    invoke("complete", { text }),
  undoChange: (thread: string, turn: string, index: number): Promise<Turn> =>
    invoke("undo_change", { thread, turn, index }),
  overview: (): Promise<Overview> =>
    invoke("overview"),
  /** After the data could not be opened. */
  reopen: (): Promise<void> =>
    invoke("reopen"),
  choosePlanner: (name: string): Promise<void> =>
    invoke("choose_planner", { name }),
  /** Returns the planner to start as. */
  loadSample: (): Promise<string> =>
    invoke("load_sample"),
  removeSample: (): Promise<void> =>
    invoke("remove_sample"),
  /** Fetches the models if need be, and brings what is derived up to date. */
  catchUp: (progress: (message: Progress) => void): Promise<void> =>
    invoke("catch_up", { progress: new Channel(progress) }),
  /** Loads what the first answer or search would otherwise wait for. */
  warmUp: (): Promise<void> =>
    invoke("warm_up"),
  doctor: (): Promise<Array<Check>> =>
    invoke("doctor"),
  stop: (job: Job): Promise<void> =>
    invoke("stop", { job }),
  import: (request: ImportRequest, progress: (message: Progress) => void): Promise<ImportReport> =>
    invoke("import", { request, progress: new Channel(progress) }),
  dismissImport: (): Promise<void> =>
    invoke("dismiss_import"),
  browse: (collection: Collection, filter: Filter, offset: number, count: number): Promise<DocumentPage> =>
    invoke("browse", { collection, filter, offset, count }),
  facets: (collection: Collection): Promise<Facets> =>
    invoke("facets", { collection }),
  search: (collection: Collection, query: Query): Promise<SearchResults> =>
    invoke("search", { collection, query }),
  document: (collection: Collection, id: string): Promise<Document> =>
    invoke("document", { collection, id }),
  related: (collection: Collection, id: string): Promise<Array<Hit>> =>
    invoke("related", { collection, id }),
  removeDocument: (collection: Collection, id: string): Promise<void> =>
    invoke("remove_document", { collection, id }),
  restoreDocument: (collection: Collection, id: string): Promise<void> =>
    invoke("restore_document", { collection, id }),
  removedDocuments: (collection: Collection, count: number): Promise<Array<Removed>> =>
    invoke("removed_documents", { collection, count }),
  openLink: (collection: Collection, id: string): Promise<void> =>
    invoke("open_link", { collection, id }),
  /** As bytes, which reach the page without a detour through JSON. */
  original: (collection: Collection, id: string): Promise<ArrayBuffer> =>
    invoke("original", { collection, id }),
  reference: (id: string, style: ReferenceStyle): Promise<string> =>
    invoke("reference", { id, style }),
  editPaper: (id: string, edit: PaperEdit): Promise<void> =>
    invoke("edit_paper", { id, edit }),
  writeNote: (id: string | null, title: string, text: string): Promise<string> =>
    invoke("write_note", { id, title, text }),
  marks: (collection: Collection): Promise<Array<MarkCount>> =>
    invoke("marks", { collection }),
  marksOn: (collection: Collection, id: string): Promise<Array<Mark>> =>
    invoke("marks_on", { collection, id }),
  setMark: (collection: Collection, id: string, mark: Mark, isOn: boolean): Promise<void> =>
    invoke("set_mark", { collection, id, mark, isOn }),
  exportThread: (thread: string, file: string): Promise<void> =>
    invoke("export_thread", { thread, file }),
  watchedFolders: (): Promise<Array<WatchedFolder>> =>
    invoke("watched_folders"),
  watchFolder: (path: string, collection: Collection | null): Promise<void> =>
    invoke("watch_folder", { path, collection }),
  unwatchFolder: (path: string): Promise<void> =>
    invoke("unwatch_folder", { path }),
  scanFolders: (progress: (message: Progress) => void): Promise<ImportReport> =>
    invoke("scan_folders", { progress: new Channel(progress) }),
  searchArxiv: (text: string): Promise<Array<ArxivPaper>> =>
    invoke("search_arxiv", { text }),
  addFromArxiv: (id: string): Promise<ImportReport> =>
    invoke("add_from_arxiv", { id }),
  memoryBook: (): Promise<MemoryBook> =>
    invoke("memory_book"),
  draftedMemories: (): Promise<Array<ListedMemory>> =>
    invoke("drafted_memories"),
  /** With `drafted`, the answer also says how the draft moves, and takes longer. */
  previewMemory: (id: string | null, note: string, drafted: boolean): Promise<Effects> =>
    invoke("preview_memory", { id, note, drafted }),
  habitOffers: (): Promise<Array<Proposal>> =>
    invoke("habit_offers"),
  askModelAboutMemory: (id: string): Promise<Array<Proposal>> =>
    invoke("ask_model_about_memory", { id }),
  setReadingsLookedAt: (sentences: Array<string>, lookedAt: boolean): Promise<void> =>
    invoke("set_readings_looked_at", { sentences, lookedAt }),
  memoryHistory: (id: string): Promise<Array<Memory>> =>
    invoke("memory_history", { id }),
  addMemory: (note: string): Promise<SavedMemory> =>
    invoke("add_memory", { note }),
  editMemory: (id: string, note: string): Promise<SavedMemory> =>
    invoke("edit_memory", { id, note }),
  removeMemory: (id: string): Promise<Memory> =>
    invoke("remove_memory", { id }),
  restoreMemory: (id: string, version: number): Promise<SavedMemory> =>
    invoke("restore_memory", { id, version }),
  undoMemoryChange: (id: string, version: number): Promise<Memory> =>
    invoke("undo_memory_change", { id, version }),
  answerProposal: (id: string, accept: boolean): Promise<Memory | null> =>
    invoke("answer_proposal", { id, accept }),
  acceptProposalAs: (id: string, note: string): Promise<Memory | null> =>
    invoke("accept_proposal_as", { id, note }),
  connection: (): Promise<Connection | null> =>
    invoke("connection"),
  presets: (): Promise<Array<Preset>> =>
    invoke("presets"),
  staysLocal: (endpoint: Endpoint): Promise<boolean> =>
    invoke("stays_local", { endpoint }),
  connect: (endpoint: Endpoint, key: string | null): Promise<void> =>
    invoke("connect", { endpoint, key }),
  disconnect: (): Promise<void> =>
    invoke("disconnect"),
  models: (endpoint: Endpoint, key: string | null): Promise<Array<string>> =>
    invoke("models", { endpoint, key }),
  testModel: (endpoint: Endpoint, key: string | null): Promise<Trial> =>
    invoke("test_model", { endpoint, key }),
  findLocalServers: (): Promise<Array<LocalServer>> =>
    invoke("find_local_servers"),
  workingDraft: (): Promise<BuyRequest> =>
    invoke("working_draft"),
  keepWorkingDraft: (request: BuyRequest): Promise<void> =>
    invoke("keep_working_draft", { request }),
  lostSales: (): Promise<boolean | null> =>
    invoke("lost_sales"),
  setLostSales: (lost: boolean): Promise<void> =>
    invoke("set_lost_sales", { lost }),
  orderPage: (list: ListRef, request: PageRequest): Promise<OrderPage> =>
    invoke("order_page", { list, request }),
  settleLines: (request: BuyRequest, filter: LineFilter, settlement: Settlement): Promise<BuyRequest> =>
    invoke("settle_lines", { request, filter, settlement }),
  supplierOrders: (request: BuyRequest): Promise<Array<SupplierOrder>> =>
    invoke("supplier_orders", { request }),
  /** `stamp` is that of the page that was seen. It fails if the list has changed since. */
  exportOrder: (list: ListRef, stamp: string, filter: LineFilter, file: string): Promise<void> =>
    invoke("export_order", { list, stamp, filter, file }),
  /** `stamp` is as for `export_order`. */
  saveDraft: (request: BuyRequest, stamp: string, filter: LineFilter): Promise<SavedBuy> =>
    invoke("save_draft", { request, stamp, filter }),
  buys: (): Promise<Array<SavedBuy>> =>
    invoke("buys"),
  buyLines: (id: string): Promise<Array<PlacedLine>> =>
    invoke("buy_lines", { id }),
  exportPurchaseOrder: (id: string, supplier: string | null, file: string): Promise<void> =>
    invoke("export_purchase_order", { id, supplier, file }),
  setBuyPlaced: (id: string, placed: boolean): Promise<void> =>
    invoke("set_buy_placed", { id, placed }),
  receiveBuy: (id: string, delivery: Delivery): Promise<void> =>
    invoke("receive_buy", { id, delivery }),
  undoReceipt: (id: string): Promise<void> =>
    invoke("undo_receipt", { id }),
  setBuyCancelled: (id: string, cancelled: boolean): Promise<void> =>
    invoke("set_buy_cancelled", { id, cancelled }),
  deleteBuy: (id: string): Promise<void> =>
    invoke("delete_buy", { id }),
  attention: (request: BuyRequest, kind: ConcernKind | null, count: number): Promise<Attention> =>
    invoke("attention", { request, kind, count }),
  replay: (request: BuyRequest, weeks: number): Promise<Replay> =>
    invoke("replay", { request, weeks }),
  events: (): Promise<Array<ListedEvent>> =>
    invoke("events"),
  /** Adds the event, or replaces the one with its id. */
  saveEvent: (event: CalendarEvent): Promise<CalendarEvent> =>
    invoke("save_event", { event }),
  /** Returns it, so that saving it again is the undo. */
  removeEvent: (id: string): Promise<CalendarEvent> =>
    invoke("remove_event", { id }),
  policyVersions: (): Promise<Array<Policy>> =>
    invoke("policy_versions"),
  setPolicy: (text: string, basedOn: number): Promise<Policy> =>
    invoke("set_policy", { text, basedOn }),
  readPolicy: (file: string): Promise<string> =>
    invoke("read_policy", { file }),
  /** What the policy in force does, or what `text` would do in its place. */
  policyEffects: (text: string | null, drafted: boolean): Promise<Effects> =>
    invoke("policy_effects", { text, drafted }),
  proposeRules: (authority: Authority, sentence: string): Promise<SuggestedRules | null> =>
    invoke("propose_rules", { authority, sentence }),
  scopeNames: (): Promise<ScopeNames> =>
    invoke("scope_names"),
  correctRules: (authority: Authority, sentence: string, rules: Array<Rule> | null): Promise<void> =>
    invoke("correct_rules", { authority, sentence, rules }),
  items: (): Promise<ItemList> =>
    invoke("items"),
  suppliers: (): Promise<Array<SupplierRecord>> =>
    invoke("suppliers"),
  /** Returns the edits that it replaced, which `restore_edits` puts back. */
  editItems: (edit: ItemEdit): Promise<Edits> =>
    invoke("edit_items", { edit }),
  /** Returns the edits that it replaced, which `restore_edits` puts back. */
  editSuppliers: (edit: SupplierEdit): Promise<Edits> =>
    invoke("edit_suppliers", { edit }),
  restoreEdits: (edits: Edits): Promise<void> =>
    invoke("restore_edits", { edits }),
  setCurrency: (currency: string | null): Promise<void> =>
    invoke("set_currency", { currency }),
  compareModes: (collection: Collection, query: Query): Promise<Array<ModeHits>> =>
    invoke("compare_modes", { collection, query }),
  searchModels: (): Promise<Array<SearchModel>> =>
    invoke("search_models"),
  chooseSearchModel: (id: string, progress: (message: Progress) => void): Promise<void> =>
    invoke("choose_search_model", { id, progress: new Channel(progress) }),
  checkingModel: (): Promise<CheckingModel> =>
    invoke("checking_model"),
  fetchCheckingModel: (progress: (message: Progress) => void): Promise<void> =>
    invoke("fetch_checking_model", { progress: new Channel(progress) }),
  teamChoice: (): Promise<TeamChoice | null> =>
    invoke("team_choice"),
  testTeam: (login: TeamLogin): Promise<ServerReport> =>
    invoke("test_team", { login }),
  /** Creates or upgrades the schema, or with `index` replaces its vector index. */
  setUpTeam: (login: TeamLogin, index: VectorIndex | null): Promise<ServerReport> =>
    invoke("set_up_team", { login, index }),
  joinTeam: (login: TeamLogin): Promise<KeyPlace> =>
    invoke("join_team", { login }),
  leaveTeam: (): Promise<void> =>
    invoke("leave_team"),
  localPlanners: (): Promise<Array<Profile>> =>
    invoke("local_planners"),
  copyWorkspace: (direction: CopyDirection, planner: UserId | null, progress: (message: Progress) => void): Promise<Array<Copied>> =>
    invoke("copy_workspace", { direction, planner, progress: new Channel(progress) }),
  existingTables: (): Promise<Array<ExistingTable>> =>
    invoke("existing_tables"),
  importExisting: (table: ExistingTable, collection: Collection, progress: (message: Progress) => void): Promise<ImportReport> =>
    invoke("import_existing", { table, collection, progress: new Channel(progress) }),
};
