//! Applies a message to the thread's draft. Whatever it does not speak of stays as it was.

use almanac_domain::{Result, Scope};
use almanac_plan::Catalogue;
use almanac_sentences::draft::{Ask, Edit, Message, Question, Unread, label};
use almanac_sentences::figures::remark;

use super::super::Planning;
use super::edits::Editor;
use super::{DraftSpec, ThreadContext};

impl Planning<'_> {
    /// The draft that the message asks for, or what must be asked back.
    pub(crate) fn draft_spec(&self, text: &str, thread: &ThreadContext) -> Result<Result<DraftSpec, Ask>> {
        let facts = self.facts()?;
        let message = match self.read_draft_message(text, &facts, thread)? {
            Ok(message) => message,
            Err(Unread::Words { words, are_unknown: true, .. }) => return Ok(Err(Ask::UnknownWords(words))),
            Err(Unread::Words { words, .. }) => {
                let code =
                    words.iter().find(|word| facts.catalogue.find(word).is_some() && word.parse::<u64>().is_ok());
                return Ok(Err(code.cloned().map_or(Ask::UnplacedWords(words), Ask::CodeOrFigure)));
            }
            Err(Unread::Foreign) => return Ok(Err(Ask::UnplacedWords(vec![text.to_owned()]))),
        };
        Ok(apply(message, thread, &facts.catalogue))
    }
}

fn apply(message: Message, thread: &ThreadContext, catalogue: &Catalogue) -> Result<DraftSpec, Ask> {
    let last = if message.is_new { None } else { thread.drafts.last().copied() };
    let spec = last.map(DraftSpec::of).unwrap_or_default();
    let mut editor = Editor { spec, last: last.map(|card| &card.order), catalogue };
    if message.points_back {
        let of_last_draft = thread.drafts.last().map(|card| DraftSpec::of(card).asked.scope.unwrap_or(Scope::All));
        editor.spec.asked.scope = thread.table_scope().or(of_last_draft);
    }
    for edit in message.edits {
        if edit == Edit::Undo {
            // A question such as "why?" repeats the draft, so the one to go back to is the latest that differs.
            let current = last.map(|card| &card.order.request);
            let earlier = thread.drafts.iter().rfind(|card| Some(&card.order.request) != current);
            editor.spec = DraftSpec::of(earlier.ok_or(Ask::NothingToUndo)?);
        } else {
            editor.apply(edit)?;
        }
    }
    if let Some(Question::Why(Some(scope)) | Question::Total(Some(scope)) | Question::Show(Some(scope))) =
        &message.question
    {
        if editor.lines_of(scope).is_empty() {
            return Err(Ask::NotInDraft(label(scope, catalogue)));
        }
        editor.focus_on(scope);
    }
    let mut spec = editor.spec;
    if spec.items(catalogue).is_empty() {
        return Err(Ask::NoItems(label(&spec.asked.scope.unwrap_or(Scope::All), catalogue)));
    }
    spec.notes.extend(message.remarks.iter().map(remark));
    Ok(DraftSpec { question: message.question, is_follow_up: last.is_some(), ..spec })
}

#[cfg(test)]
mod tests {
    use almanac_domain::{BuyRequest, DraftAsked, OrderCard};

    use super::super::fixture::{catalogue, category, order};
    use super::*;

    fn card(catalogue: &Catalogue, budget: f64) -> OrderCard {
        OrderCard {
            heading: String::new(),
            order: order(catalogue, &BuyRequest { budget: Some(budget), ..BuyRequest::default() }),
            text: String::new(),
            shown: None,
            explains: false,
            asked: DraftAsked { scope: Some(category("Camping")), ..DraftAsked::default() },
        }
    }

    fn after(cards: &[OrderCard], message: Message, catalogue: &Catalogue) -> Result<DraftSpec, Ask> {
        apply(message, &ThreadContext { table: None, drafts: cards.iter().collect() }, catalogue)
    }

    fn editing(edit: Edit) -> Message {
        Message { edits: vec![edit], ..Message::default() }
    }

    #[test]
    fn a_follow_up_keeps_what_it_does_not_mention_and_a_new_request_keeps_nothing() {
        let catalogue = catalogue();
        let cards = [card(&catalogue, 900.0)];
        let spec = after(&cards, editing(Edit::LeadTime(21.0)), &catalogue).unwrap();
        assert_eq!((spec.request.budget, spec.request.lead_time_days), (Some(900.0), Some(21.0)));
        assert_eq!((spec.asked.scope, spec.is_follow_up), (Some(category("Camping")), true));

        let spec = after(&cards, Message { is_new: true, ..editing(Edit::LeadTime(21.0)) }, &catalogue).unwrap();
        assert_eq!((spec.request.budget, spec.asked.scope, spec.is_follow_up), (None, None, false));
    }

    #[test]
    fn undo_goes_back_to_the_latest_draft_that_differs() {
        let catalogue = catalogue();
        let cards = [700.0, 800.0, 900.0, 900.0].map(|budget| card(&catalogue, budget));
        assert_eq!(after(&cards, editing(Edit::Undo), &catalogue).unwrap().request.budget, Some(800.0));
        assert!(matches!(after(&cards[2..], editing(Edit::Undo), &catalogue), Err(Ask::NothingToUndo)));
    }

    #[test]
    fn a_question_about_other_items_and_a_draft_of_no_items_are_asked_back() {
        let catalogue = catalogue();
        let cards = [card(&catalogue, 900.0)];
        let why = Message { question: Some(Question::Why(Some(category("Soccer")))), ..Message::default() };
        assert!(matches!(after(&cards, why, &catalogue), Err(Ask::NotInDraft(_))));
        let remove_all = editing(Edit::Remove(Some(category("Camping"))));
        assert!(matches!(after(&cards, remove_all, &catalogue), Err(Ask::NoItems(_))));
    }
}
