//! Commands of the Orders screen.

use std::path::PathBuf;

use almanac_domain::{BuyRequest, ListRef, OrderPage, PageRequest, Result, SavedBuy};

use crate::shell::State;

#[tauri::command]
pub async fn working_draft(shell: State<'_>) -> Result<BuyRequest> {
    shell.run(|desk| desk.planning().working_draft()).await
}

#[tauri::command]
pub async fn keep_working_draft(shell: State<'_>, request: BuyRequest) -> Result<()> {
    shell.run(move |desk| desk.planning().keep_working_draft(&request)).await
}

#[tauri::command]
pub async fn order_page(shell: State<'_>, list: ListRef, request: PageRequest) -> Result<OrderPage> {
    shell.run(move |desk| desk.planning().page(&list, &request)).await
}

#[tauri::command]
pub async fn export_order(shell: State<'_>, list: ListRef, stamp: String, file: PathBuf) -> Result<()> {
    shell.run(move |desk| desk.planning().export(&list, &stamp, &file)).await
}

#[tauri::command]
pub async fn save_draft(shell: State<'_>, request: BuyRequest, stamp: String) -> Result<SavedBuy> {
    shell.run(move |desk| desk.planning().save_draft(&request, &stamp)).await
}

#[tauri::command]
pub async fn buys(shell: State<'_>) -> Result<Vec<SavedBuy>> {
    shell.run(|desk| desk.planning().buys()).await
}

#[tauri::command]
pub async fn set_buy_placed(shell: State<'_>, id: String, placed: bool) -> Result<()> {
    shell.run(move |desk| desk.planning().set_buy_placed(&id, placed)).await
}
