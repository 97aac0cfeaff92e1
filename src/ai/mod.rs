//! Computer players. Each gets its side's view and nothing else.

mod goes;
mod random;
mod rush;

use rand::rngs::Xoshiro256PlusPlus;

use crate::{
    model::{Decision, Hex, Plan},
    view::SideView,
};

pub type Whim = Xoshiro256PlusPlus;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Player {
    /// Gives no orders.
    Idle,
    /// Gives random legal orders.
    Random,
    /// Heads for the nearest objective that it does not hold, attacking what it meets.
    Rush,
}

impl Player {
    pub fn name(self) -> &'static str {
        ["idle", "random", "rush"][self as usize]
    }

    /// A legal decision. `whim` must be unrelated to the game's dice.
    pub fn decide(self, view: &SideView, whim: &mut Whim) -> Decision {
        match (self, view.contest()) {
            (Self::Idle, None) => Decision::Plan(Plan::default()),
            (Self::Random, None) => Decision::Plan(random::plan(view, whim)),
            (Self::Rush, None) => Decision::Plan(rush::plan(view)),
            (Self::Idle, Some(contest)) => Decision::Go(contest.least_go()),
            (Self::Random, Some(contest)) => Decision::Go(goes::random(&contest, whim)),
            (Self::Rush, Some(contest)) => Decision::Go(goes::rush(&contest, &objectives_to_take(view))),
        }
    }
}

fn objectives_to_take(view: &SideView) -> Vec<Hex> {
    let objectives = view.stage.objectives.iter().zip(&view.knowledge.standing.holders);
    objectives.filter(|&(_, &holder)| holder != Some(view.side)).map(|(objective, _)| objective.at).collect()
}
