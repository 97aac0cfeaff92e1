//! Losses, retreats and advances: picked on the map, with the suggestion one click away.

use bevy_egui::egui::Ui;

use super::Hand;
use crate::{
    app::{
        theme,
        widgets::{Choice, card, choices, ledger},
    },
    art::{
        Layers,
        geometry::{Point, centre},
        palette::{ATTACK, GOOD, GREY},
    },
    english,
    model::{Hex, UnitId, reactive::ReactiveDecision},
    rules::reactive::{Ask, Board, Question},
};

fn options(question: &Question) -> &[(UnitId, Hex)] {
    match &question.ask {
        Ask::Retreat { options, .. } | Ask::Advance { options, .. } => options,
        Ask::Losses { .. } => &[],
    }
}

fn step(question: &Question, (unit, to): (UnitId, Hex)) -> ReactiveDecision {
    if matches!(question.ask, Ask::Advance { .. }) {
        ReactiveDecision::Advance { unit, to }
    } else {
        ReactiveDecision::Retreat { unit, to }
    }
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

impl Hand {
    /// The unit that a click on a hex would move: the one in hand, or else the first that can go anywhere.
    fn mover(&self, question: &Question) -> Option<UnitId> {
        self.unit.or(options(question).first().map(|&(id, _)| id))
    }

    pub(super) fn answer(
        &mut self,
        question: &Question,
        hex: Hex,
        picked: Option<UnitId>,
    ) -> Option<ReactiveDecision> {
        let options = options(question);
        match (&question.ask, picked) {
            (Ask::Losses { among, .. }, Some(id)) if among.contains(&id) => {
                self.losses = &self.losses ^ &[id].into()
            }
            (_, Some(id)) if options.iter().any(|&(unit, _)| unit == id) => self.unit = Some(id),
            _ => {
                let there = options.iter().copied().filter(|&(_, to)| to == hex);
                return there
                    .max_by_key(|&(id, _)| Some(id) == self.mover(question))
                    .map(|option| step(question, option));
            }
        }
        None
    }

    pub(super) fn draw_choice(&self, board: &Board, question: &Question, layers: &mut Layers) {
        let place = |id| board.unit(id).at();
        for at in self.losses.iter().filter_map(|&id| place(id)) {
            layers
                .over
                .tag(centre(at) - Point::Y * 32.0, "To be lost", ATTACK);
        }
        for &(id, to) in board
            .round
            .aftermath
            .iter()
            .flat_map(|aftermath| &aftermath.chain)
        {
            place(id)
                .into_iter()
                .for_each(|from| layers.over.thrust(from, to, GREY));
        }
        layers
            .under
            .region(options(question).iter().map(|&(_, hex)| hex), GOOD, 0.35);
        for &(id, to) in options(question)
            .iter()
            .filter(|&&(id, _)| Some(id) == self.mover(question))
        {
            let is_suggested = step(question, (id, to)) == question.suggestion;
            place(id).into_iter().for_each(|from| {
                layers
                    .over
                    .thrust(from, to, if is_suggested { GOOD } else { GREY.faded(0.6) })
            });
        }
    }

    /// The label of the yellow button, and the answer that it gives.
    pub(super) fn offered_answer(
        &self,
        board: &Board,
        question: &Question,
    ) -> (String, ReactiveDecision) {
        let name = |id| board.unit(id).name().to_owned();
        match question.suggestion {
            ReactiveDecision::Lose(_) => (
                format!(
                    "Lose {}",
                    english::list(self.losses.iter().copied().map(name).collect())
                ),
                ReactiveDecision::Lose(self.losses.clone()),
            ),
            ReactiveDecision::Retreat { unit, to } => (
                format!("Retreat {} to {to}", name(unit)),
                question.suggestion.clone(),
            ),
            ReactiveDecision::Advance { unit, to } => (
                format!("Advance {} to {to}", name(unit)),
                question.suggestion.clone(),
            ),
            _ => ("Stay put".to_owned(), ReactiveDecision::Stay),
        }
    }

    pub(super) fn choice_card(
        &mut self,
        ui: &mut Ui,
        board: &Board,
        question: &Question,
    ) -> Option<ReactiveDecision> {
        let (title, text) = match question.ask {
            Ask::Losses { at_least, .. } => (
                "Losses",
                format!("Give up a printed strength of {at_least} or more, with no unit to spare."),
            ),
            Ask::Retreat {
                displaced: false, ..
            } => (
                "Retreat",
                "Each beaten unit goes back one hex, out of every enemy zone of control."
                    .to_owned(),
            ),
            Ask::Retreat {
                displaced: true, ..
            } => (
                "Make room",
                "A friend is retreating into a full hex, so one unit there must go back too."
                    .to_owned(),
            ),
            Ask::Advance {
                compulsory: true, ..
            } => (
                "Advance",
                "Cavalry that wins a charge must follow it up.".to_owned(),
            ),
            Ask::Advance { .. } => (
                "Advance",
                "One winning unit may take the ground that the enemy has left.".to_owned(),
            ),
        };
        card(ui, |ui| {
            ui.label(theme::strong(title, 14.0));
            ui.label(text);
            match &question.ask {
                Ask::Losses { among, .. } => {
                    for &id in among {
                        let label = format!("{} ({})", board.unit(id).name(), board.printed([id]));
                        if ui.checkbox(&mut self.losses.contains(&id), label).changed() {
                            self.losses = &self.losses ^ &[id].into();
                        }
                    }
                    ledger(
                        ui,
                        "Picked",
                        board.printed(self.losses.iter().copied()).to_string(),
                    );
                    None
                }
                Ask::Advance { options, .. } => {
                    let label = |&(id, to): &(UnitId, Hex)| {
                        format!("Advance {} to {to}", board.unit(id).name())
                    };
                    choices(
                        ui,
                        1,
                        options.iter().map(|option| {
                            Choice::new(
                                step(question, *option),
                                &label(option),
                                "It will owe no new attack this turn",
                            )
                        }),
                    )
                }
                Ask::Retreat { .. } => None,
            }
        })
    }
}
