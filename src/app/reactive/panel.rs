//! The side panel of Reactive play: whose go it is, what has just happened, and its cards.

use bevy_egui::egui::{self, Ui};

use super::{ReactiveScreen, attack_card, morale, off_map, question, unit_card};
use crate::{
    app::{
        context::UiContext,
        hud::{Hud, briefing_text, victory_terms},
        theme::{self, muted},
        widgets::{card, ledger, message_card, reactive_sheet, section},
    },
    art::palette,
    knowledge::SideView,
    model::{PerSide, Side, reactive::ReactiveDecision},
    rules::reactive::Board,
};

impl ReactiveScreen {
    /// All of the panel above the buttons. `shown` is the view as far as the film has got.
    pub(super) fn cards(
        &mut self,
        ui: &mut Ui,
        board: &Board,
        shown: &SideView,
        hud: &mut Hud,
        context: &mut UiContext,
    ) -> Option<ReactiveDecision> {
        if let Some(shown_board) = shown.reactive_board() {
            banner(ui, &shown_board, shown.turn);
            turn_status(ui, &shown_board);
        }
        self.news(ui);
        if !self.is_up_to_date() {
            return None;
        }
        if self.awaits_computer {
            self.message_cards(ui);
            self.last_combat_card(ui, shown);
            morale::show(ui, &mut self.selection, board, hud);
            return None;
        }
        let mut answer = None;
        if let Some(question) = board.question() {
            answer = question::show_card(ui, &mut self.selection, board, &question);
        } else if self.selection.attack.is_some() {
            let build = attack_card::show(ui, &mut self.selection, board, shown);
            morale::show(ui, &mut self.selection, board, hud);
            self.message_cards(ui);
            return build;
        } else if let Some(id) = self.selection.unit {
            let unit = board.unit(id);
            return card(ui, |ui| {
                unit_card::show(ui, &mut self.selection, board, unit, context)
            });
        } else {
            self.message_cards(ui);
            off_map::show(ui, &mut self.selection, board, hud);
        }
        self.last_combat_card(ui, shown);
        morale::show(ui, &mut self.selection, board, hud);
        if self.last_combat.is_none() && shown.turn == 1 {
            opening_words(ui, board);
        }
        answer
    }

    /// What the film has shown so far. A combat or a message has a card instead.
    fn news(&self, ui: &mut Ui) {
        for entry in &self.timeline.log {
            let has_card = entry.combat.is_some() || entry.message.is_some();
            if entry.outcome_cue() <= self.time && !has_card {
                ui.label(muted(format!("{}.", entry.text)));
            }
        }
    }

    fn message_cards(&self, ui: &mut Ui) {
        for message in &self.messages {
            message_card(ui, message);
        }
    }

    fn last_combat_card(&self, ui: &mut Ui, shown: &SideView) {
        if let Some(combat) = &self.last_combat {
            card(ui, |ui| reactive_sheet::fought(ui, shown, combat));
        }
    }
}

fn opening_words(ui: &mut Ui, board: &Board) {
    let briefing = briefing_text(board.setup, board.round.to_act);
    if !briefing.is_empty() {
        section(ui, "Briefing");
        ui.label(briefing);
    }
    victory_terms(ui, board.setup);
}

fn banner(ui: &mut Ui, board: &Board, turn: u16) {
    if board.round.done == PerSide([true; 2]) {
        paint_banner(ui, format!("End of turn {turn}"), theme::BUTTON);
        return;
    }
    let side = board.awaited();
    let name = &board.setup.sides[side].name;
    let text = if board.question().is_some() {
        format!("{name} to choose")
    } else {
        format!("{name} to go")
    };
    let badge = palette::livery(board.setup, side).badge;
    paint_banner(ui, text, theme::colour(badge));
}

fn paint_banner(ui: &mut Ui, text: String, fill: egui::Color32) {
    egui::Frame::NONE
        .fill(fill)
        .corner_radius(7.0)
        .inner_margin(egui::Margin::symmetric(12, 6))
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.add(egui::Label::new(theme::serif(text, 23.0)).truncate());
        });
}

fn turn_status(ui: &mut Ui, board: &Board) {
    let sides = &board.setup.sides;
    ledger(ui, muted("Initiative"), &sides[board.round.initiative].name)
        .on_hover_text(initiative_tip(board.rules.tables.initiative_every));
    if board.is_storm {
        ledger(ui, muted("Storm"), storm_effects(board));
    }
    for side in Side::BOTH {
        if let Some(status) = side_status(board, side) {
            ledger(ui, muted(&sides[side].name), status);
        }
    }
    ui.add_space(2.0);
}

fn initiative_tip(every: u16) -> String {
    match every {
        0 => "It lasts the whole battle".to_owned(),
        1 => "It is rolled for every turn".to_owned(),
        turns => format!("It is rolled for every {turns} turns"),
    }
}

fn storm_effects(board: &Board) -> String {
    let percent = board.rules.tables.storm.movement;
    format!("{percent}% of MP, gun range {}", board.gun_range())
}

/// A side that is not done, and has no limit on its activations, has none.
fn side_status(board: &Board, side: Side) -> Option<String> {
    if board.round.done[side] {
        return Some("done for this turn".to_owned());
    }
    let limit = board.activation_limit(side)?;
    let left = board.activations_left(side)?;
    Some(format!("{left} of {limit} activations left"))
}
