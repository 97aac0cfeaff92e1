//! The formations as a list, each with its intent and how that stands.

use bevy_egui::egui::{Atom, AtomExt, Button, Color32, Rect, RichText, ScrollArea, Ui, vec2};

use super::kind::{brief_words, short_name};
use crate::{
    ai::staff::IntentState,
    app::{
        hud::Hud,
        plotting::{PlottingScreen, selection::Selection},
        theme::{self, BAD, BRIGHT, BUTTON, GOLD, GOOD, MUTED},
        widgets::section,
    },
    art::health,
    film::narrate,
    knowledge::SideView,
    model::{Kind, Unit, UnitId},
};

const ROW_HEIGHT: f32 = 22.0;
/// It cuts the tenth row in half, to show that the list goes on.
const TALLEST_LIST: f32 = 9.5 * (ROW_HEIGHT + 1.0);
const STRENGTH_BAR: f32 = 24.0;
/// For each Hq that a formation is under.
const INDENT: f32 = 9.0;

impl PlottingScreen {
    pub(in crate::app::plotting) fn formation_list(&mut self, ui: &mut Ui, hud: &mut Hud) {
        let mut hqs = Vec::new();
        formations_under(&self.draft.view, None, &mut hqs);
        if hqs.is_empty() {
            return;
        }
        section(ui, "Formations");
        let mut clicked = None;
        let list = ScrollArea::vertical()
            .max_height(TALLEST_LIST)
            .min_scrolled_height(TALLEST_LIST)
            .auto_shrink([false, true]);
        list.show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.spacing_mut().button_padding = vec2(5.0, 2.0);
            for hq in hqs {
                if self.formation_row(ui, hq) {
                    clicked = Some(hq);
                }
            }
        });
        let Some(hq) = clicked else { return };
        self.select([]);
        self.selection = Selection::of_listed_formation(&self.draft.view, hq);
        let units = self.selection.units(&self.draft.view);
        let fighters = units.filter(|unit| unit.kind().has_zoc());
        let first = self.selection.first(&self.draft.view);
        if let Some(hex) = fighters.chain(first).find_map(Unit::at) {
            hud.camera.show(hex);
        }
        ui.ctx().request_repaint();
    }

    /// Returns whether it was clicked.
    fn formation_row(&self, ui: &mut Ui, hq: UnitId) -> bool {
        let view = &self.draft.view;
        let unit = view.unit(hq);
        let is_selected = self.selection.formation.is_some_and(|it| it.hq == hq);
        let mut status = self.status(unit).size(11.5);
        if is_selected {
            status = status.color(BRIGHT);
        }
        let indent = INDENT * unit.superiors(&view.units).count() as f32;
        let contents = (
            Atom::default().atom_size(vec2(indent, 0.0)),
            RichText::new(short_name(unit.name()))
                .color(BRIGHT)
                .atom_max_width(140.0),
            Atom::grow(),
            status.atom_shrink(true),
            Atom::default().atom_size(vec2(STRENGTH_BAR, 0.0)),
        );
        let button = Button::new(contents)
            .selected(is_selected)
            .frame_when_inactive(is_selected)
            .truncate()
            .min_size(vec2(ui.available_width(), ROW_HEIGHT));
        let response = ui.add(button);
        let strength = strength_of(view, hq);
        strength_bar(ui, response.rect, strength);
        let response = response.on_hover_ui(|ui| self.formation_tip(ui, unit, strength));
        response.clicked()
    }

    fn status(&self, hq: &Unit) -> RichText {
        let view = &self.draft.view;
        let Some((leader, intent)) = view.intent_over(hq) else {
            let is_idle = |id| view.is_idle(view.unit(id)) && !self.draft.is_drafted(id);
            let has_idle_units = view.command_tree(hq.id).into_iter().any(is_idle);
            return coloured("No intent", if has_idle_units { GOLD } else { MUTED });
        };
        if leader != hq.id {
            return coloured("Follows", MUTED);
        }
        let words = brief_words(intent, &view.setup.map);
        match self.state_of(leader) {
            Some(IntentState::Done) => coloured(format!("Done: {words}"), GOOD),
            Some(IntentState::Impossible) => coloured(format!("Cannot: {words}"), BAD),
            Some(IntentState::UnderWay) | None => coloured(words, MUTED),
        }
    }

    fn formation_tip(&self, ui: &mut Ui, hq: &Unit, strength: u8) {
        let view = &self.draft.view;
        ui.label(format!("{}, at {strength}% strength", hq.name()));
        if let Some((leader, intent)) = view.intent_over(hq) {
            ui.label(theme::strong(narrate::intent(intent, &view.setup), 13.0));
            if let Some(report) = self.draft.staff.reports.get(&leader) {
                ui.label(&report.text);
            }
        }
    }
}

fn coloured(text: impl Into<String>, colour: Color32) -> RichText {
    RichText::new(text).color(colour)
}

/// Adds the Hqs that have troops on the map, each followed by those under it.
fn formations_under(view: &SideView, superior: Option<UnitId>, hqs: &mut Vec<UnitId>) {
    for hq in view.units.iter().filter(|unit| unit.kind() == Kind::Hq) {
        if hq.profile.hq == superior && view.command_tree(hq.id).iter().any(|&id| id != hq.id) {
            hqs.push(hq.id);
            formations_under(view, Some(hq.id), hqs);
        }
    }
}

/// That of its units on the map, each counted by its size.
fn strength_of(view: &SideView, hq: UnitId) -> u8 {
    let mut size = 0;
    let mut strength = 0;
    for id in view.command_tree(hq) {
        let unit = view.unit(id);
        size += unit.profile.size.0;
        strength += unit.profile.size.0 * u32::from(unit.strength);
    }
    (strength / size.max(1)) as u8
}

fn strength_bar(ui: &Ui, row: Rect, percent: u8) {
    let middle = row.right_center() - vec2(5.0 + STRENGTH_BAR / 2.0, 0.0);
    let track = Rect::from_center_size(middle, vec2(STRENGTH_BAR, 4.0));
    let filled = track.with_max_x(track.left() + STRENGTH_BAR * f32::from(percent) / 100.0);
    ui.painter().rect_filled(track, 2.0, BUTTON);
    ui.painter()
        .rect_filled(filled, 2.0, theme::colour(health(percent)));
}
