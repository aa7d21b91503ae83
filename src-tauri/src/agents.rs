//! Commands of the editors of agents and tools.

use almanac_domain::{Event, Result, Turn};
use almanac_engine::{Agent, CustomTool, Desk, Team};
use tauri::ipc::Channel;

use crate::shell::State;

#[tauri::command]
pub async fn team(shell: State<'_>) -> Result<Team> {
    shell.run(Desk::team).await
}

#[tauri::command]
pub async fn save_agent(shell: State<'_>, agent: Agent) -> Result<Agent> {
    shell.run(move |desk| desk.save_agent(agent)).await
}

#[tauri::command]
pub async fn reset_agent(shell: State<'_>, name: String) -> Result<Agent> {
    shell.run(move |desk| desk.reset_agent(&name)).await
}

/// `job` names the trial for `stop`, since two run side by side.
#[tauri::command]
pub async fn try_agent(
    shell: State<'_>,
    job: String,
    agent: Agent,
    text: String,
    events: Channel<Event>,
) -> Result<Turn> {
    shell.desk()?.try_agent(agent, text, move |event| drop(events.send(event)), &shell.start(&job)).await
}

/// The router learns the tool now, so that the next question need not wait for it.
#[tauri::command]
pub async fn save_tool(shell: State<'_>, tool: CustomTool) -> Result<CustomTool> {
    shell.run(move |desk| desk.save_tool(tool).and_then(|tool| desk.warm_up().map(|()| tool))).await
}

#[tauri::command]
pub async fn remove_tool(shell: State<'_>, name: String) -> Result<CustomTool> {
    shell.run(move |desk| desk.remove_tool(&name)).await
}
