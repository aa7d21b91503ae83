//! Writes the built-in driver's answer from what the tools returned.

use almanac_domain::{Card, Citation, Event, Result, SourceKind, Step};
use almanac_embed::Embedder;

use super::call::{Call, FinishedCall};
use super::request::Outcome;
use super::{marking, quote};
use crate::{Age, Asked, Asking, Fit, Output, Quoting, Source, SourceNumbers};

/// The finished steps, then the answer. The first `planned` calls are the plan's own, and the rest are fallbacks.
pub(super) fn compose(
    embedder: Option<&Embedder>,
    finished: &[FinishedCall],
    planned: usize,
) -> Result<(Vec<Event>, Outcome)> {
    let chosen = choose_results(finished, planned);
    let others: Vec<usize> = (0..finished.len()).filter(|index| !chosen.contains(index)).collect();

    let mut composer = Composer { embedder, ..Composer::default() };
    for &index in chosen.iter().chain(&others) {
        let FinishedCall { call, output, .. } = &finished[index];
        match output {
            Ok(output) => composer.add(call, output, chosen.contains(&index))?,
            Err(error) => composer.answer.push(Event::Error { error: error.clone() }),
        }
    }
    if planned > 0 && !finished.iter().any(FinishedCall::found_something) {
        if finished[planned..].iter().any(FinishedCall::asks_back) {
            composer.say("I found nothing on it in the library either.");
        } else if !chosen.iter().any(|&index| finished[index].asks_back())
            && let Some(text) = also_searched(others.iter().map(|&index| &finished[index]))
        {
            composer.say(&text);
        }
    }
    Ok(composer.finish(finished))
}

#[derive(Default)]
struct Composer<'a> {
    embedder: Option<&'a Embedder>,
    answer: Vec<Event>,
    outcome: Outcome,
    numbers: SourceNumbers,
    /// How many sources have been quoted. They have the numbers up to this one.
    cited: usize,
}

impl Composer<'_> {
    /// Every call shows its cards and its proposals. Only a chosen one adds words: its remark, suggestions and quotes.
    fn add(&mut self, call: &Call, output: &Output, is_chosen: bool) -> Result<()> {
        let (suggestions, cards): (Vec<&Card>, Vec<&Card>) =
            output.cards.iter().partition(|card| matches!(card, Card::Suggestion(_)));
        self.show(&cards);
        if is_chosen {
            let is_repeat = output.has_found()
                && !output.sources.is_empty()
                && output.sources.iter().all(|source| self.numbers.has(source));
            if !output.remark.is_empty() && !is_repeat {
                self.say(&output.remark);
            }
            self.show(&suggestions);
            for source in &output.sources {
                self.quote(call, source)?;
            }
        }
        for proposal in &output.proposals {
            self.answer.push(Event::Proposal { proposal: proposal.clone() });
        }
        self.outcome.found |= output.has_answered;
        self.outcome.memory_changes.extend(output.memory_changes.iter().cloned());
        Ok(())
    }

    fn say(&mut self, text: &str) {
        self.answer.push(Event::Text { text: text.to_owned() });
    }

    fn show(&mut self, cards: &[&Card]) {
        for &card in cards {
            self.answer.push(Event::Card { card: card.clone() });
        }
    }

    /// A source that two calls found is quoted once.
    fn quote(&mut self, call: &Call, source: &Source) -> Result<()> {
        if source.quoting == Quoting::Nothing {
            return Ok(());
        }
        let n = self.numbers.of(source);
        if n <= self.cited {
            return Ok(());
        }
        if let Some(text) = lead_in(source) {
            self.say(text);
        }
        self.answer.push(Event::Citation { citation: cite(self.embedder, call, source, n)? });
        self.cited = n;
        Ok(())
    }

    /// The steps are rendered last, though shown first: they number the sources that were only listed, and the quotes
    /// must count 1, 2, 3 without gaps.
    fn finish(mut self, finished: &[FinishedCall]) -> (Vec<Event>, Outcome) {
        self.outcome.found |= self.cited > 0 || !self.outcome.memory_changes.is_empty();
        let mut events = Vec::new();
        for (index, FinishedCall { call, output, millis }) in finished.iter().enumerate() {
            let result = match output {
                Ok(output) => output.render(&mut self.numbers),
                Err(error) => error.to_string(),
            };
            let step = Step { result: Some(result), failed: output.is_err(), millis: *millis, ..call.running_step() };
            events.push(Event::Step { index, step });
        }
        events.extend(self.answer);
        (events, self.outcome)
    }
}

/// The indexes of the calls whose words make the answer, in the order in which they are given.
fn choose_results(finished: &[FinishedCall], planned: usize) -> Vec<usize> {
    let (plan, fallbacks) = (0..planned, planned..finished.len());
    let rank = |index: usize| finished[index].rank();

    // A fallback that beats every planned call leads, and whatever is nearly as good follows it.
    let best_planned = plan.clone().map(rank).fold(f32::NEG_INFINITY, f32::max);
    let mut chosen: Vec<usize> = fallbacks.clone().filter(|&index| rank(index) > best_planned).collect();
    chosen.sort_by(|&left, &right| rank(right).total_cmp(&rank(left)));
    if let Some(&best) = chosen.first() {
        chosen.extend(plan);
        chosen.retain(|&index| rank(index) >= rank(best) - Fit::AS_GOOD || finished[index].touches_memory());
        return chosen;
    }
    if finished[..planned].iter().any(FinishedCall::found_something) {
        return plan.collect();
    }

    // Nothing was found. Why the figures cannot answer, or which document comes closest, helps more than a planned
    // search's advice to add papers.
    if finished[planned..].iter().any(FinishedCall::asks_back) {
        return (0..finished.len()).filter(|&index| finished[index].asks_back()).collect();
    }
    if !finished[..planned].iter().any(|done| done.asks_back() || done.has_sources()) {
        for index in fallbacks {
            if !finished[index].call.context.is_unprompted && finished[index].has_sources() {
                return vec![index];
            }
        }
    }
    plan.collect()
}

/// "I looked in your notes and our past conversations too."
fn also_searched<'a>(calls: impl Iterator<Item = &'a FinishedCall>) -> Option<String> {
    let mut places = Vec::new();
    for done in calls {
        let place = match done.call.takes.searched_source() {
            Some(SourceKind::Papers) => "the papers",
            Some(SourceKind::Notes) => "your notes",
            Some(SourceKind::Conversations) => "our past conversations",
            _ => continue,
        };
        if done.output.is_ok() && !places.contains(&place) {
            places.push(place);
        }
    }
    let (last, others) = places.split_last()?;
    let list = if others.is_empty() { (*last).to_owned() } else { format!("{} and {last}", others.join(", ")) };
    Some(format!("I looked in {list} too."))
}

fn lead_in(source: &Source) -> Option<&'static str> {
    match source.quoting {
        Quoting::Answer { age: Age::Older, .. } => Some("An older note says:"),
        Quoting::Answer { age: Age::MayBeNews, .. } => Some("A newer note may change this:"),
        _ => None,
    }
}

/// In the answer to a question of fact, the date, figure or name that answers is marked.
fn cite(embedder: Option<&Embedder>, call: &Call, source: &Source, n: usize) -> Result<Citation> {
    let mut citation = source.cite(n, quote::best_span(source, &call.topic, embedder)?);
    if matches!(source.quoting, Quoting::Answer { .. })
        && let Some(asked) = &call.context.asked
        && let Asking { kind: Asked::Fact(wanted), question } = Asking::read(asked, "")
    {
        citation.answer_at = marking::answering_words(&citation.quote, &question, wanted);
    }
    Ok(citation)
}

#[cfg(test)]
mod tests {
    use almanac_domain::{Answer, Error};
    use serde_json::json;

    use super::*;
    use crate::builtin::testing::source;
    use crate::{Context, Takes};

    fn ended(source: SourceKind, output: Result<Output>) -> FinishedCall {
        let call = Call {
            tool: "search",
            takes: Takes::Topic { parameter: "query", count: None, source, general: true },
            agent: String::new(),
            arguments: json!({}),
            topic: String::new(),
            context: Context::default(),
        };
        FinishedCall { call, output, millis: 0 }
    }

    fn found(ids: &[&str], fit: Fit) -> FinishedCall {
        let sources = ids.iter().map(|id| source(SourceKind::Notes, id, "Acme takes 6 weeks.")).collect();
        ended(SourceKind::Notes, Ok(Output { sources, fit, ..Output::default() }))
    }

    fn saying(source: SourceKind, remark: &str) -> FinishedCall {
        ended(source, Ok(Output::saying(remark.to_owned())))
    }

    fn sources_of(done: &mut FinishedCall) -> &mut Vec<Source> {
        &mut done.output.as_mut().unwrap().sources
    }

    fn composed(finished: &[FinishedCall], planned: usize) -> Answer {
        let (events, outcome) = compose(None, finished, planned).unwrap();
        let mut answer = Answer { found: outcome.found, ..Answer::default() };
        for event in &events {
            answer.apply(event);
        }
        answer
    }

    fn cited(answer: &Answer) -> Vec<(usize, &str)> {
        answer.citations.iter().map(|citation| (citation.n, citation.id.as_str())).collect()
    }

    #[test]
    fn a_source_that_two_calls_found_is_quoted_once_under_one_number() {
        let answer = composed(&[found(&["a", "b"], Fit::Given), found(&["b", "c"], Fit::Given)], 2);
        assert_eq!(cited(&answer), [(1, "a"), (2, "b"), (3, "c")]);
        assert_eq!(answer.steps[1].result.as_deref(), Some("\n\n[2] b\n\n[3] c"));
    }

    #[test]
    fn an_answer_without_sources_is_still_said() {
        let output = Output { has_answered: true, ..Output::saying("There are 5 suppliers.".to_owned()) };
        let answer = composed(&[ended(SourceKind::Notes, Ok(output))], 1);
        assert_eq!((answer.text.as_str(), answer.found), ("There are 5 suppliers.", true));
    }

    #[test]
    fn a_source_that_is_only_listed_leaves_no_gap_in_the_quotes_numbers() {
        let mut done = found(&["far", "near"], Fit::Given);
        sources_of(&mut done)[0].quoting = Quoting::Nothing;
        let answer = composed(&[done], 1);
        assert_eq!(cited(&answer), [(1, "near")]);
        assert_eq!(answer.steps[0].result.as_deref(), Some("\n\n[2] far\n\n[1] near"));
    }

    #[test]
    fn a_better_fallback_leads_and_a_planned_call_follows_only_if_nearly_as_good() {
        let with_planned = |score| [found(&["planned"], Fit::Scored(score)), found(&["fallback"], Fit::Scored(4.0))];
        assert_eq!(cited(&composed(&with_planned(3.0), 1)), [(1, "fallback"), (2, "planned")]);
        assert_eq!(cited(&composed(&with_planned(-3.0), 1)), [(1, "fallback")]);
        assert_eq!(cited(&composed(&with_planned(4.0), 1)), [(1, "planned")]);
    }

    #[test]
    fn an_older_note_is_introduced_and_the_figure_asked_for_is_marked() {
        let mut done = found(&["a"], Fit::Scored(6.0));
        done.call.context.asked = Some("How long does Acme take?".to_owned());
        sources_of(&mut done)[0].quoting = Quoting::Answer { start: 0, end: 19, age: Age::Older };
        let answer = composed(&[done], 1);
        assert!(answer.text.starts_with("An older note says:\n\n“Acme takes 6 weeks.” [1]"));
        assert_eq!(answer.citations[0].answer_at, Some(11..18));
    }

    #[test]
    fn with_nothing_found_the_closest_document_is_named_unless_nothing_pointed_there() {
        let mut finished = [saying(SourceKind::Papers, "Add papers."), saying(SourceKind::Notes, "Closest: Acme.")];
        sources_of(&mut finished[1]).push(Source { quoting: Quoting::Nothing, ..source(SourceKind::Notes, "a", "") });
        let answer = composed(&finished, 1);
        assert_eq!((answer.text.as_str(), answer.found), ("Closest: Acme.\n\nI looked in the papers too.", false));

        finished[1].call.context.is_unprompted = true;
        assert_eq!(composed(&finished, 1).text, "Add papers.\n\nI looked in your notes too.");
    }

    #[test]
    fn a_question_back_from_a_fallback_replaces_the_planned_searchs_advice() {
        let asking = ended(SourceKind::Demand, Ok(Output::asking("Which item?".to_owned())));
        let answer = composed(&[saying(SourceKind::Papers, "Add papers."), asking], 1);
        assert_eq!(answer.text, "Which item?\n\nI found nothing on it in the library either.");
    }

    #[test]
    fn a_failed_fallback_is_reported_and_not_counted_as_searched() {
        let failed = ended(SourceKind::Notes, Err(Error::invalid("The index is damaged.")));
        let answer = composed(&[saying(SourceKind::Papers, "No papers."), failed], 1);
        assert_eq!(answer.text, "No papers.\n\nThe index is damaged.");
        assert!(answer.steps[1].failed);
    }
}
