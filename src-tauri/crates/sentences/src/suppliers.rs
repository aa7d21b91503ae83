//! One supplier's order, held against their terms, in sentences.

use almanac_domain::{Raise, SupplierOrder};

use crate::words::{amount, counted, label_of, percent, units};

pub fn text(order: &SupplierOrder) -> String {
    let money = |value: f64| amount(value, order.currency.as_ref());
    let name = order.supplier.as_deref().unwrap_or("No supplier on file");
    let held = if order.held_lines > 0 { format!("; {} held", units(order.held_lines as f64)) } else { String::new() };
    let mut lines = vec![format!("{name}: {}, {}{held}.", counted(order.lines as f64, "line"), money(order.cost))];
    if let Some(minimum) = &order.minimum {
        let value = amount(minimum.value, minimum.currency.as_ref());
        lines.push(match minimum.shortfall {
            None => format!("Their minimum is {value}. Set their rate to hold the order against it."),
            Some(0.0) => format!("It meets their minimum of {value}."),
            Some(shortfall) => format!("It is {} short of their minimum of {value}.", money(shortfall)),
        });
    }
    let raise = |raise: &Raise| {
        let cover = raise
            .added_cover_weeks
            .map(|weeks| format!(" and {} of cover", counted(weeks, "week")))
            .unwrap_or_default();
        let (item, from, to) = (label_of(&raise.item, &raise.name), units(raise.from), units(raise.to));
        format!("{item} from {from} to {to} adds {}{cover}", money(raise.added_cost))
    };
    lines.extend(order.top_ups.iter().map(|it| format!("Top up: {}.", raise(it))));
    lines.extend(
        order.price_breaks.iter().map(|it| format!("Price break: {}, and saves {}.", raise(it), money(it.saving))),
    );
    if let Some(load) = order.container {
        let (volume, containers) = (units(load.volume), counted(load.containers, "container"));
        let unknown = match load.lines_without_volume {
            0 => String::new(),
            lines => format!(" That is without {} of unknown volume.", counted(lines as f64, "line")),
        };
        lines.push(format!(
            "{volume} m³ take {containers}, the last {} full.{unknown}",
            percent((load.fill * 100.0).round() / 100.0)
        ));
    }
    lines.extend(order.last_day_to_order.map(|day| format!("The last day to order before their closure is {day}.")));
    lines.join("\n\t")
}
