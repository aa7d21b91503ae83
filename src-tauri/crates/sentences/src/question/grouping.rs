//! What the rows of the answer are, and which of them are kept: "by store", "which item", "the top three".

use almanac_domain::{Dimension, Measure, TimeUnit};

use super::filters::Filters;
use super::reader::Reader;
use super::words::Word;
use crate::language::{Meaning, Unit};

#[derive(Debug, Default)]
pub struct Rows {
    /// What the question asks for: "which store".
    pub subjects: Vec<Dimension>,
    /// What it is cut by: "for each month".
    pub cuts: Vec<Dimension>,
    pub is_plural: bool,
    pub mean_per: Option<Dimension>,
    /// What is counted in place of being listed.
    pub counted: Option<Measure>,
    /// Whether from the top.
    pub rank: Option<bool>,
    pub sort: Option<bool>,
    pub limit: Option<usize>,
}

pub fn read(reader: &mut Reader, filters: &Filters, has_tests: bool) -> Rows {
    let mut rows = Rows::default();
    read_ranking(reader, &mut rows);
    let wants_mean = reader.has(&Word::Mean);
    for place in reader.places() {
        let Some(dimension) = dimension_at(reader, place, &rows, has_tests) else { continue };
        reader.take(place);
        let marker = (place.saturating_sub(2)..place).rev().map_while(|before| {
            reader
                .word(before)
                .filter(|word| matches!(word, Word::By | Word::Each | Word::Distinct | Word::HowMany | Word::Chart))
        });
        let marker = Vec::from_iter(marker.cloned());
        let is_per = place > 0 && reader.phrases[place - 1].words == "per"
            || reader.amount(place).is_some()
            || matches!(reader.phrases[place].meaning, Meaning::Amount(_));
        let is_every = matches!(reader.phrases[place].meaning, Meaning::Word(Word::Every(_)));
        let is_cut = is_every || is_per || marker.iter().any(|word| matches!(word, Word::By | Word::Each));
        let follows_mean = reader.word_before(place) == Some(&Word::Mean);
        let is_rate = matches!(reader.phrases[place].meaning, Meaning::Amount(_));
        let is_timed = matches!(dimension, Dimension::Time(_));
        let is_averaged = wants_mean
            && rows.mean_per.is_none()
            && !has_own_mean(reader)
            && (is_per || is_every || (is_timed && (follows_mean || marker.contains(&Word::Each))));
        // "Average revenue per store" in a ranking or by the month lists the stores.
        if is_rate || (is_averaged && (is_timed || !reader.says(|word| matches!(word, Word::Every(_))))) {
            rows.mean_per = Some(dimension);
        } else if let Some(measure) = counted(reader, place, &dimension, &marker, &rows, has_tests) {
            rows.counted = Some(measure);
        } else if is_cut {
            add(&mut rows.cuts, dimension);
        } else if dimension != Dimension::Item || is_item_subject(reader, place, &rows, filters, has_tests) {
            rows.is_plural |= rows.subjects.is_empty() && reader.is_plural(place);
            add(&mut rows.subjects, dimension);
        }
    }
    // "Each" may come last: "how many did the stores sell each?"
    rows.cuts.retain(|cut| !rows.subjects.contains(cut));
    read_question_words(reader, filters, &mut rows);
    rows
}

fn add(list: &mut Vec<Dimension>, dimension: Dimension) {
    if !list.contains(&dimension) {
        list.push(dimension);
    }
}

/// A price or a lead time is a mean already, so "average price per category" lists the categories.
fn has_own_mean(reader: &Reader) -> bool {
    use Measure::*;
    reader.says_measure(&[
        Price,
        UnitCost,
        LeadTimeDays,
        OrderValue,
        MarginPercent,
        MinimumOrder,
        CasePack,
        CoverWeeks,
        CoverDays,
    ]) || reader.has(&Word::Cost)
        || (reader.has(&Word::Margin)
            && !reader.says(|word| matches!(word, Word::Every(_) | Word::Dimension(Dimension::Time(_)))))
}

fn read_ranking(reader: &mut Reader, rows: &mut Rows) {
    let mut ends = Vec::new();
    for place in reader.places() {
        match reader.word(place).cloned() {
            Some(Word::Rank(from_top, _)) => ends.push(from_top),
            Some(Word::Sellers(from_top)) => {
                ends.push(from_top);
                rows.is_plural |= reader.is_plural(place);
            }
            Some(Word::Sort(from_top)) => rows.sort = Some(from_top && rows.sort != Some(false)),
            Some(Word::Ordinal(count))
                if reader
                    .says(|word| matches!(word, Word::Rank(..) | Word::Sellers(_) | Word::FollowOn | Word::And)) =>
            {
                rows.limit = Some(count);
            }
            _ => continue,
        }
        if reader.phrases[place].words.ends_with("earners") {
            rows.is_plural = true;
        }
        reader.take(place);
    }
    // In "the top five worst sellers", the later word tells the end. "Best and worst" is the whole list.
    let is_both = ends.contains(&true) && ends.contains(&false) && reader.has(&Word::And);
    rows.rank = ends.last().copied().filter(|_| !is_both);
    if is_both {
        rows.sort = Some(true);
    }
    let is_ordered = rows.rank.is_some()
        || rows.sort.is_some()
        || reader.says(|word| matches!(word, Word::Rise | Word::Fall | Word::FollowOn | Word::Only));
    for place in reader.places().filter(|_| is_ordered) {
        let Some(amount) = reader.amount(place).filter(|amount| amount.value.fract() == 0.0 && amount.value >= 1.0)
        else {
            continue;
        };
        let follows_rank = place > 0 && matches!(reader.phrases[place - 1].meaning, Meaning::Word(Word::Rank(..)));
        match amount.unit {
            Unit::Plain if !matches!(reader.word(place + 1), Some(Word::Units)) || follows_rank => reader.take(place),
            Unit::Time(unit) if follows_rank => {
                reader.phrases[place].meaning = Meaning::Word(Word::Dimension(Dimension::Time(unit)))
            }
            _ => continue,
        }
        rows.limit = Some(amount.value as usize);
        break;
    }
}

fn dimension_at(reader: &Reader, place: usize, rows: &Rows, has_tests: bool) -> Option<Dimension> {
    match reader.at(place)? {
        // "The date of the last sale" is the measure.
        Meaning::Word(Word::Dimension(Dimension::Time(TimeUnit::Day)))
            if reader.says_measure(&[
                Measure::LastSale,
                Measure::FirstSale,
                Measure::NextDue,
                Measure::LeadTimeDays,
            ]) =>
        {
            None
        }
        Meaning::Word(Word::Dimension(dimension)) => Some(dimension.clone()),
        Meaning::Word(Word::Every(unit)) => Some(Dimension::Time(*unit)),
        Meaning::Amount(amount) if amount.value == 1.0 => {
            if let Unit::Time(unit) = amount.unit {
                Some(Dimension::Time(unit))
            } else {
                None
            }
        }
        Meaning::Word(Word::Orders) => {
            let is_ranked = (rows.rank.is_some() || has_tests && !reader.has(&Word::Mean))
                && rows.subjects.is_empty()
                && !reader.says(|word| matches!(word, Word::Dimension(_) | Word::Who | Word::Where));
            let is_asked_for = matches!(reader.word_before(place), Some(Word::What | Word::Each))
                || place > 0 && reader.phrases[place - 1].words == "per";
            let is_of_sales = !reader.says_measure(&[
                Measure::OnOrder,
                Measure::Overdue,
                Measure::NextDue,
                Measure::LeadTimeDays,
                Measure::MinimumOrder,
            ]);
            (is_of_sales && (is_ranked || is_asked_for)).then(|| reader.known.order())
        }
        _ => None,
    }
}

/// "How many items", "the most customers".
fn counted(
    reader: &Reader,
    place: usize,
    dimension: &Dimension,
    marker: &[Word],
    rows: &Rows,
    has_tests: bool,
) -> Option<Measure> {
    let mut before = (0..place).rev().skip_while(|before| {
        matches!(reader.phrases[*before].meaning, Meaning::Name(_) | Meaning::Word(Word::Distinct | Word::Kind(_)))
    });
    let lead = before.next().map(|before| &reader.phrases[before]);
    let is_most = lead.is_some_and(|lead| ["most", "fewest", "least"].contains(&&*lead.words))
        && (!rows.subjects.is_empty() || reader.has(&Word::Who));
    let is_count = lead.is_some_and(|lead| lead.meaning == Meaning::Word(Word::HowMany))
        || marker.contains(&Word::HowMany)
        || reader.phrases.get(place + 1).is_some_and(|next| next.words == "count");
    if !(is_most || is_count && !has_tests) {
        return None;
    }
    match dimension {
        Dimension::Item if !reader.says_measure(&[Measure::OnOrder, Measure::Overdue]) || is_most => {
            Some(Measure::Items)
        }
        other => (*other == reader.known.customer()).then_some(Measure::Customers),
    }
}

/// In "Pennine's products" or "revenue from paint items", the word only goes with the name.
fn is_item_subject(reader: &Reader, place: usize, rows: &Rows, filters: &Filters, has_tests: bool) -> bool {
    let follows_subject = !rows.subjects.is_empty() && rows.subjects != [Dimension::Item];
    if follows_subject && !matches!(reader.word_before(place), Some(Word::And | Word::What)) {
        return false;
    }
    let lead = (0..place).rev().find(|before| {
        !matches!(
            reader.phrases[*before].meaning,
            Meaning::Name(_) | Meaning::Amount(_) | Meaning::Word(Word::Kind(_) | Word::State(_))
        )
    });
    let is_asked_for = lead.is_none_or(|lead| {
        matches!(reader.phrases[lead].meaning, Meaning::Word(Word::What | Word::HowMany | Word::Sort(_)))
    });
    let opens_with_name = lead.is_none() && filters.places.first().is_some_and(|(name, _)| *name < place);
    (is_asked_for && !opens_with_name) || rows.rank.is_some() || rows.sort.is_some() || has_tests
}

fn read_question_words(reader: &mut Reader, filters: &Filters, rows: &mut Rows) {
    let has_customers = reader.known.sales.header_of(almanac_domain::DetailKind::Customer).is_some();
    let is_sourcing = reader.has(&Word::Supplies)
        || reader.message.to_lowercase().split(|c: char| !c.is_alphabetic()).any(|word| word == "from");
    let is_of_sales =
        reader.says(|word| matches!(word, Word::Sales | Word::Measure(Measure::Revenue) | Word::Sellers(_)));
    let says_we = reader.lead_ins.iter().flatten().any(|filler| ["we", "i", "us"].contains(&filler.as_str()));
    if let Some(place) = reader.find(|word| *word == Word::Who) {
        let is_customer = has_customers
            && (is_of_sales
                || reader.has(&Word::Orders)
                || reader.says(|word| matches!(word, Word::Bought | Word::Sold))
                    && !is_sourcing
                    && !(says_we && reader.message.contains(" us")));
        if rows.subjects.iter().all(|subject| *subject == Dimension::Item) && filters.listed.is_empty() {
            let subject = if is_customer { reader.known.customer() } else { Dimension::Supplier };
            let is_ranked_already = !rows.subjects.is_empty();
            add(if is_ranked_already { &mut rows.cuts } else { &mut rows.subjects }, subject);
        }
        reader.take(place);
    }
    if let Some(place) = reader.find(|word| *word == Word::Where) {
        let asks_place = rows.sort.is_some() || reader.has(&Word::Place);
        if rows.subjects.is_empty() && !asks_place && place == 0 {
            let has = |wanted: &Dimension| {
                reader
                    .known
                    .sales
                    .dimensions()
                    .any(|(dimension, _)| dimension.name().eq_ignore_ascii_case(wanted.name()))
            };
            let places =
                [Dimension::Location, Dimension::Column("country".to_owned()), Dimension::Column("region".to_owned())];
            let is_bought = (is_sourcing || reader.has(&Word::Bought)) && !is_of_sales && !reader.has(&Word::Sold);
            let is_state = reader.says(|word| matches!(word, Word::State(_)));
            let subject = if is_bought {
                Some(Dimension::Supplier)
            } else {
                Some(places.into_iter().find(has).unwrap_or(Dimension::Location))
            };
            // "Where are we on revenue?" asks for no place.
            let is_idiom =
                reader.is_led_by(place + 1, &["are"]) && reader.is_led_by(place + 1, &["we"]) && rows.rank.is_none();
            rows.subjects.extend(subject.filter(|_| !is_idiom && !is_state));
        }
        reader.take(place);
    }
}
