//! Commands of the welcome screen, the rail and Settings.

use almanac_bindings::Job;
use almanac_domain::{Check, Overview, Progress, Result, Unwatched};
use tauri::ipc::Channel;

use crate::shell::State;

#[tauri::command]
pub async fn overview(shell: State<'_>) -> Result<Overview> {
    shell
        .run_with_planner(|desk, planner| {
            let planner = planner.lock().clone();
            desk.engine().overview(planner.as_ref())
        })
        .await
}

/// After the data could not be opened.
#[tauri::command]
pub fn reopen(shell: State<'_>) {
    shell.reopen();
}

#[tauri::command]
pub async fn choose_planner(shell: State<'_>, name: String) -> Result<()> {
    shell
        .run_with_planner(move |desk, planner| {
            let chosen = desk.engine().choose_window_planner(&name)?;
            *planner.lock() = Some(chosen);
            Ok(())
        })
        .await
}

/// Returns the planner to start as.
#[tauri::command]
pub async fn load_sample(shell: State<'_>) -> Result<String> {
    shell.run(|desk| Ok(desk.engine().load_sample()?.to_string())).await
}

#[tauri::command]
pub async fn remove_sample(shell: State<'_>) -> Result<()> {
    shell.run(|desk| desk.engine().remove_sample()).await
}

/// Fetches the models if need be, and brings what is derived up to date.
#[tauri::command]
pub async fn catch_up(shell: State<'_>, progress: Channel<Progress>) -> Result<()> {
    let watch = shell.watch(Job::CatchUp, progress);
    shell
        .run(move |desk| {
            // They only save time, and a screen that needs the rules says why they cannot be read.
            let _ = desk.planning().keep_readings();
            desk.engine().catch_up(&watch)
        })
        .await
}

/// Loads what the first answer or search would otherwise wait for.
#[tauri::command]
pub async fn warm_up(shell: State<'_>) -> Result<()> {
    shell
        .run(|desk| {
            desk.engine().load_models()?;
            desk.chat().warm_up()
        })
        .await
}

#[tauri::command]
pub async fn doctor(shell: State<'_>) -> Result<Vec<Check>> {
    shell.run(|desk| Ok([desk.engine().doctor(&Unwatched), desk.language_model().check()].concat())).await
}

#[tauri::command]
pub fn stop(shell: State<'_>, job: Job) {
    shell.stop(&job);
}
