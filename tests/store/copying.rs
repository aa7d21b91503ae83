//! Copying a workspace to a server and back.

use std::sync::atomic::{AtomicUsize, Ordering};

use almanac_domain::{Error, Filter, Monitor, Progress, Query, Result, SearchMode, Unwatched};
use almanac_embed::MODEL_NAME;
use almanac_store::{Copied, Setting, Workspace, copy_workspace};

use crate::databases::{Seat, on_every_server};
use crate::examples::{memory, note, policy, sales, save_private_records};
use crate::searching::{find, library};

fn copy(from: &Seat, to: &Seat, monitor: &dyn Monitor) -> Result<Vec<Copied>> {
    let [from, to] = [from, to].map(|seat| Workspace { store: &seat.store, planner: &seat.id });
    copy_workspace(from, to, monitor)
}

/// Copied, already there, and left.
fn totals(report: &[Copied]) -> (usize, usize, usize) {
    report.iter().fold((0, 0, 0), |(a, b, c), it| (a + it.copied, b + it.already_there, c + it.left.len()))
}

/// Five papers, a policy with its rules, an import, and six private records.
const RECORDS: usize = 14;

fn laptop() -> Seat {
    let [priya, michael] = Seat::on_sqlite();
    library(&priya);
    save_private_records(&priya, "zeppelin");
    save_private_records(&michael, "lantern");
    let (import, items) = sales("s");
    priya.write(|records| {
        records.add_policy_version(&policy(1, "Buy less.", &priya))?;
        records.set_setting(Setting::PolicyRules, &1)?;
        records.add_data_import(&import, items, &Default::default())
    });
    priya
}

#[test]
fn a_workspace_goes_to_the_server_and_back_without_other_planners_records() {
    on_every_server(|team| {
        let (laptop, server, [home, colleague]) = (laptop(), team.seat("priya"), Seat::on_sqlite());
        assert_eq!(totals(&copy(&laptop, &server, &Unwatched).unwrap()), (RECORDS, 0, 0));
        assert_eq!(totals(&copy(&laptop, &server, &Unwatched).unwrap()), (0, RECORDS, 0));
        let all = format!("SELECT note FROM {}.base_memory_versions", team.name("almanac"));
        assert_eq!(team.client("almanac").query(&all, &[]).unwrap().len(), 1);

        save_private_records(&team.seat("michael"), "candle");
        assert_eq!(totals(&copy(&server, &home, &Unwatched).unwrap()), (RECORDS, 0, 0));
        assert_eq!(colleague.read(|records| records.memories(&colleague.id)), []);
        for seat in [&server, &home] {
            assert_eq!(find(seat, &seat.notes(), &Query::new("zeppelin", SearchMode::Keyword, 5)), ["n"]);
            assert_eq!(find(seat, &seat.papers(), &Query::new("x", SearchMode::Vector, 2)), ["stock", "twin"]);
            assert_eq!(seat.read(|records| records.count_unembedded(MODEL_NAME, None)), 0);
            assert_eq!(seat.read(|records| records.import_items("s")), sales("s").1);
            assert_eq!(
                seat.read(|records| records.memories(&seat.id)),
                laptop.read(|records| records.memories(&laptop.id))
            );
        }
    });
}

struct StopsAfterOneBatch(AtomicUsize);

impl Monitor for StopsAfterOneBatch {
    fn report(&self, _: Progress) {
        self.0.fetch_add(1, Ordering::Relaxed);
    }

    fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed) > 0
    }
}

#[test]
fn a_copy_that_was_stopped_resumes() {
    on_every_server(|team| {
        let ([laptop, _], server) = (Seat::on_sqlite(), team.seat("priya"));
        laptop.save(&laptop.papers(), &Vec::from_iter((0..70).map(|n| note(&n.to_string(), "x"))));
        assert_eq!(copy(&laptop, &server, &StopsAfterOneBatch(0.into())), Err(Error::cancelled()));
        assert_eq!(totals(&copy(&laptop, &server, &Unwatched).unwrap()), (20, 50, 0));
        assert_eq!(server.read(|records| records.count_documents(&server.papers(), &Filter::default())), 70);
    });
}

#[test]
fn a_copy_continues_a_history_and_reports_what_it_must_not_overwrite() {
    on_every_server(|team| {
        let (laptop, server) = (laptop(), team.seat("michael"));
        server.save(&server.papers(), &[note("far", "The team's own.")]);
        laptop.save(&laptop.papers(), &[note(&"x".repeat(1001), "Its id is too long.")]);
        copy(&laptop, &server, &Unwatched).unwrap();
        laptop.write(|records| records.add_memory_version(&laptop.id, &memory("m", 2, "Later.")));

        let report = copy(&laptop, &server, &Unwatched).unwrap();
        let left = report.iter().flat_map(|it| it.left.clone()).collect::<Vec<_>>().join("\n");
        assert!(["_POLICY_EDITOR", "'far' differs", "1,000 bytes"].iter().all(|why| left.contains(why)), "{left}");
        assert_eq!(server.read(|records| records.document(&server.papers(), "far")).unwrap().text, "The team's own.");
        assert_eq!(server.read(|records| records.memories(&server.id))[0].note, "Later.");
    });
}
