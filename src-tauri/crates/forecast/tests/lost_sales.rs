//! The order that is placed where customers do not wait.

use almanac_forecast::{Forecast, History, LostSales, Supply, forecast_all};
use proptest::prelude::*;

fn alone(values: &[f64]) -> Forecast {
    forecast_all(&[History { values, group: None }], 12, 12).remove(0)
}

fn supply(on_hand: f64, arrivals: &[(f64, f64)]) -> Supply {
    Supply { on_hand, arrivals: arrivals.to_vec(), lead: 2.0, review: 1.0 }
}

/// With demand of exactly ten a period: the need, the stock at arrival, and what is lost before it.
fn certain(supply: &Supply) -> [f64; 3] {
    let found = Forecast::normal(10.0, 0.0, 12).with_lost_sales(supply, 0.9);
    [found.need, found.stock_at_arrival, found.lost_before_arrival].map(|units| (units * 1e6).round() / 1e6)
}

#[test]
fn demand_that_is_lost_before_the_arrival_is_not_bought() {
    assert_eq!(certain(&supply(0.0, &[])), [10.0, 0.0, 20.0]);
    assert_eq!(certain(&supply(24.0, &[])), [6.0, 4.0, 0.0]);
}

#[test]
fn an_open_order_serves_only_the_demand_after_it() {
    assert_eq!(certain(&supply(0.0, &[(0.0, 12.0)])), [10.0, 0.0, 8.0]);
    assert_eq!(certain(&supply(0.0, &[(1.5, 12.0)])), [3.0, 7.0, 15.0]);
    assert_eq!(certain(&supply(0.0, &[(2.0, 4.0), (2.5, 1.0), (3.0, 50.0)])), [5.0, 4.0, 20.0]);
}

#[test]
fn units_that_are_owed_come_out_of_the_first_arrival() {
    assert_eq!(certain(&supply(-5.0, &[(1.0, 20.0)])), [5.0, 5.0, 10.0]);
}

#[test]
fn with_ample_stock_the_need_is_near_the_textbook_target_less_the_position() {
    let forecast = Forecast::normal(100.0, 10.0, 12);
    let need = forecast.with_lost_sales(&supply(260.0, &[]), 0.9).need;
    assert!((need - (forecast.quantile(3.0, 0.9) - 260.0)).abs() < 1.5, "{need}");
}

#[test]
fn a_steady_count_needs_poissons_quantiles() {
    let forecast = alone(&[2.0; 60]);
    let needs = [0.1, 0.5, 0.8, 0.9, 0.99].map(|service| forecast.with_lost_sales(&supply(0.0, &[]), service).need);
    assert_eq!(needs, [0.0, 2.0, 3.0, 4.0, 6.0]);
}

#[test]
fn an_item_that_stopped_selling_needs_nothing() {
    let values = [[9.0, 0.0, 14.0, 6.0].repeat(20), vec![0.0; 26]].concat();
    assert_eq!(alone(&values).with_lost_sales(&supply(0.0, &[]), 0.9).need, 0.0);
}

fn any_forecast() -> impl Strategy<Value = Forecast> {
    let odd = prop::sample::select(vec![f64::NAN, f64::MAX, 1e-8, -5.0]);
    let history = prop_oneof![
        prop::collection::vec(prop_oneof![Just(0.0), -10.0..500.0, odd], 0..60),
        prop::collection::vec(prop_oneof![6 => Just(0.0), 2 => Just(1.0), 1 => Just(48.0)], 0..60),
        prop::collection::vec((50..150).prop_map(f64::from), 0..60),
    ];
    (history, 0..4, 0.0..200.0).prop_map(|(values, kind, level)| match kind {
        0 => alone(&values),
        1 => alone(&values).overridden(level),
        2 => Forecast::from_comparables(&[&alone(&values)], &[]),
        _ => Forecast::normal(level, 30.0, 12),
    })
}

prop_compose! {
    fn any_supply()(
        on_hand in -20.0..400.0,
        arrivals in prop::collection::vec((-1.0..15.0, 0.0..200.0), 0..4),
        (lead, review) in (0.0..14.0, 0.0..5.0),
    ) -> Supply {
        Supply { on_hand, arrivals, lead, review }
    }
}

fn any_number() -> impl Strategy<Value = f64> {
    prop::sample::select(vec![f64::NAN, f64::INFINITY, f64::NEG_INFINITY, f64::MAX, -3.0, 0.0, 1e-8, 0.5, 2.0, 1e9])
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 512,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn more_stock_never_raises_the_need(
        forecast in any_forecast(), supply in any_supply(), (time, more) in (0.0..20.0, 0.0..100.0),
    ) {
        let need = |supply: &Supply| forecast.with_lost_sales(supply, 0.9).need;
        let most = need(&supply) * (1.0 + 1e-9) + 1e-9;
        let stocked = Supply { on_hand: supply.on_hand + more, ..supply.clone() };
        let ordered = Supply { arrivals: [&supply.arrivals[..], &[(time, more)]].concat(), ..supply };
        prop_assert!(need(&stocked) <= most && need(&ordered) <= most);
    }

    #[test]
    fn higher_service_never_lowers_the_need(forecast in any_forecast(), supply in any_supply()) {
        let needs = [0.0, 0.3, 0.8, 0.81, 0.99, 1.0].map(|service| forecast.with_lost_sales(&supply, service).need);
        prop_assert!(needs.is_sorted());
    }

    #[test]
    fn any_supply_gives_usable_and_repeatable_figures(
        forecast in any_forecast(), [on_hand, time, units, lead, review, service] in prop::array::uniform6(any_number()),
    ) {
        let supply = Supply { on_hand, arrivals: vec![(time, units)], lead, review };
        let found = forecast.with_lost_sales(&supply, service);
        let LostSales { need, stock_at_arrival, demand_after_arrival, lost_before_arrival } = found;
        prop_assert!([need, demand_after_arrival, lost_before_arrival].iter().all(|it| it.is_finite() && *it >= 0.0));
        prop_assert!(stock_at_arrival.is_finite());
        prop_assert_eq!(found, forecast.with_lost_sales(&supply, service));
    }
}
