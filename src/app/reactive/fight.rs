//! The attack being planned: who is in it, its column, its chances, and who could still join.

use std::collections::BTreeSet;

use bevy_egui::egui::{self, Ui};
use egui_phosphor::regular as icons;

use super::Hand;
use crate::{
    app::{
        theme::{self, muted},
        widgets::{Choice, card, choices, icon_button, ledger, reactive_sheet, roll_strip},
    },
    english,
    knowledge::SideView,
    model::{
        Hex, UnitId,
        reactive::{Attack, CombatResult, ReactiveDecision},
    },
    rules::reactive::Board,
};

impl Hand {
    pub(super) fn attack_card(
        &mut self,
        ui: &mut Ui,
        board: &Board,
        view: &SideView,
    ) -> Option<ReactiveDecision> {
        let mut attack = self.attack.clone()?;
        let build = card(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            let places = english::list(
                attack
                    .targets
                    .iter()
                    .map(|&hex| view.setup.map.name_of(hex))
                    .collect(),
            );
            ui.label(theme::strong(
                format!(
                    "{} {places}",
                    if attack.is_bombardment() {
                        "Bombard"
                    } else {
                        "Fight for"
                    }
                ),
                14.0,
            ));
            participants(ui, board, &mut attack);
            reactive_sheet::strengths(ui, view, &board.strengths(&attack));
            if let Err(objection) = board.check(&ReactiveDecision::Attack(attack.clone())) {
                ui.colored_label(theme::BAD, english::capitalised(&objection.to_string()));
            } else {
                odds(ui, board, &mut attack);
            }
            self.building_up(ui, board)
        });
        if Some(&attack) != self.attack.as_ref() {
            self.plan(board, attack);
        }
        build
    }

    fn building_up(&self, ui: &mut Ui, board: &Board) -> Option<ReactiveDecision> {
        let build = self.build.as_ref()?;
        let helpers = self
            .helpers
            .iter()
            .map(|&id| format!("{} ({})", board.unit(id).name(), board.printed([id])));
        let helpers = english::list(helpers.collect());
        ui.add_space(3.0);
        ui.label(muted(if helpers.is_empty() {
            "Nobody else can still join.".to_owned()
        } else {
            format!("Could still join: {helpers}.")
        }));
        let choice = Choice::new(
            build,
            "Build it up first",
            "Say openly that more are coming. The fight must still be fought this turn",
        );
        choices(
            ui,
            1,
            [choice.barred(
                build
                    .as_ref()
                    .err()
                    .map(|objection| english::capitalised(&objection.to_string())),
            )],
        )?
        .clone()
        .ok()
        .map(ReactiveDecision::Build)
    }
}

/// Ticks for whatever is optional: stacks, guns and further targets.
fn participants(ui: &mut Ui, board: &Board, attack: &mut Attack) {
    let (side, before) = (board.round.to_act, attack.clone());
    let names = |units: &BTreeSet<UnitId>| {
        english::list(
            units
                .iter()
                .map(|&id| board.unit(id).name().to_owned())
                .collect(),
        )
    };
    let beside = before
        .targets
        .iter()
        .flat_map(|&hex| board.touching(hex))
        .filter(|&hex| board.holder(hex) == Some(side));
    let stacks: BTreeSet<BTreeSet<UnitId>> = beside
        .map(|hex| board.fresh_in(hex).collect())
        .filter(|stack: &BTreeSet<_>| !stack.is_empty())
        .collect();
    for stack in stacks
        .iter()
        .filter(|_| stacks.len() > 1 && !before.is_bombardment())
    {
        if ui
            .checkbox(&mut stack.is_subset(&before.attackers), names(stack))
            .changed()
            && *stack != before.attackers
        {
            attack.attackers = &attack.attackers ^ stack;
        }
    }
    for gun in board.guns_bearing_on(side, &before.targets) {
        let is_last = before.is_bombardment() && before.guns == [gun].into();
        if ui
            .checkbox(
                &mut before.guns.contains(&gun),
                format!("Guns: {}", board.unit(gun).name()),
            )
            .changed()
            && !is_last
        {
            attack.guns = &attack.guns ^ &[gun].into();
        }
    }
    let compulsory = board.compulsory_targets(side, &attack.attackers);
    let foes: BTreeSet<Hex> = before
        .attackers
        .iter()
        .flat_map(|&id| board.foes_of(board.unit(id)))
        .chain(before.targets.iter().copied())
        .collect();
    for hex in foes.difference(&compulsory).filter(|_| foes.len() > 1) {
        let label = format!(
            "Against {}",
            names(&board.stack(*hex).iter().map(|unit| unit.id).collect())
        );
        if ui
            .checkbox(&mut before.targets.contains(hex), label)
            .changed()
            && before.targets != [*hex].into()
        {
            attack.targets = &attack.targets ^ &[*hex].into();
        }
    }
    if *attack != before {
        attack.targets.extend(compulsory);
        attack.guns = &attack.guns & &board.guns_bearing_on(side, &attack.targets);
        attack.column = None;
    }
}

fn odds(ui: &mut Ui, board: &Board, attack: &mut Attack) {
    let (tables, column) = (&board.rules.tables, board.column(attack));
    let best = tables.column(board.strengths(attack).odds());
    ui.horizontal(|ui| {
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let raised =
                column < best && icon_button(ui, icons::CARET_RIGHT, "A higher column", false);
            let lowered = column > 0
                && icon_button(
                    ui,
                    icons::CARET_LEFT,
                    "Choose a lower column, as to avoid an exchange",
                    false,
                );
            attack.column = Some(column + usize::from(raised) - usize::from(lowered))
                .filter(|&column| column < best);
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.label(theme::strong(
                    format!("Column {}", tables.column_name(column)),
                    14.0,
                ))
            });
        });
    });
    reactive_sheet::column(ui, board.setup, column, attack.is_bombardment(), None);
    for (result, times) in CombatResult::ALL
        .map(|result| (result, board.chance(column, result)))
        .into_iter()
        .filter(|&(_, times)| times > 0)
    {
        ledger(
            ui,
            format!(
                "{}: {}",
                result.code(),
                result.meaning(attack.is_bombardment())
            ),
            format!("{:.0}%", roll_strip::percent(times)),
        );
    }
}
