//! What Almanac says of a draft's scope, and what it asks back.

use almanac_domain::Scope;
use almanac_plan::Catalogue;

use crate::rules::describe_scope;
use crate::words::{label as item_label, listed};

/// Why a message changed nothing.
#[derive(Debug, Clone, PartialEq)]
pub enum Ask {
    UnknownWords(Vec<String>),
    UnplacedWords(Vec<String>),
    /// A figure that is also this item's code.
    CodeOrFigure(String),
    /// The lines that it could mean.
    WhichLine(Vec<String>),
    TermsForSome(String),
    NoItems(String),
    NotInDraft(String),
    WhichLength,
    NoBudget,
    /// The item's code.
    NoCase(String),
    NoFurtherStance,
    NothingToUndo,
}

pub fn question_back(ask: &Ask) -> String {
    let quoted = |words: &[String]| format!("“{}”", words.join("” or “"));
    let said = match ask {
        Ask::UnknownWords(words) => {
            format!("I cannot place {}: no item, category or supplier has that name. Which do you mean?", quoted(words))
        }
        Ask::UnplacedWords(words) => {
            format!("I do not see how {} bears on the draft. Can you put it another way?", quoted(words))
        }
        Ask::CodeOrFigure(code) => {
            format!("Is “{code}” the item or an amount? Write “item {code}”, “{code} units” or “a budget of {code}”.")
        }
        Ask::WhichLine(lines) => format!("Which line do you mean: {}?", listed(lines)),
        Ask::TermsForSome(scope) => {
            format!(
                "A draft has one service level, budget, lead time and end date for all its lines, so I cannot set that for {scope} alone. Ask for a draft of those, or say “Remember that…” to make it a rule."
            )
        }
        Ask::NoItems(scope) => format!("No item is left in {scope}. Which items do you mean?"),
        Ask::NotInDraft(scope) => format!("This draft has no line for {scope}. Do you want it added?"),
        Ask::NoBudget => "This draft has no budget yet. Name one, such as “keep it under 5,000”.".to_owned(),
        Ask::NoCase(item) => format!("No case pack is on file for {item}. How many units do you want?"),
        Ask::WhichLength => "Is that the lead time, or how long the order should last?".to_owned(),
        Ask::NoFurtherStance => {
            "There is no stance beyond this one. Name a service level, such as “at 99%”.".to_owned()
        }
        Ask::NothingToUndo => "This is the first draft of the thread, so there is nothing to undo.".to_owned(),
    };
    format!("{said} I have drafted and changed nothing.")
}

/// "Soccer items without Firm-ground soccer cleats (SKU-1045)"
pub fn label(scope: &Scope, catalogue: &Catalogue) -> String {
    let each = |scopes: &[Scope]| Vec::from_iter(scopes.iter().map(|scope| label(scope, catalogue)));
    match scope {
        Scope::Item(code) => catalogue.find(code).map_or(code.clone(), |index| item_label(&catalogue.items[index])),
        Scope::Category(name) => format!("{name} items"),
        Scope::Supplier(name) => format!("items from {name}"),
        Scope::Named(words) => format!("items named “{words}”"),
        Scope::AnyOf(scopes) if scopes.len() > 4 => listed(&each(scopes)),
        Scope::AnyOf(scopes) => {
            // After "tents without the blue ones", an "and" would seem to leave out more.
            let is_compound = scopes.iter().any(|scope| matches!(scope, Scope::AllOf(_)));
            each(scopes).join(if is_compound { ", plus " } else { " and " })
        }
        Scope::AllOf(scopes) => {
            let mut text = String::new();
            for scope in scopes {
                text += &match scope {
                    _ if text.is_empty() => label(scope, catalogue),
                    Scope::Not(left_out) => format!(" without {}", label(left_out, catalogue)),
                    Scope::Supplier(name) => format!(" from {name}"),
                    other => format!(" that are {}", label(other, catalogue)),
                };
            }
            text
        }
        other => describe_scope(other),
    }
}
