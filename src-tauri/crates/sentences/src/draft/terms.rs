//! The terms that a clause sets, and what it asks of the draft.

use almanac_domain::{Stance, TimeUnit, add_days};
use jiff::civil::Date;

use super::clause::Clause;
use super::words::Word;
use super::{Edit, Message, Question, scopes};
use crate::language::{Amount, Meaning, Tense, Unit, When, YearPart};

/// In a new request, a bare figure this large that counts no item is its budget.
const LEAST_BARE_BUDGET: f64 = 200.0;

impl Clause<'_> {
    pub fn read_question(&mut self, message: &mut Message, has_draft: bool) {
        let has_figure = self.amounts().iter().any(|(_, amount)| amount.unit != Unit::Plain) || self.has(&Word::Within);
        let resizes =
            (0..self.phrases.len()).any(|place| matches!(self.word(place), Some(Word::Resize(_) | Word::Factor(_))));
        if self.has(&Word::Why) && has_draft {
            // In "why 48 of the cleats?", the figure is the draft's own.
            let scope = scopes::take_all(self);
            (0..self.phrases.len()).for_each(|place| self.take(place));
            let earlier = if let Some(Question::Why(earlier)) = message.question.take() { earlier } else { None };
            message.question = Some(Question::Why(scope.or(earlier)));
        } else if matches!(message.question, Some(Question::Why(_)))
            && !has_figure
            && !self.has(&Word::Remove)
            && !self.has(&Word::Add)
            && self.amounts().is_empty()
        {
            // "Why so many? That seems too much."
            let scope = scopes::take_all(self);
            (0..self.phrases.len()).for_each(|place| self.take(place));
            message.question = scope.map(|scope| Question::Why(Some(scope))).or(message.question.take());
        } else if self.take_all(|word| *word == Word::Total).is_some() && !has_figure && !resizes {
            self.take_all(|word| matches!(word, Word::Budget | Word::Resize(true)));
            let scope = if has_draft && !self.has(&Word::Remove) && !self.has(&Word::Add) {
                scopes::take_all(self)
            } else {
                None
            };
            message.question = Some(Question::Total(scope));
        } else if has_draft
            && self.phrases.len() <= 3
            && self.phrases[0].words == "how much"
            && !self.has(&Word::Buy)
            && !self.phrases.iter().any(|phrase| matches!(phrase.meaning, Meaning::Name(_)))
        {
            self.take_all(|word| *word == Word::Budget);
            message.question = Some(Question::Total(None));
        } else if has_draft
            && (self.take_all(|word| *word == Word::Show).is_some()
                || self.phrases[0].words == "how many" && self.has(&Word::Order) && !self.has(&Word::Buy))
        {
            message.question = Some(Question::Show(scopes::take_all(self)));
        }
    }

    /// Returns whether it set a term that holds for the whole draft.
    pub fn read_terms(&mut self, edits: &mut Vec<Edit>, as_of: Date, has_draft: bool) -> bool {
        let before = edits.len();
        self.read_times(edits, as_of);
        for (place, amount) in self.amounts() {
            let edit = match amount.unit {
                Unit::Time(TimeUnit::Quarter) if amount.value == 1.0 && self.direction().is_some() => {
                    self.share(place, 25.0, has_draft)
                }
                Unit::Time(_) => self.length(&amount, as_of),
                Unit::Percent => self.share(place, amount.value, has_draft),
                Unit::Money(_) => self.money(place, amount.value),
                Unit::Plain => self.figure(place, amount.value, has_draft),
            };
            if let Some(edit) = edit {
                self.take(place);
                edits.push(edit);
            }
        }
        self.read_stance(edits);
        self.read_size(edits, has_draft);
        if self.has(&Word::Budget)
            && (self.has(&Word::Not) || self.has(&Word::Remove) || self.has(&Word::Removed))
            && !self.phrases.iter().any(|phrase| matches!(phrase.meaning, Meaning::Name(_)))
        {
            self.take_all(|word| matches!(word, Word::Budget | Word::Not | Word::Remove | Word::Removed));
            edits.push(Edit::Budget(None));
        }
        // "Same budget" and "keep the service level" ask for what happens anyway. So does "no" before a correction.
        if self.has(&Word::FollowOn)
            || self.lead_ins.iter().flatten().any(|filler| filler == "keep")
            || edits.iter().any(|edit| matches!(edit, Edit::Budget(_)))
        {
            self.take_all(|word| matches!(word, Word::Budget | Word::Service | Word::Within));
        }
        if !has_draft {
            self.take_all(|word| matches!(word, Word::Resize(true) | Word::More | Word::Cover));
        }
        if self.phrases.len() == 1 && self.phrases[0].words == "no" {
            self.take(0);
        }
        edits.extend(self.take_all(|word| *word == Word::Undo).map(|_| Edit::Undo));
        edits[before..].iter().any(|edit| {
            !matches!(edit, Edit::Scale(..) | Edit::Resize(..) | Edit::Quantity { .. } | Edit::Figure(_) | Edit::Undo)
        })
    }

    fn read_times(&mut self, edits: &mut Vec<Edit>, as_of: Date) {
        for place in 0..self.phrases.len() {
            let Some(Meaning::Time(when)) = self.at(place).cloned() else { continue };
            // "This week's order" is simply the order.
            if matches!(
                when,
                When::Calendar(TimeUnit::Day | TimeUnit::Week, 0 | 1)
                    | When::Calendar(TimeUnit::Month, 0)
                    | When::Weekday(_)
            ) && !self.has(&Word::Cover)
            {
                self.take(place);
                continue;
            }
            // In "to last 6 weeks", the verb has been taken for the start of "last 6 weeks".
            let when = match when {
                When::Trailing(unit, count)
                    if self.is_led_by(place, &["to"]) || self.has(&Word::Cover) || self.has(&Word::Pointer) =>
                {
                    When::Ahead(unit, count)
                }
                When::Until(end) if matches!(*end, When::Trailing(..)) => continue,
                other => other,
            };
            let Some(days) = when.days(as_of, Tense::Future).filter(|days| days.last > as_of && days.last != Date::MAX)
            else {
                continue;
            };
            // "Until March" ends as March begins, and "through March" as it ends.
            let last = match &when {
                When::Until(end)
                    if matches!(**end, When::Named(YearPart::Months(..), _))
                        && !self.phrases[place].words.starts_with("thr") =>
                {
                    end.days(as_of, Tense::Future)
                        .map(|days| days.first)
                        .filter(|first| *first > as_of)
                        .unwrap_or(days.last)
                }
                _ => days.last,
            };
            self.take(place);
            self.take_all(|word| matches!(word, Word::Cover | Word::Resize(true)));
            edits.push(Edit::Until(last));
        }
    }

    fn length(&mut self, amount: &Amount, as_of: Date) -> Option<Edit> {
        let days = amount.days()?;
        if self.has(&Word::More)
            || self.has(&Word::Add) && !self.phrases.iter().any(|phrase| matches!(phrase.meaning, Meaning::Name(_)))
        {
            return None;
        }
        let is_lead_time = self.has(&Word::LeadTime) || self.lead_ins.iter().flatten().any(|filler| filler == "take");
        self.take_all(|word| matches!(word, Word::Resize(_)));
        if is_lead_time {
            self.take_all(|word| *word == Word::LeadTime);
            return Some(Edit::LeadTime(days.round()));
        }
        let says_cover = self.take_all(|word| *word == Word::Cover).is_some()
            || self.lead_ins.iter().flatten().any(|filler| filler == "for");
        let exact = if let Unit::Time(unit) = amount.unit {
            unit.moved(as_of, amount.value as i32).filter(|_| amount.value.fract() == 0.0)
        } else {
            None
        };
        let until = exact.unwrap_or(add_days(as_of, days.round() as i64));
        Some(if says_cover { Edit::Until(until) } else { Edit::Length { days: days.round(), until } })
    }

    /// Whether the clause says up or down.
    fn direction(&self) -> Option<bool> {
        let way = |place: usize| match self.word(place)? {
            Word::Resize(up) => Some(*up),
            Word::More | Word::Add | Word::Added => Some(true),
            Word::Less | Word::Remove | Word::Removed => Some(false),
            _ => None,
        };
        let ways = Vec::from_iter((0..self.phrases.len()).filter_map(way));
        ways.first().map(|_| !ways.contains(&false))
    }

    fn take_direction(&mut self) {
        self.take_all(|word| {
            matches!(
                word,
                Word::Resize(_) | Word::More | Word::Less | Word::Add | Word::Added | Word::Remove | Word::Removed
            )
        });
    }

    fn share(&mut self, place: usize, percent: f64, has_draft: bool) -> Option<Edit> {
        let is_to = self.is_led_by(place, &["to"]);
        let is_level = (50.0..100.0).contains(&percent);
        let is_of_draft = place + 1 < self.phrases.len() && self.is_led_by(place + 1, &["of"]) && has_draft;
        if self.has(&Word::Service)
            || is_level && !is_of_draft && (!has_draft || self.direction().is_none() || is_to && percent >= 80.0)
        {
            if has_draft {
                self.take_all(|word| matches!(word, Word::Resize(_)) || *word == Word::Remove && is_to);
            }
            self.take_all(|word| *word == Word::Service);
            return is_level.then_some(Edit::Service(percent / 100.0));
        }
        let factor = match self.direction() {
            _ if is_to || is_of_draft && self.direction().is_none() => percent / 100.0,
            Some(up) => 1.0 + if up { percent } else { -percent } / 100.0,
            None => return None,
        };
        self.take_direction();
        (factor >= 0.0).then(|| self.scaled(factor))
    }

    fn scaled(&mut self, factor: f64) -> Edit {
        match self.take_all(|word| *word == Word::Budget) {
            Some(_) => Edit::BudgetTimes(factor),
            None => Edit::Scale(scopes::take_all(self), factor),
        }
    }

    fn money(&mut self, place: usize, value: f64) -> Option<Edit> {
        let has_names = self.phrases.iter().any(|phrase| matches!(phrase.meaning, Meaning::Name(_)));
        let is_by = place > 0 && self.word(place - 1) == Some(&Word::By)
            || (self.has(&Word::More) || self.has(&Word::Less) || self.has(&Word::Removed) || self.has(&Word::Add))
                && !has_names
                && !self.has(&Word::Within);
        // "Drop any line under $50" is no budget.
        if self.has(&Word::Remove) && self.has(&Word::Within) && !has_names {
            return None;
        }
        let edit = match self.direction().filter(|_| is_by && !self.is_led_by(place, &["to"])) {
            Some(up) => {
                self.take_direction();
                Edit::BudgetBy(if up { value } else { -value })
            }
            None => Edit::Budget(Some(value)),
        };
        self.take_all(|word| {
            matches!(word, Word::Budget | Word::Within | Word::Resize(_)) || *word == Word::Remove && !has_names
        });
        if !has_names && self.take_all(|word| *word == Word::Not).is_some() {
            self.take_all(|word| *word == Word::More);
        }
        Some(edit)
    }

    fn figure(&mut self, place: usize, value: f64, has_draft: bool) -> Option<Edit> {
        let counts = matches!(self.word(place + 1), Some(Word::Units | Word::Cases));
        let is_thousands = self.phrases[place].words.ends_with('k');
        if self.word(place + 1) == Some(&Word::Service) || self.has(&Word::Service) && (50.0..100.0).contains(&value) {
            return self.share(place, value, has_draft);
        }
        let is_capped_line = has_draft
            && self.phrases.iter().any(|phrase| ["cap", "limit", "max"].contains(&&*phrase.words))
            && scopes::names_one_item(self);
        // "Take it up to 99" may be any term's figure.
        let is_bare = has_draft
            && !is_thousands
            && !self.has(&Word::Budget)
            && value < 100.0
            && scopes::peek_last(self).is_none();
        if is_bare
            || self.phrases[place.saturating_sub(1)].words == "up to" && has_draft && scopes::names_one_item(self)
        {
            self.take_all(|word| *word == Word::Within);
        }
        if !counts && !is_capped_line && (self.has(&Word::Budget) || self.has(&Word::Within) || is_thousands) {
            return self.money(place, value);
        }
        if self.phrases.get(place + 1).is_some_and(|next| next.words == "times") {
            return None;
        }
        // "48, not 60" and "48 instead of 60" repeat the draft's own figure.
        if place > 0 && matches!(self.word(place - 1), Some(Word::InsteadOf | Word::Not)) {
            self.take(place - 1);
            self.take(place);
            return None;
        }
        let in_cases = self.take_all(|word| *word == Word::Cases).is_some();
        let is_by = place > 0 && self.word(place - 1) == Some(&Word::By)
            || self.has(&Word::More)
            || self.has(&Word::Less)
            || self.has(&Word::Removed) && !self.is_led_by(place, &["to"]);
        let sign = self.direction().filter(|_| is_by).map(|up| if up { 1.0 } else { -1.0 });
        // A new request may name a quantity too: "order 300 match balls".
        let of = if has_draft { scopes::take_all(self) } else { scopes::peek_last(self) };
        let is_of_one = matches!(of, Some(almanac_domain::Scope::Item(_) | almanac_domain::Scope::Named(_)));
        if !has_draft && !is_of_one {
            return (!counts && !in_cases && value >= LEAST_BARE_BUDGET).then_some(Edit::Budget(Some(value)));
        }
        if has_draft {
            self.take_direction();
        }
        self.take_all(|word| matches!(word, Word::Budget | Word::Within) && is_capped_line);
        if of.is_none() && !counts && sign.is_none() {
            let is_held =
                self.lead_ins.iter().flatten().any(|filler| filler.ends_with("got") || filler.ends_with("have"));
            return Some(if is_held { Edit::Budget(Some(value)) } else { Edit::Figure(value) });
        }
        Some(Edit::Quantity { of, amount: value * sign.unwrap_or(1.0), in_cases, is_added: sign.is_some() })
    }

    fn read_stance(&mut self, edits: &mut Vec<Edit>) {
        for place in 0..self.phrases.len() {
            let lead = (place.saturating_sub(2)..place)
                .rev()
                .filter(|before| matches!(self.word(*before), Some(Word::More | Word::Less | Word::Too | Word::Not)));
            let lead =
                Vec::from_iter(lead.filter(|before| before + 1 == place || self.word(before + 1) == Some(&Word::Too)));
            let edit = match self.word(place) {
                Some(Word::Step(up)) => Edit::Toward(if *up { Stance::Aggressive } else { Stance::Conservative }),
                Some(Word::Stance(stance)) => {
                    let is_bold = *stance == Stance::Aggressive;
                    match lead.first().and_then(|before| self.word(*before)) {
                        None => Edit::Service(stance.service_level()),
                        Some(Word::More) => Edit::Toward(*stance),
                        Some(Word::Not) => Edit::Service(Stance::Neutral.service_level()),
                        Some(_) if lead.len() > 1 => Edit::Service(Stance::Neutral.service_level()),
                        Some(_) => Edit::Step(!is_bold),
                    }
                }
                _ => continue,
            };
            lead.into_iter().chain([place]).for_each(|taken| self.take(taken));
            self.take_all(|word| matches!(word, Word::Service | Word::Budget));
            // A level that is named beats a stance beside it.
            if !edits.iter().any(|edit| matches!(edit, Edit::Service(_))) {
                edits.push(edit);
            }
        }
    }

    /// "Halve it", "a third off", "smaller".
    fn read_size(&mut self, edits: &mut Vec<Edit>, has_draft: bool) {
        if let Some(place) = (0..self.phrases.len()).find(|place| matches!(self.word(*place), Some(Word::Factor(_)))) {
            let Some(Word::Factor(factor)) = self.take_all(|word| matches!(word, Word::Factor(_))) else { return };
            let is_by = factor < 1.0 && !self.is_led_by(place, &["to"]) && self.phrases[place].words != "halve";
            let factor =
                self.direction().filter(|_| is_by).map_or(factor, |up| if up { 1.0 + factor } else { 1.0 - factor });
            self.take_direction();
            edits.push(self.scaled(factor));
        } else if let Some(word) =
            self.take_all(|word| has_draft && matches!(word, Word::Resize(_) | Word::More | Word::Less))
        {
            let up = self.direction().is_none_or(|up| up)
                && matches!(word, Word::Resize(true) | Word::More)
                && !self.phrases.iter().any(|phrase| phrase.meaning == Meaning::Word(Word::Resize(false)));
            if self.take_all(|word| *word == Word::Service).is_some() {
                edits.push(Edit::Step(up));
            } else if self.has(&Word::Not) {
                self.phrases.iter().enumerate().for_each(|(place, _)| self.taken[place] = false);
            } else {
                self.take_all(|word| matches!(word, Word::Budget | Word::Add));
                edits.push(Edit::Resize(scopes::take_all(self), up));
            }
        }
    }
}
