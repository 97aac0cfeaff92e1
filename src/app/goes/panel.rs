//! The side panel of Reactive play: whose go it is, the unit in hand, and the buttons.

use bevy_egui::egui::{self, Ui};

use super::Commander;
use crate::{
    app::{
        keys::Action,
        kit::Kit,
        reactive_sheet,
        seat::Intent,
        table::Table,
        theme::{self, muted},
        widgets::{Choice, card, choices, ledger, list_row, primary, section},
    },
    art::{Face, palette},
    english,
    knowledge::SideView,
    model::{
        Kind, Side, Unit, Whereabouts,
        reactive::{Go, Move},
    },
    rules::reactive::Contest,
};

/// The next decision's buttons are where this one's were, and a double click must not reach them.
const SECONDS_GUARDED: f64 = 0.5;

impl Commander {
    pub(super) fn panel(
        &mut self,
        ui: &mut Ui,
        contest: &Contest,
        shown: &SideView,
        table: &mut Table,
        kit: &mut Kit,
    ) -> Option<Go> {
        if let Some(shown) = shown.contest() {
            banner(ui, &shown);
        }
        for entry in self.reel.log.iter().filter(|entry| entry.outcome_cue() <= self.time && entry.combat.is_none()) {
            ui.label(muted(format!("{}.", entry.text)));
        }
        if self.awaits_computer && self.is_up_to_date() {
            self.last_combat.iter().for_each(|combat| card(ui, |ui| reactive_sheet::fought(ui, shown, combat)));
        }
        if !self.is_up_to_date() || self.awaits_computer {
            return None;
        }
        let decided = match (contest.question(), self.hand.unit) {
            (Some(question), _) => self.hand.choice_card(ui, contest, &question),
            (None, _) if self.hand.attack.is_some() => return self.hand.attack_card(ui, contest, shown),
            (None, Some(id)) => return self.unit_card(ui, contest, contest.unit(id), kit),
            (None, None) => None,
        };
        if contest.question().is_none() {
            self.reinforcements(ui, contest, table);
        }
        if let Some(combat) = &self.last_combat {
            card(ui, |ui| reactive_sheet::fought(ui, shown, combat));
        } else if shown.turn == 1 {
            section(ui, "Briefing");
            ui.label(&contest.stage.sides[contest.round.to_act].briefing);
        }
        decided
    }

    fn unit_card(&mut self, ui: &mut Ui, contest: &Contest, unit: &Unit, kit: &mut Kit) -> Option<Go> {
        card(ui, |ui| {
            ui.horizontal(|ui| {
                kit.counters.show(ui, &Face::of_brigade(contest.stage, unit, contest.round), 52.0);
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
                Kind::Artillery => {
                    Some((&mut self.hand.unlimbers, "Unlimber on arrival", "Wherever it has the MP left to do so"))
                }
                Kind::Cavalry => Some((
                    &mut self.hand.charges,
                    "Charge on contact",
                    "Double strength over clear ground, but it is then blown",
                )),
                _ => None,
            };
            if option.is_some_and(|(is_on, label, tip)| ui.checkbox(is_on, label).on_hover_text(tip).changed()) {
                self.hand.find_moves(contest);
            }
            let drill =
                Go::Move(Move { limber: !unit.limbered, unlimber: unit.limbered, ..Move::along(unit.id, Vec::new()) });
            let label = if unit.limbered { "Unlimber here" } else { "Limber here" };
            let choice = Choice::new(drill.clone(), label, "It takes the unit's move")
                .barred(contest.check(&drill).err().map(|objection| objection.to_string()));
            choices(ui, 1, (unit.kind() == Kind::Artillery).then_some(choice))
        })
    }

    fn reinforcements(&mut self, ui: &mut Ui, contest: &Contest, table: &mut Table) {
        let due = contest.roster(contest.round.to_act).filter_map(|unit| match unit.whereabouts {
            Whereabouts::Due { turn, at } => Some((turn, at, unit)),
            _ => None,
        });
        let mut due: Vec<_> = due.collect();
        due.sort_by_key(|&(turn, ..)| turn);
        if !due.is_empty() {
            section(ui, "Reinforcements");
        }
        for (turn, at, unit) in due {
            let (when, colour) = if turn <= contest.turn {
                ("ready to enter".to_owned(), theme::GOLD)
            } else {
                (format!("turn {turn}"), theme::MUTED)
            };
            if list_row(
                ui,
                egui::RichText::new(format!("{} ({}), {when}", unit.name(), unit.profile.attack)).color(colour),
                false,
            )
            .clicked()
            {
                table.lens.show(at);
                self.hand.pick_up(contest, unit.id);
            }
        }
    }

    pub(super) fn buttons(&mut self, ui: &mut Ui, contest: &Contest, table: &mut Table, kit: &mut Kit) -> Option<Go> {
        ui.add_space(6.0);
        let side = contest.round.to_act;
        let asides = [
            Choice::new(Intent::TakeBack, "Take back", Action::Undo.tip("Undo the last move or declaration"))
                .barred((!self.can_take_back).then_some("Nothing can be taken back once a die has fallen")),
            Choice::new(Intent::Rewatch, "Watch the turn", "All this turn's goes as one film"),
        ];
        let by_key = (self.can_take_back && kit.keys.take(Action::Undo)).then_some(Intent::TakeBack);
        kit.intents.extend(choices(ui, 2, asides).or(by_key).filter(|_| !self.has_decided || self.awaits_computer));

        if self.awaits_computer {
            primary(ui, &mut kit.keys, "The computer's go", false);
            return None;
        }
        let go = |go: Go, label, tip| {
            Choice::new(go.clone(), label, tip)
                .barred(contest.check(&go).err().map(|objection| english::capitalised(&objection.to_string())))
        };
        let declared = choices(
            ui,
            2,
            [
                go(Go::Pass, "Pass", "Let the other side act, and keep your activations"),
                go(Go::Done, "Done", "Take no more goes this turn"),
            ],
        );
        let can_act = |unit: &Unit| contest.check_free(unit).is_ok();
        let offered = match (contest.question(), &self.hand.attack) {
            (Some(question), _) => Some(self.hand.offered_answer(contest, &question)),
            (None, Some(attack)) => {
                let verb = if attack.is_bombardment() { "Bombard" } else { "Fight" };
                Some((
                    format!("{verb} at {}", contest.rules.tables.column_name(contest.column(attack))),
                    Go::Attack(attack.clone()),
                ))
            }
            (None, None) => (!contest.roster(side).any(can_act)).then(|| ("Done for this turn".to_owned(), Go::Done)),
        };
        let is_ready = self.guard.has_passed(ui, SECONDS_GUARDED) && self.is_up_to_date();
        let declared = declared.filter(|_| is_ready);
        let Some((label, offer)) = offered else {
            if primary(ui, &mut kit.keys, "Next unit", is_ready) || kit.keys.take(Action::NextUnit) {
                let able = || contest.roster(side).filter(|unit| can_act(unit)).map(|unit| unit.id);
                if let Some(unit) =
                    able().find(|&id| Some(id) > self.hand.unit).or(able().next()).map(|id| contest.unit(id))
                {
                    self.hand.pick_up(contest, unit.id);
                    unit.at()
                        .or(contest.entry(unit).map(|(at, _)| at))
                        .into_iter()
                        .for_each(|hex| table.lens.show(hex));
                }
            }
            return declared;
        };
        let label = if self.is_up_to_date() { &label } else { "…" };
        primary(ui, &mut kit.keys, label, is_ready && contest.check(&offer).is_ok()).then_some(offer).or(declared)
    }
}

fn banner(ui: &mut Ui, contest: &Contest) {
    let (sides, side) = (&contest.stage.sides, contest.awaited());
    egui::Frame::NONE
        .fill(theme::colour(palette::livery(contest.stage, side).badge))
        .corner_radius(7.0)
        .inner_margin(egui::Margin::symmetric(12, 6))
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            let what = if contest.question().is_some() { "to choose" } else { "to go" };
            ui.add(egui::Label::new(theme::serif(format!("{} {what}", sides[side].name), 23.0)).truncate());
        });
    ledger(ui, muted("Initiative"), &sides[contest.round.initiative].name)
        .on_hover_text("It is rolled for on odd turns, and lasts two");
    for side in Side::BOTH {
        let limit = contest.rules.limits[side].as_ref().zip(contest.activations_left(side));
        let state = limit.map(|(limit, left)| format!("{left} of {} activations left", limit.in_turn(contest.turn)));
        if let Some(state) = contest.round.done[side].then(|| "done for this turn".to_owned()).or(state) {
            ledger(ui, muted(&sides[side].name), state);
        }
    }
    ui.add_space(2.0);
}
