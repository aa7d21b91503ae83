//! What a planner can rely on, through the public interface.

use almanac_forecast::{Forecast, History, Pattern, forecast_all};
use proptest::prelude::*;

fn catalogue(series: &[Vec<f64>], season: usize, periods: usize) -> Vec<Forecast> {
    let histories: Vec<History> = series.iter().map(|values| History { values, group: None }).collect();
    forecast_all(&histories, season, periods)
}

fn alone(values: &[f64]) -> Forecast {
    catalogue(&[values.to_vec()], 12, 12).remove(0)
}

/// Months from January, with December at three times the rest.
fn december_peak(months: std::ops::Range<usize>, level: f64) -> Vec<f64> {
    months.map(|month| if month % 12 == 11 { 3.0 * level } else { level }).collect()
}

/// Independent, nearly normal periods of mean 100 and deviation 20.
fn steady(items: usize, periods: usize) -> Vec<Vec<f64>> {
    let mut state = 1_u64;
    let mut uniform = move || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 11) as f64 / (1_u64 << 53) as f64
    };
    let mut period = move || 100.0 + 20.0 * ((0..12).map(|_| uniform()).sum::<f64>() - 6.0);
    (0..items).map(|_| (0..periods).map(|_| period()).collect()).collect()
}

#[track_caller]
fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not near {expected}");
}

#[test]
fn normal_demand_gives_the_textbook_targets() {
    for (service, target) in [(0.8, 692.58), (0.9, 740.97), (0.95, 780.93)] {
        assert_near(Forecast::normal(600.0, 110.0, 1).quantile(1.0, service), target, 0.005);
        assert_near(Forecast::normal(150.0, 55.0, 4).quantile(4.0, service), target, 0.005);
    }
}

#[test]
fn a_total_counts_parts_of_periods_and_runs_past_the_forecast() {
    let forecast = Forecast::normal(10.0, 1.0, 3);
    assert_eq!([0.0, 2.5, 5.0].map(|horizon| forecast.total(horizon)), [0.0, 25.0, 50.0]);
}

#[test]
fn each_kind_of_history_is_named() {
    assert_eq!(alone(&[]).pattern, Pattern::New);
    assert_eq!(alone(&[5.0; 6]).pattern, Pattern::Short);
    assert_eq!(alone(&[5.0; 40]).pattern, Pattern::Dense);
    assert_eq!(alone(&[0.0, 0.0, 0.0, 0.0, 2.0].repeat(8)).pattern, Pattern::Intermittent);
    assert_eq!(alone(&december_peak(0..36, 50.0)).pattern, Pattern::Seasonal);
}

#[test]
fn periods_left_out_neither_lower_the_forecast_nor_shift_its_season() {
    let mut values = december_peak(0..45, 50.0);
    values[42..].fill(f64::NAN);
    let forecast = alone(&values);
    assert_near(forecast.mean[1], 50.0, 3.0);
    assert_near(forecast.mean[2], 150.0, 8.0);
}

#[test]
fn a_short_history_borrows_the_season_of_its_own_group() {
    let (peaked, flat, young) = (december_peak(0..34, 50.0), [50.0; 34], [10.0; 6]);
    let history = |values, group| History { values, group: Some(group) };
    let mut histories = vec![history(&young[..], 1), history(&young, 2)];
    histories.extend([history(&peaked, 1), history(&flat, 2)].repeat(5));
    let forecasts = forecast_all(&histories, 12, 2);
    assert_near(forecasts[0].mean[1], 30.0, 1.0);
    assert_near(forecasts[1].mean[1], 10.0, 0.1);
}

#[test]
fn lumpy_items_follow_their_group_when_it_rises_together() {
    // Each sells in one week of three, and the second group sells five times as much in its last four weeks.
    let item = |turn: usize, rise: f64| -> Vec<f64> {
        let size = |week: usize| if week < 32 { 30.0 } else { 30.0 * rise };
        (0..36).map(|week| if week % 3 == turn % 3 { size(week) } else { 0.0 }).collect()
    };
    let series: Vec<Vec<f64>> = (0..24).map(|turn| item(turn, if turn < 12 { 1.0 } else { 5.0 })).collect();
    let histories: Vec<History> =
        series.iter().zip(0..).map(|(values, turn)| History { values, group: Some(turn / 12) }).collect();
    let forecasts = forecast_all(&histories, 52, 4);
    let weekly = |group: &[Forecast]| group.iter().map(|item| item.mean[0]).sum::<f64>() / 12.0;
    assert_near(weekly(&forecasts[..12]), 10.0, 0.5);
    assert!((45.0..75.0).contains(&weekly(&forecasts[12..])), "{}", weekly(&forecasts[12..]));
}

#[test]
fn a_sparse_items_target_is_the_fewest_whole_units_that_give_the_service() {
    let forecast = alone(&[0.0, 0.0, 1.0, 0.0, 2.0].repeat(8));
    for service in [0.6, 0.8, 0.9, 0.99] {
        let target = forecast.quantile(4.0, service);
        assert_eq!(target.fract(), 0.0);
        assert!(forecast.chance_of_more_than(4.0, target) <= 1.0 - service);
        assert!(forecast.chance_of_more_than(4.0, target - 1.0) > 1.0 - service);
    }
}

#[test]
fn an_item_that_stopped_selling_needs_no_stock() {
    assert_eq!(alone(&[0.0; 30]).quantile(6.0, 0.99), 0.0);
    assert_eq!(alone(&[vec![2.0; 6], vec![0.0; 45]].concat()).quantile(3.0, 0.9), 0.0);
}

#[test]
fn steady_demand_is_covered_about_as_often_as_asked_alone_or_in_a_catalogue() {
    let series = steady(600, 58);
    let past: Vec<Vec<f64>> = series.iter().map(|values| values[..52].to_vec()).collect();
    let one_by_one = past.chunks(1).flat_map(|item| catalogue(item, 52, 6)).collect();
    for forecasts in [catalogue(&past, 52, 6), one_by_one] {
        let pairs = forecasts.iter().zip(&series);
        let covered = pairs.filter(|(forecast, values)| forecast.quantile(6.0, 0.9) >= values[52..].iter().sum());
        assert_near(covered.count() as f64 / 600.0, 0.915, 0.045);
    }
}

#[test]
fn a_backtest_cannot_see_the_jump_that_it_is_scored_on() {
    let backtest_of = |values: &[f64]| {
        let history = History { values, group: None };
        almanac_forecast::Pool::learn(&[history], 52).backtest(&history)
    };
    let backtest = backtest_of(&[vec![10.0; 40], vec![110.0]].concat()).unwrap();
    assert_near(backtest.mean_absolute_error * backtest.forecasts as f64, 300.0, 1e-6);
    assert!(backtest_of(&[10.0]).is_none());
}

#[test]
fn an_override_keeps_a_margin_even_for_an_item_that_never_sold() {
    for values in [steady(1, 40).remove(0), vec![0.0; 40]] {
        let forecast = alone(&values).overridden(200.0);
        assert_eq!(forecast.total(4.0), 800.0);
        assert!((850.0..1400.0).contains(&forecast.quantile(4.0, 0.9)));
    }
}

#[test]
fn a_new_item_starts_from_its_comparables_and_moves_to_its_own_sales() {
    let (small, large) = (Forecast::normal(80.0, 5.0, 6), Forecast::normal(120.0, 5.0, 6));
    let unseen = Forecast::from_comparables(&[&small, &large], &[]);
    assert_eq!((unseen.pattern, unseen.total(6.0)), (Pattern::New, 600.0));
    assert!(unseen.quantile(6.0, 0.9) > 1200.0);
    assert_eq!(Forecast::from_comparables(&[&small, &large], &[20.0; 3]).total(1.0), 40.0);
}

fn any_catalogue() -> impl Strategy<Value = Vec<Vec<f64>>> {
    let odd = prop::sample::select(vec![f64::NAN, f64::INFINITY, f64::MAX, 1e-300, 1e-8, -5.0]);
    let history = prop_oneof![
        prop::collection::vec(prop_oneof![Just(0.0), -10.0..500.0, odd], 0..120),
        prop::collection::vec(prop_oneof![9 => Just(0.0), 1 => Just(3.0)], 0..120),
        prop::collection::vec(50.0..150.0, 0..120),
    ];
    prop::collection::vec(history, 1..12)
}

fn any_season() -> impl Strategy<Value = usize> {
    prop::sample::select(vec![0, 1, 2, 4, 7, 12, 52])
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn any_history_gives_usable_figures(series in any_catalogue(), season in any_season(), horizon in 0.0..40.0) {
        for item in catalogue(&series, season, 30) {
            let new = Forecast::from_comparables(&[&item], &series[0][..series[0].len().min(3)]);
            for forecast in [item.overridden(0.0), item.overridden(7.5), new, item] {
                let quantiles = [0.001, 0.3, 0.5, 0.8, 0.95, 0.9999].map(|service| forecast.quantile(horizon, service));
                let (low, high) = forecast.band(horizon as usize, 0.8);
                let mut figures = forecast.mean.iter().chain(&quantiles).chain([&low, &high]);
                prop_assert!(figures.all(|figure| figure.is_finite() && *figure >= 0.0));
                prop_assert!(quantiles.is_sorted() && low <= high);
                prop_assert!((0.0..=1.0).contains(&forecast.chance_of_more_than(horizon, 3.0)));
            }
        }
    }

    #[test]
    fn the_chance_of_more_than_a_quantile_is_the_rest(horizon in 0.1..30.0, service in 0.3..0.999) {
        let item = alone(&steady(1, 40)[0]);
        let new = Forecast::from_comparables(&[&item], &[]);
        for forecast in [Forecast::normal(100.0, 10.0, 4), item.overridden(300.0), new, item] {
            let chance = forecast.chance_of_more_than(horizon, forecast.quantile(horizon, service));
            prop_assert!((chance + service - 1.0).abs() < 1e-6);
        }
    }

    #[test]
    fn forecasting_further_changes_nothing_nearer(series in any_catalogue(), season in any_season()) {
        for (near, far) in catalogue(&series, season, 5).iter().zip(catalogue(&series, season, 520)) {
            prop_assert_eq!(&near.mean[..], &far.mean[..5]);
            prop_assert_eq!(near.quantile(5.0, 0.9), far.quantile(5.0, 0.9));
        }
    }
}
