//! Serves an order list a page at a time. The latest lists are kept as facts, and only a page's lines are put in words.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Weak};

use almanac_domain::{
    BuyRequest, Error, LineFacts, ListRef, OpenedLine, OrderLine, OrderList, OrderPage, OrderRow, PageRequest,
    PlacedBuy, Result, RuledSentence, SavedBuy, ScoredBuy, UserId, fingerprint,
};
use almanac_plan::{Catalogue, Draft, total_cost};
use almanac_sentences::order::Wording;
use jiff::civil::Date;

use super::orders::worded;
use super::{Planning, export_order, today};

const MOST_ROWS: usize = 500;
/// A draft, and the saved buy that is held beside it.
const LISTS_KEPT: usize = 2;

pub(super) struct Listing {
    key: Key,
    stamp: String,
    list: List,
}

/// All that a list depends on.
struct Key {
    planner: UserId,
    list: ListRef,
    catalogue: Weak<Catalogue>,
    sentences: Vec<RuledSentence>,
    placed: Vec<PlacedBuy>,
    today: Date,
}

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        self.catalogue.ptr_eq(&other.catalogue)
            && (&self.planner, &self.list, &self.sentences, &self.placed, self.today)
                == (&other.planner, &other.list, &other.sentences, &other.placed, other.today)
    }
}

enum List {
    /// `untried` is the same draft without the terms that are being tried.
    Draft {
        draft: Draft,
        request: BuyRequest,
        change: Option<String>,
        untried: Option<Box<Draft>>,
    },
    Saved(ScoredBuy),
}

/// A row of the list: a heading over a run of lines, or one line.
enum Row {
    Heading { lines: Vec<usize> },
    Line(usize),
}

impl Planning<'_> {
    pub fn page(&self, list: &ListRef, page: &PageRequest) -> Result<OrderPage> {
        Ok(self.listing(list)?.page(page))
    }

    /// Saves the draft that the planner saw.
    pub fn save_draft(&self, request: &BuyRequest, stamp: &str) -> Result<SavedBuy> {
        self.save_buy(&self.as_seen(&ListRef::Draft(request.clone()), stamp)?)
    }

    /// Writes the list that the planner saw.
    pub fn export(&self, list: &ListRef, stamp: &str, file: &Path) -> Result<()> {
        export_order(&self.as_seen(list, stamp)?, file)
    }

    fn as_seen(&self, list: &ListRef, stamp: &str) -> Result<OrderList> {
        let listing = self.listing(list)?;
        if listing.stamp != stamp {
            return Err(Error::conflict("The order list has changed since it was shown. Look at it again."));
        }
        Ok(match &listing.list {
            List::Draft { draft, request, change, .. } => {
                worded(draft.clone(), change.clone(), request, listing.key.sentences.clone())
            }
            List::Saved(scored) => scored.order.clone(),
        })
    }

    fn listing(&self, list: &ListRef) -> Result<Arc<Listing>> {
        let inputs = self.inputs()?;
        let key = Key {
            planner: self.planner().clone(),
            list: list.clone(),
            catalogue: Arc::downgrade(&inputs.catalogue),
            sentences: inputs.sentences.clone(),
            placed: inputs.placed.clone(),
            today: today(),
        };
        let kept = &self.engine().planning.lists;
        if let Some(listing) = kept.lock().iter().find(|listing| listing.key == key) {
            return Ok(Arc::clone(listing));
        }
        let list = match list {
            ListRef::Saved(id) => List::Saved(self.scored_buy(id)?),
            ListRef::Draft(request) => {
                let draft = inputs.draft(request)?;
                let plain = BuyRequest { service_level: None, lead_time_days: None, budget: None, ..request.clone() };
                let untried = if plain == *request { None } else { Some(Box::new(inputs.draft(&plain)?)) };
                let change = self.change_of_rules(&inputs, request, &draft)?;
                List::Draft { draft, request: request.clone(), change, untried }
            }
        };
        let ordered = list.lines().into_iter().map(|line| format!("{} {} {:?}", line.item, line.quantity, line.cost));
        let listing = Arc::new(Listing { stamp: format!("{:016x}", fingerprint(ordered)), key, list });
        let mut kept = kept.lock();
        kept.push(Arc::clone(&listing));
        if kept.len() > LISTS_KEPT {
            kept.remove(0);
        }
        Ok(listing)
    }
}

impl List {
    fn lines(&self) -> Vec<&LineFacts> {
        match self {
            Self::Draft { draft, .. } => draft.lines.iter().collect(),
            Self::Saved(scored) => scored.order.lines.iter().map(|line| &line.facts).collect(),
        }
    }

    fn is_exception(&self, index: usize) -> bool {
        match self {
            Self::Draft { draft, .. } => !draft.lines[index].exceptions.is_empty(),
            // The lines of format 3 have their flags alone.
            Self::Saved(scored) => !scored.order.lines[index].flags.is_empty(),
        }
    }

    fn worded(&self) -> Box<dyn Fn(usize) -> OrderLine + '_> {
        match self {
            Self::Draft { draft, .. } => {
                let wording = Wording::new(draft);
                Box::new(move |index| wording.line(draft.lines[index].clone()))
            }
            Self::Saved(scored) => Box::new(|index| scored.order.lines[index].clone()),
        }
    }

    /// The lines that match, under their headings: the exceptions, then each supplier.
    fn rows(&self, lines: &[&LineFacts], request: &PageRequest, untried: &HashMap<&str, f64>) -> Vec<Row> {
        let search = request.search.trim().to_lowercase();
        let is_shown = |index: &usize| {
            let line = lines[*index];
            if !search.is_empty() {
                let text = format!("{} {} {}", line.item, line.name, line.supplier.as_deref().unwrap_or_default());
                return text.to_lowercase().contains(&search);
            }
            request.with_zeros
                || line.quantity > 0.0
                || self.is_exception(*index)
                || request.opened.as_ref() == Some(&line.item)
                || untried.get(line.item.as_str()).is_some_and(|quantity| *quantity > 0.0)
        };
        let shown: Vec<usize> = (0..lines.len()).filter(is_shown).collect();
        let heading = |index: usize| (!self.is_exception(index)).then_some(&lines[index].supplier);
        let mut rows = Vec::new();
        for group in shown.chunk_by(|one, next| heading(*one) == heading(*next)) {
            rows.push(Row::Heading { lines: group.to_vec() });
            rows.extend(group.iter().map(|index| Row::Line(*index)));
        }
        rows
    }
}

impl Listing {
    fn page(&self, request: &PageRequest) -> OrderPage {
        let (list, lines, worded) = (&self.list, self.list.lines(), self.list.worded());
        let (as_of, cost, currency, budget, notes) = match list {
            List::Draft { draft, change, .. } => {
                let notes = change.iter().cloned().chain(Wording::new(draft).notes()).collect();
                (draft.as_of, draft.cost, &draft.currency, draft.budget, notes)
            }
            List::Saved(ScoredBuy { order, .. }) => {
                (order.as_of, order.cost, &order.currency, order.budget, order.notes.clone())
            }
        };
        let (untried, scored) = match list {
            List::Draft { untried, .. } => (untried.as_deref(), None),
            List::Saved(scored) => (None, Some(scored)),
        };
        let quantities = untried.map(Draft::quantities).unwrap_or_default();
        let scores: HashMap<&str, _> =
            scored.iter().flat_map(|it| &it.scores).map(|score| (score.item.as_str(), score)).collect();
        let score = |index: usize| scores.get(lines[index].item.as_str()).map(|score| (*score).clone());

        let rows = list.rows(&lines, request, &quantities);
        let shown = |row: &Row| match row {
            Row::Heading { lines: group } => {
                let exceptions = list.is_exception(group[0]);
                OrderRow::Heading {
                    exceptions,
                    supplier: if exceptions { None } else { lines[group[0]].supplier.clone() },
                    cost: total_cost(group.iter().map(|index| lines[*index]), currency.as_ref()),
                }
            }
            Row::Line(index) => OrderRow::Line {
                line: Box::new(worded(*index)),
                untried_quantity: untried.map(|_| quantities.get(lines[*index].item.as_str()).copied().unwrap_or(0.0)),
                score: score(*index),
            },
        };
        let opened =
            lines.iter().position(|line| request.opened.as_ref() == Some(&line.item)).map(|index| OpenedLine {
                row: rows.iter().position(|row| matches!(row, Row::Line(line) if *line == index)),
                line: worded(index),
                score: score(index),
            });
        OrderPage {
            stamp: self.stamp.clone(),
            lines: lines.len(),
            lines_ordered: lines.iter().filter(|line| line.quantity > 0.0).count(),
            cost: lines.iter().any(|line| line.cost.is_some()).then_some(cost),
            currency: currency.clone(),
            untried_cost: untried.map(|draft| draft.cost),
            summary: scored.map(|scored| scored.summary.clone()),
            is_scored: !scores.is_empty(),
            total: rows.len(),
            rows: rows.iter().skip(request.offset).take(request.count.min(MOST_ROWS)).map(shown).collect(),
            as_of,
            budget,
            notes,
            opened,
        }
    }
}
