//! A sentence as the parts that a rule is made of. What only a rule can tell apart is settled here: the class "A" from
//! the article, 2000 units from the year, and "£5,000 a week" from a week of cover.

use std::sync::{Arc, LazyLock};

use almanac_domain::{Currency, Dimension, TimeUnit};
use almanac_plan::Catalogue;
use regex::Regex;

use super::vocabulary::Word::{self, *};
use super::vocabulary::{CONTAINERS, MEASURES, TELLING_ADVERBS, VOCABULARY};
use crate::language::{Link, Meaning, Names, Phrase, Unit, When, YearPart, cut, tokens};
use crate::words::pattern;

/// Shorthand, and the orders of words that part a figure from its unit.
static SPELT_OUT: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| {
    let unit = r"(?:day|week|wk|month)s?";
    [
        (r"^\s*(?:[-*•]|(?:rule|section|clause|§) ?[0-9.]+[:.)]?|[0-9]{1,2}(?:\.[0-9]{1,2})*[.)]|[0-9]{1,2}(?:\.[0-9]{1,2})+|\(?[a-z]\))\s+(\p{L}{1,3}\s|\p{Lu}\p{L}*[^s\s]\b|[^dwm]|\p{L}{7})".to_owned(), "$1"),
        (r"\b([0-9.]+)(wks?|weeks?|days?|mths?|mos?|months?|pcs|units|x)\b".to_owned(), "$1 $2"),
        (r"\bNUM(?:-\w+)? \(([0-9,.]+%?)\)".to_owned(), "$1"),
        (r"\b(?:(?:in|for|during) )?the first half of ([a-z]{3,9})\b".to_owned(), "from 1 $1 to 15 $1"),
        (r"\b(?:(?:in|for|during) )?the (?:second|last) half of ([a-z]{3,9})\b".to_owned(), "from 16 $1 to the end of $1"),
        (r"\b([0-9]{1,2}) ?w\b".to_owned(), "$1 weeks"),
        (r"\b((?-i)[0-9]{1,3})(?-i:d)\b".to_owned(), "$1 days"),
        (r"\bx([0-9](?:\.[0-9])?)\b".to_owned(), "$1 x"),
        (r"([$£€][0-9.]+) ?m\b".to_owned(), "$1 million"),
        (r"\b(NUM) (woc|wos)\b".to_owned(), "$1 weeks cover"),
        (r"\b(?:in|to) (?:full |whole )?([0-9]+)'?(?-i:s)\b".to_owned(), "in multiples of $1"),
        (r"\bin (?:full |whole )?(two|three|four|five|six|eight|ten|twelve)e?s\b".to_owned(), "in multiples of $1"),
        (r"\b(NUM) (?:units )?(?:to|on|in|per) (?:a |the |each )?(pallet|layer|tray|crate|trolley|bundle)\b".to_owned(), "in multiples of $1"),
        (r"\b(?:a|one) (?:full )?(?:pallet|layer|tray|crate) (?:is|holds|takes) (NUM)".to_owned(), "in multiples of $1"),
        (r"\ba (?:good|full|clear|solid|whole) (week|fortnight|month)\b".to_owned(), "a $1"),
        (r"\ba tenner\b".to_owned(), "£10"),
        (r"\ba fiver\b".to_owned(), "£5"),
        (r"\b(?:leave|take|keep|strike|cross) (\D[^,;]*?) off(?: (?:the|my|our|any) (?:order|buy|list|draft)s?\b|$)".to_owned(), "skip $1"),
        (r"\bput ([^,;]+?) down (?:as|for|at)\b".to_owned(), "assume $1 at"),
        (r"\b(?:top|fill|build|bring) (\p{L}[^,;]*?) (?:back )?up to (NUM|a) (day|week|month|fortnight)".to_owned(), "aim $1 for $2 $3"),
        (r"\brun ([^,;]+[0-9][^,;]*?) (?:past|by) (?:the )?\p{L}+(?: first)?".to_owned(), "$1 needs approval"),
        (r"\b(?:goes|go) (?:up )?to (?:the |my )?\p{L}+(?: \p{L}+)? first\b".to_owned(), "needs approval"),
        (r"(['’]s|\bmy|\ban) (?:ok|okay)\b".to_owned(), "$1 approval"),
        (r"^([^,;]+?) (?:is|are) out(?:,| and) ([^,;]+?) (?:is|are) in\b".to_owned(), "$2 replaces $1"),
        (r"\b(?:preceding|previous|prior) (NUM (?:day|week|month)s?)".to_owned(), "last $1"),
        (r",? (?:and |but )?not (?:a|one) \p{L}+ (?:more|over)\b".to_owned(), " at most"),
        (r"\b(?:rather|sooner|better to) (?:be |have |carry |hold |sit on |go |run )?(?:a bit |a little )?(?:heavy|overstock(?:ed)?|long|over|too m(?:uch|any)|extra|plenty)\b([^,;]*?) than (?:to )?(?:(?:be |run |sell |stock |go |come up |(?:be |get )?caught )?(?:out|short)(?: of stock)?|too (?:few|little)|not enough|(?:lose|miss) (?:a sale|sales))\b".to_owned(), "be aggressive $1"),
        (r"\b(?:rather|sooner|better to) (?:(?:be |run |sell |go )(?:out|short)|(?:lose|miss) (?:a sale|sales))\b([^,;]*?) than (?:to )?(?:be |get |have |sit |bin |throw |dump |waste |overstock|mark )[^,;]*?( (?:on|for) [^,;]+)?($|[,;])".to_owned(), "be conservative $1$2$3"),
        (r"\b(won['’]?t|will not|do(?:es)?n['’]?t|do(?:es)? not) (?:even )?(?:roll|send|ship|deliver|come|drive|load|get|run|dispatch|start|bother|open|pick|pack|make|turn)\b[\p{L} ]*? for (under|less than|below) ([$£€])".to_owned(), "$1 ship orders $2 $3"),
        (r"\bcut ((?:a|an|the|one) (?:\S+ ){0,3}(?:po|order))\b".to_owned(), "place $1"),
        (r"\b(?:in|to) (?:pairs|even numbers|even quantities)\b".to_owned(), "in multiples of 2"),
        (r"\bby the (ten|twenty|fifty|thousand)\b".to_owned(), "in multiples of $1"),
        (r"(\s)\+([0-9]+ ?%)".to_owned(), "${1}up $2"),
        (r"\b(?:one|an|a) ((?:\S+ ){0,3}(?:order|po|delivery)) (?:a|per|each) (week|fortnight|month|quarter)\b".to_owned(), "$1 once a $2"),
        (r"\bhalf as (?:much|many) again\b".to_owned(), "50% more"),
        (r"\ba third (more|less|higher|lower|up|down)\b".to_owned(), "33.33% $1"),
        (r"[,;(] ?(?:with |though |but )?([^,;()]+?) (?:(?:is|are|being) )?(?:excepted|excluded|exempt|exempted|aside|the (?:only |one )?exceptions?)\)?$".to_owned(), ", except $1"),
        (r"\b(NUM)((?: \p{L}+){0,3}) an (order|item)\b".to_owned(), "$1$2 per $3"),
        (r"\b(?:in (?:full |whole )?dozens|(?:by the|to the nearest) dozen)\b".to_owned(), "in multiples of 12"),
        (r"\b(?:in (?:full |whole )?hundreds|(?:by the|to the nearest) hundred)\b".to_owned(), "in multiples of 100"),
        (format!(r"\b(NUM) (extra|more|additional|further) ({unit})\b"), "extra $1 $3"),
        (r"\b(?:an (?:extra|additional)|another|a further) (day|week|fortnight|month)\b".to_owned(), "extra 1 $1"),
        (r"\b(?:a|one) (week|month|year) and a half\b".to_owned(), "1.5 ${1}s"),
        (r"\bhalf an? (week|month|year)\b".to_owned(), "0.5 ${1}s"),
        (r"\b(by|up|down) a third\b".to_owned(), "$1 33.33%"),
        (r"\b(by|up|down) a quarter\b".to_owned(), "$1 25%"),
        (r"\b(by|up|down) a fifth\b".to_owned(), "$1 20%"),
        (r"\b(by|up|down) (?:a )?half\b".to_owned(), "$1 50%"),
        (r"\b(until|till|before|in|from|after) (?:the )?new year\b".to_owned(), "$1 January"),
        (r"\b(?:until|till) after\b".to_owned(), "through"),
        (r"\b(min|max|approx|excl|incl|qty|no)\.(\s+[0-9$£€])".to_owned(), "$1$2"),
        (r"\bw/\s".to_owned(), "with "),
        ("≥".to_owned(), ">="),
        ("≤".to_owned(), "<="),
        (r"->|→|=>".to_owned(), ":"),
        (r"(\w)[—–](\p{L})|\s--\s".to_owned(), "$1 - $2"),
    ]
    .map(|(source, replacement)| (pattern(&source), replacement))
    .into()
});

#[derive(Debug, Clone)]
pub struct Part {
    pub word: Word,
    /// In lower case, with typos mended.
    pub text: String,
    pub written: String,
    /// The filler that stands just before it, such as "for the".
    pub after: Vec<String>,
    /// A span and a period are in days.
    pub value: f64,
    /// The upper end of a range.
    pub up_to: Option<f64>,
    pub currency: Option<Currency>,
    pub links: Vec<Link>,
    pub when: Option<When>,
    pub is_mended: bool,
}

impl Part {
    pub fn is(&self, words: &[Word]) -> bool {
        words.contains(&self.word)
    }

    pub fn is_amount(&self) -> bool {
        self.is(&[Percent, Span, Money, Number])
    }

    /// Whether one of these words, which have spaces between them, stands before it.
    pub fn follows(&self, fillers: &str) -> bool {
        self.after.iter().any(|word| is_among(word, fillers))
    }

    pub fn says(&self, words: &str) -> bool {
        self.text.split(' ').any(|word| is_among(word, words))
    }

    pub fn is_capitalised(&self) -> bool {
        self.written.starts_with(char::is_uppercase)
    }
}

pub fn is_among(word: &str, words: &str) -> bool {
    words.split_whitespace().any(|other| other == word)
}

/// The catalogue's names, with its locations.
struct RuleNames(Arc<Names>);

fn names(catalogue: &Catalogue) -> Arc<Names> {
    let build = || {
        let mut locations: Vec<String> = catalogue.imports().flat_map(|import| import.locations.clone()).collect();
        locations.sort();
        locations.dedup();
        if locations.len() < 2 {
            return RuleNames(Names::of(catalogue));
        }
        RuleNames(Arc::new(Names::with(catalogue, [(Dimension::Location, locations.as_slice())])))
    };
    Arc::clone(&catalogue.derived(build).0)
}

pub fn parts(sentence: &str, catalogue: &Catalogue) -> Vec<Part> {
    let mut text = sentence.trim().trim_end_matches(['.', '!']).to_owned();
    for (pattern, replacement) in SPELT_OUT.iter() {
        text = pattern.replace_all(&text, *replacement).into_owned();
    }
    let names = names(catalogue);
    let cut = cut(&text, &VOCABULARY, &names);
    let mut parts = Vec::new();
    for phrase in cut.phrases {
        let written = &text[phrase.span.clone()];
        let typo = cut.typos.iter().find(|(typed, _)| written.split([' ', '-']).any(|word| word == typed));
        add(&mut parts, phrase, written, typo, &names);
    }
    mark_classes(&mut parts, catalogue);
    let mut parts = without_filler(parts);
    lengthen_names(&mut parts, catalogue);
    for at in 0..parts.len() {
        settle(&mut parts, at, &names);
    }
    join_figures(&mut parts);
    if std::env::var("DBG").is_ok() {
        eprintln!("{:?}", parts.iter().map(|p| format!("{:?}:{}", p.word, p.text)).collect::<Vec<_>>());
    }
    parts
}

fn add(parts: &mut Vec<Part>, phrase: Phrase<Word>, written: &str, typo: Option<&(String, String)>, names: &Names) {
    let mut part = Part {
        word: Unknown,
        text: phrase.words,
        written: written.to_owned(),
        after: Vec::new(),
        value: 0.0,
        up_to: None,
        currency: None,
        links: Vec::new(),
        when: None,
        is_mended: typo.is_some(),
    };
    // "Expected" is no slip for "expect": it tells when.
    let is_inflected = |(typed, word): &(String, String)| {
        typed.to_lowercase().strip_prefix(word.as_str()).is_some_and(|ending| is_among(ending, "s d ed"))
    };
    part.word = match phrase.meaning {
        Meaning::Word(Will | We | Future | Filler | Be) if typo.is_some_and(is_inflected) => Unknown,
        Meaning::Word(word) => word,
        Meaning::Name(mut links) => {
            // Codes that differ only in case are different items.
            for link in links.iter_mut().filter(|link| link.values.iter().any(|value| value == written)) {
                link.values = vec![written.to_owned()];
            }
            part.links = links;
            Name
        }
        // "Christmas until October" is a range of items and a date, where a range of days would have "from".
        Meaning::Time(When::Between(..)) if starts_with_name(written, names) => {
            for piece in written.splitn(2, ' ') {
                for phrase in cut(piece, &VOCABULARY, names).phrases {
                    let written = &piece[phrase.span.clone()];
                    add(parts, phrase, written, None, names);
                }
            }
            return;
        }
        Meaning::Time(when) => {
            // What reads as a year is a quantity here, as in "up to 2000".
            let (lead, figure) = part.text.rsplit_once(' ').unwrap_or(("", &part.text));
            if let (Ok(value @ 1990.0..), true) =
                (figure.parse::<f64>(), lead.is_empty() || lead == "up to" || lead == "the")
            {
                if lead == "up to" {
                    parts.push(Part { word: AtMost, text: lead.to_owned(), ..part.clone() });
                }
                parts.push(Part { word: Number, value, ..part });
                return;
            }
            part.links = names.read(&tokens(part.text.trim_start_matches("the ")), &|_| false).map_or(
                Vec::new(),
                |(links, length)| {
                    if length == part.text.trim_start_matches("the ").split(' ').count() { links } else { Vec::new() }
                },
            );
            part.when = Some(when);
            if part.text == "ever" { Filler } else { Time }
        }
        Meaning::Amount(amount) => {
            part.value = amount.days().unwrap_or(amount.value);
            match amount.unit {
                Unit::Plain if part.text == "one" => Each,
                Unit::Plain => Number,
                Unit::Percent => Percent,
                Unit::Time(_) => Span,
                Unit::Money(currency) => {
                    part.currency = currency;
                    Money
                }
            }
        }
        Meaning::Mark if part.text == "," => Comma,
        Meaning::Mark if ";:-().!\n".contains(&part.text) => Break,
        Meaning::Mark | Meaning::Column(_) | Meaning::Unknown => Unknown,
    };
    if part.word == Period {
        part.value = period_days(&part);
    }
    parts.push(part);
}

fn starts_with_name(text: &str, names: &Names) -> bool {
    let found = names.read(&tokens(text), &|_| true);
    text.contains(' ') && found.is_some_and(|(links, length)| length == 1 && links[0].dimension == Dimension::Category)
}

fn period_days(part: &Part) -> f64 {
    let days = match () {
        () if part.says("day daily") => 1.0,
        () if part.says("fortnight fortnightly biweekly bi") => 14.0,
        () if part.says("month mth monthly pcm") => TimeUnit::Month.mean_days(),
        () if part.says("quarter quarterly") => TimeUnit::Quarter.mean_days(),
        () if part.says("year yearly annual annually annum") => TimeUnit::Year.mean_days(),
        () => 7.0,
    };
    if part.says("other second") {
        days * 2.0
    } else if part.says("twice") {
        days / 2.0
    } else {
        days
    }
}

/// A lone letter is a class where a noun or another class goes with it.
fn mark_classes(parts: &mut [Part], catalogue: &Catalogue) {
    let letter = |part: &Part| {
        let letter = part.written.trim_end_matches("'s").trim_end_matches("’s");
        let letter = if ["As", "Bs", "Cs"].contains(&letter) { &letter[..1] } else { letter };
        let is_class = |it: &Arc<almanac_plan::Item>| {
            it.facts().class.as_deref().is_some_and(|class| class.eq_ignore_ascii_case(letter))
        };
        let is_letter = letter.len() == 1 && letter.starts_with(char::is_alphabetic);
        (is_letter && ("abcABC".contains(letter) || catalogue.items.iter().any(is_class)))
            .then(|| letter.to_uppercase())
    };
    let has_others = parts.iter().any(|part| letter(part).is_some_and(|letter| letter != "A"));
    for at in 0..parts.len() {
        let Some(class) = letter(&parts[at]) else { continue };
        let (part, next) = (&parts[at], parts.get(at + 1));
        let is_named = at > 0 && (parts[at - 1].word == Class || parts[at - 1].text == "category");
        let is_plural = next.is_some_and(|next| next.is(&[Items, Line, Sales]) && next.text.ends_with('s'));
        let is_before_class =
            next.is_some_and(|next| next.word == Class) && parts.get(at + 2).is_none_or(|it| letter(it).is_none());
        let is_listed = has_others
            && next.is_some_and(|next| {
                next.is(&[And, Comma, Break]) || part.written == "A" && (next.word == Percent || next.text == "at")
            });
        let stands_out = part.is_capitalised() && at > 0 && !parts[at - 1].is(&[Break]) && part.written != "As";
        let is_item = part.word == Name && part.links[0].is_whole;
        let is_word = class == "A" && !(is_listed || stands_out);
        if is_named || is_plural && part.written != "As" || is_before_class || !is_item && !is_word {
            (parts[at].word, parts[at].text) = (Letter, class);
        }
    }
}

fn without_filler(parts: Vec<Part>) -> Vec<Part> {
    let (mut kept, mut after) = (Vec::<Part>::new(), Vec::new());
    let mut parts = parts.into_iter().peekable();
    while let Some(part) = parts.next() {
        // "…so never go under that"
        let compares = kept.last().is_some_and(|last| last.is(&[Over, Under]))
            && parts.peek().is_none_or(|next| next.is(&[Comma, Break, And, Because]));
        if let Some(amount) = kept.iter().rfind(|it| it.is_amount()).filter(|_| compares && part.text == "that") {
            kept.push(Part { after: Vec::new(), ..amount.clone() });
        } else if part.word == Filler {
            after.push(part.text);
        } else if !part.is(&[Comma, Break]) || kept.last().is_some_and(|last| !last.is(&[Comma, Break])) {
            kept.push(Part { after: std::mem::take(&mut after), ..part });
        } else {
            after.clear();
        }
    }
    while kept.pop_if(|last| last.is(&[Comma, Break])).is_some() {}
    kept
}

/// A word of the grammar may be the last of a name, as in "watering can".
fn lengthen_names(parts: &mut Vec<Part>, catalogue: &Catalogue) {
    for at in (1..parts.len()).rev() {
        let (name, next) = (&parts[at - 1], &parts[at]);
        if name.word != Name
            || name.links[0].is_whole
            || !next.after.is_empty()
            || next.is(&[Name, Comma, Break])
            || next.is_amount()
        {
            continue;
        }
        let text = format!("{} {}", name.text, next.text);
        let items = name.links.iter().filter_map(Link::scope).flat_map(|scope| catalogue.items_in(&scope));
        let holds = |item: &usize| {
            format!("{} ", catalogue.items[*item].name.to_lowercase())
                .contains(&format!("{} ", text.trim_end_matches('s')))
        };
        let codes: Vec<String> = items.filter(holds).map(|item| catalogue.items[item].code.clone()).collect();
        if !codes.is_empty() {
            parts[at - 1].links = vec![Link { dimension: Dimension::Item, values: codes, is_whole: false }];
            parts[at - 1].text = text;
            parts.remove(at);
        }
    }
}

/// The parts with each word of the grammar that stands as a noun, and that items are called by, as their name: "on trays".
pub fn with_nouns_as_names(parts: &[Part], catalogue: &Catalogue) -> Option<Vec<Part>> {
    let (names, mut parts, mut has_changed) = (names(catalogue), parts.to_vec(), false);
    for at in 0..parts.len() {
        let part = &parts[at];
        let is_noun = at == 0 || part.follows("on for of with") || parts[at - 1].is(&[Order, Keep, And, Except]);
        let is_thing = part.is(&[Multiple, Cases, Over, Cover, Lead, AtMost, Approval, Safety, Event, Conservative])
            && part.text.ends_with('s');
        let is_measure = parts.get(at + 1).is_some_and(|next| next.is_amount() && next.follows("of"));
        if let Some((links, _)) =
            names.read(&tokens(&part.text), &|_| false).filter(|_| is_noun && is_thing && !is_measure)
        {
            (parts[at].word, parts[at].links, has_changed) = (Name, links, true);
        }
    }
    has_changed.then_some(parts)
}

/// Gives a part the meaning that its neighbours call for.
fn settle(parts: &mut [Part], at: usize, names: &Names) {
    let (before, rest) = parts.split_at_mut(at);
    let Some((part, rest)) = rest.split_first_mut() else { return };
    let (last, next) = (before.last(), rest.first());
    let last_is = |words: &[Word]| last.is_some_and(|last| last.is(words));
    let next_is = |words: &[Word]| next.is_some_and(|next| next.is(words) && next.after.is_empty());
    let clause = || before.iter().rev().take_while(|part| !part.is(&[And, But, Break]));
    let counts = last_is(&[Number]) && part.after.is_empty();
    let has_other_name = || before.iter().chain(rest.iter()).any(|it| it.word == Name);
    match part.word {
        Unknown | Name | Multiple
            if counts && is_among(&part.text, CONTAINERS) && (part.word == Unknown || has_other_name()) =>
        {
            part.word = Units
        }
        Unknown if counts && part.text.ends_with('s') && !is_among(&part.text, MEASURES) && has_other_name() => {
            part.word = Units
        }
        Number
            if part.text.ends_with('k')
                && !next_is(&[Units, Cases, Name])
                && !part.follows("of")
                && !next.is_some_and(|next| next.follows("of"))
                && clause().any(|it| it.is(&[Order, Orders]))
                && !has_other_name() =>
        {
            part.word = Money
        }
        Under if part.text == "under" && last_is(&[Safety]) && next_is(&[All, Name, Items]) => part.word = Set,
        RunOut
            if part.text.ends_with("goes out")
                && (next_is(&[Every, Period]) || last_is(&[It, Order]) && clause().any(|it| it.word == Before)) =>
        {
            part.word = Order
        }
        Replace if last_is(&[Name, Items, Line]) && !next.is_some_and(|next| next.follows("with by")) => {
            part.word = Replaces
        }
        And if part.text == "while"
            && !before.iter().any(Part::is_amount)
            && next_is(&[It, We, Stock, Cover])
            && rest.iter().any(Part::is_amount) =>
        {
            part.word = If
        }
        Times if part.text == "half" && next_is(&[Multiple, Cases]) => part.word = Set,
        // In "tack an extra week onto the lead time", the verb can only mean to add.
        Unknown
            if last.is_none_or(|last| last.is(&[Comma, Break, So]))
                && next.is_some_and(|next| next.word == Add && next.after.is_empty())
                && rest.iter().any(|it| it.word == Lead && it.after.is_empty() || it.follows("onto"))
                && !part.text.ends_with("ed")
                && !is_among(&part.text, "negotiate request cancel took gave") =>
        {
            part.word = Set
        }
        Unknown if part.text.ends_with("ly") && !is_among(&part.text, TELLING_ADVERBS) && !part.is_capitalised() => {
            part.word = Set
        }
        Time if part.text == "may" && !part.follows("in from for during of by") => part.word = May,
        Time if !part.links.is_empty() && next_is(&[Items, Line, Stock]) => part.word = Name,
        Time if part.links.first().is_some_and(|link| link.is_whole)
            && !part.follows("in during by through")
            && !last_is(&[Over]) =>
        {
            part.word = Name;
        }
        Name if part.text.parse::<f64>().is_ok()
            && (next_is(&[Units, Cases]) || last_is(&[Multiple, Moq]) && part.follows("of")) =>
        {
            (part.word, part.value) = (Number, part.text.parse().unwrap_or(0.0));
        }
        // A short code is a figure to the lexer.
        Number
            if !last_is(&[Over, Under, AtLeast, AtMost, Multiple, Moq, Cases, Top, Between])
                && !next_is(&[Units, Cases, Workdays]) =>
        {
            let found = names.read(&tokens(&part.text), &|_| true).filter(|(links, _)| links[0].is_whole);
            let is_only_figure = !before
                .iter()
                .chain(rest.iter())
                .any(|other| other.is_amount() || other.is(&[Not, Stop, Replaces, Conservative, Aggressive]));
            if let Some((links, _)) = found.filter(|_| !is_only_figure && part.text.len() > 2) {
                (part.word, part.links) = (Name, links);
            }
        }
        Span if part.text.starts_with("a ")
            && (clause().any(|it| it.word == Money) || last_is(&[Number, Units, Cases]) && part.after.is_empty()) =>
        {
            part.word = Period;
        }
        Lower if part.text.starts_with("drop") && !rest.iter().any(|it| it.is(&[Percent, Span, Times])) => {
            part.word = Skip
        }
        Over if part.text == "tops" && last.is_some_and(|last| last.is_amount() || last.is(&[Cover, Stock, Comma])) => {
            part.word = AtMost
        }
        Over if part.text == "over" && next_is(&[Time]) => (part.word, part.text) = (Set, "during".to_owned()),
        Each if part.text == "one" && next_is(&[Cases, Units]) => (part.word, part.value) = (Number, 1.0),
        Add if part.text == "more"
            && !before.iter().chain(rest.iter()).any(Part::is_amount)
            && clause().any(|it| it.is(&[Not, Stop, Nothing])) =>
        {
            part.word = Items;
        }
        Raise if part.text.starts_with("rais") && (next.is_some_and(|next| next.is(&[Order, Orders, Line]))) => {
            part.word = Order
        }
        But if last_is(&[All])
            || last_is(&[Items, Supplier]) && next_is(&[Name, Letter]) && !rest.iter().any(Part::is_amount) =>
        {
            part.word = Except
        }
        AtMost if part.text == "up to" && before.iter().any(|it| it.text.starts_with("round")) => part.word = Raise,
        Over if part.text == "past" && part.follows("the") => part.word = Remark,
        Number if part.text == "zero" && next_is(&[Sales, Demand]) => part.word = Not,
        Unknown | Name
            if is_among(&part.text, "initial opening") && before.iter().chain(rest.iter()).any(|it| it.word == New) =>
        {
            part.word = Items
        }
        // "Get the order up to £500" asks for no less, and "buy up to six weeks" for just that.
        AtMost
            if part.text == "up to"
                && clause().any(|it| it.says("get bring build make bump"))
                && !clause().any(|it| it.word == Not) =>
        {
            part.word = if next_is(&[Money]) { AtLeast } else { About };
        }
        AtMost
            if part.text == "up to"
                && next_is(&[Span])
                && (last_is(&[Be]) || clause().any(|it| it.word == Order))
                && !clause().any(|it| it.is(&[Not, Only, May])) =>
        {
            part.word = About
        }
        Be if part.text == "get"
            && last_is(&[Not])
            && !rest.iter().any(Part::is_amount)
            && next.is_some_and(|next| {
                next.word == Name && next.follows("any anymore") || next.after.iter().any(|it| it == "any more")
            }) =>
        {
            part.word = Order
        }
        Inactive | Blocked if last_is(&[Be]) && !clause().any(|it| it.is(&[If, Which, Unless, Except])) => {
            part.word = Retire
        }
        Wishes
            if last.is_none_or(|last| {
                last.word == We || last.links.iter().any(|link| link.dimension == Dimension::Supplier)
            }) =>
        {
            part.word = Will;
        }
        Wishes => part.word = Remark,
        _ => {}
    }
    if part.word == Name && part.when.take().is_some_and(|when| matches!(when, When::Named(YearPart::Whole, _))) {
        part.word = Unknown;
    }
}

/// "4 to 6 weeks" is one range, and "10 working days" one span.
fn join_figures(parts: &mut Vec<Part>) {
    let mut at = 0;
    while at < parts.len() {
        let word = |offset: usize| parts.get(at + offset).map(|part| part.word);
        if word(0) == Some(Number) && word(1) == Some(Workdays) {
            (parts[at].word, parts[at].value) = (Span, (parts[at].value * 7.0 / 5.0).round());
            parts.remove(at + 1);
        } else if let Some(both) = months_in_a_row(&parts[at..]) {
            parts[at].when = Some(both);
            parts.drain(at + 1..at + 3);
            continue;
        } else if parts[at].is_amount() {
            let is_between = at > 0 && parts[at - 1].word == Between;
            let joint = parts.get(at + 1).is_some_and(|next| next.text == "-" || is_between && next.word == And);
            let end = at + 1 + usize::from(joint);
            let is_end = |last: &&Part| {
                last.is_amount()
                    && (joint || last.after == ["to"])
                    && (parts[at].word == Number || parts[at].word == last.word)
            };
            if let Some(last) = parts.get(end).filter(is_end).cloned() {
                let first = in_unit_of(&parts[at], &last);
                let is_change = parts[at].follows("from")
                    && parts[..at]
                        .iter()
                        .any(|it| it.is(&[Raise, Lower, Add, Be]) || it.says("change move switch update"));
                if is_change || first < last.value {
                    let (value, up_to, after) = if is_change {
                        (last.value, None, last.after.clone())
                    } else {
                        (first, Some(last.value), parts[at].after.clone())
                    };
                    parts.splice(at..=end, [Part { value, up_to, after, ..last }]);
                }
            }
        }
        at += 1;
    }
    // In "at least 4 and at most 8 weeks", and in "weeks of cover: 8", the unit stands elsewhere.
    for at in 0..parts.len() {
        if parts[at].word != Number
            || parts.get(at + 1).is_some_and(|next| next.is(&[Units, Cases, Fold, Items, Fast, Sales]))
        {
            continue;
        }
        let is_bound = |part: &&Part| part.is(&[And, But, Comma, AtMost, AtLeast, Over, Under, Not]);
        let later = parts[at + 1..].iter().find(|part| !is_bound(part)).filter(|part| part.word == Span);
        let later = later.filter(|_| parts.get(at + 1).is_some_and(|next| next.is(&[And, But, Comma])));
        // "They say 9 weeks, but it's really 11"
        let corrects = at > 0
            && parts[at - 1].is(&[It, About, Future, Set, Be, Allow])
            && parts.get(at + 1).is_none_or(|next| next.is(&[Comma, Break, So]));
        let earlier = parts[..at].iter().rfind(|part| part.word == Weeks || corrects && part.word == Span);
        if let Some(unit) = later.or(earlier).cloned() {
            (parts[at].word, parts[at].value) = (Span, in_unit_of(&parts[at], &unit));
            parts[at].text += &format!(" {}", unit.text);
        }
    }
}

/// "November and December"
fn months_in_a_row(parts: &[Part]) -> Option<When> {
    let [first, joint, next, ..] = parts else { return None };
    let (start, end) = match first.when.as_ref()? {
        When::Between(start, end) => (&**start, &**end),
        month => (month, month),
    };
    let (When::Named(YearPart::Months(one, 1), _), When::Named(YearPart::Months(other, 1), _)) =
        (end, next.when.as_ref()?)
    else {
        return None;
    };
    (joint.is(&[And, Comma]) && one % 12 + 1 == *other)
        .then(|| Some(When::Between(Box::new(start.clone()), Box::new(next.when.clone()?))))?
}

/// A bare figure's value, had it the other's unit.
pub fn in_unit_of(part: &Part, other: &Part) -> f64 {
    if part.word != Number || !other.is(&[Span, Weeks]) {
        return part.value;
    }
    let unit = match () {
        () if other.says("day days") => TimeUnit::Day,
        () if other.says("month months mth mths") => TimeUnit::Month,
        () => TimeUnit::Week,
    };
    part.value * unit.mean_days()
}
