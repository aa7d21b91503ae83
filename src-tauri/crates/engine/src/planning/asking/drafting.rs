//! Applies a message to the thread's draft. Whatever it does not speak of stays as it was.

use almanac_domain::{
    BuyRequest, Dimension, DraftAsked, OrderCard, OrderList, Result, Scope, TableCard, add_days, days_between,
};
use almanac_plan::Catalogue;
use almanac_sentences::draft::{Ask, Edit, Message, Question, Unread, label, stepped};
use almanac_sentences::figures::remark;
use almanac_sentences::language::Link;
use almanac_sentences::words::label_of;

use super::super::Planning;
use super::Thread;

/// "Smaller" and "bigger", without a figure.
const STEP: f64 = 0.2;

/// All that a draft in a thread is made from.
#[derive(Debug, Clone, Default)]
pub(crate) struct Talk {
    pub request: BuyRequest,
    pub asked: DraftAsked,
    pub question: Option<Question>,
    pub notes: Vec<String>,
    /// It changes or asks about the thread's last draft.
    pub goes_on: bool,
}

impl Talk {
    fn of(card: &OrderCard) -> Self {
        let mut talk = Self { request: card.order.request.clone(), asked: card.asked.clone(), ..Self::default() };
        // A card of format 3 has its items in its request alone.
        if talk.asked.scope.is_none() && !talk.request.items.is_empty() {
            talk.asked.scope = Some(Scope::AnyOf(talk.request.items.iter().cloned().map(Scope::Item).collect()));
        }
        talk
    }

    pub fn items(&self, catalogue: &Catalogue) -> Vec<usize> {
        let mut items = catalogue.items_in(self.asked.scope.as_ref().unwrap_or(&Scope::All));
        items.retain(|index| catalogue.items[*index].is_goods());
        items
    }
}

impl Planning<'_> {
    /// The draft that the message asks for, or what must be asked back.
    pub(crate) fn talk(&self, text: &str, thread: &Thread) -> Result<Result<Talk, Ask>> {
        let facts = self.facts()?;
        let message = match self.read_draft_message(text, &facts, thread)? {
            Ok(message) => message,
            Err(Unread::Words { words, are_unknown: true, .. }) => return Ok(Err(Ask::UnknownWords(words))),
            Err(Unread::Words { words, .. }) => return Ok(Err(Ask::UnplacedWords(words))),
            Err(Unread::Foreign) => return Ok(Err(Ask::UnplacedWords(vec![text.to_owned()]))),
        };
        Ok(apply(message, thread, &facts.catalogue))
    }
}

fn apply(message: Message, thread: &Thread, catalogue: &Catalogue) -> Result<Talk, Ask> {
    let last = thread.drafts.last().copied().filter(|_| !message.is_new);
    let mut editing =
        Editing { talk: last.map(Talk::of).unwrap_or_default(), last: last.map(|card| &card.order), catalogue };
    if message.points_back {
        let earlier = thread.drafts.last().map(|card| Talk::of(card).asked.scope.unwrap_or(Scope::All));
        editing.talk.asked.scope = thread.table.and_then(scope_of_table).or(earlier);
    }
    for edit in message.edits {
        if edit == Edit::Undo {
            let is_other = |card: &&&OrderCard| Some(&card.order.request) != last.map(|last| &last.order.request);
            editing.talk = Talk::of(thread.drafts.iter().rfind(is_other).ok_or(Ask::NothingToUndo)?);
        } else {
            editing.apply(edit)?;
        }
    }
    if let Some(Question::Why(Some(scope)) | Question::Total(Some(scope)) | Question::Show(Some(scope))) =
        &message.question
    {
        if editing.lines_of(scope).is_empty() {
            return Err(Ask::NotInDraft(label(scope, catalogue)));
        }
        editing.focus_on(scope);
    }
    let mut talk = editing.talk;
    if talk.items(catalogue).is_empty() {
        return Err(Ask::NoItems(label(&talk.asked.scope.unwrap_or(Scope::All), catalogue)));
    }
    talk.notes.extend(message.remarks.iter().map(remark));
    Ok(Talk { question: message.question, goes_on: last.is_some(), ..talk })
}

/// The items that a table is about.
pub(super) fn scope_of_table(table: &TableCard) -> Option<Scope> {
    let mut query = table.figures.as_ref()?.query.clone();
    almanac_sentences::question::keep_to_rows(&mut query, table);
    let mut scopes = Vec::new();
    for filter in query.filters.into_iter().filter(|filter| filter.dimension != Dimension::Location) {
        let scope = Link { dimension: filter.dimension, values: filter.values, is_whole: true }.scope()?;
        scopes.push(if filter.exclude { Scope::Not(Box::new(scope)) } else { scope });
    }
    if scopes.len() > 1 { Some(Scope::AllOf(scopes)) } else { scopes.pop() }
}

struct Editing<'a> {
    talk: Talk,
    /// The draft as the planner last saw it.
    last: Option<&'a OrderList>,
    catalogue: &'a Catalogue,
}

impl Editing<'_> {
    fn apply(&mut self, edit: Edit) -> Result<(), Ask> {
        let cost = self.last.map_or(0.0, |order| order.cost);
        match edit {
            Edit::Items(scope) => self.set_items(scope),
            Edit::Add(scope) => self.add(scope),
            Edit::Remove(scope) => {
                let scope = match scope {
                    Some(scope) => scope,
                    None => Scope::Item(self.one_line(None)?),
                };
                if self.last.is_some() && self.lines_of(&scope).is_empty() {
                    self.talk.notes.push(format!("The draft had no line for {}.", label(&scope, self.catalogue)));
                }
                self.talk.asked.focus = None;
                // What was asked for by name is simply taken off the list.
                if let Some(Scope::AnyOf(parts)) = &mut self.talk.asked.scope {
                    parts.retain(|part| *part != scope);
                }
                if !self.lines_of(&scope).is_empty() || self.last.is_none() {
                    self.narrow(Scope::Not(Box::new(scope)));
                }
            }
            Edit::Narrow(scope) if self.lines_of(&scope).is_empty() => self.set_items(scope),
            Edit::Narrow(scope) => self.narrow(scope),
            Edit::TermsFor(scope) if self.lines_of(&scope).len() < self.talk.items(self.catalogue).len() => {
                return Err(Ask::TermsForSome(label(&scope, self.catalogue)));
            }
            Edit::Service(level) => self.talk.request.service_level = Some(level),
            Edit::Toward(stance) => {
                let (now, level) = (self.service(), stance.service_level());
                let up = level > almanac_domain::Stance::Neutral.service_level();
                let further = if (level > now) == up && level != now { Some(level) } else { stepped(now, up) };
                self.talk.request.service_level = Some(further.ok_or(Ask::NoFurtherStance)?);
            }
            Edit::Step(up) => {
                self.talk.request.service_level = Some(stepped(self.service(), up).ok_or(Ask::NoFurtherStance)?)
            }
            Edit::Budget(budget) => self.set_budget(budget),
            Edit::BudgetBy(change) => {
                self.set_budget(Some((self.talk.request.budget.unwrap_or(cost) + change).max(0.0)))
            }
            Edit::BudgetTimes(factor) => self.set_budget(Some(self.talk.request.budget.ok_or(Ask::NoBudget)? * factor)),
            Edit::LeadTime(days) => self.talk.request.lead_time_days = Some(days),
            Edit::Until(day) => self.talk.request.until = Some(day),
            Edit::Length { days, until } => match (self.talk.request.lead_time_days, self.talk.request.until) {
                (Some(_), None) if self.last.is_some() => self.talk.request.lead_time_days = Some(days),
                (Some(_), Some(_)) => return Err(Ask::WhichLength),
                _ => self.talk.request.until = Some(until),
            },
            Edit::Scale(scope, factor) => self.scale(scope, factor)?,
            Edit::Resize(scope, up) => self.scale(scope, if up { 1.0 + STEP } else { 1.0 - STEP })?,
            Edit::Figure(amount) => self.apply(self.meaning_of(amount))?,
            Edit::Quantity { of, amount, in_cases, is_added } => self.set_quantity(of, amount, in_cases, is_added)?,
            Edit::TermsFor(_) | Edit::Undo => {}
        }
        Ok(())
    }

    /// A bare figure is a line's units where one line is meant, and else the one term of the draft that it could be.
    fn meaning_of(&self, amount: f64) -> Edit {
        let request = &self.talk.request;
        let mut terms = Vec::new();
        terms.extend(request.budget.filter(|budget| amount >= budget / 10.0).map(|_| Edit::Budget(Some(amount))));
        terms.extend(
            request.service_level.filter(|_| (70.0..100.0).contains(&amount)).map(|_| Edit::Service(amount / 100.0)),
        );
        terms.extend(request.lead_time_days.filter(|_| amount < 70.0).map(|_| Edit::LeadTime(amount)));
        if let Some((as_of, until)) = self.catalogue.as_of.zip(request.until).filter(|_| amount <= 26.0) {
            let is_in_weeks = days_between(as_of, until) % 7 == 0;
            terms.extend(is_in_weeks.then(|| Edit::Until(add_days(as_of, (amount * 7.0) as i64))));
        }
        match &terms[..] {
            [only] if self.one_line(None).is_err() => only.clone(),
            _ => Edit::Quantity { of: None, amount, in_cases: false, is_added: false },
        }
    }

    /// The level that most lines have.
    fn service(&self) -> f64 {
        let mut sorted = Vec::from_iter(self.last.iter().flat_map(|order| &order.lines).map(|line| line.facts.service));
        sorted.sort_by(f64::total_cmp);
        let usual = sorted.chunk_by(|one, next| one == next).max_by_key(|run| run.len()).map(|run| run[0]);
        self.talk.request.service_level.or(usual).unwrap_or(almanac_domain::Stance::Neutral.service_level())
    }

    fn lines_of(&self, scope: &Scope) -> Vec<usize> {
        let held = self.talk.items(self.catalogue);
        self.catalogue.items_in(scope).into_iter().filter(|index| held.binary_search(index).is_ok()).collect()
    }

    fn focus_on(&mut self, scope: &Scope) {
        let code = |index: usize| self.catalogue.items[index].code.clone();
        self.talk.asked.focus = if let [only] = self.lines_of(scope)[..] { Some(code(only)) } else { None };
    }

    /// What was left out stays out, unless it is the very thing that is asked for now.
    fn set_items(&mut self, scope: Scope) {
        let held = match self.talk.asked.scope.take() {
            Some(Scope::AllOf(parts)) => parts,
            _ => Vec::new(),
        };
        self.talk.asked.scope = Some(scope.clone()).filter(|scope| *scope != Scope::All);
        for part in held.into_iter().filter(|part| matches!(part, Scope::Not(_)) && scope != Scope::All) {
            if (1..self.talk.items(self.catalogue).len()).contains(&self.lines_of(&part).len()) {
                self.narrow(part);
            }
        }
        self.focus_on(&scope);
    }

    fn narrow(&mut self, scope: Scope) {
        let mut parts = match self.talk.asked.scope.take() {
            Some(Scope::AllOf(parts)) => parts,
            Some(held) => vec![held],
            None if matches!(scope, Scope::Not(_)) => vec![Scope::All],
            None => Vec::new(),
        };
        parts.push(scope);
        self.talk.asked.scope = if parts.len() > 1 { Some(Scope::AllOf(parts)) } else { parts.pop() };
    }

    fn add(&mut self, scope: Scope) {
        let left_out = Scope::Not(Box::new(scope.clone()));
        self.talk.asked.scope = match self.talk.asked.scope.take() {
            Some(Scope::AllOf(mut parts)) if parts.contains(&left_out) => {
                parts.retain(|part| *part != left_out);
                if parts.len() > 1 { Some(Scope::AllOf(parts)) } else { parts.pop().filter(|only| *only != Scope::All) }
            }
            held => held,
        };
        if self.lines_of(&scope).len() < self.catalogue.items_in(&scope).len() {
            self.talk.asked.scope = self.talk.asked.scope.take().map(|held| match held {
                Scope::AnyOf(parts) => Scope::AnyOf([parts, vec![scope.clone()]].concat()),
                held => Scope::AnyOf(vec![held, scope.clone()]),
            });
        }
        self.focus_on(&scope);
    }

    fn set_budget(&mut self, budget: Option<f64>) {
        (self.talk.request.budget, self.talk.asked.budget_before_scaling) = (budget, None);
    }

    fn scale(&mut self, scope: Option<Scope>, factor: f64) -> Result<(), Ask> {
        let lines = scope.as_ref().map_or_else(|| self.talk.items(self.catalogue), |scope| self.lines_of(scope));
        if let Some(scope) = &scope {
            if lines.is_empty() {
                return Err(Ask::NotInDraft(label(scope, self.catalogue)));
            }
            self.focus_on(scope);
        }
        // A quantity that the planner named stays, unless it is the very line that they scale.
        let only = if let [only] = lines[..] { Some(&self.catalogue.items[only].code) } else { None };
        if let Some((_, units)) = self.talk.asked.quantities.iter_mut().find(|(code, _)| Some(code) == only) {
            *units = (*units * factor).round();
            return Ok(());
        }
        if self.talk.asked.scales.is_empty() && self.last.is_some() {
            self.talk.asked.budget_before_scaling = self.talk.request.budget;
        }
        self.talk.asked.scales.push((scope.unwrap_or(Scope::All), factor));
        Ok(())
    }

    /// The one line that `scope` names, or that "it" means.
    fn one_line(&self, scope: Option<&Scope>) -> Result<String, Ask> {
        let mut lines = scope.map_or_else(|| self.talk.items(self.catalogue), |scope| self.lines_of(scope));
        if let Some(scope) = scope.filter(|_| lines.is_empty()) {
            lines = self.catalogue.items_in(scope);
        }
        let items = Vec::from_iter(lines.into_iter().map(|index| &self.catalogue.items[index]));
        let focus = self.talk.asked.focus.as_ref().filter(|_| scope.is_none());
        let ordered = Vec::from_iter(
            self.last.iter().flat_map(|order| &order.lines).filter(|line| line.facts.quantity > 0.0 && scope.is_none()),
        );
        match (&items[..], &ordered[..]) {
            ([only], _) => Ok(only.code.clone()),
            _ if focus.is_some_and(|focus| items.iter().any(|item| item.code == *focus)) => {
                Ok(focus.cloned().unwrap_or_default())
            }
            (_, [only]) => Ok(only.facts.item.clone()),
            _ => Err(Ask::WhichLine(items.iter().map(|item| label_of(&item.code, &item.name)).collect())),
        }
    }

    fn set_quantity(&mut self, of: Option<Scope>, amount: f64, in_cases: bool, is_added: bool) -> Result<(), Ask> {
        let code = self.one_line(of.as_ref())?;
        let case = self.catalogue.find(&code).and_then(|index| self.catalogue.items[index].facts().case_pack);
        let each = if in_cases { case.ok_or_else(|| Ask::NoCase(code.clone()))? } else { 1.0 };
        let now = self
            .last
            .iter()
            .flat_map(|order| &order.lines)
            .find(|line| line.facts.item == code)
            .map_or(0.0, |line| line.facts.quantity);
        self.add(Scope::Item(code.clone()));
        self.talk.asked.quantities.retain(|(held, _)| *held != code);
        self.talk.asked.quantities.push((code, (amount * each + if is_added { now } else { 0.0 }).max(0.0)));
        Ok(())
    }
}
