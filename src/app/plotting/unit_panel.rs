//! The side panel: who is selected and what state they are in, or the situation if nobody is.

use bevy_egui::egui::{self, Ui};

use super::PlottingScreen;
use crate::{
    app::{
        context::UiContext,
        host::Request,
        hud::Hud,
        input::Action,
        theme::{self, muted},
        widgets::{Choice, choices, ledger, list_row, meter, section},
    },
    art::Face,
    english,
    film::narrate,
    knowledge::SideView,
    model::{Kind, Points, Unit, UnitId, decimal},
};

const HOW_TO_PLAY: &str = "Click a counter, then right-click where it should go or what it should attack. Nothing moves \
    yet.\n\nWhen both sides have committed their orders, the two plans are played at once, and you watch what your \
    side saw of it.\n\nStars mark the objectives. The shaded ground is out of your sight.";

impl PlottingScreen {
    pub(super) fn selection_panel(&mut self, ui: &mut Ui, hud: &mut Hud, context: &mut UiContext) {
        let view = &self.draft.view;
        match self.selection.units[..] {
            [] => return self.situation(ui, hud, context),
            [only] => describe(ui, view, view.unit(only), context),
            _ => {
                let size: Points = self
                    .selection
                    .selected(view)
                    .map(|unit| unit.profile.size)
                    .sum();
                ledger(
                    ui,
                    theme::strong(english::count(self.selection.units.len(), "unit"), 15.5),
                    muted(format!("size {size} in all")),
                );
            }
        }
        self.companions(ui, context);
        self.order_panel(ui, context);
    }

    /// The rest of the selection or of the stack, each a click away, and the ways to widen the selection.
    fn companions(&mut self, ui: &mut Ui, context: &mut UiContext) {
        let view = &self.draft.view;
        let Some(first) = self.selection.first(view) else {
            return;
        };
        let stack: Vec<UnitId> = first
            .at()
            .into_iter()
            .flat_map(|at| view.units_at(at))
            .map(|unit| unit.id)
            .collect();
        let formation = first
            .formation()
            .map(|hq| view.command_tree(hq))
            .unwrap_or_default();
        let mut picked = None;
        if self.selection.units.len() > 1 {
            ui.horizontal_wrapped(|ui| {
                for unit in self.selection.selected(view) {
                    if context
                        .board
                        .counters
                        .show(ui, &Face::seen_in(view, unit), 41.0)
                        .on_hover_text(unit.name())
                        .clicked()
                    {
                        picked = Some(vec![unit.id]);
                    }
                }
            });
        }
        if context.keys.take(Action::WholeStack) && !stack.is_empty() {
            picked = Some(stack.clone());
        }
        if first.at().is_some() {
            let wider = [
                Choice::new(
                    &stack,
                    "Select stack",
                    context
                        .keys
                        .tip(Action::WholeStack, "Everything in this hex"),
                )
                .barred((stack.len() < 2).then_some("It is alone in its hex")),
                Choice::new(
                    &formation,
                    "Select formation",
                    "Its Hq and all under it, to send with one order",
                )
                .barred((formation.len() < 2).then_some("It belongs to no formation")),
            ];
            picked = choices(ui, 2, wider).cloned().or(picked);
        }
        if let Some(units) = picked {
            self.select(units);
        }
    }

    fn situation(&mut self, ui: &mut Ui, hud: &mut Hud, context: &mut UiContext) {
        let (view, mut picked) = (&self.draft.view, None);
        let side = &view.setup.sides[view.side];
        ui.label(theme::serif(&side.name, 23.0));
        ui.label(if side.briefing.is_empty() {
            &view.setup.briefing
        } else {
            &side.briefing
        });
        if view.turn == 1 && view.setup.prompts.is_empty() && self.draft.battles.is_empty() {
            section(ui, "How a turn goes");
            ui.label(muted(HOW_TO_PLAY).size(12.5));
        }
        if !self.draft.battles.is_empty() {
            section(ui, "Our battles, best odds first");
        }
        for battle in &self.draft.battles {
            let text = format!(
                "{} at {}: {}",
                battle.kind.name(),
                view.setup.map.name_of(battle.at),
                battle.odds_text(view)
            );
            if list_row(ui, text, false).clicked() {
                hud.camera.show(battle.at);
                picked = Some(view.engaged_at(battle.at));
            }
        }
        ui.add_space(8.0);
        if self.has_film
            && choices(
                ui,
                1,
                [Choice::new(
                    (),
                    "Watch the film again",
                    "Your orders so far are kept",
                )],
            )
            .is_some()
        {
            context.requests.push(Request::Rewatch);
        }
        let assets = view
            .units
            .iter()
            .filter(|unit| unit.kind().is_asset() && view.is_idle(unit))
            .count();
        let label = format!(
            "{} off the map to give orders to",
            english::count(assets, "asset")
        );
        if assets > 0
            && !hud.shows_forces
            && choices(
                ui,
                1,
                [Choice::new(
                    (),
                    &label,
                    context.keys.tip(Action::Forces, "Open the order of battle"),
                )],
            )
            .is_some()
        {
            hud.shows_forces = true;
        }
        if let Some(units) = picked {
            self.select(units);
        }
    }
}

fn describe(ui: &mut Ui, view: &SideView, unit: &Unit, context: &mut UiContext) {
    let (profile, tables) = (&unit.profile, &view.setup.tables);
    ui.horizontal_top(|ui| {
        context
            .board
            .counters
            .show(ui, &Face::seen_in(view, unit), 52.0);
        ui.add_space(3.0);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.add(egui::Label::new(theme::strong(unit.name(), 15.5)).truncate());
            let quality =
                ["poor", "green", "regular", "veteran", "elite"][usize::from(profile.quality) - 1];
            let tip = format!(
                "Quality {} of 5, size {}, {} movement",
                profile.quality,
                profile.size,
                profile.class.name()
            );
            ui.label(muted(format!(
                "{}  ·  {quality}",
                english::capitalised(unit.kind().name())
            )))
            .on_hover_text(tip);
            if unit.at().is_some() {
                condition(ui, view, unit);
            }
        });
    });
    meter(ui, "Strength", unit.strength).on_hover_text(format!(
        "A unit is lost below {}%. Losses are never made good",
        tables.losses.eliminated_below
    ));
    if unit.at().is_none() {
        return;
    }
    meter(ui, "Readiness", unit.readiness)
        .on_hover_text("Fighting and marching wear it down, and a turn's rest restores it");
    let supply = &tables.supply[&unit.supply];
    let figures = [unit.attack_power(tables), unit.defence_power(tables)]
        .map(|power| decimal(power.as_f64(), 1))
        .join("  ·  ");
    ledger(ui, "Attack, defence, MP", format!("{figures}  ·  {}", unit.allowance(tables))).on_hover_text(format!(
        "Printed {} and {}, × {}% for strength, × {}% for readiness, × {}% for supply.\nPrinted {} MP, × {}% for supply.",
        profile.attack,
        profile.defence,
        unit.strength,
        50.0 + f32::from(unit.readiness) / 2.0,
        supply.power,
        profile.movement,
        supply.movement,
    ));
}

fn condition(ui: &mut Ui, view: &SideView, unit: &Unit) {
    let is_out = view.is_out_of_command(unit);
    let (command, tip) = match unit.profile.hq.map(|hq| view.unit(hq)) {
        _ if is_out => (
            "  ·  out of command",
            "Its Hq is too far off or gone, so it will set off late".to_owned(),
        ),
        Some(hq) => (
            "",
            format!(
                "Under {}, which is prompt {}% of the time",
                hq.name(),
                hq.profile.efficiency
            ),
        ),
        None if unit.kind() == Kind::Hq => (
            "",
            format!(
                "It commands within {} hexes, and is prompt {}% of the time",
                unit.profile.range, unit.profile.efficiency
            ),
        ),
        None => ("", "It answers to no Hq, and is never late".to_owned()),
    };
    let text = format!(
        "{}{}{command}",
        english::capitalised(unit.supply.name()),
        if unit.dug_in { "  ·  dug in" } else { "" }
    );
    let colour = if is_out || unit.supply != Default::default() {
        theme::GOLD
    } else {
        theme::MUTED
    };
    ui.label(muted(text).color(colour))
        .on_hover_text(format!("It {}.\n{tip}.", narrate::supply(unit.supply)));
}
