//! Other readings of a draft: what needs attention, each supplier's order, and how its rules would have done.

use std::collections::BTreeMap;

use almanac_domain::{Attention, BuyRequest, Concern, ConcernKind, ConcernTotal, Replay, Result, SupplierOrder};
use almanac_sentences::{attention, exceptions, report};

use super::{Planning, today};

const MOST_CONCERNS: usize = 500;

impl Planning<'_> {
    /// The first `count` concerns, of one kind or of all.
    pub fn attention(&self, request: &BuyRequest, kind: Option<ConcernKind>, count: usize) -> Result<Attention> {
        self.with_draft(request, |catalogue, draft| {
            let drafted_from = if request.per_location { catalogue.per_location() } else { catalogue };
            let mut concerns = almanac_plan::concerns(drafted_from, draft);
            let mut totals: BTreeMap<ConcernKind, ConcernTotal> = BTreeMap::new();
            for Concern { kind, money, .. } in &concerns {
                let empty =
                    || ConcernTotal { kind: *kind, label: attention::label(*kind).to_owned(), lines: 0, money: None };
                let total = totals.entry(*kind).or_insert_with(empty);
                total.lines += 1;
                if let Some(money) = money {
                    total.money = Some(((total.money.unwrap_or(0.0) + money) * 100.0).round() / 100.0);
                }
            }
            concerns.retain(|concern| kind.is_none_or(|kind| concern.kind == kind));
            concerns.truncate(count.min(MOST_CONCERNS));
            let worded = |concern: Concern| {
                let line = draft.lines.iter().find(|line| line.key == concern.key);
                let hold = line.and_then(|line| line.exceptions.iter().find(|it| it.held_quantity().is_some()));
                attention::worded(concern, hold.map(|hold| exceptions::exception(hold, draft.currency.as_ref())))
            };
            let mut notes: Vec<String> = catalogue.warnings(today()).iter().map(report::warning).collect();
            if !catalogue.has_stock() {
                notes.push(attention::NO_STOCK.to_owned());
            }
            Attention {
                as_of: catalogue.as_of,
                currency: draft.currency.clone(),
                has_stock: catalogue.has_stock(),
                totals: totals.into_values().collect(),
                concerns: concerns.into_iter().map(worded).collect(),
                notes,
            }
        })
    }

    pub fn supplier_orders(&self, request: &BuyRequest) -> Result<Vec<SupplierOrder>> {
        self.with_draft(request, almanac_plan::supplier_orders)
    }

    /// `with_curve` also replays at several service levels, which takes longer.
    pub fn replay(&self, request: &BuyRequest, weeks: usize, with_curve: bool) -> Result<Replay> {
        let inputs = self.inputs()?;
        let replayed = almanac_plan::replay::replay(&inputs.catalogue, request, &inputs.sentences, weeks, with_curve)?;
        Ok(almanac_sentences::replay::worded(replayed, request, inputs.catalogue.currency.clone()))
    }
}
