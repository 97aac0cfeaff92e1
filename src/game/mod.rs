//! The referee: whose decision is awaited, what was decided, and what came of it.

mod plan_file;
mod save;
mod shelf;

use std::{cell::RefCell, sync::Arc, time::UNIX_EPOCH};

use rand::{TryRng, rngs::SysRng};
use serde::{Deserialize, Serialize};

pub use self::{plan_file::*, save::*, shelf::*};
use crate::{
    model::{Dice, PerSide, Plan, Side, Stage},
    rules::{Chronicle, Position, Resolver},
    scenario::Scenario,
    view::SideView,
};

thread_local! {
    static RESOLVER: RefCell<Resolver> = RefCell::default();
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Decision {
    Plan(Plan),
}

/// A turn's decisions, and what came of them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TurnRecord {
    pub turn: u16,
    pub decisions: Vec<(Side, Decision)>,
    pub chronicle: Chronicle,
}

/// Where one player has got to.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Desk {
    /// The plan being plotted, or the one committed.
    pub plan: Plan,
    pub committed: bool,
    /// The last turn whose film this player has seen.
    pub watched: u16,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    opening: Position,
    position: Position,
    desks: PerSide<Desk>,
    history: Vec<TurnRecord>,
}

#[derive(Debug, thiserror::Error)]
pub enum Refused {
    #[error("the game is over")]
    Over,
    #[error("{0} has already committed its orders for this turn")]
    NotAwaited(String),
    #[error("{}", .0.join("\n"))]
    Illegal(Vec<String>),
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Mismatch {
    #[error("turn {0} comes out differently when it is played again")]
    Turn(u16),
    #[error("the recorded turns do not lead to the saved position")]
    Position,
}

impl Game {
    pub fn new(scenario: &Scenario, seed: u64, dice: Option<Dice>) -> Self {
        let mut deployed = scenario.deployed.clone();
        if let Some(dice) = dice {
            Arc::make_mut(&mut deployed.stage).dice = dice;
        }
        Self::from_opening(RESOLVER.with_borrow_mut(|resolver| resolver.open(&deployed, seed)))
    }

    fn from_opening(opening: Position) -> Self {
        Self { position: opening.clone(), opening, desks: PerSide::default(), history: Vec::new() }
    }

    pub fn stage(&self) -> &Arc<Stage> {
        &self.position.stage
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn history(&self) -> &[TurnRecord] {
        &self.history
    }

    pub fn desk(&self, side: Side) -> &Desk {
        &self.desks[side]
    }

    pub fn is_over(&self) -> bool {
        self.position.situation().verdict.is_some()
    }

    /// The sides whose decision is wanted, in the scenario's order.
    pub fn awaiting(&self) -> Vec<Side> {
        Side::BOTH.into_iter().filter(|&side| !self.is_over() && !self.desks[side].committed).collect()
    }

    pub fn view(&self, side: Side) -> SideView {
        self.position.view(side)
    }

    /// A side's view as a turn began: the opening, with the films before that turn folded in.
    pub fn view_before(&self, side: Side, turn: u16) -> SideView {
        let mut view = self.opening.view(side);
        self.history
            .iter()
            .take_while(|record| record.turn < turn)
            .for_each(|record| view.fold(&record.chronicle.films[side]));
        view
    }

    /// Keeps a half-plotted plan, so that it is saved with the game.
    pub fn keep_draft(&mut self, side: Side, draft: Plan) {
        if !self.desks[side].committed {
            self.desks[side].plan = draft;
        }
    }

    pub fn has_unwatched_film(&self, side: Side) -> bool {
        self.history.last().is_some_and(|record| record.turn > self.desks[side].watched)
    }

    pub fn mark_watched(&mut self, side: Side) {
        self.desks[side].watched = self.history.last().map_or(0, |record| record.turn);
    }

    pub fn check_awaited(&self, side: Side) -> Result<(), Refused> {
        match self.awaiting() {
            _ if self.is_over() => Err(Refused::Over),
            sides if !sides.contains(&side) => Err(Refused::NotAwaited(self.stage().sides[side].name.clone())),
            _ => Ok(()),
        }
    }

    /// Commits a decision, and resolves if it was the last one awaited. A refusal changes nothing.
    pub fn submit(&mut self, side: Side, decision: Decision) -> Result<(), Refused> {
        self.check_awaited(side)?;
        let (Decision::Plan(plan), view) = (decision, self.view(side));
        let refusals = view.refusals(&plan);
        if !refusals.is_empty() {
            let sentences =
                refusals.iter().map(|refusal| format!("{} {}", view.unit(refusal.unit).name(), refusal.objection));
            return Err(Refused::Illegal(sentences.collect()));
        }
        (self.desks[side].plan, self.desks[side].committed) = (plan, true);
        if self.awaiting().is_empty() {
            self.resolve();
        }
        Ok(())
    }

    fn resolve(&mut self) {
        let plans = PerSide::from_fn(|side| {
            self.desks[side].committed = false;
            std::mem::take(&mut self.desks[side].plan)
        });
        let decisions = Side::BOTH.map(|side| (side, Decision::Plan(plans[side].clone()))).to_vec();
        let (position, chronicle) = RESOLVER.with_borrow_mut(|resolver| resolver.resolve(&self.position, plans));
        self.history.push(TurnRecord { turn: self.position.situation().turn, decisions, chronicle });
        self.position = position;
    }

    /// Plays the recorded decisions again from the opening, and compares the results.
    pub fn verify(&self) -> Result<(), Mismatch> {
        let mut replay = Self::from_opening(self.opening.clone());
        for record in &self.history {
            let is_legal =
                record.decisions.iter().all(|(side, decision)| replay.submit(*side, decision.clone()).is_ok());
            if !is_legal || !replay.history.contains(record) {
                return Err(Mismatch::Turn(record.turn));
            }
        }
        if replay.position == self.position { Ok(()) } else { Err(Mismatch::Position) }
    }
}

/// A seed that nobody can foresee.
pub fn fresh_seed() -> u64 {
    let by_the_clock = |_| UNIX_EPOCH.elapsed().map_or(0, |elapsed| elapsed.as_nanos() as u64);
    SysRng.try_next_u64().unwrap_or_else(by_the_clock)
}
