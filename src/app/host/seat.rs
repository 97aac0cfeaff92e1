//! What the host publishes for the screens of a game.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    app::notices::Notice,
    film::BattleSummary,
    knowledge::{SideView, TurnFilm},
    model::{Placing, Plan, Setup, Side},
};

/// What the player at the screen may know. It does not exist during a handover.
#[derive(Resource, Clone)]
pub struct Seat {
    pub view: SideView,
    pub films: Films,
    pub draft: Plan,
    /// While deploying, where the player has put units so far.
    pub placing: Placing,
    /// Whether the game goes on after the film.
    pub plays_on: bool,
    /// Whether the player then has a WEGO plan to write.
    pub plots_next: bool,
    /// Under the Reactive rules, what the last decision led to, with every player's messages.
    pub news: Option<TurnFilm>,
    pub can_take_back: bool,
    /// The computer is to make the next Reactive decision.
    pub awaits_computer: bool,
    /// The game is over, so its films run on from the first, and a new game may branch from any
    /// turn.
    pub is_history: bool,
}

/// A seat's films: one for each turn played or, under the Reactive rules, begun. Each is unpacked
/// when it is asked for.
#[derive(Clone)]
pub struct Films {
    pub latest_turn: u16,
    open: Arc<dyn Fn(u16) -> Result<TurnFilm, String> + Send + Sync>,
}

impl Films {
    pub fn new(
        latest_turn: u16,
        open: impl Fn(u16) -> Result<TurnFilm, String> + Send + Sync + 'static,
    ) -> Self {
        Self {
            latest_turn,
            open: Arc::new(open),
        }
    }

    pub fn open(&self, turn: u16) -> Result<TurnFilm, Notice> {
        (self.open)(turn)
            .map_err(|cause| Notice::Failed(format!("The film cannot be shown: {cause}")))
    }
}

/// What both players may see while they change places.
#[derive(Resource, Clone)]
pub struct Handover {
    pub setup: Arc<Setup>,
    pub turn: u16,
    /// Who is to sit down; `None` lets a spectator choose.
    pub next: Option<Side>,
    pub has_film: bool,
    pub is_deploying: bool,
    pub is_over: bool,
}

/// The whole truth, once the game is over.
#[derive(Resource)]
pub struct BattleResult {
    pub view: SideView,
    pub summary: BattleSummary,
    pub had_fog: bool,
}

/// How far the computer has got with the decision that is holding the game up.
#[derive(Resource)]
pub struct Thinking {
    pub setup: Arc<Setup>,
    pub side: Side,
    pub is_deploying: bool,
    pub share: f32,
}
