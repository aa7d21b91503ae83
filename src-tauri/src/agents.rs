//! Commands of the editors of agents and tools.

use std::env::consts::EXE_SUFFIX;
use std::{env, path};

use almanac_bindings::{Job, TurnUpdate, as_updates};
use almanac_domain::{Error, Result, Turn};
use almanac_engine::{Agent, AgentSetup, CustomTool, Places};
use tauri::ipc::Channel;

use crate::shell::State;

#[tauri::command]
pub async fn agent_setup(shell: State<'_>) -> Result<AgentSetup> {
    shell.run(|desk| desk.agents().setup()).await
}

#[tauri::command]
pub async fn save_agent(shell: State<'_>, agent: Agent) -> Result<Agent> {
    shell.run(move |desk| desk.agents().save(agent)).await
}

/// Returns the agent as it was.
#[tauri::command]
pub async fn reset_agent(shell: State<'_>, name: String) -> Result<Agent> {
    shell.run(move |desk| desk.agents().reset(&name)).await
}

/// `job` names the trial for `stop`, since two run side by side.
#[tauri::command]
pub async fn try_agent(
    shell: State<'_>,
    job: Job,
    agent: Agent,
    text: String,
    updates: Channel<TurnUpdate>,
) -> Result<Turn> {
    let stop = shell.start(job);
    shell.desk()?.chat().try_agent(agent, text, as_updates(move |update| drop(updates.send(update))), &stop).await
}

/// The router learns the tool now, so that the next question need not wait for it.
#[tauri::command]
pub async fn save_tool(shell: State<'_>, tool: CustomTool) -> Result<CustomTool> {
    shell.run(move |desk| desk.tools().save(tool).and_then(|tool| desk.chat().warm_up().map(|()| tool))).await
}

#[tauri::command]
pub async fn remove_tool(shell: State<'_>, name: String) -> Result<CustomTool> {
    shell.run(move |desk| desk.tools().remove(&name)).await
}

/// The program and arguments that serve the active planner's tools; nothing if `almanac` is not beside this program.
/// Another assistant starts it with a PATH and an environment of its own, so nothing is left to either.
#[tauri::command]
pub async fn mcp_command(shell: State<'_>) -> Result<Option<Vec<String>>> {
    let planner = shell.run_with_planner(|_, planner| Ok(planner.lock().clone().unwrap_or_default())).await?;
    let program = env::current_exe().map_err(Error::internal)?.with_file_name(format!("almanac{EXE_SUFFIX}"));
    if !program.is_file() {
        return Ok(None);
    }
    let home = path::absolute(Places::find(None)?.home).map_err(Error::internal)?;
    let (program, home, planner) = (program.display().to_string(), home.display().to_string(), planner.to_string());
    Ok(Some(vec![program, "--home".into(), home, "--user".into(), planner, "mcp".into()]))
}
