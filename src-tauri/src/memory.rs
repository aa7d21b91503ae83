//! Commands of the Memory screen.

use almanac_domain::{Memory, MemoryBook, Origin, Result, SavedMemory};

use crate::shell::State;

#[tauri::command]
pub async fn memory_book(shell: State<'_>) -> Result<MemoryBook> {
    shell
        .run(|desk| {
            Ok(MemoryBook {
                memories: desk.memories()?,
                removed: desk.removed_memories()?,
                pending: desk.pending_proposals()?,
            })
        })
        .await
}

#[tauri::command]
pub async fn memory_history(shell: State<'_>, id: String) -> Result<Vec<Memory>> {
    shell.run(move |desk| desk.memory_history(&id)).await
}

#[tauri::command]
pub async fn add_memory(shell: State<'_>, note: String) -> Result<SavedMemory> {
    shell.run(move |desk| desk.add_memory(&note, Origin::Window)).await
}

#[tauri::command]
pub async fn edit_memory(shell: State<'_>, id: String, note: String) -> Result<SavedMemory> {
    shell.run(move |desk| desk.edit_memory(&id, &note, Origin::Window)).await
}

#[tauri::command]
pub async fn remove_memory(shell: State<'_>, id: String) -> Result<Memory> {
    shell.run(move |desk| desk.remove_memory(&id, Origin::Window)).await
}

#[tauri::command]
pub async fn restore_memory(shell: State<'_>, id: String, version: u32) -> Result<Memory> {
    shell.run(move |desk| desk.restore_memory(&id, Some(version), Origin::Window)).await
}

#[tauri::command]
pub async fn undo_memory_change(shell: State<'_>, id: String, version: u32) -> Result<Memory> {
    shell.run(move |desk| desk.undo_memory_change(&id, version, Origin::Window)).await
}

#[tauri::command]
pub async fn answer_proposal(shell: State<'_>, id: String, accept: bool) -> Result<Option<Memory>> {
    shell.run(move |desk| desk.answer_proposal(&id, accept, Origin::Window)).await
}

#[tauri::command]
pub async fn accept_proposal_as(shell: State<'_>, id: String, note: String) -> Result<Option<Memory>> {
    shell.run(move |desk| desk.accept_proposal_as(&id, &note, Origin::Window)).await
}
