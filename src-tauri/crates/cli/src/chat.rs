//! `ask`, `route`, `thread` and `tool`.

use almanac_domain::{Collection, DocumentRef, Error, Question, Result, TurnStatus, UserId};
use almanac_engine::{CancellationToken, named_planner};
use serde_json::{Value, json};

use crate::arguments::{Ask, Input, ThreadCommand, ToolCommand};
use crate::{Run, batch};

pub fn ask(run: &Run, Ask { input, thread, agent, about, marked }: Ask) -> Result<()> {
    if std::env::var_os("ALMANAC_MODEL_URL").is_some_and(|url| !url.is_empty()) {
        run.terminal.warn("This version cannot use the model at ALMANAC_MODEL_URL, so the built-in driver answers.");
    }
    run.fetch_model()?;
    let about = about.map(|id| run.desk().document(Collection::Papers, &id)).transpose()?;
    let about = about.map(|paper| DocumentRef {
        collection: Collection::Papers,
        id: paper.id,
        title: paper.title,
        marked: None,
    });
    let about = about.or(marked.papers());
    let runtime = tokio::runtime::Builder::new_current_thread().build().map_err(Error::internal)?;
    // The questions of one file do not see each other.
    let mut earlier = Vec::new();
    batch::for_each(run, &input, |text| {
        let question =
            Question { text: text.to_owned(), thread: thread.clone(), agent: agent.clone(), about: about.clone() };
        let desk = run.desk_for(named_planner(text).next());
        let turn = runtime.block_on(desk.ask(question, &earlier, drop, &CancellationToken::new()))?;
        earlier.push(turn.id.clone());
        if turn.status != TurnStatus::Complete {
            run.terminal.mark_failed();
        }
        let next = if turn.answer.proposals.is_empty() { "Follow up" } else { "Answer yes or no" };
        let text = format!("{}\n\n({next} with --thread {})", turn.answer.text, turn.thread);
        Ok((turn, text))
    })
}

pub fn route(run: &Run, input: &Input) -> Result<()> {
    run.fetch_model()?;
    batch::for_each(run, input, |text| {
        let tools = run.desk().route(text)?;
        Ok((json!({ "tools": tools }), if tools.is_empty() { "No tool.".to_owned() } else { tools.join("\n") }))
    })
}

pub fn thread(run: &Run, command: ThreadCommand) -> Result<()> {
    let desk = run.desk();
    let done = |id: &str, verb: &str| run.terminal.print(&json!({ "id": id }), &format!("{verb} {id}"));
    match command {
        ThreadCommand::List { search } => {
            let threads = desk.threads(&search.unwrap_or_default())?;
            run.terminal.print_list(&threads, "No threads.", |thread| format!("{}\t{}", thread.id, thread.title))
        }
        ThreadCommand::Show { id } => run.terminal.print_list(&desk.turns(&id)?, "No turns.", |turn| {
            let unfinished = if turn.status == TurnStatus::Complete { "" } else { "(This answer is incomplete.)\n" };
            format!("> {}\n\n{}\n{unfinished}", turn.question, turn.answer.text)
        }),
        ThreadCommand::Rename { id, title } => desk.rename_thread(&id, &title).and_then(|()| done(&id, "Renamed")),
        ThreadCommand::Remove { id } => desk.remove_thread(&id).and_then(|()| done(&id, "Removed")),
        ThreadCommand::Restore { id } => desk.restore_thread(&id).and_then(|()| done(&id, "Restored")),
    }
}

pub fn tool(run: &Run, command: ToolCommand) -> Result<()> {
    let ToolCommand::Call { name, arguments } = command else {
        return run
            .terminal
            .print_list(&run.desk().tools(), "No tools.", |tool| format!("{}\n    {}", tool.name, tool.description));
    };
    let arguments: Value = serde_json::from_str(&arguments).map_err(|error| {
        Error::invalid(format!(
            r#"The arguments are not JSON ({error}). Write them like '{{"user_query": "safety stock"}}'."#
        ))
    })?;
    if ["user_query", "query", "items"].iter().any(|searching| arguments.get(searching).is_some()) {
        run.fetch_model()?;
    }
    let named = arguments["user_id"].as_str().map(UserId::parse).transpose()?;
    let result = run.desk_for(named).call_tool(&name, &arguments)?;
    run.terminal.print(&json!({ "name": name, "arguments": arguments, "result": result }), &result)
}
