//! A connection that is lost at the worst moment loses nothing in silence, and writes nothing twice.

use almanac_domain::{ErrorCode, Result, new_id};
use almanac_store::oracle::driver::Cause;

use crate::databases::{Seat, on_every_server};
use crate::examples::memory;
use crate::wire::Fault;

const LOST: Fault = Fault::Before(Cause::Lost);

/// Under a new id each time, as when the planner presses Save again.
fn save(seat: &Seat) -> Result<()> {
    seat.store.write(|records| records.add_memory_version(&seat.id, &memory(&new_id(), 1, "In cases.")))
}

fn saved(seat: &Seat) -> usize {
    seat.read(|records| records.memories(&seat.id)).len()
}

#[test]
fn a_connection_that_died_while_idle_is_replaced_unnoticed() {
    on_every_server(|team| {
        let priya = team.seat("priya");
        team.wire.fail("SELECT last_seq", LOST);
        save(&priya).unwrap();
        for call in ["SET TRANSACTION", "SELECT m.id"] {
            team.wire.fail(call, LOST);
            assert_eq!(saved(&priya), 1);
        }
    });
}

#[test]
fn a_write_that_is_cut_off_fails_whole_and_can_be_repeated() {
    on_every_server(|team| {
        let priya = team.seat("priya");
        let versions = "INSERT INTO memory_versions";
        for (call, fault) in [(versions, Fault::After), (versions, Fault::Panic), ("COMMIT", LOST)] {
            team.wire.fail(call, fault);
            let failure = save(&priya).unwrap_err();
            assert!(call != "COMMIT" || failure.message.starts_with("Nothing was saved"), "{failure}");
            assert_eq!(saved(&priya), 0);
        }
        save(&priya).unwrap();
        assert_eq!(saved(&priya), 1);
    });
}

#[test]
fn a_commit_whose_answer_is_lost_is_looked_up() {
    on_every_server(|team| {
        let priya = team.seat("priya");
        team.wire.fail("COMMIT", Fault::After);
        save(&priya).unwrap();
        assert_eq!(saved(&priya), 1);
    });
}

#[test]
fn retrying_a_commit_of_unknown_outcome_writes_nothing_twice() {
    on_every_server(|team| {
        let priya = team.seat("priya");
        for (fault, retry, total) in [(Fault::After, Err(ErrorCode::Conflict), 1), (LOST, Ok(()), 2)] {
            team.wire.fail("COMMIT", fault);
            team.wire.fail("CONNECT", Fault::Before(Cause::Unreachable));
            assert!(save(&priya).unwrap_err().message.starts_with("It is not known"));
            assert_eq!(save(&priya).map_err(|error| error.code), retry);
            assert_eq!(saved(&priya), total);
        }
    });
}
