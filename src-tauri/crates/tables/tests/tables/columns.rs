use almanac_tables::{Role, glance};

use super::*;

#[test]
fn every_column_is_listed_and_only_those_that_matter_are_suspects() {
    let file = "Item,On hand,Frobs,Flag,Reorder level,VAT %,Stock value\nA,30,3,Obsolete,5,20,60\nB,3,7,Active,5,20,6";
    let preview = reading(file, &Choices::default()).preview;
    let uses: Vec<_> = preview.columns.iter().map(|it| it.used_as.as_deref()).collect();
    assert_eq!(uses, [Some("item"), Some("stock on hand"), None, None, None, None, None]);
    assert_eq!(preview.suspects.iter().map(|it| it.header.as_str()).collect::<Vec<_>>(), ["Frobs", "Flag"]);
    let answers =
        Choices { columns: [(Role::Committed, "Frobs".into())].into(), ignored: vec!["flag".into()], ..preview.used };
    assert_eq!(reading(file, &answers).preview.suspects, []);
}

#[test]
fn an_ignored_column_is_not_read() {
    let choices = Choices { ignored: vec!["Status".into()], ..Choices::default() };
    assert_eq!(demand(&table_with("item,date,qty,status\nA,2024-01-02,1,Cancelled", &choices)), "A=1");
}

#[test]
fn a_question_offers_the_likeliest_column_first() {
    let file = "Who,Where,Why,Fee,item,date,Lkm\nAnn,Here,So,1.50,A,2024-01-02,3\nBo,There,So,2.25,A,2024-01-03,7";
    assert_eq!(doubt(file).options[0], "Lkm");
}

#[test]
fn a_table_of_figures_under_unknown_headers_is_no_list_of_papers() {
    assert!(glance(b"Foo,Description,Bar\nX1,Bolt,4\nX2,Nut,6", None).unwrap().kind.is_some());
    assert!(!almanac_formats::lists_papers(b"Title,Author,DOI,Date,Qty\nDune,Herbert,10.1/x,2024-01-02,3"));
}
