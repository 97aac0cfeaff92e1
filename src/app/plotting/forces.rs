//! The order of battle: off-map support, the formations as a tree, and the reinforcements to come.

use bevy_egui::egui::{
    self, Color32, FontId, Frame, Margin, TextFormat, Ui, collapsing_header::CollapsingState,
    text::LayoutJob,
};

use super::PlottingScreen;
use crate::{
    app::{
        context::UiContext,
        hud::Hud,
        theme::{self, GOLD, MUTED, muted},
        widgets::{list_row, section},
    },
    art::Face,
    film::narrate,
    knowledge::SideView,
    model::{Hex, Kind, Order, Unit, UnitId, Whereabouts},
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
        self.subordinates(ui, None, hud, context);
        section(ui, "Reinforcements");
        reinforcement_rows(ui, &self.draft.view, hud, context);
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
            detail: activity_text(view, unit),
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
            self.selection.toggle(view, id);
        } else {
            self.select([id]);
        }
    }
}

fn activity_text(view: &SideView, unit: &Unit) -> String {
    match &unit.order {
        Some(order) => narrate::order(order, &view.setup),
        None if view.is_idle(unit) => "No order".to_owned(),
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

struct Reinforcement<'a> {
    unit: &'a Unit,
    turn: u16,
    at: Hex,
}

/// In order of arrival. One that is overdue is expected next turn.
fn reinforcements(view: &SideView) -> Vec<Reinforcement<'_>> {
    let mut due = Vec::new();
    for unit in &view.units {
        if let Whereabouts::Due { turn, at } = unit.whereabouts {
            let turn = turn.max(view.turn + 1);
            due.push(Reinforcement { unit, turn, at });
        }
    }
    due.sort_by_key(|reinforcement| (reinforcement.turn, reinforcement.unit.id));
    due
}

fn reinforcement_rows(ui: &mut Ui, view: &SideView, hud: &mut Hud, context: &mut UiContext) {
    let due = reinforcements(view);
    if due.is_empty() {
        ui.label(muted("None to come."));
    }
    for Reinforcement { unit, turn, at } in due {
        let clock = view.setup.calendar.clock(turn, 0);
        let place = view.setup.map.name_of(at);
        let row = UnitRow {
            unit,
            detail: format!("Turn {turn}, {clock}, at {place}"),
            detail_colour: MUTED,
            is_selected: false,
        };
        if row.show(ui, view, context) {
            hud.camera.show(at);
        }
    }
}

/// A counter, beside the unit's name and a line of detail.
struct UnitRow<'a> {
    unit: &'a Unit,
    detail: String,
    detail_colour: Color32,
    is_selected: bool,
}

impl UnitRow<'_> {
    /// Returns whether it was clicked.
    fn show(&self, ui: &mut Ui, view: &SideView, context: &mut UiContext) -> bool {
        let face = Face::seen_in(view, self.unit);
        let row = ui.horizontal(|ui| {
            ui.spacing_mut().button_padding = egui::vec2(5.0, 2.0);
            let counter = context.board.counters.show(ui, &face, 33.0);
            let text = list_row(ui, self.text(), self.is_selected);
            counter.clicked() || text.clicked()
        });
        row.inner
    }

    fn text(&self) -> LayoutJob {
        let name_format = TextFormat::simple(FontId::proportional(13.0), theme::BRIGHT);
        let detail_format = TextFormat::simple(FontId::proportional(11.0), self.detail_colour);
        let mut text = LayoutJob::default();
        text.append(self.unit.name(), 0.0, name_format);
        text.append(&format!("\n{}", self.detail), 0.0, detail_format);
        text
    }
}
