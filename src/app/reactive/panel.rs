//! The side panel of Reactive play: whose go it is, the unit in hand, and the buttons.

use bevy_egui::egui::{self, Ui};

use super::ReactiveScreen;
use crate::{
    app::{
        context::UiContext,
        host::Request,
        hud::Hud,
        input::Action,
        theme::{self, muted},
        widgets::{Choice, card, choices, ledger, list_row, primary, reactive_sheet, section},
    },
    art::{Face, palette},
    english,
    knowledge::SideView,
    model::{
        Kind, Side, Unit, Whereabouts,
        reactive::{Move, ReactiveDecision},
    },
    rules::reactive::Board,
};

/// The next decision's buttons are where this one's were, and a double click must not reach them.
const SECONDS_GUARDED: f64 = 0.5;

impl ReactiveScreen {
    pub(super) fn panel(
        &mut self,
        ui: &mut Ui,
        board: &Board,
        shown: &SideView,
        hud: &mut Hud,
        context: &mut UiContext,
    ) -> Option<ReactiveDecision> {
        if let Some(shown) = shown.reactive_board() {
            banner(ui, &shown);
        }
        for entry in self
            .timeline
            .log
            .iter()
            .filter(|entry| entry.outcome_cue() <= self.time && entry.combat.is_none())
        {
            ui.label(muted(format!("{}.", entry.text)));
        }
        if self.awaits_computer && self.is_up_to_date() {
            self.last_combat
                .iter()
                .for_each(|combat| card(ui, |ui| reactive_sheet::fought(ui, shown, combat)));
        }
        if !self.is_up_to_date() || self.awaits_computer {
            return None;
        }
        let decided = match (board.question(), self.hand.unit) {
            (Some(question), _) => self.hand.choice_card(ui, board, &question),
            (None, _) if self.hand.attack.is_some() => {
                return self.hand.attack_card(ui, board, shown);
            }
            (None, Some(id)) => return self.unit_card(ui, board, board.unit(id), context),
            (None, None) => None,
        };
        if board.question().is_none() {
            self.reinforcements(ui, board, hud);
        }
        if let Some(combat) = &self.last_combat {
            card(ui, |ui| reactive_sheet::fought(ui, shown, combat));
        } else if shown.turn == 1 {
            section(ui, "Briefing");
            ui.label(&board.setup.sides[board.round.to_act].briefing);
        }
        decided
    }

    fn unit_card(
        &mut self,
        ui: &mut Ui,
        board: &Board,
        unit: &Unit,
        context: &mut UiContext,
    ) -> Option<ReactiveDecision> {
        card(ui, |ui| {
            ui.horizontal(|ui| {
                context.board.counters.show(
                    ui,
                    &Face::of_brigade(board.setup, unit, board.round),
                    52.0,
                );
                ui.vertical(|ui| {
                    ui.label(theme::strong(unit.name(), 15.0));
                    ui.label(muted(format!(
                        "{}  ·  strength {}  ·  {} MP",
                        english::capitalised(unit.kind().name()),
                        unit.profile.attack,
                        unit.profile.movement
                    )));
                });
            });
            let option = match unit.kind() {
                Kind::Artillery => Some((
                    &mut self.hand.unlimbers,
                    "Unlimber on arrival",
                    "Wherever it has the MP left to do so",
                )),
                Kind::Cavalry => Some((
                    &mut self.hand.charges,
                    "Charge on contact",
                    "Double strength over clear ground, but it is then blown",
                )),
                _ => None,
            };
            if option.is_some_and(|(is_on, label, tip)| {
                ui.checkbox(is_on, label).on_hover_text(tip).changed()
            }) {
                self.hand.find_moves(board);
            }
            let drill = ReactiveDecision::Move(Move {
                limber: !unit.limbered,
                unlimber: unit.limbered,
                ..Move::along(unit.id, Vec::new())
            });
            let label = if unit.limbered {
                "Unlimber here"
            } else {
                "Limber here"
            };
            let choice = Choice::new(drill.clone(), label, "It takes the unit's move").barred(
                board
                    .check(&drill)
                    .err()
                    .map(|objection| objection.to_string()),
            );
            choices(ui, 1, (unit.kind() == Kind::Artillery).then_some(choice))
        })
    }

    fn reinforcements(&mut self, ui: &mut Ui, board: &Board, hud: &mut Hud) {
        let due = board
            .roster(board.round.to_act)
            .filter_map(|unit| match unit.whereabouts {
                Whereabouts::Due { turn, at } => Some((turn, at, unit)),
                _ => None,
            });
        let mut due: Vec<_> = due.collect();
        due.sort_by_key(|&(turn, ..)| turn);
        if !due.is_empty() {
            section(ui, "Reinforcements");
        }
        for (turn, at, unit) in due {
            let (when, colour) = if turn <= board.turn {
                ("ready to enter".to_owned(), theme::GOLD)
            } else {
                (format!("turn {turn}"), theme::MUTED)
            };
            if list_row(
                ui,
                egui::RichText::new(format!("{} ({}), {when}", unit.name(), unit.profile.attack))
                    .color(colour),
                false,
            )
            .clicked()
            {
                hud.camera.show(at);
                self.hand.pick_up(board, unit.id);
            }
        }
    }

    pub(super) fn buttons(
        &mut self,
        ui: &mut Ui,
        board: &Board,
        hud: &mut Hud,
        context: &mut UiContext,
    ) -> Option<ReactiveDecision> {
        ui.add_space(6.0);
        let side = board.round.to_act;
        let asides = [
            Choice::new(
                Request::TakeBack,
                "Take back",
                context
                    .keys
                    .tip(Action::Undo, "Undo the last move or declaration"),
            )
            .barred(
                (!self.can_take_back).then_some("Nothing can be taken back once a die has fallen"),
            ),
            Choice::new(
                Request::Rewatch,
                "Watch the turn",
                "All this turn's goes as one film",
            ),
        ];
        let by_key =
            (self.can_take_back && context.keys.take(Action::Undo)).then_some(Request::TakeBack);
        context.requests.extend(
            choices(ui, 2, asides)
                .or(by_key)
                .filter(|_| !self.has_decided || self.awaits_computer),
        );

        if self.awaits_computer {
            primary(ui, context.keys, "The computer's go", false);
            return None;
        }
        let go = |go: ReactiveDecision, label, tip| {
            Choice::new(go.clone(), label, tip).barred(
                board
                    .check(&go)
                    .err()
                    .map(|objection| english::capitalised(&objection.to_string())),
            )
        };
        let declared = choices(
            ui,
            2,
            [
                go(
                    ReactiveDecision::Pass,
                    "Pass",
                    "Let the other side act, and keep your activations",
                ),
                go(
                    ReactiveDecision::Done,
                    "Done",
                    "Take no more goes this turn",
                ),
            ],
        );
        let can_act = |unit: &Unit| board.check_free(unit).is_ok();
        let offered = match (board.question(), &self.hand.attack) {
            (Some(question), _) => Some(self.hand.offered_answer(board, &question)),
            (None, Some(attack)) => {
                let verb = if attack.is_bombardment() {
                    "Bombard"
                } else {
                    "Fight"
                };
                Some((
                    format!(
                        "{verb} at {}",
                        board.rules.tables.column_name(board.column(attack))
                    ),
                    ReactiveDecision::Attack(attack.clone()),
                ))
            }
            (None, None) => (!board.roster(side).any(can_act))
                .then(|| ("Done for this turn".to_owned(), ReactiveDecision::Done)),
        };
        let is_ready = self.guard.has_passed(ui, SECONDS_GUARDED) && self.is_up_to_date();
        let declared = declared.filter(|_| is_ready);
        let Some((label, offer)) = offered else {
            if primary(ui, context.keys, "Next unit", is_ready)
                || context.keys.take(Action::NextUnit)
            {
                let able = || {
                    board
                        .roster(side)
                        .filter(|unit| can_act(unit))
                        .map(|unit| unit.id)
                };
                if let Some(unit) = able()
                    .find(|&id| Some(id) > self.hand.unit)
                    .or(able().next())
                    .map(|id| board.unit(id))
                {
                    self.hand.pick_up(board, unit.id);
                    unit.at()
                        .or(board.entry(unit).map(|(at, _)| at))
                        .into_iter()
                        .for_each(|hex| hud.camera.show(hex));
                }
            }
            return declared;
        };
        let label = if self.is_up_to_date() { &label } else { "…" };
        primary(
            ui,
            context.keys,
            label,
            is_ready && board.check(&offer).is_ok(),
        )
        .then_some(offer)
        .or(declared)
    }
}

fn banner(ui: &mut Ui, board: &Board) {
    let (sides, side) = (&board.setup.sides, board.awaited());
    egui::Frame::NONE
        .fill(theme::colour(palette::livery(board.setup, side).badge))
        .corner_radius(7.0)
        .inner_margin(egui::Margin::symmetric(12, 6))
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            let what = if board.question().is_some() {
                "to choose"
            } else {
                "to go"
            };
            ui.add(
                egui::Label::new(theme::serif(format!("{} {what}", sides[side].name), 23.0))
                    .truncate(),
            );
        });
    ledger(ui, muted("Initiative"), &sides[board.round.initiative].name)
        .on_hover_text("It is rolled for on odd turns, and lasts two");
    for side in Side::BOTH {
        let limit = board.rules.limits[side]
            .as_ref()
            .zip(board.activations_left(side));
        let state = limit.map(|(limit, left)| {
            format!("{left} of {} activations left", limit.in_turn(board.turn))
        });
        if let Some(state) = board.round.done[side]
            .then(|| "done for this turn".to_owned())
            .or(state)
        {
            ledger(ui, muted(&sides[side].name), state);
        }
    }
    ui.add_space(2.0);
}
