//! The order of battle: off-map support, the formations as a tree, and those who are absent.

use bevy_egui::egui::{self, Color32, Frame, Margin, Ui, collapsing_header::CollapsingState};

use super::{
    PlottingScreen, absent::absent_units, commands::halted_march_text, refits::replacement_pool,
};
use crate::{
    app::{
        context::UiContext,
        hud::{Hud, UnitRow},
        theme::{self, GOLD, MUTED},
        widgets::{list_row, section},
    },
    english,
    film::narrate,
    knowledge::SideView,
    model::{Hex, Kind, Order, Unit, UnitId},
};

const FORMATION_INDENT: Margin = Margin {
    left: 8,
    ..Margin::ZERO
};

impl PlottingScreen {
    pub(super) fn forces(&mut self, ui: &mut Ui, hud: &mut Hud, context: &mut UiContext) {
        ui.spacing_mut().item_spacing.y = 2.0;
        let assets = self.ids_where(|unit| unit.kind().is_asset() && unit.is_in_play());
        if !assets.is_empty() {
            section(ui, "Air, naval and ground support");
        }
        for id in assets {
            self.unit_row(ui, id, hud, context);
        }
        section(ui, "Order of battle");
        replacement_pool(ui, &self.draft.view);
        self.subordinates(ui, None, hud, context);
        absent_units(ui, &self.draft.view, hud, context);
    }

    fn ids_where(&self, is_wanted: impl Fn(&Unit) -> bool) -> Vec<UnitId> {
        let units = self.draft.view.units.iter();
        units
            .filter(|unit| is_wanted(unit))
            .map(|unit| unit.id)
            .collect()
    }

    /// Everything directly under an Hq, or under none: first the units, and then the formations.
    fn subordinates(
        &mut self,
        ui: &mut Ui,
        hq: Option<UnitId>,
        hud: &mut Hud,
        context: &mut UiContext,
    ) {
        let units = self.ids_where(|unit| {
            unit.profile.hq == hq && unit.kind() != Kind::Hq && unit.at().is_some()
        });
        for id in units {
            self.unit_row(ui, id, hud, context);
        }
        let lower_hqs = self.ids_where(|unit| unit.profile.hq == hq && unit.kind() == Kind::Hq);
        for lower_hq in lower_hqs {
            self.formation(ui, lower_hq, hud, context);
        }
    }

    fn formation(&mut self, ui: &mut Ui, hq: UnitId, hud: &mut Hud, context: &mut UiContext) {
        let members = self.draft.view.command_tree(hq);
        if members.is_empty() {
            return;
        }
        let id = egui::Id::new(("formation", hq));
        let indented = Frame::NONE.inner_margin(FORMATION_INDENT);
        CollapsingState::load_with_default_open(ui.ctx(), id, true)
            .show_header(ui, |ui| self.formation_header(ui, hq, members))
            .body_unindented(|ui| {
                indented.show(ui, |ui| self.formation_body(ui, hq, hud, context));
            });
    }

    fn formation_header(&mut self, ui: &mut Ui, hq: UnitId, members: Vec<UnitId>) {
        let title = theme::strong(self.draft.view.unit(hq).name(), 13.0);
        let is_selected = self.selection.ids == members;
        let row = list_row(ui, title, is_selected).on_hover_text("Select the whole formation");
        if row.clicked() {
            self.select(members);
        }
    }

    fn formation_body(&mut self, ui: &mut Ui, hq: UnitId, hud: &mut Hud, context: &mut UiContext) {
        self.store_buttons(ui, hq);
        if self.draft.view.unit(hq).is_in_play() {
            self.unit_row(ui, hq, hud, context);
        }
        self.subordinates(ui, Some(hq), hud, context);
    }

    fn unit_row(&mut self, ui: &mut Ui, id: UnitId, hud: &mut Hud, context: &mut UiContext) {
        let view = &self.draft.view;
        let unit = view.unit(id);
        let row = UnitRow {
            unit,
            detail: detail_text(view, unit),
            detail_colour: activity_colour(view, unit),
            is_selected: self.selection.ids.contains(&id),
        };
        if !row.show(ui, view, context) {
            return;
        }
        if let Some(hex) = hex_to_look_at(unit) {
            hud.camera.show(hex);
        }
        if ui.input(|input| input.modifiers.shift) {
            self.toggle(id);
        } else {
            self.select([id]);
        }
    }
}

fn detail_text(view: &SideView, unit: &Unit) -> String {
    let activity = activity_text(view, unit);
    match unit.turns_cut_off {
        0 => activity,
        turns => format!(
            "{activity}. Cut off for {}",
            english::count(turns.into(), "turn")
        ),
    }
}

fn activity_text(view: &SideView, unit: &Unit) -> String {
    match &unit.order {
        Some(order) => narrate::order(order, &view.setup),
        None if unit.fixed => "Fixed".to_owned(),
        None if view.is_idle(unit) => {
            halted_march_text(view, unit).unwrap_or_else(|| "No order".to_owned())
        }
        None if unit.kind() == Kind::Air => "Grounded".to_owned(),
        None if unit.dug_in => "Dug in".to_owned(),
        None => "Tends a pontoon".to_owned(),
    }
}

fn activity_colour(view: &SideView, unit: &Unit) -> Color32 {
    match unit.order {
        Some(_) => theme::TEXT,
        None if view.is_idle(unit) => GOLD,
        None => MUTED,
    }
}

/// Where a unit is or, for one that is off the map, its target.
fn hex_to_look_at(unit: &Unit) -> Option<Hex> {
    let target = match unit.order {
        Some(Order::Mission { target, .. }) => Some(target),
        _ => unit.fire_target(),
    };
    unit.at().or(target)
}
