//! What the refits in the plan will gain, and what they will take from the pool of replacements.

use bevy_egui::egui::{RichText, Ui};

use super::PlottingScreen;
use crate::{
    app::{
        theme::{GOLD, muted},
        widgets::ledger,
    },
    english,
    knowledge::SideView,
    model::{Order, Unit},
    planning::RefitOutlook,
};

impl PlottingScreen {
    /// It is shown to those who are to refit.
    pub(super) fn refit_note(&self, ui: &mut Ui) {
        let view = &self.draft.view;
        if !self.selection.units(view).any(is_refitting) {
            return;
        }
        let mut left = 0;
        for outlook in view.refit_outlooks() {
            if self.selection.ids.contains(&outlook.unit.id) {
                describe(ui, view, &outlook);
            }
            left = outlook.pool_left;
        }
        replacement_pool(ui, view);
        ledger(ui, "Left after this turn's refits", points(left));
    }
}

fn is_refitting(unit: &Unit) -> bool {
    unit.order == Some(Order::Refit)
}

fn describe(ui: &mut Ui, view: &SideView, outlook: &RefitOutlook) {
    let gain = format!("{} strength for {}", outlook.gained, points(outlook.cost));
    let Some(fault) = outlook.warning() else {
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
