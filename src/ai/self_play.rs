//! Whole games between players that are programs, many at once.

// The clock only times the games.
#![allow(clippy::disallowed_types)]

use std::{collections::BTreeMap, time::Instant};

use rand::{Rng as _, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{
    game::{Game, Options, Refused},
    knowledge::SideView,
    model::{Decision, PerSide, Side},
    scenario::Scenario,
};

/// A finished game, with the milliseconds that each of its turns took.
pub struct Match {
    pub game: Game,
    pub resolving: Vec<f64>,
    pub planning: PerSide<Vec<f64>>,
}

impl Match {
    /// Each side has a generator of its own, unrelated to the dice. A player that answers `None` abandons the game.
    pub fn play(
        scenario: &Scenario,
        options: Options,
        seed: u64,
        decide: impl Fn(&SideView, &mut Xoshiro256PlusPlus) -> Option<Decision>,
    ) -> Result<Self, Refused> {
        let mut seeds = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut game = Game::new(scenario, seeds.next_u64(), options);
        let mut rngs = PerSide::from_fn(|_| Xoshiro256PlusPlus::from_rng(&mut seeds));
        // Keyed by turn, and by side for planning, since a turn may take many decisions.
        let mut spent: BTreeMap<(u16, Option<Side>), f64> = BTreeMap::new();
        while let Some(&side) = game.awaiting().first() {
            let (turn, began) = (game.position().situation().turn, Instant::now());
            let Some(decision) = decide(&game.view(side), &mut rngs[side]) else {
                break;
            };
            let planned = Instant::now();
            game.submit(side, decision)?;
            *spent.entry((turn, Some(side))).or_default() += (planned - began).as_secs_f64() * 1e3;
            *spent.entry((turn, None)).or_default() += planned.elapsed().as_secs_f64() * 1e3;
        }
        let of = |who| {
            spent
                .iter()
                .filter(|((_, side), _)| *side == who)
                .map(|(_, &milliseconds)| milliseconds)
                .collect()
        };
        Ok(Self {
            game,
            resolving: of(None),
            planning: PerSide::from_fn(|side| of(Some(side))),
        })
    }

    pub fn winner(&self) -> Option<Side> {
        Some(self.game.position().situation().verdict.as_ref()?.winner?.0)
    }

    /// The first side's points less the second's.
    pub fn lead(&self) -> f64 {
        let score = |side| {
            self.game
                .position()
                .situation()
                .scoreboard
                .score(self.game.setup(), side)
                .as_f64()
        };
        score(Side::First) - score(Side::Second)
    }
}

/// Wilson's 95% interval for a share of games.
pub fn confidence(wins: usize, games: usize) -> [f64; 2] {
    let (wins, games, spread) = (wins as f64, games.max(1) as f64, 1.96_f64);
    let margin = spread * (wins * (games - wins) / games + spread * spread / 4.0).sqrt();
    [-margin, margin].map(|margin| {
        ((wins + spread * spread / 2.0 + margin) / (games + spread * spread)).clamp(0.0, 1.0)
    })
}
