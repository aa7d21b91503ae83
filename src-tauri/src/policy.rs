//! Commands of the Policy screen.

use almanac_domain::{Authority, Policy, Result, Rule, RuledSentence};

use crate::shell::State;

#[tauri::command]
pub async fn policy_versions(shell: State<'_>) -> Result<Vec<Policy>> {
    shell.run(|desk| desk.policy_versions()).await
}

#[tauri::command]
pub async fn set_policy(shell: State<'_>, text: String, based_on: u32) -> Result<Policy> {
    shell.run(move |desk| desk.set_policy(&text, Some(based_on))).await
}

#[tauri::command]
pub async fn rules(shell: State<'_>) -> Result<Vec<RuledSentence>> {
    shell.run(|desk| desk.planning().rules()).await
}

#[tauri::command]
pub async fn correct_rules(
    shell: State<'_>,
    authority: Authority,
    sentence: String,
    rules: Option<Vec<Rule>>,
) -> Result<()> {
    shell.run(move |desk| desk.planning().correct_rules(authority, &sentence, rules)).await
}
