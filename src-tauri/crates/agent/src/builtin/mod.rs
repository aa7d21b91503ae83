//! The driver that needs no language model: it routes a message, runs the tools, and answers in quotes.

mod amendment;
mod follow_up;
pub(crate) mod plan;
mod quote;

use std::sync::Arc;
use std::time::Instant;

use almanac_domain::{Card, Error, Event, Memory, Result, Step, Turn, UserId};
use plan::{Call, Plan};
use tokio::task::{JoinHandle, spawn_blocking};
use tokio_util::sync::CancellationToken;

use crate::{Context, Output, Quoting, Router, SourceNumbers, Takes, Toolbox};

#[derive(Debug, Clone, Default)]
pub struct Request {
    pub message: String,
    pub planner: UserId,
    /// Each tool within reach, with the agent that holds it.
    pub reach: Vec<(String, String)>,
    /// The thread so far, oldest first.
    pub history: Arc<[Turn]>,
    pub memories: Vec<Memory>,
    pub context: Context,
}

/// What the events do not tell.
#[derive(Debug, Default)]
pub struct Outcome {
    pub found: bool,
    pub topic: Option<String>,
    pub memory_changes: Vec<Memory>,
}

#[derive(Clone)]
pub struct BuiltIn {
    pub router: Arc<Router>,
    pub toolbox: Toolbox,
}

struct Finished {
    call: Call,
    output: Result<Output>,
    millis: u64,
}

impl Finished {
    fn found_something(&self) -> bool {
        let is_quoted = |output: &Output| output.sources.iter().any(|source| source.quoting != Quoting::Nothing);
        self.output.as_ref().is_ok_and(|output| output.has_answered || is_quoted(output))
    }
}

impl BuiltIn {
    /// The tools that [`Self::answer`] would start with. Runs none.
    pub fn route(&self, request: &Request) -> Result<Vec<&'static str>> {
        let mut tools = Vec::new();
        for call in Plan::make(self, request)?.calls {
            if !tools.contains(&call.tool) {
                tools.push(call.tool);
            }
        }
        Ok(tools)
    }

    /// Emits steps, text, citations and proposals. If `stop` fires, a change to memory that has begun is still
    /// finished and reported; with none begun, the result is a cancellation.
    pub async fn answer(
        &self,
        request: Request,
        emit: &mut (dyn FnMut(Event) + Send),
        stop: &CancellationToken,
    ) -> Result<Outcome> {
        let driver = self.clone();
        let planning = spawn_blocking(move || Plan::make(&driver, &request));
        let plan = unless_stopped(planning, stop).await??;

        // Changes go first and one by one, so that "remember… and show my preferences" shows the new one.
        let (changes, lookups): (Vec<Call>, Vec<Call>) =
            plan.calls.into_iter().partition(|call| matches!(call.takes, Takes::Note(..)));
        let unstoppable = CancellationToken::new();
        let stop = if changes.is_empty() { stop } else { &unstoppable };
        let mut finished = Vec::new();
        for change in changes {
            self.run(vec![change], &mut finished, emit, stop).await?;
        }
        self.run(lookups, &mut finished, emit, stop).await?;
        let planned = finished.len();
        if !finished.iter().any(Finished::found_something) {
            self.run(plan.fallbacks, &mut finished, emit, stop).await?;
        }

        let router = Arc::clone(&self.router);
        let writing = spawn_blocking(move || compose(&router, finished, planned));
        let (events, outcome) = unless_stopped(writing, stop).await??;
        events.into_iter().chain(plan.replies.into_iter().map(|text| Event::Text { text })).for_each(emit);
        Ok(Outcome { topic: plan.topic, ..outcome })
    }

    /// Runs the calls side by side.
    async fn run(
        &self,
        calls: Vec<Call>,
        finished: &mut Vec<Finished>,
        emit: &mut (dyn FnMut(Event) + Send),
        stop: &CancellationToken,
    ) -> Result<()> {
        let mut running = Vec::new();
        for (call, index) in calls.into_iter().zip(finished.len()..) {
            emit(Event::Step { index, step: step(&call) });
            let toolbox = self.toolbox.clone();
            running.push(spawn_blocking(move || {
                let started = Instant::now();
                let output = toolbox.call(call.tool, &call.arguments, &call.context);
                Finished { call, output, millis: started.elapsed().as_millis() as u64 }
            }));
        }
        for task in running {
            finished.push(unless_stopped(task, stop).await?);
        }
        Ok(())
    }
}

async fn unless_stopped<T>(task: JoinHandle<T>, stop: &CancellationToken) -> Result<T> {
    let outcome = stop.run_until_cancelled(task).await.filter(|_| !stop.is_cancelled());
    outcome.ok_or_else(Error::cancelled)?.map_err(Error::internal)
}

fn step(call: &Call) -> Step {
    let Call { tool, agent, arguments, .. } = call;
    Step {
        name: (*tool).to_owned(),
        agent: agent.clone(),
        arguments: arguments.clone(),
        result: None,
        failed: false,
        millis: 0,
    }
}

/// Writes the answer. The calls from `planned` on are fallbacks.
fn compose(router: &Router, finished: Vec<Finished>, planned: usize) -> Result<(Vec<Event>, Outcome)> {
    let mut numbers = SourceNumbers::default();
    let mut outcome = Outcome::default();
    let mut answer = Vec::new();
    let mut cited = 0;
    let fallback_found = finished[planned..].iter().any(Finished::found_something);
    // Why the figures cannot answer helps more than the advice to add papers.
    let is_asked_back =
        finished[planned..].iter().any(|done| done.output.as_ref().is_ok_and(|output| output.asks_back));
    for (index, done) in finished.iter().enumerate() {
        let output = match &done.output {
            Ok(output) => output,
            Err(error) => {
                answer.push(Event::Error { error: error.clone() });
                continue;
            }
        };
        // The planner named no source, so only the one that answered speaks, or else the first.
        let is_owed = if output.asks_back {
            index < planned || !fallback_found
        } else {
            index < planned && !fallback_found && !is_asked_back
        };
        let speaks = done.found_something() || is_owed;
        let (suggestions, cards): (Vec<&Card>, Vec<&Card>) =
            output.cards.iter().partition(|card| matches!(card, Card::Suggestion(_)));
        let shown = |card: &Card| Event::Card { card: card.clone() };
        answer.extend(cards.into_iter().map(shown));
        let is_all_said = done.found_something() && output.sources.iter().all(|source| numbers.has(source));
        if speaks && !output.remark.is_empty() && !is_all_said {
            answer.push(Event::Text { text: output.remark.clone() });
        }
        answer.extend(suggestions.into_iter().filter(|_| speaks).map(shown));
        outcome.found |= output.has_answered;
        // Quoted sources are numbered first, so that an answer counts 1, 2, 3 without gaps.
        for source in output.sources.iter().filter(|source| source.quoting != Quoting::Nothing) {
            let n = numbers.of(source);
            if n > cited {
                let span = quote::best_span(source, &done.call.topic, router.embedder.as_deref())?;
                answer.push(Event::Citation { citation: source.cite(n, span) });
                cited = n;
            }
        }
        answer.extend(output.proposals.iter().map(|proposal| Event::Proposal { proposal: proposal.clone() }));
        outcome.memory_changes.extend(output.memory_changes.iter().cloned());
    }
    if is_asked_back && !fallback_found {
        answer.push(Event::Text { text: "I found nothing on it in the library either.".to_owned() });
    }
    outcome.found |= cited > 0 || !outcome.memory_changes.is_empty();

    let steps = finished.iter().enumerate().map(|(index, Finished { call, output, millis })| {
        let result = output.as_ref().map_or_else(Error::to_string, |output| output.render(&mut numbers));
        Event::Step {
            index,
            step: Step { result: Some(result), failed: output.is_err(), millis: *millis, ..step(call) },
        }
    });
    Ok((steps.chain(answer).collect(), outcome))
}
