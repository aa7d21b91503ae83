//! Commands of Settings › Your data.

use std::path::PathBuf;

use almanac_domain::{Error, Result, today};
use almanac_engine::Places;

use crate::shell::State;

#[tauri::command]
pub async fn back_up(shell: State<'_>, file: PathBuf) -> Result<()> {
    shell.run(move |desk| desk.engine().back_up(&file)).await
}

/// Works where the home does not open, too.
#[tauri::command]
pub async fn restore(shell: State<'_>, file: PathBuf) -> Result<()> {
    let restore = move || almanac_engine::restore(&Places::find(None)?, &file);
    tauri::async_runtime::spawn_blocking(restore).await.map_err(Error::internal)??;
    shell.reopen();
    Ok(())
}

/// Returns the folder that it made inside `parent`.
#[tauri::command]
pub async fn export_planner(shell: State<'_>, parent: PathBuf) -> Result<PathBuf> {
    let names = (1..).map(|number| parent.join(format!("almanac-export-{}-{number}", today())));
    let folder = names.into_iter().find(|folder| !folder.exists()).unwrap_or_default();
    shell.run(move |desk| desk.export_planner(&folder).map(|_| folder)).await
}

#[tauri::command]
pub async fn erase_planner(shell: State<'_>) -> Result<()> {
    shell.run(|desk| desk.erase_planner()).await.map(|()| shell.reopen())
}
