//! Spends a budget where it removes the most stock-out risk for the money.
//!
//! This is greedy marginal analysis: the next step always goes to the line where it prevents the most expected lost
//! sales for each unit of money.

use std::collections::BinaryHeap;

use almanac_forecast::Forecast;

use crate::line::Terms;

/// A large line is granted in about this many steps, and not case by case.
const STEPS: f64 = 40.0;

/// What one line asks of the budget.
pub struct LineRequest<'a> {
    pub forecast: &'a Forecast,
    pub terms: Terms,
    pub wanted: f64,
    pub unit_cost: f64,
}

impl LineRequest<'_> {
    fn next_step(&self, granted: f64) -> f64 {
        let step = if granted == 0.0 { self.terms.smallest_order() } else { self.terms.cases_up(self.wanted / STEPS) };
        step.min(self.wanted - granted)
    }

    /// The units of lost sales that the next step prevents, for each unit of money: the mean chance that a unit of the
    /// step is needed, by the midpoint rule on its thirds, over the unit's cost.
    fn worth(&self, granted: f64) -> f64 {
        let (from, step) = (self.terms.position + granted, self.next_step(granted));
        let chance = |part: f64| self.forecast.chance_of_more_than(self.terms.horizon, from + part * step);
        (chance(1.0 / 6.0) + chance(0.5) + chance(5.0 / 6.0)) / 3.0 / self.unit_cost
    }
}

/// What each request gets: nothing, or whole cases from its minimum up to what it wanted. Unit costs are above zero.
pub fn spend(mut money: f64, requests: &[LineRequest]) -> Vec<f64> {
    if requests.iter().map(|request| request.wanted * request.unit_cost).sum::<f64>() <= money + 1e-6 {
        return requests.iter().map(|request| request.wanted).collect();
    }
    // The bits of a float that is not negative sort as the float does.
    let entry = |index: usize, granted: f64| (requests[index].worth(granted).to_bits(), std::cmp::Reverse(index));
    let mut queue: BinaryHeap<_> =
        (0..requests.len()).filter(|index| requests[*index].wanted > 0.0).map(|index| entry(index, 0.0)).collect();
    let mut granted = vec![0.0; requests.len()];
    while let Some((_, std::cmp::Reverse(index))) = queue.pop() {
        let request = &requests[index];
        let step = request.next_step(granted[index]).min(request.terms.cases_down(money / request.unit_cost));
        if step > 0.0 && granted[index] + step >= request.terms.smallest_order() {
            granted[index] += step;
            money -= step * request.unit_cost;
            if granted[index] < request.wanted {
                queue.push(entry(index, granted[index]));
            }
        }
    }
    granted
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn request(forecast: &Forecast, position: f64, minimum: f64, case: f64, unit_cost: f64) -> LineRequest<'_> {
        let terms = Terms { horizon: 1.0, service: 0.9, position, minimum, case, cover_cap: None };
        LineRequest { forecast, terms, wanted: crate::line::size(forecast, &terms).quantity, unit_cost }
    }

    #[test]
    fn the_money_goes_to_the_item_that_is_about_to_run_out() {
        let forecast = Forecast::normal(100.0, 20.0, 1);
        assert_eq!(
            spend(50.0, &[request(&forecast, 110.0, 0.0, 10.0, 1.0), request(&forecast, 0.0, 0.0, 10.0, 1.0)]),
            [0.0, 50.0]
        );
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_budget_is_kept_and_leaves_no_case_that_it_could_pay_for(
            money in 0.0..20_000.0,
            lines in prop::collection::vec((0.0..700.0, 0..300_u32, 1..30_u32, 0.1..40.0), 1..8),
        ) {
            let forecast = Forecast::normal(600.0, 110.0, 1);
            let requests: Vec<LineRequest> = lines.iter().map(|&(position, minimum, case, cost)| request(&forecast, position, minimum.into(), case.into(), cost)).collect();
            let granted = spend(money, &requests);
            let left = money - granted.iter().zip(&requests).map(|(units, request)| units * request.unit_cost).sum::<f64>();
            prop_assert!(left >= -1e-6);
            for (units, LineRequest { terms, wanted, unit_cost, .. }) in granted.into_iter().zip(requests) {
                prop_assert!(units <= wanted && units % terms.case == 0.0 && (units == 0.0 || units >= terms.minimum));
                let next = if units == 0.0 { terms.smallest_order() } else { terms.case };
                prop_assert!(units == wanted || next * unit_cost > left);
            }
        }
    }
}
