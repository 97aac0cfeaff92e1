//! The odds of the battle that the selection is in, item by item, with the chance of each outcome.

use bevy_egui::egui::{self, Align2, Color32, Sense, Ui, vec2};

use super::PlottingScreen;
use crate::{
    app::{
        theme::{self, GOLD, muted},
        widgets::{card, ledger, wego_sheet},
    },
    english,
    knowledge::SideView,
    model::{BattleKind, Hex, Order, Push, decimal},
    planning::{Chances, Preview},
};

impl PlottingScreen {
    pub(super) fn odds_card(&mut self, ui: &mut Ui) {
        let view = &self.draft.view;
        let Some(preview) = self
            .selection
            .selected(view)
            .find_map(|unit| view.preview_for(unit))
        else {
            if let Some(target) = self
                .selection
                .selected(view)
                .find_map(|unit| unit.fire_target())
            {
                ui.label(muted(format!(
                    "Defensive fire: it adds to the defence of {} if that is attacked.",
                    view.setup.map.name_of(target)
                )));
            }
            return;
        };
        card(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            let title = if preview.kind == BattleKind::Bombardment {
                "Bombardment of"
            } else {
                "Attack on"
            };
            ui.label(theme::strong(
                format!("{title} {}", self.draft.view.setup.map.name_of(preview.at)),
                14.0,
            ));
            if preview.kind == BattleKind::SetPiece {
                // A battle has one intensity, so it is set for everyone in it.
                self.intensities(
                    ui,
                    preview.intensity,
                    &self.draft.view.engaged_at(preview.at),
                );
                self.advance(ui, preview.at);
            }
            breakdown(ui, &self.draft.view, &preview);
            let battles = &self.draft.battles;
            if let Some(place) = battles
                .iter()
                .position(|battle| *battle == preview)
                .filter(|_| battles.len() > 1)
            {
                ui.label(muted(format!(
                    "Number {} of your {} battles, on present odds.",
                    place + 1,
                    battles.len()
                )));
            }
        });
    }

    fn advance(&mut self, ui: &mut Ui, target: Hex) {
        let orders = self
            .selection
            .selected(&self.draft.view)
            .filter(|unit| unit.attack_target() == Some(target));
        let flags: Vec<bool> = orders
            .map(|unit| matches!(unit.order, Some(Order::Attack { advance: true, .. })))
            .collect();
        let mut advances = flags.contains(&true);
        if !flags.is_empty()
            && ui
                .checkbox(&mut advances, "Advance if they leave")
                .changed()
        {
            self.amend(&self.selection.units.clone(), |_, order| {
                if let Order::Attack { advance, .. } = order {
                    *advance = advances;
                }
            });
        }
    }
}

fn breakdown(ui: &mut Ui, view: &SideView, preview: &Preview) {
    let likely = preview.likely();
    wego_sheet::lines(
        ui,
        &likely.attack,
        |&id| view.unit(id).name().to_owned(),
        true,
    );
    if !preview.has_target {
        ui.label(muted(
            "No enemy is seen there, so there are no odds to give.",
        ));
        return;
    }
    let [weak, _, strong] = preview
        .cases
        .each_ref()
        .map(|case| decimal(case.defence.iter().map(|line| line.power.as_f64()).sum(), 0));
    let known = english::list(
        view.knowledge
            .contacts_at(preview.at)
            .map(|(_, contact)| contact.name())
            .collect(),
    );
    ledger(
        ui,
        "Defenders (estimate)",
        if weak == strong {
            weak
        } else {
            format!("{weak} – {strong}")
        },
    )
    .on_hover_text(format!(
        "{known}. The range allows for what we do not know of their size, strength and readiness"
    ));
    let sure = likely
        .defence
        .first()
        .map_or(&[][..], |line| &line.modifiers);
    for modifier @ &(kind, percent) in preview.cases[2]
        .defence
        .first()
        .map_or(sure, |line| &line.modifiers)
    {
        let doubt = if sure.contains(modifier) {
            ""
        } else {
            ", perhaps"
        };
        wego_sheet::factor(
            ui,
            &format!("{}{doubt}", kind.name()),
            f64::from(percent) / 100.0,
            false,
        );
    }
    wego_sheet::quality(ui, likely.quality, preview.kind, true);
    let (column, tables) = (preview.columns(view)[1], &view.setup.tables);
    ledger(
        ui,
        theme::strong("Odds", 13.5),
        theme::strong(preview.odds_text(view), 13.5),
    )
    .on_hover_text(format!(
        "{:.1} against a likely {:.1}. Enemy fire support is not counted",
        wego_sheet::total(&likely.attack),
        wego_sheet::total(&likely.defence)
    ));

    ui.label(muted(format!(
        "Chances at {}, the likeliest odds",
        tables.combat.column_name(column)
    )));
    let chances = preview.chances(view);
    if preview.kind != BattleKind::Bombardment {
        chance_bar(ui, &chances);
    }
    wego_sheet::rolls(
        ui,
        &view.setup,
        preview.kind.at_odds(likely.odds(), tables),
        preview.intensity,
        column,
        None,
    );
    ledger(
        ui,
        "Expected loss, ours : theirs",
        format!(
            "{:.0} : {:.0}",
            chances.attacker_loss, chances.defender_loss
        ),
    );
    if preview.kind == BattleKind::Move {
        ui.label(muted(format!(
            "Off the march it is a {}, one level lower, if they stand still.",
            preview.intensity.name().to_lowercase()
        )));
    }
    if preview.flak {
        ui.label(muted("Flak is near: the aircraft may be turned back.").color(GOLD));
    }
}

fn chance_bar(ui: &mut Ui, chances: &Chances) {
    let (bar, response) = ui.allocate_exact_size(vec2(ui.available_width(), 22.0), Sense::hover());
    let outcomes = [
        (Push::None, "hold", Color32::from_rgb(0x5a, 0x62, 0x6e)),
        (
            Push::Retreat,
            "retreat",
            Color32::from_rgb(0x45, 0x8d, 0x52),
        ),
        (Push::Rout, "break", Color32::from_rgb(0x26, 0x6b, 0x3a)),
    ];
    let (mut left, mut words) = (bar.left(), Vec::new());
    for (push, verb, fill) in outcomes
        .into_iter()
        .filter(|(push, ..)| chances.of(*push) > 0.0)
    {
        let (part, percent) = (
            bar.with_min_x(left)
                .with_max_x(left + bar.width() * chances.of(push) as f32),
            format!("{:.0}%", chances.of(push) * 100.0),
        );
        let text = if part.width() > 72.0 {
            format!("{} {percent}", english::capitalised(verb))
        } else {
            percent.clone()
        };
        ui.painter()
            .rect_filled(part.shrink2(vec2(1.0, 0.0)), 4.0, fill);
        ui.painter().with_clip_rect(part).text(
            part.center(),
            Align2::CENTER_CENTER,
            text,
            theme::font("strong", 11.0),
            theme::BRIGHT,
        );
        words.push(format!("{verb} {percent}"));
        left = part.right();
    }
    let sentence = format!("They {}", words.join(", "));
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Label, true, &sentence));
    response.on_hover_text(format!(
        "{sentence}. A unit that holds at all costs leaves only if it breaks"
    ));
}
