//! Computer players. Each gets its side's view and nothing else.

mod random;
mod rush;

use rand::rngs::Xoshiro256PlusPlus;

use crate::{model::Plan, view::SideView};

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

    /// A legal plan. `whim` must be unrelated to the game's dice.
    pub fn plan(self, view: &SideView, whim: &mut Whim) -> Plan {
        match self {
            Self::Idle => Plan::default(),
            Self::Random => random::plan(view, whim),
            Self::Rush => rush::plan(view),
        }
    }
}
