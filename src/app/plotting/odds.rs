//! The odds of the battle that the selection is in, item by item, with the chance of each outcome.

use bevy_egui::egui::Ui;

use super::{PlottingScreen, chance_bar::chance_bar};
use crate::{
    app::{
        theme::{self, GOLD, muted},
        widgets::{card, ledger, wego_sheet},
    },
    english,
    knowledge::SideView,
    model::{BattleKind, Modifier, OddsBreakdown, Unit, UnitId, decimal},
    planning::Preview,
};

impl PlottingScreen {
    pub(super) fn odds_card(&mut self, ui: &mut Ui) {
        let view = &self.draft.view;
        let selection = &self.selection;
        let preview = selection
            .units(view)
            .find_map(|unit| view.preview_for(unit));
        let fire_target = selection.units(view).find_map(Unit::fire_target);
        if let Some(preview) = preview {
            card(ui, |ui| self.battle_details(ui, &preview));
        } else if let Some(target) = fire_target {
            let place = view.setup.map.name_of(target);
            ui.label(muted(format!(
                "Defensive fire: it adds to the defence of {place} if that is attacked."
            )));
        }
    }

    fn battle_details(&mut self, ui: &mut Ui, preview: &Preview) {
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.label(theme::strong(title(&self.draft.view, preview), 14.0));
        if preview.kind == BattleKind::SetPiece {
            // A battle has one intensity, so it is set for everyone in it.
            let engaged = self.draft.view.engaged_at(preview.at);
            self.intensity_buttons(ui, preview.intensity, &engaged);
        }
        prospects(ui, &self.draft.view, preview);
        if preview.kind == BattleKind::SetPiece {
            self.advance_checkbox(ui, preview.at);
        }
        self.support_boxes(ui, preview);
        ui.separator();
        breakdown(ui, &self.draft.view, preview);
        place_among_battles(ui, &self.draft.battles, preview);
    }
}

fn title(view: &SideView, preview: &Preview) -> String {
    let place = view.setup.map.name_of(preview.at);
    if preview.kind == BattleKind::Bombardment {
        format!("Bombardment of {place}")
    } else {
        format!("Attack on {place}")
    }
}

fn place_among_battles(ui: &mut Ui, battles: &[Preview], preview: &Preview) {
    let count = battles.len();
    if count > 1
        && let Some(index) = battles.iter().position(|battle| battle == preview)
    {
        let number = index + 1;
        ui.label(muted(format!(
            "Number {number} of your {count} battles, on present odds."
        )));
    }
}

/// What the player decides by. It comes before the arithmetic, to be in sight in a small window.
fn prospects(ui: &mut Ui, view: &SideView, preview: &Preview) {
    if !preview.has_target {
        ui.label(muted(
            "No enemy is seen there, so there are no odds to give.",
        ));
        return;
    }
    odds_line(ui, view, preview);
    outcomes(ui, view, preview);
    cautions(ui, preview);
}

fn breakdown(ui: &mut Ui, view: &SideView, preview: &Preview) {
    let likely = preview.likely();
    let we_attack = true;
    let name_of = |&id: &UnitId| view.unit(id).name().to_owned();
    let sheet = wego_sheet::Sheet {
        map: &view.setup.map,
        at: preview.at,
        fire: likely.attack_fire(),
        support_cap: likely.support_cap,
        is_ours: we_attack,
    };
    wego_sheet::lines(ui, &sheet, &likely.attack, name_of);
    if !preview.has_target {
        return;
    }
    defence_estimate(ui, view, preview);
    defence_modifiers(ui, view, preview);
    wego_sheet::quality(ui, likely.quality, preview.kind, we_attack);
}

fn defence_estimate(ui: &mut Ui, view: &SideView, preview: &Preview) {
    let [weak, _, strong] = preview.cases.each_ref().map(unmodified_defence);
    let estimate = if weak == strong {
        weak
    } else {
        format!("{weak} – {strong}")
    };
    let contacts = view.knowledge.contacts_at(preview.at);
    let known = english::list(contacts.map(|(_, contact)| contact.name()).collect());
    ledger(ui, "Defenders (estimate)", estimate).on_hover_text(format!(
        "{known}. The range allows for what we do not know of their size, strength and readiness"
    ));
}

fn unmodified_defence(case: &OddsBreakdown<UnitId>) -> String {
    let power = case.defence.iter().map(|line| line.power.as_f64()).sum();
    decimal(power, 0)
}

/// Those of the strongest defence. One that the likely defence lacks is marked as doubtful.
fn defence_modifiers(ui: &mut Ui, view: &SideView, preview: &Preview) {
    let [_, likely, strong] = &preview.cases;
    let sure = first_defenders_modifiers(likely).unwrap_or_default();
    let possible = first_defenders_modifiers(strong).unwrap_or(sure);
    let is_ours = false;
    for &(modifier, percent) in possible {
        let mut name = modifier.name_at(&view.setup.map, preview.at).to_owned();
        if !sure.contains(&(modifier, percent)) {
            name.push_str(", perhaps");
        }
        wego_sheet::factor(ui, &name, f64::from(percent) / 100.0, is_ours);
    }
}

fn first_defenders_modifiers(case: &OddsBreakdown<UnitId>) -> Option<&[(Modifier, u16)]> {
    Some(&case.defence.first()?.modifiers)
}

fn odds_line(ui: &mut Ui, view: &SideView, preview: &Preview) {
    let likely = preview.likely();
    let attack = wego_sheet::total(&likely.attack, likely.attack_fire());
    let defence = wego_sheet::total(&likely.defence, likely.defence_fire());
    let odds = theme::strong(preview.odds_text(view), 13.5);
    ledger(ui, theme::strong("Odds", 13.5), odds).on_hover_text(format!(
        "{attack:.1} against a likely {defence:.1}. Enemy fire support is not counted"
    ));
}

/// What the dice may give, at the likeliest odds.
fn outcomes(ui: &mut Ui, view: &SideView, preview: &Preview) {
    let tables = &view.setup.tables;
    let [_, column, _] = preview.columns(view);
    let odds = tables.combat.column_name(column);
    ui.label(muted(format!("Chances at {odds}, the likeliest odds")));
    let chances = preview.chances(view);
    if preview.kind != BattleKind::Bombardment {
        chance_bar(ui, &chances);
    }
    let ours = chances.attacker_loss;
    let theirs = chances.defender_loss;
    let losses = format!("{ours:.0} : {theirs:.0}");
    ledger(ui, "Strength lost, ours : theirs", losses).on_hover_text(
        "What each attacker and each defender can expect to lose, out of a full strength of 100",
    );
    let kind = preview.kind.at_odds(preview.likely().odds(), tables);
    wego_sheet::rolls(ui, &view.setup, kind, preview.intensity, column, None);
}

fn cautions(ui: &mut Ui, preview: &Preview) {
    if preview.kind == BattleKind::Move {
        let intensity = preview.intensity.name().to_lowercase();
        ui.label(muted(format!(
            "Off the march it is a {intensity}, one level lower, if they stand still."
        )));
    }
    if preview.flak {
        ui.label(muted("Flak is near: the aircraft may be turned back.").color(GOLD));
    }
}
