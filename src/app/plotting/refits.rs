//! What the refits in the plan will gain, and what they will take from the pool of replacements.

use bevy_egui::egui::{RichText, Ui};

use super::{PlottingScreen, draft::Draft};
use crate::{
    app::{
        theme::{GOLD, muted},
        widgets::ledger,
    },
    english,
    knowledge::SideView,
    model::{Order, Unit},
    planning::{Concern, Warning},
};

/// One unit's refit, as things stand.
struct Outlook<'a> {
    unit: &'a Unit,
    gained: u8,
    cost: u16,
    /// What will stop it.
    fault: Option<Warning>,
}

impl PlottingScreen {
    /// It is shown to those who are to refit.
    pub(super) fn refit_note(&self, ui: &mut Ui) {
        let view = &self.draft.view;
        if !self.selection.units(view).any(is_refitting) {
            return;
        }
        let mut left = view.stores.replacements.unwrap_or(0);
        for outlook in outlooks(&self.draft, &mut left) {
            if self.selection.ids.contains(&outlook.unit.id) {
                describe(ui, view, &outlook);
            }
        }
        replacement_pool(ui, view);
        ledger(ui, "Left after this turn's refits", points(left));
    }
}

fn is_refitting(unit: &Unit) -> bool {
    unit.order == Some(Order::Refit)
}

/// Hands out the replacements that are `left`, to the weakest first.
fn outlooks<'a>(draft: &'a Draft, left: &mut u16) -> Vec<Outlook<'a>> {
    let view = &draft.view;
    let mut units: Vec<&Unit> = view
        .units
        .iter()
        .filter(|unit| is_refitting(unit))
        .collect();
    units.sort_by_key(|unit| unit.strength);
    let mut outlooks = Vec::new();
    for unit in units {
        let refit = unit.refit(*left, &view.setup.tables);
        let fault = draft.warnings.iter().copied().find(|warning| {
            warning.unit == unit.id && matches!(warning.concern, Concern::RefitWillFail(_))
        });
        if fault.is_none() {
            *left -= refit.cost;
        }
        outlooks.push(Outlook {
            unit,
            gained: refit.gained,
            cost: refit.cost,
            fault,
        });
    }
    outlooks
}

fn describe(ui: &mut Ui, view: &SideView, outlook: &Outlook) {
    let gain = format!("{} strength for {}", outlook.gained, points(outlook.cost));
    let Some(fault) = outlook.fault else {
        let name = outlook.unit.name();
        ui.label(format!("{name} gains {gain}, if it is left in peace."));
        return;
    };
    ui.label(RichText::new(format!("{}.", view.warning_text(fault))).color(GOLD));
    if outlook.gained > 0 {
        ui.label(muted(format!("Otherwise it would gain {gain}.")));
    }
}

fn points(replacements: u16) -> String {
    english::count(replacements.into(), "point")
}

/// Nothing is shown if the side has no pool.
pub fn replacement_pool(ui: &mut Ui, view: &SideView) {
    let Some(pool) = view.stores.replacements else {
        return;
    };
    ledger(ui, "Pool of replacements", points(pool)).on_hover_text(
        "A point buys 10 strength for one point of size. The weakest units are served first",
    );
}

pub fn refit_tip(view: &SideView) -> String {
    let rate = view.setup.tables.upkeep.replacement_rate;
    format!(
        "Rest, and regain up to {rate} strength from the pool of replacements. It must be in \
         supply, clear of the enemy and left in peace"
    )
}
