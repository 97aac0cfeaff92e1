//! The side panel of Reactive play: whose go it is, what has just happened, and its cards.

use bevy_egui::egui::{self, Ui};

use super::{
    ReactiveScreen, attack_card, done_dialog::unmoved_units, fallen::dead_pile, morale, off_map,
    question, unit_card, words::names,
};
use crate::{
    app::{
        context::UiContext,
        hud::{Hud, briefing_text, hex_panel, victory_terms},
        theme::{self, muted},
        widgets::{card, ledger, list_row, message_card, reactive_sheet, section},
    },
    art::{building_letter, palette},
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
            new_turn_notice(ui, &shown_board);
            turn_status(ui, &shown_board);
        }

        if !self.is_up_to_date() {
            return None;
        }
        if self.awaits_computer {
            self.message_cards(ui);
            self.last_combat_card(ui, shown);
            morale::show(ui, &mut self.selection, board, hud);
            dead_pile(ui, board, context);
            return None;
        }
        let mut answer = None;
        let can_bring_on = unmoved_units(board).iter().any(|unit| unit.at().is_none());
        if let Some(question) = board.question() {
            answer = question::show_card(ui, &mut self.selection, board, &question);
        } else if self.selection.attack.is_some() {
            attack_card::show(ui, &mut self.selection, board, shown);
            self.hex_contents(ui, board, shown, context);
            morale::show(ui, &mut self.selection, board, hud);
            self.message_cards(ui);
            return None;
        } else if let Some(id) = self.selection.unit {
            let unit = board.unit(id);
            let decision = card(ui, |ui| {
                unit_card::show(ui, &mut self.selection, board, unit, context)
            });
            self.hex_contents(ui, board, shown, context);
            return decision;
        } else {
            self.hex_contents(ui, board, shown, context);
            building_fights(ui, board, hud);
            self.message_cards(ui);
            if can_bring_on {
                off_map::show(ui, &mut self.selection, board, hud);
            }
        }
        self.last_combat_card(ui, shown);
        if !can_bring_on && board.question().is_none() {
            off_map::show(ui, &mut self.selection, board, hud);
        }
        morale::show(ui, &mut self.selection, board, hud);
        dead_pile(ui, board, context);
        if self.goes.combat().is_none() && shown.turn == 1 {
            opening_words(ui, board);
        }
        answer
    }

    fn hex_contents(
        &mut self,
        ui: &mut Ui,
        board: &Board,
        shown: &SideView,
        context: &mut UiContext,
    ) {
        let clicked = self
            .inspected
            .and_then(|hex| hex_panel(ui, shown, hex, context));
        if let Some(id) =
            clicked.filter(|id| id.side() == board.round.to_act && board.round.arrival.is_none())
        {
            self.selection.select_unit(board, id);
        }
    }

    fn message_cards(&self, ui: &mut Ui) {
        for message in &self.messages {
            message_card(ui, message);
        }
    }

    fn last_combat_card(&self, ui: &mut Ui, shown: &SideView) {
        if let Some(combat) = self.goes.combat() {
            card(ui, |ui| reactive_sheet::fought(ui, shown, combat));
        }
    }
}

/// It stays until both sides have done something in the turn.
fn new_turn_notice(ui: &mut Ui, board: &Board) {
    let round = board.round;
    let has_begun = |side| round.activations[side] > 0 || round.done[side] || round.idled[side];
    if board.turn > 1 && !Side::BOTH.into_iter().all(has_begun) {
        ui.label(
            theme::strong(
                format!("Turn {} has begun: every unit may act again", board.turn),
                12.5,
            )
            .color(theme::GOLD),
        );
    }
}

/// Who is in each attack that is being built up, under its letter on the map.
fn building_fights(ui: &mut Ui, board: &Board, hud: &mut Hud) {
    if !board.round.building.is_empty() {
        section(ui, "Building");
    }
    for (number, &(side, target)) in board.round.building.iter().enumerate() {
        let attackers = board.attack_being_built(side, target).attackers;
        let defenders = board.stack(target).iter().map(|unit| unit.id).collect();
        let text = format!(
            "{}: {} against {}",
            building_letter(number),
            names(board, &attackers),
            names(board, &defenders)
        );
        if list_row(ui, text, false).clicked() {
            hud.camera.show(target);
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
