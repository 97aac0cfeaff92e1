//! The units of the side to go that are not on the map: those to come, and those that have left.

use bevy_egui::egui::{RichText, Ui};

use super::{
    Selection,
    words::{name_and_strength, state},
};
use crate::{
    app::{
        hud::Hud,
        theme::{self, muted},
        widgets::{ledger, list_row, section},
    },
    model::{Hex, Unit, Whereabouts},
    rules::reactive::Board,
};

pub fn show(ui: &mut Ui, selection: &mut Selection, board: &Board, hud: &mut Hud) {
    reinforcements(ui, selection, board, hud);
    list(ui, "On call", board, |whereabouts| {
        matches!(whereabouts, Whereabouts::OnCall(_))
    });
    list(ui, "Out of the battle", board, |whereabouts| {
        matches!(whereabouts, Whereabouts::Exited | Whereabouts::Withdrawn)
    });
}

fn list(ui: &mut Ui, title: &str, board: &Board, is_listed: impl Fn(Whereabouts) -> bool) {
    let roster = board.roster(board.round.to_act);
    let units: Vec<&Unit> = roster.filter(|unit| is_listed(unit.whereabouts)).collect();
    if !units.is_empty() {
        section(ui, title);
    }
    for unit in units {
        ledger(ui, name_and_strength(board, unit.id), muted(state(unit)));
    }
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
