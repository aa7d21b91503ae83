use super::*;

#[test]
fn subtotals_and_repeated_headers_are_listed_and_not_counted() {
    let table = table(
        "Sales report\n\nitem,date,qty\nA,2024-01-02,1\nA,2024-01-03,2\nA Total,,3\nitem,date,qty\nB,2024-01-02,4\nB,Subtotal,4\n,,7",
    );
    assert_eq!((demand(&table).as_str(), skipped(&table), table.rows_read), ("A=3 B=4", vec![6, 7, 9, 10], 7));
}

#[test]
fn an_item_with_total_in_its_name_is_an_item() {
    assert_eq!(
        clean("item,date,qty\nTotal Gym,2024-01-02,1\nShrimpSafe Net,2024-01-03,2"),
        "Total Gym=1 ShrimpSafe Net=2"
    );
    let wide = "category,item,2024-01,2024-02\nGym,Mat,1,2\nGym,Total Gym,3,4\nGym Total,,4,6\n,Total,4,6";
    assert_eq!(clean(wide), "Mat=3 Total Gym=7");
}

#[test]
fn the_group_rows_of_a_compact_pivot_table_are_not_items() {
    let header = "Row Labels,2024-01,2024-02,2024-03\n";
    assert_eq!(
        clean(format!("{header}Toys,3,5,7\nA,1,2,3\nB,2,3,4\nTools,1,1,1\nC,1,1,1\nGrand Total,4,6,8")),
        "A=6 B=9 C=3"
    );
    assert_eq!(clean(format!("{header}A,1,1,1\nB,1,1,1\nC,1,1,1\nD,1,1,1")), "A=3 B=3 C=3 D=3");
    assert_eq!(clean(format!("{header}A,2,2,2\nB,1,1,1\nC,1,1,1")), "A=6 B=3 C=3");
}

#[test]
fn fees_and_adjustments_are_marked_and_cancellations_stay() {
    let table = table(
        "sku,description,date,qty,price\n101,damaged,2024-01-02,-9,0\n101,Mug,2024-01-02,5,2.5\n101,Mug,2024-01-03,-1,-2.5\n\
         POST,POSTAGE,2024-01-02,1,18\nM,Manual,2024-01-02,1,3\n102,Carriage clock,2024-01-02,1,9\n103,Manual,2024-01-02,1,9\n\
         104,Coffee,2024-01-02,1,9\nPOLE,Fence post,2024-01-02,1,9",
    );
    assert_eq!(demand(&table), "101=4 POST=0 M=0 102=1 103=1 104=1 POLE=1");
    assert_eq!(sales(&table).items[0].facts.name.as_deref(), Some("Mug"));
}

#[test]
fn a_file_without_prices_has_no_adjustments() {
    assert_eq!(clean("sku,date,qty,price\nA,2024-01-02,1,0\nB,2024-01-03,2,\nC,2024-01-03,3,0.00"), "A=1 B=2 C=3");
}
