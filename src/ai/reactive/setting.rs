//! All that stays the same while a go is thought about: the ground, the prizes, the score and the
//! clock.

use enum_map::{Enum, EnumMap, enum_map};

use super::{
    ReactiveWeights,
    ground::{Cell, Ground},
    odds::Table,
    skills::Skills,
};
use crate::{
    ai::{
        lookups::{OBJECTIVE_SWING, turns_left},
        prizes::{Aim, Prize, prizes},
    },
    knowledge::SideView,
    model::Side,
    rules::reactive::Board,
};

/// The turn in which something could happen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum)]
pub enum When {
    Now,
    Next,
}

/// A hex that scores for whoever holds it.
pub struct Place {
    pub cell: Cell,
    /// Whose it is if nobody stands there as the turn ends.
    pub holder: Option<Side>,
    /// All that it can still score.
    pub worth: f32,
    /// What holding it as a turn ends is worth, since it may change hands again.
    pub worth_held: EnumMap<When, f32>,
}

pub struct Setting<'a> {
    pub view: &'a SideView,
    pub board: &'a Board<'a>,
    pub side: Side,
    pub weights: &'a ReactiveWeights,
    pub skills: Skills,
    pub ground: Ground,
    pub table: Table,
    pub places: Vec<Place>,
    /// For each cell, what taking it from the enemy would move the lead by.
    swings: Vec<EnumMap<When, f32>>,
    /// This one included.
    pub turns_left: f32,
    /// From 0 to 1: how far we are from winning if things stay as they are, and how late it is.
    pub need: f32,
    /// The same for how far ahead we are.
    pub ease: f32,
}

impl<'a> Setting<'a> {
    pub fn new(
        view: &'a SideView,
        board: &'a Board<'a>,
        skills: Skills,
        weights: &'a ReactiveWeights,
    ) -> Self {
        let ground = Ground::new(board);
        let mut setting = Self {
            view,
            board,
            side: board.awaited(),
            weights,
            skills,
            table: Table::new(board, weights),
            places: Vec::new(),
            swings: vec![EnumMap::default(); ground.cells()],
            ground,
            turns_left: turns_left(view),
            need: 0.0,
            ease: 0.0,
        };
        for prize in prizes(view) {
            if prize.aim != Aim::Exit {
                setting.add_place(&prize);
            }
        }
        let standing = setting.standing();
        setting.need = (-standing).max(0.0);
        setting.ease = standing.max(0.0);
        setting
    }

    fn add_place(&mut self, prize: &Prize) {
        let early = self.weights.early_ground.min(1.0);
        let finality = |turns_left: f32| early + (1.0 - early) / turns_left.max(1.0);
        let worth_held = enum_map! {
            When::Now => prize.worth_now(finality(self.turns_left)),
            When::Next => prize.worth_now(finality(self.turns_left - 1.0)),
        };
        // Only an objective stays with a side that has left it.
        let is_lent = prize.aim == Aim::Ground && self.board.holder(prize.at).is_some();
        let cell = self.ground.cell(prize.at);
        self.swings[cell] = worth_held.map(|_, worth| OBJECTIVE_SWING * worth);
        self.places.push(Place {
            cell,
            holder: prize.holder.filter(|_| !is_lent),
            worth: prize.worth(),
            worth_held,
        });
    }

    pub fn swing(&self, cell: Cell, when: When) -> f32 {
        self.swings[cell][when]
    }

    /// The lead that we would end with if nothing changed hands and nobody were lost.
    pub fn lead(&self) -> f32 {
        let setup = &self.view.setup;
        let scoreboard = &self.view.knowledge.scoreboard;
        let total = |side: Side| {
            let mut points = scoreboard.score(setup, side).as_f64() as f32;
            for (objective, &holder) in setup.objectives.iter().zip(&scoreboard.holders) {
                if holder == Some(side) && objective.each_turn > 0 {
                    let turns = self.view.turn..=setup.calendar.turns;
                    let pay = turns.map(|turn| f32::from(objective.pay(side, turn)));
                    points += pay.sum::<f32>();
                }
            }
            points
        };
        total(self.side) - total(self.side.enemy())
    }

    /// From -1, for a side that is far behind on the last turn, to 1. A draw counts as being behind.
    fn standing(&self) -> f32 {
        let setup = &self.view.setup;
        let margin = self.lead() - f32::from(setup.margins.minor.max(1));
        let armies = Side::BOTH.map(|side| self.board.army_losses(side).printed as f32);
        let wide = self.weights.wide_margin * (armies[0] + armies[1]).max(1.0);

        let lateness = 1.0 / (1.0 + self.weights.time_in_hand * self.share_to_come());
        lateness * margin / (margin.abs() + wide)
    }

    /// How much more a loss counts than a gain. A side that is behind needs luck, and takes risks.
    pub fn caution(&self) -> f32 {
        let weights = self.weights;
        weights.caution * (1.0 + weights.risk * self.ease) / (1.0 + weights.risk * self.need)
    }

    /// The share of the game that follows this turn.
    pub fn share_to_come(&self) -> f32 {
        (self.turns_left - 1.0) / f32::from(self.view.setup.calendar.turns.max(1))
    }

    /// Whether a side can still do anything in a turn.
    pub fn can_act(&self, side: Side, when: When) -> bool {
        match when {
            When::Now => !self.board.round.done[side],
            When::Next => self.turns_left > 1.0,
        }
    }

    /// The moves that a side can make in a turn.
    pub fn moves_left(&self, side: Side, when: When) -> usize {
        let limit = match when {
            When::Now => self.board.activations_left(side),
            When::Next => self.board.activation_limit(side),
        };
        limit.map_or(usize::MAX, usize::from)
    }
}
