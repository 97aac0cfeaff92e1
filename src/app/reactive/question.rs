//! The questions after a combat: losses, retreats and advances. Each is answered on the map or on
//! its card, with the suggestion one click away.

use std::collections::BTreeSet;

use bevy_egui::egui::Ui;

use super::{
    Selection,
    words::{advance_label, name_and_strength},
};
use crate::{
    app::{
        theme,
        widgets::{Choice, card, choices, ledger},
    },
    model::{Hex, UnitId, reactive::ReactiveDecision},
    rules::reactive::{Ask, Board, Question},
};

/// Each unit that may retreat or advance, with each hex that it may go to.
pub fn options(question: &Question) -> &[(UnitId, Hex)] {
    match &question.ask {
        Ask::Retreat { options, .. } | Ask::Advance { options, .. } => options,
        Ask::Losses { .. } => &[],
    }
}

/// The decision that takes one of the [`options`].
pub fn step(question: &Question, unit: UnitId, to: Hex) -> ReactiveDecision {
    if matches!(question.ask, Ask::Advance { .. }) {
        ReactiveDecision::Advance { unit, to }
    } else {
        ReactiveDecision::Retreat { unit, to }
    }
}

/// The unit that a click on a hex would move: the selected one, or else the first that can move.
pub fn mover(selection: &Selection, question: &Question) -> Option<UnitId> {
    let first = options(question).first().map(|&(id, _)| id);
    selection.unit.or(first)
}

pub fn hint(question: &Question) -> &'static str {
    match question.ask {
        Ask::Losses { .. } => "Click the units to give up.",
        Ask::Retreat { .. } => {
            "Click a green hex to retreat there, or another unit to move that one first."
        }
        Ask::Advance { .. } => "Click the unit that is to advance, and then the green hex.",
    }
}

/// A click on the map. Returns the answer, if it completes one.
pub fn click(
    selection: &mut Selection,
    question: &Question,
    hex: Hex,
    clicked_unit: Option<UnitId>,
) -> Option<ReactiveDecision> {
    let options = options(question);
    if let Some(id) = clicked_unit {
        if matches!(&question.ask, Ask::Losses { among, .. } if among.contains(&id)) {
            selection.toggle_loss(id);
            return None;
        }
        if options.iter().any(|&(unit, _)| unit == id) {
            selection.unit = Some(id);
            return None;
        }
    }
    // The mover goes there if it can, or else another unit that can.
    let mover = mover(selection, question);
    let &(unit, to) = options
        .iter()
        .filter(|&&(_, to)| to == hex)
        .max_by_key(|&&(id, _)| Some(id) == mover)?;
    Some(step(question, unit, to))
}

pub fn show_card(
    ui: &mut Ui,
    selection: &mut Selection,
    board: &Board,
    question: &Question,
) -> Option<ReactiveDecision> {
    card(ui, |ui| {
        ui.label(theme::strong(title(&question.ask), 14.0));
        ui.label(rule(&question.ask));
        match &question.ask {
            Ask::Losses { among, .. } => {
                loss_checkboxes(ui, selection, board, among);
                None
            }
            Ask::Advance { options, .. } => advance_buttons(ui, board, options),
            Ask::Retreat { .. } => None,
        }
    })
}

fn title(ask: &Ask) -> &'static str {
    match ask {
        Ask::Losses { .. } => "Losses",
        Ask::Retreat { displaced, .. } if *displaced => "Make room",
        Ask::Retreat { .. } => "Retreat",
        Ask::Advance { .. } => "Advance",
    }
}

fn rule(ask: &Ask) -> String {
    match ask {
        Ask::Losses { at_least, .. } => {
            format!("Give up a printed strength of {at_least} or more, with no unit to spare.")
        }
        Ask::Retreat { displaced, .. } if *displaced => {
            "A friend is retreating into a full hex, so one unit there must go back too.".to_owned()
        }
        Ask::Retreat { .. } => {
            "Each beaten unit goes back one hex, out of every enemy zone of control.".to_owned()
        }
        Ask::Advance { compulsory, .. } if *compulsory => {
            "Cavalry that wins a charge must follow it up.".to_owned()
        }
        Ask::Advance { .. } => {
            "One winning unit may take the ground that the enemy has left.".to_owned()
        }
    }
}

fn loss_checkboxes(
    ui: &mut Ui,
    selection: &mut Selection,
    board: &Board,
    among: &BTreeSet<UnitId>,
) {
    for &id in among {
        let mut is_lost = selection.losses.contains(&id);
        if ui
            .checkbox(&mut is_lost, name_and_strength(board, id))
            .changed()
        {
            selection.toggle_loss(id);
        }
    }
    let strength = board.printed(selection.losses.iter().copied());
    ledger(ui, "Picked", strength.to_string());
}

fn advance_buttons(
    ui: &mut Ui,
    board: &Board,
    options: &[(UnitId, Hex)],
) -> Option<ReactiveDecision> {
    let buttons = options.iter().map(|&(unit, to)| {
        Choice::new(
            ReactiveDecision::Advance { unit, to },
            &advance_label(board, unit, to),
            "It will owe no new attack this turn",
        )
    });
    choices(ui, 1, buttons)
}
