//! The goes that have been found worth making, and the order for each.

use rand::RngExt;

use super::{fights::Fight, ground::Cell, group::Slot, judge::Judge, setting::When};
use crate::{
    ai::ranking::sort_highest_first,
    model::reactive::{Move, ReactiveDecision},
    rng::Rng,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Halt,
    Unlimber,
    Charge,
}

/// A go in the field's terms. Only the one that is made has its path worked out.
pub enum Go {
    Move {
        slot: Slot,
        to: Cell,
        ending: Ending,
    },
    Attack(Fight),
    Other(ReactiveDecision),
}

/// Each go with its priority: what it gains, less what would be gained by leaving it until later.
pub type Choices = Vec<(f32, Go)>;

impl Judge<'_> {
    /// The best legal go in this sector, if any is worth making.
    pub fn decide(&mut self, rng: &mut Rng) -> Option<ReactiveDecision> {
        let board = self.setting.board;
        let mut choices = match board.question() {
            Some(question) => self.answers(question),
            None => self.goes(rng),
        };
        let whim = self.setting.weights.whim * self.setting.skills.whims;
        for (priority, _) in &mut choices {
            *priority += whim * rng.random::<f32>();
        }
        sort_highest_first(&mut choices);
        for (_, go) in choices {
            let Some(decision) = self.decision(go) else {
                continue;
            };
            if board.check(&decision).is_ok() {
                return Some(decision);
            }
            if let Some(building) = self.putting_off() {
                return Some(building);
            }
        }
        None
    }

    fn goes(&mut self, rng: &mut Rng) -> Choices {
        let board = self.setting.board;
        if let Some(arrival) = board.round.arrival {
            return self.choices_on_arrival(arrival);
        }
        let mut choices = Choices::new();
        let is_bound = !board.due(self.side).is_empty();
        let may_move = !is_bound || self.putting_off().is_some();
        if !board.is_night() {
            self.add_attacks(&mut choices, may_move, rng);
        }
        if !is_bound && self.setting.moves_left(self.side, When::Now) > 0 {
            self.add_marches(&mut choices);
            self.add_exits(&mut choices);
            self.add_pass(&mut choices);
        }
        choices
    }

    /// A declaration of Building for an attack that is due, if all such attacks can be put off.
    fn putting_off(&self) -> Option<ReactiveDecision> {
        let board = self.setting.board;
        if board.round.arrival.is_some() {
            return None;
        }
        let mut declaration = None;
        for unit in board.due(self.side) {
            let mut marks = board.foes_of(unit).map(ReactiveDecision::Build);
            declaration = Some(marks.find(|mark| board.check(mark).is_ok())?);
        }
        declaration
    }

    /// A pass costs nothing, and makes the enemy show his hand.
    fn add_pass(&self, choices: &mut Choices) {
        let has_a_use = !choices.is_empty() && self.setting.skills.looks_ahead;
        if has_a_use && self.setting.board.check(&ReactiveDecision::Pass).is_ok() {
            let priority = self.setting.weights.passing;
            choices.push((priority, Go::Other(ReactiveDecision::Pass)));
        }
    }

    fn decision(&self, go: Go) -> Option<ReactiveDecision> {
        match go {
            Go::Move { slot, to, ending } => {
                self.order(slot, to, ending).map(ReactiveDecision::Move)
            }
            Go::Attack(fight) => Some(ReactiveDecision::Attack(self.attack(&fight))),
            Go::Other(decision) => Some(decision),
        }
    }

    fn order(&self, slot: Slot, to: Cell, ending: Ending) -> Option<Move> {
        let board = self.setting.board;
        let army = &self.field.armies[self.side];
        let unit = army.brigades[slot].unit;
        let hex = self.field.ground[to].hex;
        let unlimber = ending == Ending::Unlimber;
        if ending == Ending::Charge {
            let charge = true;
            return board.moves(unit, unlimber, charge).remove(&hex);
        }
        let mut path = board.reach(unit, unlimber)?.path_to(hex)?;
        // A path leaves out the hex that a unit is in, but not the one that it enters the map by.
        if unit.at().is_some() {
            path.remove(0);
        }
        Some(Move {
            limber: army.deployed_guns().has(slot),
            unlimber,
            ..Move::along(unit.id, path)
        })
    }
}
