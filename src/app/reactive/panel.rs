//! The side panel of Reactive play: whose go it is, what has just happened, and the selected unit.

use bevy_egui::egui::{self, RichText, Ui};

use super::{ReactiveScreen, Selection, attack_card, question};
use crate::{
    app::{
        context::UiContext,
        hud::Hud,
        theme::{self, muted},
        widgets::{Choice, card, choices, ledger, list_row, reactive_sheet, section},
    },
    art::{Face, palette},
    english,
    knowledge::SideView,
    model::{
        Hex, Kind, Side, Unit, Whereabouts,
        reactive::{Move, ReactiveDecision},
    },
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
            banner(ui, &shown_board);
            turn_status(ui, &shown_board);
        }
        self.news(ui);
        if !self.is_up_to_date() {
            return None;
        }
        if self.awaits_computer {
            self.last_combat_card(ui, shown);
            return None;
        }
        let mut answer = None;
        if let Some(question) = board.question() {
            answer = question::show_card(ui, &mut self.selection, board, &question);
        } else if self.selection.attack.is_some() {
            return attack_card::show(ui, &mut self.selection, board, shown);
        } else if let Some(id) = self.selection.unit {
            let unit = board.unit(id);
            return card(ui, |ui| {
                unit_card(ui, &mut self.selection, board, unit, context)
            });
        } else {
            reinforcements(ui, &mut self.selection, board, hud);
        }
        self.last_combat_card(ui, shown);
        if self.last_combat.is_none() && shown.turn == 1 {
            section(ui, "Briefing");
            ui.label(&board.setup.sides[board.round.to_act].briefing);
        }
        answer
    }

    /// What the film has shown so far. A combat has a card instead.
    fn news(&self, ui: &mut Ui) {
        for entry in &self.timeline.log {
            if entry.outcome_cue() <= self.time && entry.combat.is_none() {
                ui.label(muted(format!("{}.", entry.text)));
            }
        }
    }

    fn last_combat_card(&self, ui: &mut Ui, shown: &SideView) {
        if let Some(combat) = &self.last_combat {
            card(ui, |ui| reactive_sheet::fought(ui, shown, combat));
        }
    }
}

fn banner(ui: &mut Ui, board: &Board) {
    let side = board.awaited();
    let name = &board.setup.sides[side].name;
    let text = if board.question().is_some() {
        format!("{name} to choose")
    } else {
        format!("{name} to go")
    };
    egui::Frame::NONE
        .fill(theme::colour(palette::livery(board.setup, side).badge))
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
        .on_hover_text("It is rolled for on odd turns, and lasts two");
    for side in Side::BOTH {
        if let Some(status) = side_status(board, side) {
            ledger(ui, muted(&sides[side].name), status);
        }
    }
    ui.add_space(2.0);
}

/// A side that is not done, and has no limit on its activations, has none.
fn side_status(board: &Board, side: Side) -> Option<String> {
    if board.round.done[side] {
        return Some("done for this turn".to_owned());
    }
    let limit = board.rules.limits[side].as_ref()?.in_turn(board.turn);
    let left = board.activations_left(side)?;
    Some(format!("{left} of {limit} activations left"))
}

fn unit_card(
    ui: &mut Ui,
    selection: &mut Selection,
    board: &Board,
    unit: &Unit,
    context: &mut UiContext,
) -> Option<ReactiveDecision> {
    ui.horizontal(|ui| unit_heading(ui, board, unit, context));
    if move_checkbox(ui, selection, unit.kind()) {
        selection.find_moves(board);
    }
    if unit.kind() == Kind::Artillery {
        limber_button(ui, board, unit)
    } else {
        None
    }
}

fn unit_heading(ui: &mut Ui, board: &Board, unit: &Unit, context: &mut UiContext) {
    let face = Face::of_brigade(board.setup, unit, board.round);
    context.board.counters.show(ui, &face, 52.0);
    let figures = format!(
        "{}  ·  strength {}  ·  {} MP",
        english::capitalised(unit.kind().name()),
        unit.profile.attack,
        unit.profile.movement
    );
    ui.vertical(|ui| {
        ui.label(theme::strong(unit.name(), 15.0));
        ui.label(muted(figures));
    });
}

/// How artillery or cavalry is to end its move. Returns whether that was changed.
fn move_checkbox(ui: &mut Ui, selection: &mut Selection, kind: Kind) -> bool {
    match kind {
        Kind::Artillery => ui
            .checkbox(&mut selection.unlimbers, "Unlimber on arrival")
            .on_hover_text("Wherever it has the MP left to do so")
            .changed(),
        Kind::Cavalry => ui
            .checkbox(&mut selection.charges, "Charge on contact")
            .on_hover_text("Double strength over clear ground, but it is then blown")
            .changed(),
        _ => false,
    }
}

/// Limbers or unlimbers a gun where it stands.
fn limber_button(ui: &mut Ui, board: &Board, gun: &Unit) -> Option<ReactiveDecision> {
    let decision = ReactiveDecision::Move(Move {
        limber: !gun.limbered,
        unlimber: gun.limbered,
        ..Move::along(gun.id, Vec::new())
    });
    let label = if gun.limbered {
        "Unlimber here"
    } else {
        "Limber here"
    };
    let objection = board.check(&decision).err();
    let button = Choice::new(decision, label, "It takes the unit's move")
        .barred(objection.map(|objection| objection.to_string()));
    choices(ui, 1, [button])
}

struct Reinforcement<'a> {
    unit: &'a Unit,
    turn: u16,
    at: Hex,
}

/// The reinforcements of the side to go, soonest first.
fn reinforcements_due<'a>(board: &Board<'a>) -> Vec<Reinforcement<'a>> {
    let mut due = Vec::new();
    for unit in board.roster(board.round.to_act) {
        if let Whereabouts::Due { turn, at } = unit.whereabouts {
            due.push(Reinforcement { unit, turn, at });
        }
    }
    due.sort_by_key(|reinforcement| reinforcement.turn);
    due
}

fn reinforcements(ui: &mut Ui, selection: &mut Selection, board: &Board, hud: &mut Hud) {
    let due = reinforcements_due(board);
    if !due.is_empty() {
        section(ui, "Reinforcements");
    }
    for Reinforcement { unit, turn, at } in due {
        let name = format!("{} ({})", unit.name(), unit.profile.attack);
        let text = if turn <= board.turn {
            RichText::new(format!("{name}, ready to enter")).color(theme::GOLD)
        } else {
            RichText::new(format!("{name}, turn {turn}")).color(theme::MUTED)
        };
        if list_row(ui, text, false).clicked() {
            hud.camera.show(at);
            selection.select_unit(board, unit.id);
        }
    }
}
