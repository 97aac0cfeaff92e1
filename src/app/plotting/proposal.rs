//! The orders that a click would give, ready to be shown before the click is made.

use super::{
    click_orders::{Click, Orders, orders_for_click},
    draft::Draft,
    exits::ends_on_exit,
    selection::Selection,
};
use crate::{art::Layers, film::narrate, knowledge::SideView, model::Order};

/// Fainter than the orders that have been given.
const ARROW_OPACITY: f32 = 0.7;

/// Finding routes is slow, so it is kept until the pointer, the selection or the plan changes.
pub struct Proposal {
    click: Click,
    selection: Selection,
    draft_revision: u32,
    /// Or why the click would give none.
    pub orders: Result<Orders, String>,
    pub arrows: Layers,
    /// The first order in words, with its odds.
    pub summary: String,
}

impl Proposal {
    pub fn new(draft: &Draft, selection: &Selection, click: Click) -> Self {
        let orders = orders_for_click(&draft.view, selection, click);
        let mut arrows = Layers::default();
        let mut summary = String::new();
        if let Ok(orders) = &orders {
            let proposed = view_with_orders(&draft.view, orders);
            arrows = arrows_for(&proposed, orders);
            summary = summary_of(&proposed, orders);
        }
        Self {
            click,
            selection: selection.clone(),
            draft_revision: draft.revision,
            orders,
            arrows,
            summary,
        }
    }

    pub fn is_up_to_date(&self, draft: &Draft, selection: &Selection, click: Click) -> bool {
        self.click == click && self.selection == *selection && self.draft_revision == draft.revision
    }

    /// Whether any unit would get an order that it does not have already.
    pub fn changes_an_order(&self, view: &SideView) -> bool {
        let Ok(orders) = &self.orders else {
            return false;
        };
        orders
            .iter()
            .any(|(id, order)| view.unit(*id).order.as_ref() != Some(order))
    }
}

fn view_with_orders(view: &SideView, orders: &Orders) -> SideView {
    let mut proposed = view.clone();
    for (id, order) in orders {
        proposed.units[id.index()].order = order.in_effect();
    }
    proposed
}

fn arrows_for(proposed: &SideView, orders: &Orders) -> Layers {
    let forecast = proposed.forecast();
    let emphasised = false;
    let mut arrows = Layers::default();
    for (id, _) in orders {
        let unit = proposed.unit(*id);
        arrows.order(proposed, unit, forecast.get(id), emphasised, ARROW_OPACITY);
    }
    arrows
}

fn summary_of(proposed: &SideView, orders: &Orders) -> String {
    let Some((id, order)) = orders.first() else {
        return String::new();
    };
    let words = narrate::order(order, &proposed.setup);
    match proposed.preview_for(proposed.unit(*id)) {
        Some(battle) if battle.has_target => format!("{words} at {}", battle.odds_text(proposed)),
        _ if matches!(order, Order::Move(route) if ends_on_exit(proposed, route)) => {
            format!("{words}, where it may leave the map")
        }
        _ => words,
    }
}
