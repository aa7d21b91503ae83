//! Tests on the figures: "over $4,000", "nothing on order", "not sold", "out of stock".

use almanac_domain::{Aspect, Comparison, Measure, Threshold, add_days, days_between};

use super::reader::Reader;
use super::words::{State, Word};
use crate::language::{Amount, Meaning, Tense, Unit, When};

/// "Running out" means within this many days, and "dead" no sale for this many, unless the question names its own.
pub const DAYS_TO_RUN_OUT: f64 = 28.0;
pub const DAYS_DEAD: i32 = 90;

#[derive(Debug, Default)]
pub struct Tests {
    pub having: Vec<Threshold>,
    pub states: Vec<State>,
    /// Where the first test stands.
    pub first: Option<usize>,
}

impl Tests {
    fn add(&mut self, place: usize, measure: Measure, comparison: Comparison, value: f64, of: Aspect) {
        self.first = Some(self.first.map_or(place, |first| first.min(place)));
        let threshold = Threshold { measure, comparison, value, of };
        if !self.having.contains(&threshold) {
            self.having.push(threshold);
        }
    }
}

/// `usual` is the measure that a bare figure tests.
pub fn read(reader: &mut Reader, usual: Option<Measure>) -> Tests {
    let mut tests = Tests::default();
    for place in reader.places() {
        match reader.word(place).cloned() {
            Some(Word::State(state)) => state_test(reader, place, state, &mut tests),
            Some(Word::Measure(Measure::LastSale)) => last_sale_test(reader, place, &mut tests),
            Some(Word::Compare(comparison)) => figure_test(reader, place, place + 1, comparison, usual, &mut tests),
            Some(Word::OrBeyond(comparison)) => {
                let figure = (place.saturating_sub(2)..place).rfind(|before| reader.amount(*before).is_some());
                figure.into_iter().for_each(|figure| figure_test(reader, place, figure, comparison, usual, &mut tests));
            }
            Some(Word::Between) => match (reader.amount(place + 1), reader.amount(place + 3)) {
                (Some(low), Some(high)) => {
                    if low.unit == Unit::Plain {
                        reader.phrases[place + 1].meaning =
                            Meaning::Amount(Amount { value: low.value, unit: high.unit });
                    }
                    if let Some((measure, value, of)) = tested(reader, place + 3, usual) {
                        let scale = if high.value == 0.0 { 1.0 } else { value / high.value };
                        tests.add(place, measure, Comparison::AtLeast, low.value * scale, of);
                        tests.add(place, measure, Comparison::AtMost, value, of);
                        (place..=place + 3).for_each(|taken| reader.take(taken));
                    }
                }
                // "Split between the stores", "the gap between Bath and Frome"
                _ => reader.take(place),
            },
            _ => {}
        }
    }
    for place in reader.places() {
        let is_zero = reader.amount(place).is_some_and(|amount| amount.value == 0.0 && amount.unit == Unit::Plain);
        if is_zero || matches!(reader.word(place), Some(Word::Not | Word::None | Word::Except)) {
            zero_test(reader, place, &mut tests);
        }
    }
    tests
}

fn state_test(reader: &mut Reader, place: usize, state: State, tests: &mut Tests) {
    use Comparison::*;
    let is_excepted = matches!(reader.word_before(place), Some(Word::Except | Word::Not));
    let test = match (state, is_excepted) {
        (State::OutOfStock, false) => Some((Measure::OnHand, AtMost)),
        (State::OutOfStock, true) => Some((Measure::OnHand, Over)),
        (State::Dead | State::Unsold, false) => Some((Measure::Units, AtMost)),
        (State::Dead | State::Unsold, true) => Some((Measure::Units, Over)),
        (State::Excess, false) => Some((Measure::ExcessUnits, Over)),
        (State::Loss, false) => Some((Measure::Margin, Under)),
        (State::RunningOut, false) => None,
        _ => return,
    };
    reader.take(place);
    if is_excepted {
        reader.take(place - 1);
    } else {
        tests.states.push(state);
    }
    tests.first.get_or_insert(place);
    if let Some((measure, comparison)) = test {
        tests.add(place, measure, comparison, 0.0, Aspect::Value);
    }
}

/// "Last sold before June", "last sold more than 60 days ago".
fn last_sale_test(reader: &mut Reader, place: usize, tests: &mut Tests) {
    let Some(as_of) = reader.known.catalogue.as_of else { return };
    let is_over = reader.word(place + 1) == Some(&Word::Compare(Comparison::Over));
    let at = place + 1 + usize::from(is_over);
    let last = match reader.at(at) {
        Some(Meaning::Time(When::Calendar(unit, ago))) if is_over => {
            unit.moved(as_of, *ago).map(|day| add_days(day, -1))
        }
        Some(Meaning::Time(when @ When::Before(_))) => when.days(as_of, Tense::Past).map(|days| days.last),
        _ => None,
    };
    if let Some(last) = last {
        tests.add(place, Measure::LastSale, Comparison::AtMost, days_between(as_of, last).into(), Aspect::Value);
        (place + 1..=at).for_each(|taken| reader.take(taken));
    }
}

fn figure_test(
    reader: &mut Reader,
    word: usize,
    figure: usize,
    comparison: Comparison,
    usual: Option<Measure>,
    tests: &mut Tests,
) {
    let Some((measure, mut value, of)) = tested(reader, figure, usual) else { return };
    let mut comparison = comparison;
    // "Down more than 20%" is a change below −20.
    if of != Aspect::Value && of != Aspect::Share && reader.has(&Word::Fall) {
        value = -value;
        comparison = match comparison {
            Comparison::Under => Comparison::Over,
            Comparison::AtMost => Comparison::AtLeast,
            Comparison::AtLeast => Comparison::AtMost,
            Comparison::Over => Comparison::Under,
        };
    }
    tests.add(word, measure, comparison, value, of);
    reader.take(word);
    reader.take(figure);
}

/// The measure that the figure at `place` is of, with the figure in its unit.
fn tested(reader: &Reader, place: usize, usual: Option<Measure>) -> Option<(Measure, f64, Aspect)> {
    use Measure::*;
    let amount = reader.amount(place)?;
    // The words just after the figure, and then those before it, nearest first.
    let after = (place + 1..reader.phrases.len()).take_while(|after| {
        matches!(&reader.phrases[*after].meaning, Meaning::Word(word) if !matches!(word, Word::And | Word::Compare(_) | Word::Not | Word::None))
    });
    let near = Vec::from_iter(
        after
            .take(3)
            .chain((0..place).rev())
            .chain(place + 1..reader.phrases.len())
            .filter_map(|place| reader.word(place)),
    );
    // In "orders over 200" the figure is each order's size, and in "over 200 orders" their number.
    let sizes_orders = (0..place).any(|before| reader.word(before) == Some(&Word::Orders))
        && !reader.says(|word| matches!(word, Word::Dimension(_) | Word::Who));
    if sizes_orders && matches!(amount.unit, Unit::Plain | Unit::Money(_)) {
        return Some((if reader.has(&Word::Units) { Units } else { Revenue }, amount.value, Aspect::Value));
    }
    let is_change = reader.says(|word| matches!(word, Word::Rise | Word::Fall | Word::Change));
    let aspect = |change: Aspect| if is_change { change } else { Aspect::Value };
    let first = |read: fn(&Word) -> Option<Measure>| near.iter().find_map(|word| read(word));
    match amount.unit {
        Unit::Time(_) => {
            let days = amount.days()?;
            let measure = first(|word| match word {
                Word::Measure(LeadTimeDays | OnOrder) | Word::Earn => Some(LeadTimeDays),
                Word::Measure(CoverWeeks | CoverDays | OnHand) | Word::InStock | Word::Supplies => Some(CoverWeeks),
                Word::Sold | Word::Sales | Word::Measure(LastSale | Overdue) | Word::State(_) => Some(Units),
                _ => None,
            })?;
            match measure {
                LeadTimeDays => Some((measure, days, Aspect::Value)),
                CoverWeeks if amount.unit == Unit::Time(almanac_domain::TimeUnit::Day) => {
                    Some((CoverDays, days, Aspect::Value))
                }
                CoverWeeks => Some((measure, days / 7.0, Aspect::Value)),
                _ => None,
            }
        }
        Unit::Percent
            if reader.says(|word| matches!(word, Word::Margin | Word::Measure(Margin | MarginPercent)))
                && !is_change =>
        {
            Some((MarginPercent, amount.value, Aspect::Value))
        }
        Unit::Percent => {
            let measure = first(counted).or(usual).unwrap_or(Units);
            let measure = if reader.has(&Word::Money) && measure == Units { Revenue } else { measure };
            Some((measure, amount.value, if is_change { Aspect::ChangePercent } else { Aspect::Share }))
        }
        Unit::Money(_) => {
            let measure = first(|word| match word {
                Word::Measure(OnHand) | Word::InStock | Word::Have => Some(StockValue),
                Word::Measure(OnOrder) => Some(OnOrderValue),
                Word::Measure(measure) if measure.kind() == almanac_domain::CellKind::Money => Some(*measure),
                Word::Margin => Some(Margin),
                Word::Cost => Some(UnitCost),
                Word::Sales | Word::Sold | Word::Earn | Word::Bought => Some(Revenue),
                _ => None,
            });
            let is_each = reader.is_led_by(place - 1, &["for"]) && reader.has(&Word::Sold) && measure == Some(Revenue);
            let usual = usual.filter(|measure| measure.kind() == almanac_domain::CellKind::Money);
            Some((
                if is_each { Price } else { measure.or(usual).unwrap_or(Revenue) },
                amount.value,
                aspect(Aspect::Change),
            ))
        }
        Unit::Plain => {
            let is_spent =
                reader.phrases.iter().any(|phrase| phrase.words.starts_with("spen")) || reader.has(&Word::Earn);
            let in_money = (is_spent || reader.has(&Word::Money)) && !reader.has(&Word::Units);
            let measure = first(counted).map(|measure| match measure {
                Units if in_money => Revenue,
                OnHand if in_money => StockValue,
                other => other,
            });
            let measure = measure.or(in_money.then_some(Revenue)).or(usual).unwrap_or(if reader.has(&Word::Have) {
                OnHand
            } else {
                Units
            });
            Some((measure, amount.value, aspect(Aspect::Change)))
        }
    }
}

fn counted(word: &Word) -> Option<Measure> {
    match word {
        Word::Measure(measure) if measure.kind() != almanac_domain::CellKind::Date => Some(*measure),
        Word::InStock => Some(Measure::OnHand),
        Word::Sales | Word::Sold | Word::Bought => Some(Measure::Units),
        Word::Orders => Some(Measure::Orders),
        Word::Margin => Some(Measure::Margin),
        Word::Cost => Some(Measure::UnitCost),
        _ => None,
    }
}

/// "No sales", "has not sold", "sold nothing", "zero on the shelf".
fn zero_test(reader: &mut Reader, place: usize, tests: &mut Tests) {
    let is_passed = |place: &usize| {
        reader.at(*place).is_none()
            || matches!(reader.word(*place), Some(Word::What | Word::Units | Word::Have | Word::None | Word::Pointer))
    };
    let next = (place + 1..reader.phrases.len()).find(|after| !is_passed(after));
    let last = (0..place).rfind(|before| !is_passed(before)).filter(|_| reader.word(place) != Some(&Word::Except));
    let measure_at = |place: usize| {
        Some((place, reader.word(place).and_then(counted).filter(|it| it.is_sum() || *it == Measure::Orders)?))
    };
    let Some((at, measure)) = next.and_then(measure_at).or(last.and_then(measure_at)) else { return };
    // "Leaving out what did not sell" keeps what did.
    let lead = (place.saturating_sub(3)..place).rfind(|before| {
        !is_passed(before) && reader.word(*before) != Some(&Word::Dimension(almanac_domain::Dimension::Item))
    });
    let exception = lead.filter(|lead| reader.word(*lead) == Some(&Word::Except));
    let is_absence = reader.word(place) != Some(&Word::Except) || reader.phrases[place].words == "without";
    if !is_absence {
        return;
    }
    let measure = if measure == Measure::Revenue || measure == Measure::Orders { Measure::Units } else { measure };
    tests.add(
        place,
        measure,
        if exception.is_some() { Comparison::Over } else { Comparison::AtMost },
        0.0,
        Aspect::Value,
    );
    if measure == Measure::Units && exception.is_none() {
        tests.states.push(State::Unsold);
    }
    let nones = Vec::from_iter(
        (place..at.max(place) + 3)
            .filter(|other| reader.word(*other) == Some(&Word::None) && reader.word(place) == Some(&Word::Not)),
    );
    let one = (at + 1..at + 2)
        .filter(|after| reader.amount(*after).is_some_and(|amount| amount.value == 1.0 && amount.unit == Unit::Plain));
    for taken in [place, at].into_iter().chain(exception).chain(nones).chain(Vec::from_iter(one)) {
        reader.take(taken);
    }
}
