//! Drafts what a thread has asked for. Named and scaled quantities become changes by hand, so that Orders opens the same draft.

use std::collections::{BTreeMap, HashMap};

use almanac_domain::{BuyRequest, Exception, LineFacts, OrderList, Reasoned, Result};
use almanac_plan::Draft;

use super::super::orders::Inputs;
use super::super::{Planning, worded};
use super::Talk;

/// Each halves the range in which the largest scale that fits the budget lies.
const BISECTIONS: usize = 16;

impl Planning<'_> {
    pub(crate) fn draft_as_asked(&self, talk: &Talk) -> Result<OrderList> {
        let inputs = self.inputs()?;
        let catalogue = &*inputs.catalogue;
        let mut request = BuyRequest { items: Vec::new(), changes: BTreeMap::new(), ..talk.request.clone() };
        if talk.asked.scope.is_some() {
            request.items =
                talk.items(catalogue).into_iter().map(|index| catalogue.items[index].code.clone()).collect();
        }
        for (code, units) in
            talk.asked.quantities.iter().filter(|(code, _)| request.items.is_empty() || request.items.contains(code))
        {
            request.changes.insert(code.clone(), Reasoned { units: *units, reason: "Set in chat".to_owned() });
        }
        let mut notes = talk.notes.clone();
        if !talk.asked.scales.is_empty() {
            let base = inputs.draft(&BuyRequest { budget: talk.asked.budget_before_scaling, ..request.clone() })?;
            notes.extend(scale(&inputs, talk, &base, &mut request)?);
        }
        let draft = inputs.draft(&request)?;
        let change = self.change_of_rules(&inputs, &request, &draft)?;
        let mut order = worded(draft, change, &request, inputs.sentences.clone());
        order.notes.splice(0..0, notes);
        Ok(order)
    }
}

/// Adds the scaled quantities to the request, and returns what must be said of them. The budget still holds.
fn scale(inputs: &Inputs, talk: &Talk, base: &Draft, request: &mut BuyRequest) -> Result<Vec<String>> {
    let mut factors: HashMap<&str, f64> = HashMap::new();
    for (scope, factor) in &talk.asked.scales {
        for index in inputs.catalogue.items_in(scope) {
            *factors.entry(&inputs.catalogue.items[index].code).or_insert(1.0) *= factor;
        }
    }
    // What the budget cut stays cut, or the money that scaling frees would be spent on it.
    let is_cut = |line: &LineFacts| line.exceptions.iter().any(|it| matches!(it, Exception::CutByBudget { .. }));
    let named = request.changes.clone();
    let mut lines = Vec::from_iter(
        base.lines.iter().filter(|line| (line.quantity > 0.0 || is_cut(line)) && !named.contains_key(line.key())),
    );
    lines.sort_by(|left, right| left.risk.total_cmp(&right.risk));
    let with_share = |share: f64| {
        let factor = |line: &LineFacts| share * factors.get(line.item.as_str()).unwrap_or(&1.0);
        let mut changes = named.clone();
        for (line, units) in
            lines.iter().zip(scaled(&lines, factor)).filter(|(line, units)| *units != line.quantity || is_cut(line))
        {
            changes.insert(line.key().to_owned(), Reasoned { units, reason: "Scaled in chat".to_owned() });
        }
        changes
    };
    let fits = |changes| {
        Ok(inputs.draft(&BuyRequest { changes, budget: None, ..request.clone() })?.cost
            <= request.budget.unwrap_or(f64::INFINITY))
    };
    let mut notes = vec![
        "Scaled quantities are rounded to whole cases and minimums, up on some lines and down on others.".to_owned(),
    ];
    let mut share = 1.0;
    let fits_whole: Result<bool> = if request.budget.is_some() { fits(with_share(1.0)) } else { Ok(true) };
    if !fits_whole? {
        let mut high = 1.0;
        share = 0.0;
        for _ in 0..BISECTIONS {
            let middle = (share + high) / 2.0;
            if fits(with_share(middle))? { share = middle } else { high = middle }
        }
        notes.push("The budget does not allow that size, so the draft is as large as it does allow.".to_owned());
    }
    if !named.is_empty() {
        notes.push("The quantities that you named are not scaled.".to_owned());
    }
    request.changes = with_share(share);
    Ok(notes)
}

/// Each line goes to the orderable quantity just above or just below its exact share. What one gains by rounding, the
/// next gives back (error diffusion), so that the total is scaled too.
fn scaled(lines: &[&LineFacts], factor: impl Fn(&LineFacts) -> f64) -> Vec<f64> {
    let (mut quantities, mut gained) = (Vec::new(), 0.0);
    for line in lines {
        let exact = line.quantity * factor(line);
        let (case, minimum) =
            line.working.as_ref().map_or((1.0, 0.0), |working| (working.case_pack.value, working.minimum.value));
        let smallest = (minimum / case).ceil().max(1.0) * case;
        let cases = exact / case;
        let (down, up) = ((cases + 1e-9).floor() * case, (cases - 1e-9).ceil() * case);
        let (down, up) = if down < smallest && exact > 0.0 { (0.0, smallest) } else { (down, up.max(0.0)) };
        let each = line.cost.filter(|cost| *cost > 0.0).map_or(1.0, |cost| cost / line.quantity);
        let error = |quantity: f64| gained + (quantity - exact) * each;
        let quantity = if factor(line) == 1.0 {
            line.quantity
        } else if error(down).abs() < error(up).abs() {
            down
        } else {
            up
        };
        gained = error(quantity);
        quantities.push(quantity + 0.0);
    }
    quantities
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn each_line_is_within_a_unit_of_its_share_and_so_is_the_total(quantities in prop::collection::vec(1..500_u32, 1..40), factor in 0.05..3.0_f64) {
            let lines = Vec::from_iter(quantities.iter().map(|units| LineFacts { quantity: f64::from(*units), ..LineFacts::default() }));
            let scaled = scaled(&Vec::from_iter(&lines), |_| factor);
            for (line, units) in lines.iter().zip(&scaled) {
                prop_assert!(units.fract() == 0.0 && (units - line.quantity * factor).abs() < 1.0);
            }
            let total: f64 = lines.iter().map(|line| line.quantity * factor).sum();
            prop_assert!((scaled.iter().sum::<f64>() - total).abs() <= 0.5 + 1e-6);
        }
    }
}
