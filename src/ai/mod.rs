//! Computer players. Each gets its side's view and nothing else.

mod baseline;
mod reactive;
pub mod rehearsal;
mod self_play;
mod skills;
mod tasks;
mod wego;

use self::skills::Skills;
pub use self::{
    self_play::{Match, confidence},
    wego::staff_plan,
};
use crate::rng::Rng;
use crate::{
    knowledge::SideView,
    model::{Decision, Hex, Level, Plan},
    progress::Progress,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Player {
    /// Gives no orders.
    Idle,
    /// Gives random legal orders.
    Random,
    /// Heads for the nearest objective that it does not hold, attacking what it meets.
    Rush,
    /// The computer opponent, untrained.
    Easy,
    /// The computer opponent.
    Normal,
    /// The computer opponent, with all its skills.
    Hard,
}

impl Player {
    pub fn name(self) -> &'static str {
        ["idle", "random", "rush", "easy", "normal", "hard"][self as usize]
    }

    /// A legal decision. `rng` must be unrelated to the game's dice.
    pub fn decide(self, view: &SideView, rng: &mut Rng) -> Decision {
        self.think(view, rng, &Progress::default())
    }

    /// The same, for a window that shows how far it has got.
    pub fn think(self, view: &SideView, rng: &mut Rng, progress: &Progress) -> Decision {
        let skills = Skills::of(
            Level::ALL
                .into_iter()
                .find(|&level| Self::from(level) == self)
                .unwrap_or(Level::Easy),
        );
        match (self, view.reactive_board()) {
            (Self::Easy | Self::Normal | Self::Hard, None) => Decision::Plan(
                wego::scripted(view).unwrap_or_else(|| wego::plan(view, skills, rng, progress)),
            ),
            (Self::Easy | Self::Normal | Self::Hard, Some(board)) => {
                Decision::Go(reactive::go(view, &board, skills))
            }
            (Self::Idle, None) => Decision::Plan(Plan::default()),
            (Self::Random, None) => Decision::Plan(baseline::random::plan(view, rng)),
            (Self::Rush, None) => Decision::Plan(baseline::rush::plan(view)),
            (Self::Idle, Some(board)) => Decision::Go(board.least_go()),
            (Self::Random, Some(board)) => Decision::Go(baseline::reactive::random(&board, rng)),
            (Self::Rush, Some(board)) => {
                Decision::Go(baseline::reactive::rush(&board, &objectives_to_take(view)))
            }
        }
    }
}

fn objectives_to_take(view: &SideView) -> Vec<Hex> {
    let objectives = view
        .setup
        .objectives
        .iter()
        .zip(&view.knowledge.scoreboard.holders);
    objectives
        .filter(|&(_, &holder)| holder != Some(view.side))
        .map(|(objective, _)| objective.at)
        .collect()
}

impl From<Level> for Player {
    fn from(level: Level) -> Self {
        [Self::Easy, Self::Normal, Self::Hard][level as usize]
    }
}
