//! `memory`

use almanac_domain::{Memory, Origin, Proposal, Result, SavedMemory};
use serde_json::json;

use crate::Run;
use crate::arguments::MemoryCommand;

const HERE: Origin = Origin::CommandLine;

pub fn run(run: &Run, command: MemoryCommand) -> Result<()> {
    let (desk, terminal) = (run.desk(), &run.terminal);
    let print = |memory: Memory| terminal.print(&memory, &line(&memory));
    let print_saved = |saved: SavedMemory| {
        if saved.already_saved {
            terminal.warn("That is saved already.");
        }
        saved.proposal.iter().for_each(|proposal| terminal.warn(&offer(proposal)));
        terminal.print(&saved, &line(&saved.memory))
    };
    let answer = |id: &str, accept: bool| {
        let memory = desk.answer_proposal(id, accept, HERE)?;
        terminal.print(
            &json!({ "accepted": accept, "memory": memory }),
            &memory.as_ref().map_or("Declined.".to_owned(), line),
        )
    };
    match command {
        MemoryCommand::List { removed: true } => {
            terminal.print_list(&desk.removed_memories()?, "No removed memories.", line)
        }
        MemoryCommand::List { .. } => {
            terminal.print_list(&desk.memories()?, "No memories. `almanac memory add` saves one.", line)
        }
        MemoryCommand::Add { note } => print_saved(desk.add_memory(&note, HERE)?),
        MemoryCommand::Edit { id, note } => print_saved(desk.edit_memory(&id, &note, HERE)?),
        MemoryCommand::Remove { id } => print(desk.remove_memory(&id, HERE)?),
        MemoryCommand::Restore { id, version } => print(desk.restore_memory(&id, version, HERE)?),
        MemoryCommand::History { id } => terminal.print_list(&desk.memory_history(&id)?, "No versions.", |memory| {
            let Memory { version, changed_at, change, origin, note, .. } = memory;
            format!("{version}\t{changed_at:.10}\t{change:?}\t{origin:?}\t{note}")
        }),
        MemoryCommand::Offers => terminal.print_list(&desk.pending_proposals()?, "No offers.", offer),
        MemoryCommand::Accept { offer } => answer(&offer, true),
        MemoryCommand::Decline { offer } => answer(&offer, false),
    }
}

fn line(memory: &Memory) -> String {
    format!("{}\t{}{}", memory.id, memory.note, if memory.is_removed() { " (removed)" } else { "" })
}

fn offer(proposal: &Proposal) -> String {
    format!("{} Say yes with `almanac memory accept {}`.", proposal.offer.question(), proposal.id)
}
