//! Commands of the Library screen.

use almanac_domain::{
    Collection, Document, DocumentPage, Error, Facets, Filter, Hit, ImportReport, ImportRequest, Progress, Query,
    Result, SearchResults,
};
use tauri::ipc::Channel;

use crate::shell::State;

#[tauri::command]
pub async fn import(shell: State<'_>, request: ImportRequest, progress: Channel<Progress>) -> Result<ImportReport> {
    let watch = shell.watch("import", progress);
    shell.run(move |desk| desk.import(&request, &almanac_engine::Tables::Hold, &watch)).await
}

#[tauri::command]
pub async fn dismiss_import(shell: State<'_>) -> Result<()> {
    shell.run(|desk| desk.dismiss_unfinished_import()).await
}

#[tauri::command]
pub async fn browse(
    shell: State<'_>,
    collection: Collection,
    filter: Filter,
    offset: usize,
    count: usize,
) -> Result<DocumentPage> {
    shell.run(move |desk| desk.browse(collection, &filter, offset, count)).await
}

#[tauri::command]
pub async fn facets(shell: State<'_>, collection: Collection) -> Result<Facets> {
    shell.run(move |desk| desk.facets(collection)).await
}

#[tauri::command]
pub async fn search(shell: State<'_>, collection: Collection, query: Query) -> Result<SearchResults> {
    shell.run(move |desk| desk.search(collection, &query)).await
}

#[tauri::command]
pub async fn document(shell: State<'_>, collection: Collection, id: String) -> Result<Document> {
    shell.run(move |desk| desk.document(collection, &id)).await
}

#[tauri::command]
pub async fn related(shell: State<'_>, collection: Collection, id: String) -> Result<Vec<Hit>> {
    shell.run(move |desk| desk.related(collection, &id)).await
}

#[tauri::command]
pub async fn remove_document(shell: State<'_>, collection: Collection, id: String) -> Result<()> {
    shell.run(move |desk| desk.remove_document(collection, &id)).await
}

#[tauri::command]
pub async fn restore_document(shell: State<'_>, collection: Collection, id: String) -> Result<()> {
    shell.run(move |desk| desk.restore_document(collection, &id)).await
}

#[tauri::command]
pub async fn open_link(shell: State<'_>, collection: Collection, id: String) -> Result<()> {
    let url = shell.run(move |desk| desk.web_link(collection, &id)).await?;
    tauri_plugin_opener::open_url(url, None::<&str>).map_err(Error::internal)
}
