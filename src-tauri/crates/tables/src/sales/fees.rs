//! Marks the sales lines that are not demand. When in doubt a line is demand.

use crate::words::{any_listed, listed, words};
use almanac_domain::{ItemLines, SaleLine, SetAside};

/// These name a charge on any code, if the other words only qualify them.
const CHARGES: &str = "postage shipping freight carriage fee fees charges surcharge commission gratuity adjustment \
    debt rounding porto versand versandkosten fracht gebuhr gebuhren frais envio portes spedizione trasporto \
    verzendkosten frete wysylka frakt fragt";
/// These could be goods, so they count only on a code that is unlike an item's.
const ENTRIES: &str =
    "manual discount discounts samples post delivery handling charge tax vat tip coupon rabatt remise descuento";
const QUALIFIERS: &str = "and bank card credit service standard express next day international domestic flat rate cost \
    costs packing packaging entry adjust bad stock inventory sales order fuel restocking processing und de port \
    livraison gastos";

fn is_charge(item: &ItemLines<SaleLine>, coded: bool) -> bool {
    let text = words(item.facts.name.as_deref().unwrap_or(&item.code));
    // In a catalogue of codes with digits, a word or a letter stands out.
    let odd = coded && (item.code.len() <= 2 || !has_digit(&item.code));
    let vocabulary = text.iter().all(|word| [CHARGES, ENTRIES, QUALIFIERS].iter().any(|list| listed(list, word)));
    let ends_in_charge =
        text.len() <= 3 && text.last().is_some_and(|word| listed("postage fee fees commission surcharge", word));
    let named_for_itself =
        item.facts.name.is_none() && !coded && text.len() == 1 && any_listed("discount delivery tip", &text);
    let phrase: Vec<&str> = text.iter().map(String::as_str).filter(|word| !has_digit(word)).collect();
    let voucher = matches!(phrase[..], [.., "gift", "voucher" | "certificate"] | ["gift", "card"] | ["gutschein"]);
    let numbered_carriage = text == ["carriage"] && !odd;
    vocabulary && (any_listed(CHARGES, &text) && !numbered_carriage || odd && any_listed(ENTRIES, &text))
        || vocabulary && text.len() > 1 && any_listed("charge", &text)
        || odd && ends_in_charge
        || named_for_itself
        || voucher
}

fn is_unpriced(line: &SaleLine) -> bool {
    line.set_aside == Some(SetAside::Adjustment)
}

fn has_digit(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
}

/// Lines without a positive price arrive marked as adjustments. `priced` is the number that have one.
pub fn mark(items: &mut [ItemLines<SaleLine>], priced: usize) {
    let coded = items.iter().filter(|item| has_digit(&item.code)).count() * 2 > items.len();
    let unpriced = items.iter().flat_map(|item| &item.lines).filter(|line| is_unpriced(line)).count();
    for item in items {
        let free = |line: &SaleLine| is_unpriced(line) && line.units > 0.0;
        let giveaway = item.facts.name.is_some() && item.lines.len() > 3 && item.lines.iter().all(free);
        if is_charge(item, coded) {
            item.lines.iter_mut().for_each(|line| line.set_aside = Some(SetAside::Fee));
        } else if unpriced > priced || giveaway {
            // Where most prices are zero, a zero says nothing.
            item.lines.iter_mut().filter(|line| is_unpriced(line)).for_each(|line| line.set_aside = None);
        }
    }
}
