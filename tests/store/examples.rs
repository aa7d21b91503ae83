//! Small records to store.

use almanac_domain::{
    Answer, DataImport, Document, LineFacts, Memory, MemoryChange, Offer, OrderLine, OrderList, Origin, Passage,
    Policy, Proposal, ProposalStatus, SavedBuy, Shelf, Turn, TurnStatus, now,
};
use almanac_embed::MODEL_NAME;
use almanac_store::{ImportItem, Setting};

use crate::databases::Seat;

pub fn note(id: &str, text: &str) -> (Document, Vec<Passage>) {
    let document = Document { id: id.to_owned(), title: "T".to_owned(), text: text.to_owned(), ..Document::default() };
    (document, vec![Passage { span: 0..text.len(), page: None }])
}

pub fn paper(id: &str, text: &str, year: i32, authors: &[&str], category: &str) -> (Document, Vec<Passage>) {
    let (document, passages) = note(id, text);
    let (authors, categories) = (authors.iter().map(|name| name.to_string()).collect(), vec![category.to_owned()]);
    (Document { year: Some(year), authors, categories, ..document }, passages)
}

pub fn memory(id: &str, version: u32, note: &str) -> Memory {
    let change = if version == 1 { MemoryChange::Added } else { MemoryChange::Edited };
    let (id, note) = (id.to_owned(), note.to_owned());
    Memory {
        id,
        note,
        version,
        change,
        origin: Origin::Window,
        thread: None,
        changed_at: now(),
        last_used_at: None,
        since: None,
    }
}

pub fn turn(thread: &str, id: &str, question: &str) -> Turn {
    let (id, thread, question) = (id.to_owned(), thread.to_owned(), question.to_owned());
    Turn {
        id,
        thread,
        question,
        about: None,
        asked_at: now(),
        status: TurnStatus::Incomplete,
        answer: Answer::default(),
    }
}

pub fn policy(version: u32, text: &str, seat: &Seat) -> Policy {
    Policy { version, text: text.to_owned(), author: seat.id.to_string(), changed_at: now(), sample: false }
}

pub fn proposal(id: &str) -> Proposal {
    Proposal { id: id.to_owned(), status: ProposalStatus::Pending, offer: Offer::Save { note: "In cases.".to_owned() } }
}

pub fn buy(id: &str, quantity: f64) -> (SavedBuy, OrderList) {
    let facts = LineFacts { item: "A".to_owned(), quantity, ..LineFacts::default() };
    let lines = vec![OrderLine { facts, ..OrderLine::default() }];
    let saved = SavedBuy { id: id.to_owned(), saved_at: now(), lines_ordered: 1, ..SavedBuy::default() };
    (saved, OrderList { lines, ..OrderList::default() })
}

pub fn sales(id: &str) -> (DataImport, Vec<ImportItem>) {
    let item = ImportItem {
        code: "007".to_owned(),
        lines: "1,2\n".repeat(9000),
        facts: Some("{}".repeat(9000)),
        ..ImportItem::default()
    };
    (DataImport { id: id.to_owned(), ..DataImport::default() }, vec![item])
}

/// Of length one and as long as the model's, turned by `degrees`.
pub fn direction(degrees: f32) -> Vec<f32> {
    let (sin, cos) = degrees.to_radians().sin_cos();
    (0..384).map(|at| if at % 2 == 0 { cos } else { sin } / 192_f32.sqrt()).collect()
}

pub fn embed(seat: &Seat, shelf: &Shelf, degrees: &[(&str, f32)]) {
    seat.write(|records| {
        let mut embedded = Vec::new();
        for (id, degrees) in degrees {
            embedded.extend(records.passages(shelf, &[shelf.key(id)])?.into_iter().map(|it| (it, direction(*degrees))));
        }
        records.save_vectors(MODEL_NAME, &embedded)
    });
}

/// One private record of each kind, all holding `secret` where they hold text.
pub fn save_private_records(seat: &Seat, secret: &str) {
    let (id, (saved, order)) = (&seat.id, buy("b", 6.0));
    seat.save(&seat.notes(), &[paper("n", secret, 2020, &[secret], secret)]);
    embed(seat, &seat.notes(), &[("n", 10.0)]);
    seat.write(|records| {
        records.add_memory_version(id, &memory("m", 1, secret))?;
        records.add_thread(id, "t", secret)?;
        records.add_turn(id, &turn("t", "1", secret))?;
        records.add_proposal(id, &proposal("p"))?;
        records.add_buy(id, &saved, &order, false)?;
        records.set_setting(Setting::WorkingDraft(id), &secret)
    });
}
