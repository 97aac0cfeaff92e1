//! The order of battle: off-map support, the formations as a tree, and the reinforcements to come.

use bevy_egui::egui::{self, Ui, collapsing_header::CollapsingState, text::LayoutJob};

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
    model::{Kind, Order, Unit, UnitId, Whereabouts},
};

impl PlottingScreen {
    pub(super) fn forces(&mut self, ui: &mut Ui, hud: &mut Hud, context: &mut UiContext) {
        ui.spacing_mut().item_spacing.y = 2.0;
        let assets = self.ids(|unit| unit.kind().is_asset() && unit.is_in_play());
        if !assets.is_empty() {
            section(ui, "Air, naval and ground support");
        }
        assets
            .into_iter()
            .for_each(|id| self.roster_row(ui, id, hud, context));
        section(ui, "Order of battle");
        self.branch(ui, None, hud, context);

        let view = &self.draft.view;
        let mut due: Vec<_> = view
            .units
            .iter()
            .filter_map(|unit| match unit.whereabouts {
                Whereabouts::Due { turn, at } => Some((turn.max(view.turn + 1), unit.id, at)),
                _ => None,
            })
            .collect();
        due.sort();
        section(ui, "Reinforcements");
        if due.is_empty() {
            ui.label(muted("None to come."));
        }
        for (turn, id, at) in due {
            let when = format!(
                "Turn {turn}, {}, at {}",
                view.setup.calendar.clock(turn, 0),
                view.setup.map.name_of(at)
            );
            if row(ui, view, view.unit(id), &when, MUTED, false, context) {
                hud.camera.show(at);
            }
        }
    }

    fn ids(&self, keep: impl Fn(&Unit) -> bool) -> Vec<UnitId> {
        self.draft
            .view
            .units
            .iter()
            .filter(|unit| keep(unit))
            .map(|unit| unit.id)
            .collect()
    }

    /// Everything directly under an Hq, or under none.
    fn branch(
        &mut self,
        ui: &mut Ui,
        above: Option<UnitId>,
        hud: &mut Hud,
        context: &mut UiContext,
    ) {
        for id in self
            .ids(|unit| unit.profile.hq == above && unit.kind() != Kind::Hq && unit.at().is_some())
        {
            self.roster_row(ui, id, hud, context);
        }
        for hq in self.ids(|unit| unit.profile.hq == above && unit.kind() == Kind::Hq) {
            let members = self.draft.view.command_tree(hq);
            if members.is_empty() {
                continue;
            }
            let state = CollapsingState::load_with_default_open(
                ui.ctx(),
                egui::Id::new(("formation", hq)),
                true,
            );
            let header = state.show_header(ui, |ui| {
                let title = theme::strong(self.draft.view.unit(hq).name(), 13.0);
                if list_row(ui, title, self.selection.units == members)
                    .on_hover_text("Select the whole formation")
                    .clicked()
                {
                    self.select(members);
                }
            });
            header.body_unindented(|ui| {
                egui::Frame::NONE
                    .inner_margin(egui::Margin {
                        left: 8,
                        ..Default::default()
                    })
                    .show(ui, |ui| {
                        self.stores(ui, hq, false);
                        if self.draft.view.unit(hq).is_in_play() {
                            self.roster_row(ui, hq, hud, context);
                        }
                        self.branch(ui, Some(hq), hud, context);
                    });
            });
        }
    }

    fn roster_row(&mut self, ui: &mut Ui, id: UnitId, hud: &mut Hud, context: &mut UiContext) {
        let (view, unit) = (&self.draft.view, self.draft.view.unit(id));
        let (doing, colour) = match &unit.order {
            Some(order) => (narrate::order(order, &view.setup), theme::TEXT),
            None if view.is_idle(unit) => ("No order".to_owned(), GOLD),
            None if unit.kind() == Kind::Air => ("Grounded".to_owned(), MUTED),
            None => (
                if unit.dug_in {
                    "Dug in"
                } else {
                    "Tends a pontoon"
                }
                .to_owned(),
                MUTED,
            ),
        };
        if !row(
            ui,
            view,
            unit,
            &doing,
            colour,
            self.selection.units.contains(&id),
            context,
        ) {
            return;
        }
        let target = if let Some(Order::Mission { target, .. }) = unit.order {
            Some(target)
        } else {
            unit.fire_target()
        };
        unit.at()
            .or(target)
            .into_iter()
            .for_each(|hex| hud.camera.show(hex));
        if ui.input(|input| input.modifiers.shift) {
            self.selection.toggle(view, id)
        } else {
            self.select([id])
        }
    }
}

fn row(
    ui: &mut Ui,
    view: &SideView,
    unit: &Unit,
    detail: &str,
    colour: egui::Color32,
    chosen: bool,
    context: &mut UiContext,
) -> bool {
    let mut text = LayoutJob::default();
    text.append(
        unit.name(),
        0.0,
        egui::TextFormat::simple(egui::FontId::proportional(13.0), theme::BRIGHT),
    );
    text.append(
        &format!("\n{detail}"),
        0.0,
        egui::TextFormat::simple(egui::FontId::proportional(11.0), colour),
    );
    let row = ui.horizontal(|ui| {
        ui.spacing_mut().button_padding = egui::vec2(5.0, 2.0);
        context
            .board
            .counters
            .show(ui, &Face::seen_in(view, unit), 33.0)
            .clicked()
            | list_row(ui, text, chosen).clicked()
    });
    row.inner
}
