//! Whether a message is about the figures or a draft, by the planner's own data and by what the thread has just shown.

use almanac_agent::Claim;
use almanac_domain::{DetailKind, Measure, OrderCard, Result, SourceKind, TableCard, Turn};
use almanac_sentences::draft::{self, Message, Unread};
use almanac_sentences::question::{self, Problem, Reading, Relevance, Remark};

use super::super::Planning;
use super::Facts;

/// An unknown word is taken for a category at this likeness: "football" is Soccer, and "chainsaws" are not Tools.
const SAME_MEANING: f32 = 0.7;
/// A longer message is a pasted text, and no question.
const MOST_CHARACTERS: usize = 600;

/// What a follow-up can lean on. A turn on another subject ends both.
#[derive(Default)]
pub(crate) struct Thread<'a> {
    pub table: Option<&'a TableCard>,
    /// Latest last.
    pub drafts: Vec<&'a OrderCard>,
}

impl<'a> Thread<'a> {
    pub fn of(turns: &'a [Turn]) -> Self {
        let mut thread = Self::default();
        for answer in turns.iter().map(|turn| &turn.answer) {
            let is_elsewhere = answer.citations.iter().any(|citation| citation.source != SourceKind::Demand);
            if let Some(card) = answer.orders.last() {
                thread.table = None;
                thread.drafts.push(card);
            } else if let Some(table) = answer.tables.iter().rfind(|table| table.figures.is_some()) {
                thread.table = Some(table);
            } else if is_elsewhere || !answer.memory_changes.is_empty() || !answer.proposals.is_empty() {
                thread = Self::default();
            }
        }
        thread
    }
}

/// "user_id=priya" chooses the planner before any tool runs.
pub(crate) fn without_user_id(message: &str) -> String {
    Vec::from_iter(message.split(' ').filter(|word| !word.to_lowercase().starts_with("user_id="))).join(" ")
}

/// After a table of some items, "what if the lead time is 20 days?" starts a draft for them.
fn read_draft(text: &str, facts: &Facts, thread: &Thread) -> Result<Message, Unread> {
    let read = |has_draft: bool| draft::read(text, &facts.catalogue, facts.known().names, has_draft);
    let reading = read(!thread.drafts.is_empty());
    if reading == Err(Unread::Foreign)
        && thread.drafts.is_empty()
        && thread.table.and_then(super::drafting::scope_of_table).is_some()
        && let Ok(message) = read(true)
        && message.sets_terms()
    {
        return Ok(Message {
            is_new: true,
            points_back: true,
            is_hinted: !message.edits.iter().any(|edit| matches!(edit, draft::Edit::LeadTime(_))),
            ..message
        });
    }
    reading
}

impl Planning<'_> {
    /// How surely the message is a question about the figures, and how surely it is about a buy.
    pub(crate) fn claims(&self, message: &str, turns: &[Turn]) -> Result<(Claim, Claim)> {
        if message.len() > MOST_CHARACTERS || self.engine().catalogue()?.items.is_empty() {
            return Ok((Claim::None, Claim::None));
        }
        let (facts, thread, message) = (self.facts()?, Thread::of(turns), without_user_id(message));
        let first = question::split(&message, facts.known())[0];
        let reading = question::read(first, facts.known(), thread.table);
        let figures = match &reading {
            Reading::Query(understood) if !understood.is_vague => Claim::Whole,
            Reading::Query(understood) if !understood.query.filters.is_empty() => Claim::Likely,
            Reading::Query(_) => Claim::Possible,
            Reading::Unclear(unclear) => match unclear.relevance {
                _ if unclear.problem == Problem::Purchases => Claim::Likely,
                Relevance::Likely => Claim::Likely,
                Relevance::Possible => Claim::Possible,
                Relevance::None => Claim::None,
            },
        };
        let unused = |remarks: &[Remark]| remarks.iter().filter(|remark| matches!(remark, Remark::NotUsed(_))).count();
        let unused_of_question =
            if let Reading::Query(understood) = &reading { unused(&understood.remarks) } else { 0 };
        // Without a column of order numbers, "the Pennine order" can only be a buy.
        let counts_orders = matches!(&reading, Reading::Query(it) if it.query.measures.contains(&Measure::Orders));
        let counts_orders_in_vain = counts_orders && facts.known().sales.header_of(DetailKind::Order).is_none();
        let buy = match read_draft(&message, &facts, &thread) {
            // With a table in front of them, "without Paint" is about the table.
            Ok(read)
                if thread.table.is_some()
                    && figures == Claim::Whole
                    && (!read.is_new || read.is_hinted)
                    && !read.names_the_draft =>
            {
                Claim::None
            }
            Ok(_) if counts_orders_in_vain => Claim::Whole,
            Ok(read) if read.is_vague && figures == Claim::Whole => Claim::None,
            // A question that is understood whole beats a request that has words left over.
            Ok(read)
                if figures == Claim::Whole
                    && unused(&read.remarks) > unused_of_question
                    && !read.edits.iter().any(|edit| !read.is_new && matches!(edit, draft::Edit::Remove(_))) =>
            {
                Claim::None
            }
            Ok(_) => Claim::Whole,
            Err(Unread::Words { is_about_a_buy: true, .. }) if figures < Claim::Whole => Claim::Likely,
            Err(_) => Claim::None,
        };
        Ok((if buy >= figures { Claim::None } else { figures }, buy))
    }

    pub(crate) fn read_question(&self, message: &str, facts: &Facts, earlier: Option<&TableCard>) -> Result<Reading> {
        let mut reading = question::read(message, facts.known(), earlier);
        if let Reading::Unclear(unclear) = &reading
            && let Problem::Unknown(words, _) = &unclear.problem
            && let Some((reworded, remark)) = self.by_meaning(message, words, facts)?
            && let Reading::Query(mut understood) = question::read(&reworded, facts.known(), earlier)
        {
            understood.remarks.push(remark);
            reading = Reading::Query(understood);
        }
        Ok(reading)
    }

    pub(super) fn read_draft_message(
        &self,
        message: &str,
        facts: &Facts,
        thread: &Thread,
    ) -> Result<Result<Message, Unread>> {
        let read = |text: &str| read_draft(text, facts, thread);
        let reading = read(message);
        if let Err(Unread::Words { words, are_unknown: true, .. }) = &reading
            && let Some((reworded, remark)) = self.by_meaning(message, words, facts)?
            && let Ok(mut understood) = read(&reworded)
        {
            understood.remarks.push(remark);
            return Ok(Ok(understood));
        }
        Ok(reading)
    }

    /// The message with its one unknown phrase replaced by the category that means the same.
    fn by_meaning(&self, message: &str, unknown: &[String], facts: &Facts) -> Result<Option<(String, Remark)>> {
        let [typed] = unknown else { return Ok(None) };
        let nearest = self.engine().nearest_category(typed, &facts.catalogue)?;
        let Some((category, _)) = nearest.filter(|(_, likeness)| *likeness >= SAME_MEANING) else { return Ok(None) };
        Ok(Some((
            message.replacen(typed, category, 1),
            Remark::Typo { typed: typed.clone(), read: category.to_owned() },
        )))
    }
}
