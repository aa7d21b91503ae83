use std::collections::HashSet;
use std::sync::Arc;

use almanac_domain::{Collection, Document, Passage, UserId};
use almanac_embed::cosine;
use almanac_store::Store;

use super::*;

const DIMENSIONS: usize = 384;

struct Fixture {
    folder: tempfile::TempDir,
    store: Store,
    shelf: Shelf,
}

/// Near one of twenty topics, as real vectors are.
fn vector(seed: u64) -> Vec<f32> {
    let (mut topic, mut own) = (fastrand::Rng::with_seed(seed % 20), fastrand::Rng::with_seed(seed + 20));
    let raw: Vec<f32> = (0..DIMENSIONS).map(|_| topic.f32() + own.f32() - 0.9).collect();
    let length = cosine(&raw, &raw).sqrt();
    raw.iter().map(|number| number / length).collect()
}

impl Fixture {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open_sqlite(&folder.path().join("test.db")).unwrap();
        Self { folder, store, shelf: Shelf::new(Collection::Papers, &UserId::default()) }
    }

    /// A paper for each number, whose hundred passages have the vectors from a hundred times that number.
    fn add(&self, papers: std::ops::Range<u64>) {
        let Self { store, shelf, .. } = self;
        for paper in papers {
            let document = Document { id: paper.to_string(), ..Document::default() };
            let write = |records: &Records| {
                records.save_documents(shelf, &[(document, vec![Passage { span: 0..0, page: None }; 100])])?;
                let passages = records.passages(shelf, &[shelf.key(&paper.to_string())])?;
                records.save_vectors("m", &passages.into_iter().zip((paper * 100..).map(vector)).collect::<Vec<_>>())
            };
            store.write(write).unwrap();
        }
    }

    /// The seeds of the ten nearest, by an index that is opened afresh.
    fn nearest(&self, query: &[f32], only: Option<std::ops::Range<u64>>) -> Vec<u64> {
        let mut index = VectorIndex::new(self.shelf.clone(), self.folder.path().to_owned());
        self.store.read(|records| index.catch_up(records, "m")).unwrap();
        let key = |paper: u64| self.shelf.key(&paper.to_string());
        let admitted =
            Admitted { matching: only.map(|papers| Arc::new(papers.map(key).collect())), except: Arc::default() };
        let seed = |Candidate { passage, .. }| {
            (0..).find(|paper| key(*paper) == passage.document).unwrap() * 100 + u64::from(passage.ordinal)
        };
        index.nearest(query, &admitted, 10).into_iter().map(seed).collect()
    }

    fn file(&self) -> Vec<u8> {
        std::fs::read(self.folder.path().join("vectors")).unwrap()
    }
}

#[test]
fn the_shortlist_holds_what_exact_search_finds() {
    let fixture = Fixture::new();
    fixture.add(0..120);
    let all: Vec<Vec<f32>> = (0..12_000).map(vector).collect();
    let mut agreed = 0;
    for (query, papers) in (50_000..).map(vector).zip([0..120, 0..110, 5..9].iter().cycle().take(21)) {
        let mut exact: Vec<u64> = (papers.start * 100..papers.end * 100).collect();
        exact.sort_by_cached_key(|seed| (-1e6 * cosine(&query, &all[*seed as usize])) as i32);
        let found: HashSet<u64> =
            fixture.nearest(&query, (papers.end < 120).then(|| papers.clone())).into_iter().collect();
        assert!(found.iter().all(|seed| papers.contains(&(seed / 100))));
        agreed += exact[..10].iter().filter(|seed| found.contains(seed)).count();
    }
    assert!(agreed >= 200, "{agreed} of 210");
}

#[test]
fn one_added_or_removed_paper_rewrites_nothing() {
    let fixture = Fixture::new();
    fixture.add(0..12);
    assert_eq!(fixture.nearest(&vector(307), None)[0], 307);
    let written = fixture.file();
    fixture.add(12..13);
    fixture.store.write(|records| records.remove_document(&fixture.shelf, "3", "now")).unwrap();
    assert_eq!(fixture.nearest(&vector(1250), None)[0], 1250);
    assert!(fixture.nearest(&vector(307), None).iter().all(|seed| seed / 100 != 3));
    assert!(fixture.file() == written);
}

#[test]
fn a_damaged_file_is_written_again() {
    let fixture = Fixture::new();
    fixture.add(0..12);
    let (found, sound) = (fixture.nearest(&vector(5), None), fixture.file());
    let mend = || VectorIndex::new(fixture.shelf.clone(), fixture.folder.path().to_owned()).mend();
    assert!(!mend());
    let mut changed = sound.clone();
    changed[sound.len() / 2] ^= 1;
    for (damaged, needs_doctor) in [(&sound[..sound.len() / 2], false), (&[], false), (&changed, true)] {
        std::fs::write(fixture.folder.path().join("vectors"), damaged).unwrap();
        assert!(!needs_doctor || mend());
        assert_eq!(fixture.nearest(&vector(5), None), found);
        assert!(fixture.file() == sound);
    }
}
