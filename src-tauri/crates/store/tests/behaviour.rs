//! What any database behind the seam must do.

use almanac_domain::{Collection, Document, Error, Filter, Passage, Shelf, UserId};
use almanac_store::{ChangeKind, Store};
use tempfile::TempDir;

fn open() -> (TempDir, Store, Shelf) {
    let folder = TempDir::new().expect("a folder");
    let store = Store::open_sqlite(&folder.path().join("almanac.db")).expect("a store");
    (folder, store, Shelf::new(Collection::Notes, &UserId::default()))
}

fn note(id: &str, text: &str) -> (Document, Vec<Passage>) {
    let document = Document { id: id.to_owned(), title: "T".to_owned(), text: text.to_owned(), ..Document::default() };
    (document, vec![Passage { span: 0..text.len(), page: None }])
}

#[test]
fn empty_and_very_long_text_come_back_as_they_went_in() {
    let (_folder, store, shelf) = open();
    for text in [String::new(), "'ü\" ".repeat(20_000)] {
        store.write(|records| records.save_documents(&shelf, &[note("a", &text)])).unwrap();
        assert_eq!(store.read(|records| records.document(&shelf, "a")).unwrap(), Some(note("a", &text).0));
    }
}

#[test]
fn more_than_a_thousand_keys_can_be_asked_for_at_once() {
    let (_folder, store, shelf) = open();
    let notes: Vec<_> = (0..2500).map(|n| note(&n.to_string(), "x")).collect();
    store.write(|records| records.save_documents(&shelf, &notes)).unwrap();
    let keys: Vec<_> = notes.iter().map(|(document, _)| shelf.key(&document.id)).collect();
    assert_eq!(store.read(|records| records.passages(&shelf, &keys)).unwrap().len(), 2500);
}

#[test]
fn a_failed_write_leaves_neither_record_nor_change() {
    let (_folder, store, shelf) = open();
    store
        .write(|records| records.save_documents(&shelf, &[note("a", "x")]).and(Err::<(), _>(Error::cancelled())))
        .unwrap_err();
    assert_eq!(store.read(|records| records.count_documents(&shelf, &Filter::default())), Ok(0));
    assert_eq!(store.read(|records| records.latest_change(&shelf, ChangeKind::Text)), Ok(0));
}

#[test]
fn a_vector_belongs_to_its_model_and_to_the_text_that_it_was_made_from() {
    let (_folder, store, shelf) = open();
    let save = |text| store.write(|records| records.save_documents(&shelf, &[note("a", text)])).unwrap();
    let waiting = |model| store.read(|records| records.unembedded(model, 9)).unwrap();
    let vectors = |model| store.read(|records| records.vectors(&shelf, model, &[shelf.key("a")])).unwrap().len();
    save("before");
    let stale = waiting("old").remove(0);
    save("after");
    store.write(|records| records.save_vectors("old", &[(stale, vec![1.0])])).unwrap();
    assert_eq!(vectors("old"), 0);

    let fresh = waiting("old").remove(0);
    store.write(|records| records.save_vectors("old", &[(fresh, vec![1.0])])).unwrap();
    assert_eq!((vectors("old"), waiting("old").len()), (1, 0));
    assert_eq!((vectors("new"), waiting("new").len()), (0, 1));
}

#[test]
fn a_file_from_a_newer_version_is_refused_untouched() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("almanac.db");
    rusqlite::Connection::open(&path).unwrap().pragma_update(None, "user_version", 999).unwrap();
    let before = std::fs::read(&path).unwrap();
    assert!(Store::open_sqlite(&path).is_err_and(|error| error.message.contains("newer")));
    assert_eq!(std::fs::read(&path).unwrap(), before);
}
