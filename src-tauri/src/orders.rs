//! Commands of the Orders screen.

use std::path::PathBuf;

use almanac_domain::{BuyRequest, OrderList, Result, SavedBuy, ScoredBuy};

use crate::shell::State;

#[tauri::command]
pub async fn working_draft(shell: State<'_>) -> Result<BuyRequest> {
    shell.run(|desk| desk.working_draft()).await
}

#[tauri::command]
pub async fn keep_working_draft(shell: State<'_>, request: BuyRequest) -> Result<()> {
    shell.run(move |desk| desk.keep_working_draft(&request)).await
}

#[tauri::command]
pub async fn draft(shell: State<'_>, request: BuyRequest) -> Result<OrderList> {
    shell.run(move |desk| desk.draft(&request)).await
}

/// Takes the list from the page, so that what is exported is what the planner saw.
#[tauri::command]
pub async fn export_order(shell: State<'_>, order: OrderList, file: PathBuf) -> Result<()> {
    shell.run(move |_| almanac_engine::export_order(&order, &file)).await
}

#[tauri::command]
pub async fn save_buy(shell: State<'_>, order: OrderList) -> Result<SavedBuy> {
    shell.run(move |desk| desk.save_buy(&order)).await
}

#[tauri::command]
pub async fn buys(shell: State<'_>) -> Result<Vec<SavedBuy>> {
    shell.run(|desk| desk.buys()).await
}

#[tauri::command]
pub async fn scored_buy(shell: State<'_>, id: String) -> Result<ScoredBuy> {
    shell.run(move |desk| desk.scored_buy(&id)).await
}

#[tauri::command]
pub async fn set_buy_placed(shell: State<'_>, id: String, placed: bool) -> Result<()> {
    shell.run(move |desk| desk.set_buy_placed(&id, placed)).await
}
