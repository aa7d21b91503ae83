use serde_json::{Value, json};

use crate::home::{Home, assert_holds, each, files_under, items, text};

const MODES: [&str; 4] = ["keyword", "vector", "hybrid", "graph"];

fn home_with(papers: impl IntoIterator<Item = Value>) -> Home {
    let home = Home::empty();
    home.json(&["import", &home.lines("papers.jsonl", papers)]);
    home
}

fn ids(home: &Home, arguments: &[&str]) -> Vec<String> {
    each(&home.json(&[&["search"], arguments].concat())["hits"], "id").into_iter().map(str::to_owned).collect()
}

#[test]
fn any_text_is_a_valid_query() {
    let paper = |id, title| json!({"id": id, "title": title, "abstract": "Text."});
    let home = home_with([
        paper("c", "C in shops"),
        paper("cpp", "C++ in shops"),
        paper("zh", "库存管理"),
        paper("fi", "The ﬁll rate"),
    ]);
    let odd = [
        "\"",
        "\"open",
        "*",
        "AND",
        "a AND (b OR",
        "C++",
        "%",
        "_",
        "😀",
        "库存",
        "'; DROP TABLE documents;--",
        "-x",
        "title:",
        "\\",
        "\0",
    ];
    let queries = home.lines("q.jsonl", odd.map(|text| json!({"id": text, "text": text})));
    for mode in MODES {
        assert!(
            home.json_lines(&["search", "--queries", &queries, "--mode", mode])
                .iter()
                .all(|line| line["hits"].is_array())
        );
    }
    for message in &odd[..odd.len() - 1] {
        assert!(home.ask(message)["answer"].is_string());
    }
    for (query, id) in [("C++", "cpp"), ("库存", "zh"), ("\"fill rate\"", "fi")] {
        assert_eq!(ids(&home, &[query, "--mode", "keyword"]), [id]);
    }
}

#[test]
fn the_exact_code_comes_first() {
    let home = home_with([
        json!({"id": "1041", "title": "Late deliveries of SKU-1041", "abstract": "SKU-1041 is late, by 1042 units."}),
        json!({"id": "1042", "title": "Minutes", "abstract": "We had coffee, and someone brought up SKU-1042 in passing."}),
    ]);
    for mode in ["keyword", "hybrid", "graph"] {
        assert_eq!(ids(&home, &["SKU-1042", "--mode", mode])[0], "1042");
        assert_eq!(ids(&home, &["late deliveries of sku-1042", "--mode", mode])[0], "1042");
    }
    assert_eq!(home.ask("papers on SKU-1043")["found"], false);
}

#[test]
fn the_exact_code_rises_from_far_below_the_cut_and_from_deep_in_a_revised_note() {
    let home = Home::empty();
    let late = (0..30).map(|id| json!({"id": id.to_string(), "title": "Late deliveries from suppliers", "text": format!("Late deliveries from suppliers delay order {id}.")}));
    let minutes = |last: &str| {
        let sections =
            (0..40).map(|day| format!("## Day {day}\n\n{}", "We had coffee and talked about the weather. ".repeat(20)));
        json!({"id": "minutes", "title": "Minutes", "text": format!("{}\n\n## End\n\n{last}", Vec::from_iter(sections).join("\n\n"))})
    };
    home.json(&["import", "--as", "notes", &home.lines("notes.jsonl", late.chain([minutes("Nothing else.")]))]);
    let best = |mode| {
        let query = "late deliveries from suppliers that delay an order, late deliveries of SKU-1042";
        home.json(&["search", query, "--in", "notes", "--mode", mode, "--top-k", "2"])["hits"][0].clone()
    };
    assert_ne!(best("hybrid")["id"], "minutes");
    home.json(&["import", "--as", "notes", &home.lines("notes.jsonl", [minutes("Someone brought up SKU-1042.")])]);
    for mode in ["keyword", "hybrid"] {
        assert_holds(&best(mode)["passage"], "SKU-1042");
    }
}

#[test]
fn a_removed_paper_is_in_no_mode_and_no_answer_until_it_is_restored() {
    let home = Home::sample();
    let id = "sample-lee-1997";
    let found_in =
        || MODES.iter().filter(|mode| ids(&home, &["bullwhip", "--mode", mode]).contains(&id.to_owned())).count();
    assert_eq!(found_in(), 4);
    home.json(&["remove", id]);
    assert_eq!(found_in(), 0);
    assert!(!each(&home.ask("What causes the bullwhip effect?")["citations"], "id").contains(&id));
    assert!(!each(&home.json(&["related", "sample-chen-2000"])["hits"], "id").contains(&id));
    home.json(&["remove", id, "--undo"]);
    assert_eq!(found_in(), 4);
}

#[test]
fn filters_apply_before_the_cut() {
    let home = Home::sample();
    for mode in MODES {
        let only = |filter: &[&str]| ids(&home, &[&["demand", "--mode", mode, "--top-k", "1"], filter].concat());
        assert_eq!(only(&["--to-year", "1920"]), ["sample-harris-1913"]);
        assert_eq!(only(&["--author", "petruz nich", "--category", "pricing"]), ["sample-petruzzi-1999"]);
        assert_eq!(only(&["--author", "%"]), [""; 0]);
    }
}

#[test]
fn a_common_name_alone_does_not_link_two_papers() {
    let paper = |id, title, text| json!({"id": id, "title": title, "abstract": text, "authors": ["Wei Wang"]});
    let home = home_with([
        paper("a", "Safety stock in retail", "Safety stock protects stores against uncertain demand."),
        paper("b", "Reorder points", "Stores reorder stock when inventory falls and demand is uncertain."),
        paper("c", "Coral bleaching", "Warm seas drive the algae out of reefs."),
    ]);
    let related = home.json(&["related", "a"]);
    assert_eq!(each(&related["hits"], "id"), ["b"]);
    assert_eq!(related["hits"][0]["via"]["author"], "Wei Wang");
}

#[test]
fn graph_mode_says_by_which_link_a_hit_came() {
    let hits = Home::sample().json(&["search", "Croston", "--mode", "graph"])["hits"].clone();
    let linked: Vec<&str> =
        items(&hits).iter().filter(|hit| hit["via"].is_object()).map(|hit| text(&hit["via"]["from_id"])).collect();
    assert!(!linked.is_empty() && linked.iter().all(|from| each(&hits, "id").contains(from)), "{hits}");
}

#[test]
fn a_deleted_or_damaged_index_is_rebuilt() {
    let home = Home::sample();
    let before = ids(&home, &["bullwhip"]);
    let files = files_under(home.path("home/indexes").as_ref());
    assert!(files.len() > 5);
    files.iter().for_each(|file| std::fs::write(file, "damaged").unwrap());
    assert_eq!(ids(&home, &["bullwhip"]), before);
    std::fs::remove_dir_all(home.path("home/indexes")).unwrap();
    assert_eq!(ids(&home, &["bullwhip"]), before);
    assert_eq!(home.json(&["doctor"])["ok"], true);
}

#[test]
fn without_the_model_everything_goes_by_keyword_and_says_so() {
    let home = Home::empty();
    let bare = home.without_model().as_user("priya");
    bare.json(&["sample"]);
    assert!(String::from_utf8_lossy(&bare.run(&["search", "bullwhip"]).stderr).contains("by keyword"));
    assert_eq!(ids(&bare, &["bullwhip", "--mode", "vector"]).len(), 2);
    assert_holds(&bare.ask("What are my learning plans for SQL?")["answer"], "FULL OUTER");
    assert_eq!(bare.failing(1, &["doctor"])["ok"], false);
    assert_eq!(home.json(&["doctor"])["ok"], true);
    assert_eq!(ids(&home, &["bullwhip", "--mode", "vector"]).len(), 10);
}
