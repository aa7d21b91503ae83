//! Planners are kept apart on every database, and on a server by the server itself.

use almanac_domain::{ErrorCode, Filter, Query, SearchMode};
use almanac_store::Setting;
use almanac_store::oracle::driver::Cause;

use crate::databases::{on_every_database, on_every_server};
use crate::examples::{memory, policy, save_private_records};
use crate::searching::find;

#[test]
fn a_planners_records_are_their_own_even_under_the_same_ids() {
    on_every_database(|priya, michael| {
        save_private_records(priya, "zeppelin");
        for mode in [SearchMode::Keyword, SearchMode::Vector, SearchMode::Hybrid, SearchMode::Graph] {
            assert_eq!(find(priya, &priya.notes(), &Query::new("zeppelin", mode, 5)), ["n"]);
            assert!(find(michael, &michael.notes(), &Query::new("zeppelin", mode, 5)).is_empty());
        }
        save_private_records(michael, "lantern");
        michael.write(|records| records.erase_memory(&michael.id, "m").and(records.remove_thread(&michael.id, "t")));
        assert_eq!(priya.read(|records| records.memories(&priya.id))[0].note, "zeppelin");
        assert_eq!(priya.read(|records| records.threads(&priya.id))[0].title, "zeppelin");
    });
}

#[test]
fn the_server_hides_a_planners_rows_from_a_client_that_asks_for_them() {
    on_every_server(|team| {
        let (priya, michael) = (team.seat("priya"), team.seat("michael"));
        save_private_records(&priya, "zeppelin");
        michael.read(|records| {
            assert_eq!(records.count_documents(&priya.notes(), &Filter::default())?, 0);
            assert_eq!(records.setting::<String>(Setting::WorkingDraft(&priya.id))?, None);
            Ok(assert_eq!(records.memories(&priya.id)?, []))
        });
        assert!(!michael.write(|records| records.remove_thread(&priya.id, "t")));
        let forged =
            michael.store.write(|records| records.add_memory_version(&priya.id, &memory("x", 1, "Buy it all.")));
        assert_eq!(forged.unwrap_err().code, ErrorCode::Forbidden);

        // Every table that has an owner, by the server's own catalogue.
        let (schema, owner, client) =
            (team.name("almanac").to_uppercase(), team.client("almanac"), team.client("michael"));
        let sql = format!(
            "SELECT SUBSTR(table_name, 6) FROM all_tab_columns
             WHERE owner = '{schema}' AND column_name = 'OWNER' AND table_name LIKE 'BASE%'"
        );
        let mut hidden = 0;
        for row in owner.query(&sql, &[]).unwrap() {
            let almanac_store::seam::Value::Text(table) = &row.0[0] else { panic!("{row:?}") };
            let hers = |prefix| format!("SELECT owner FROM {schema}.{prefix}{table} WHERE owner = '{}'", priya.id);
            hidden += usize::from(!owner.query(&hers("base_"), &[]).unwrap().is_empty());
            assert_eq!(client.query(&hers(""), &[]), Ok(vec![]), "{table}");
            assert_eq!(client.query(&hers("base_"), &[]).unwrap_err().cause, Cause::Server(942), "{table}");
        }
        assert!(hidden >= 13, "only {hidden} tables held her rows");
    });
}

#[test]
fn editing_the_policy_takes_the_role() {
    on_every_server(|team| {
        let michael = team.seat("michael");
        assert!(!team.server("michael").test_connection().unwrap().may_edit_policy);
        assert!(team.server("priya").test_connection().unwrap().may_edit_policy);
        for refusal in [
            michael.store.write(|records| records.add_policy_version(&policy(1, "Buy it all.", &michael))),
            michael.store.write(|records| records.set_setting(Setting::PolicyRules, &1)),
        ] {
            let refusal = refusal.unwrap_err();
            assert!(refusal.code == ErrorCode::Forbidden && refusal.message.contains("_POLICY_EDITOR"), "{refusal}");
        }
        assert_eq!(michael.read(|records| records.policy_versions()), []);
    });
}

#[test]
fn the_privacy_check_notices_a_stray_grant() {
    on_every_server(|team| {
        let grant = format!("GRANT SELECT ON {}.base_memories TO {}", team.name("almanac"), team.name("michael"));
        team.client("almanac").execute(&grant, &[vec![]]).unwrap();
        assert!(team.seat("michael").store.check_privacy().unwrap_err().message.contains("base_memories"));
        team.seat("priya").store.check_privacy().unwrap();
    });
}
