//! What has happened in one answer so far. Every event goes out through here.

use std::time::Instant;

use almanac_domain::{Answer, Card, Event, Part, Result, Step, Usage, Verdict};
use serde_json::Value;

use crate::{Outcome, Output, Quoting, SourceNumbers};

pub struct Transcript<'a> {
    emit: &'a mut (dyn FnMut(Event) + Send),
    pub answer: Answer,
    pub numbers: SourceNumbers,
    /// What the tools said beside their sources.
    pub remarks: Vec<String>,
    pub outcome: Outcome,
    pub usage: Usage,
}

impl<'a> Transcript<'a> {
    pub fn new(emit: &'a mut (dyn FnMut(Event) + Send), model: &str) -> Self {
        let usage = Usage { model: model.to_owned(), ..Usage::default() };
        let (answer, numbers, remarks, outcome) = Default::default();
        Self { emit, answer, numbers, remarks, outcome, usage }
    }

    /// Leaves out a notice or a card that is shown already.
    pub fn tell(&mut self, event: Event) {
        let is_repeat = match &event {
            Event::Notice { text } => self.answer.parts.contains(&Part::Notice { text: text.clone() }),
            Event::Card { card } => self.answer.shows(card),
            _ => false,
        };
        if !is_repeat {
            self.answer.apply(&event);
            (self.emit)(event);
        }
    }

    pub fn notify(&mut self, text: impl Into<String>) {
        self.tell(Event::Notice { text: text.into() });
    }

    /// Returns the step's index.
    pub fn begin_step(&mut self, name: &str, agent: &str, arguments: &Value) -> usize {
        let index = self.answer.steps.len();
        let step = Step {
            name: name.to_owned(),
            agent: agent.to_owned(),
            arguments: arguments.clone(),
            result: None,
            failed: false,
            millis: 0,
        };
        self.tell(Event::Step { index, step });
        index
    }

    /// Returns the text for the model, which is also the step's result.
    pub fn end_step(&mut self, index: usize, result: Result<String>, millis: u64) -> String {
        let failed = result.is_err();
        let text = result.unwrap_or_else(|error| format!("Error: {error}"));
        let step = Step { result: Some(text.clone()), failed, millis, ..self.answer.steps[index].clone() };
        self.tell(Event::Step { index, step });
        text
    }

    /// Shows what code computed or changed, whatever the model goes on to say, and numbers the sources.
    pub fn take(&mut self, output: Output, arguments: &Value) -> String {
        let text = output.render(&mut self.numbers);
        self.outcome.found |=
            output.has_answered || output.sources.iter().any(|source| source.quoting != Quoting::Nothing);
        // A tool repeats its query, and a figure must not become true by being searched for.
        let queries = arguments.as_object().into_iter().flatten().filter_map(|(_, value)| value.as_str());
        let remark = remark_of(&output);
        if !output.cards.is_empty() || output.sources.iter().any(|source| source.listing.is_some()) {
            self.remarks.push(queries.fold(remark, |remark, query| remark.replace(query, "")));
        }
        if !output.memory_changes.is_empty() {
            self.tell(Event::Text { text: output.remark });
        }
        self.outcome.memory_changes.extend(output.memory_changes);
        let cards = output.cards.into_iter().map(|card| Event::Card { card });
        for event in cards.chain(output.proposals.into_iter().map(|proposal| Event::Proposal { proposal })) {
            self.tell(event);
        }
        text
    }

    pub fn draft(&self) -> Option<String> {
        if let Some(Part::Draft { text }) = self.answer.parts.last() { Some(text.clone()) } else { None }
    }

    pub fn has_proposals(&self) -> bool {
        !self.answer.proposals.is_empty()
    }

    pub fn close(mut self, asked_at: Instant) -> Outcome {
        if self.usage.requests > 0 {
            self.tell(Event::Usage { usage: Usage { millis: millis_since(asked_at), ..self.usage.clone() } });
        }
        let is_cited = self.answer.citations.iter().any(|citation| citation.verdict != Verdict::Unsupported);
        self.outcome.found |= is_cited || !self.outcome.memory_changes.is_empty();
        self.outcome
    }
}

/// What a tool said of its whole result. An order's lines are left out, since they are checked as facts, item by item.
fn remark_of(output: &Output) -> String {
    for card in &output.cards {
        if let Card::Order(card) = card {
            return format!("{}\n{}", card.heading, card.order.notes.join("\n"));
        }
    }
    output.text.clone()
}

pub fn millis_since(start: Instant) -> u64 {
    start.elapsed().as_millis() as u64
}
