//! Commands of the Policy screen.

use almanac_domain::{Policy, Result};

use crate::shell::State;

#[tauri::command]
pub async fn policy_versions(shell: State<'_>) -> Result<Vec<Policy>> {
    shell.run(|desk| desk.policy_versions()).await
}

#[tauri::command]
pub async fn set_policy(shell: State<'_>, text: String, based_on: u32) -> Result<Policy> {
    shell.run(move |desk| desk.set_policy(&text, Some(based_on))).await
}
