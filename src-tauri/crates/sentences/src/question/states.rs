//! What "running out" and "dead" mean where the question does not say.

use almanac_domain::{
    Aspect, Comparison, DemandQuery, Dimension, Measure, Order, RecordKind, Threshold, TimeUnit, days_between,
};

use super::grouping::Rows;
use super::reader::Reader;
use super::thresholds::{DAYS_DEAD, DAYS_TO_RUN_OUT, Tests};
use super::words::{State, Word};
use crate::language::{Meaning, Tense, When};

pub fn set_tests(reader: &mut Reader, query: &mut DemandQuery, tests: &Tests, rows: &Rows) {
    use Measure::*;
    let as_of = reader.known.catalogue.as_of;
    query.having.retain(|held| !tests.having.iter().any(|test| test.measure == held.measure));
    query.having.extend(&tests.having);
    let test = |query: &mut DemandQuery, measure: Measure, comparison: Comparison, value: f64| {
        if query.having.iter().all(|held| held.measure != measure) {
            query.having.push(Threshold { measure, comparison, value, of: Aspect::Value });
        }
    };
    let names_item = query.filters.iter().any(|filter| filter.dimension == Dimension::Item && !filter.exclude);
    if tests.states.contains(&State::RunningOut) {
        let days = query.period.take().zip(as_of).map(|(period, as_of)| f64::from(days_between(as_of, period.last)));
        if days.is_some() || !(names_item || reader.has(&Word::When) || rows.rank.is_some() || !tests.having.is_empty())
        {
            test(query, RunOutDate, Comparison::AtMost, days.unwrap_or(DAYS_TO_RUN_OUT));
        }
        (query.rolls_by, query.order) = (None, Some(Order::Lowest));
    }
    let is_of_idle_items = tests.states.iter().any(|state| matches!(state, State::Dead | State::Unsold));
    if is_of_idle_items || reader.says(|word| matches!(word, Word::State(State::Dead | State::Unsold))) {
        let is_ever = reader
            .phrases
            .iter()
            .any(|phrase| phrase.words == "never" || phrase.meaning == Meaning::Time(When::Always));
        if query.period.is_none() && !is_ever {
            query.period = as_of.and_then(|as_of| When::Trailing(TimeUnit::Day, DAYS_DEAD).days(as_of, Tense::Past));
            query.rolls_by = Some(TimeUnit::Day);
        }
    }
    if is_of_idle_items {
        let is_by_item = query.filters.iter().all(|filter| filter.dimension.is_of_item())
            && rows.subjects.iter().chain(&rows.cuts).all(Dimension::is_of_item);
        if reader.known.catalogue.has_stock() && is_by_item {
            if tests.states.contains(&State::Dead)
                && reader.phrases.iter().any(|phrase| phrase.words.ends_with("stock") || phrase.words.ends_with("dust"))
            {
                test(query, OnHand, Comparison::Over, 0.0);
            }
            query.measures.retain(|measure| *measure != Units);
            let beside = [Some(OnHand), reader.known.has_costs().then_some(StockValue)];
            query
                .measures
                .extend(Vec::from_iter(beside.into_iter().flatten().filter(|it| !query.measures.contains(it))));
        }
    }
    // In "out of stock but on order", the second is a test too. In "…and how many are on order?" it is asked for.
    let Some(first) = tests.first else { return };
    for place in reader.places() {
        let measure = match reader.phrases[place].meaning {
            Meaning::Word(Word::InStock) => OnHand,
            Meaning::Word(Word::Measure(OnOrder)) => OnOrder,
            Meaning::Word(Word::Sold)
                if tests.having.iter().all(|test| test.measure.records() != RecordKind::Sales)
                    && rows.rank.is_none() =>
            {
                Units
            }
            _ => continue,
        };
        let asks = |word: &Word| {
            matches!(
                word,
                Word::HowMany | Word::HowMuch | Word::What | Word::Pointer | Word::When | Word::Also | Word::Units
            )
        };
        let is_asked_for = reader.phrases[first.min(place)..place].iter().any(|phrase| {
            matches!(&phrase.meaning, Meaning::Word(word) if asks(word))
                && phrase.words != "anything"
                && phrase.words != "something"
        });
        let is_tested = tests.having.iter().any(|test| test.measure.records() == measure.records());
        let is_counted = measure == Units && place < first && reader.has(&Word::HowMany);
        if !is_asked_for && !is_tested && !is_counted {
            test(query, measure, Comparison::Over, 0.0);
        }
    }
}
