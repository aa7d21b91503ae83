//! Finds the items that some words stand for, and answers a question about their demand.

use almanac_domain::Result;
use almanac_plan::Catalogue;
use almanac_sentences::question::{self, Figures, Group, Kind, Question};
use almanac_sentences::words::label;
use almanac_text::is_stop_word;

use crate::Engine;

/// Set on the sample's names: "football" finds the soccer range, and "laptops" finds nothing.
const LEAST_LIKENESS: f32 = 0.42;
const LEAST_CATEGORY_LIKENESS: f32 = 0.55;
const MOST_BEHIND_THE_BEST: f32 = 0.12;
const MOST_BY_MEANING: usize = 12;

#[derive(Debug, Default)]
pub struct DemandAnswer {
    /// Totals, rankings and the like, computed over all rows.
    pub figures: Figures,
    /// The items whose reports belong to the answer, best seller first.
    pub items: Vec<usize>,
    /// The words that stand for no item.
    pub unknown: Vec<String>,
}

impl DemandAnswer {
    pub fn text(&self) -> Option<String> {
        (!self.figures.lines.is_empty()).then(|| self.figures.lines.join("\n"))
    }
}

impl Engine {
    /// By code, category, supplier or name; else by meaning.
    pub(crate) fn group(&self, words: &str, catalogue: &Catalogue) -> Result<Option<Group>> {
        if let Some(group) = Group::named(words, catalogue) {
            return Ok(Some(group));
        }
        let tokens: Vec<&str> =
            words.split_whitespace().map(|token| token.trim_matches([',', '"', '“', '”'])).collect();
        let is_code = |token: &str| token.contains(char::is_numeric) && token.len() > 2;
        let codes: Vec<usize> =
            tokens.iter().filter(|token| is_code(token)).filter_map(|code| catalogue.find(code)).collect();
        if !codes.is_empty() {
            let labels: Vec<String> = codes.iter().map(|index| label(&catalogue.items[*index])).collect();
            return Ok(Some(Group { label: labels.join(" and "), items: codes }));
        }
        // An unknown code is like every other code, and means none of them.
        if tokens.iter().all(|token| is_code(token) || token.len() < 4 && is_stop_word(token)) {
            return Ok(None);
        }
        let scored = self.items_by_meaning(words, catalogue)?;
        // "Football" is nearer to the category Soccer than to any one item, and so means all of it.
        let best = scored.first().map_or(1.0, |(_, best)| best.max(LEAST_CATEGORY_LIKENESS));
        if let Some((category, _)) = self.nearest_category(words, catalogue)?.filter(|(_, likeness)| *likeness > best) {
            return Ok(Group::named(category, catalogue));
        }
        let least = scored.first().map_or(0.0, |(_, best)| best - MOST_BEHIND_THE_BEST).max(LEAST_LIKENESS);
        let near = scored.iter().take(MOST_BY_MEANING).filter(|(_, likeness)| *likeness >= least);
        let items: Vec<usize> = near.map(|(index, _)| *index).collect();
        Ok((!items.is_empty()).then(|| Group { label: format!("the items nearest to “{words}”"), items }))
    }

    pub(crate) fn demand_answer(&self, query: &str, catalogue: &Catalogue) -> Result<DemandAnswer> {
        let mut question = Question::read(query);
        // An item may be called "Best Top" or "Total Gym", which are words of asking too.
        if Group::named(query.trim(), catalogue).is_some() {
            question = Question::about(query.trim());
        }
        let mut answer = DemandAnswer::default();
        let mut groups = Vec::new();
        for subject in &question.subjects {
            match self.group(subject, catalogue)? {
                Some(group) => groups.push(group),
                None => answer.unknown.push(subject.clone()),
            }
        }
        if question.subjects.is_empty() {
            let everything = [Group::everything(catalogue)];
            let leaders = Question { kind: Kind::Rank { best: true, count: 5 }, ..question.clone() };
            let asked = std::iter::once(&question).chain((question.kind == Kind::Describe).then_some(&leaders));
            for question in asked {
                let Figures { lines, tables } = question::answer(catalogue, question, &everything);
                answer.figures.lines.extend(lines);
                answer.figures.tables.extend(tables);
            }
            if answer.figures.lines.is_empty() {
                answer.items.clone_from(&everything[0].items);
            }
        } else if !groups.is_empty() {
            answer.figures = question::answer(catalogue, &question, &groups);
            for mut group in
                groups.into_iter().filter(|group| question.kind == Kind::Describe || group.items.len() == 1)
            {
                let size = |index: &usize| catalogue.items[*index].row();
                group.items.sort_by_cached_key(|index| {
                    std::cmp::Reverse((size(index).demand_units as i64, size(index).traffic.visits))
                });
                group.items.retain(|index| !answer.items.contains(index));
                answer.items.extend(group.items);
            }
        }
        Ok(answer)
    }
}
