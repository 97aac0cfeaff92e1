//! A way in for the benchmarks and the fuzzer. It is no part of the public interface, and changes freely.

#[cfg(feature = "harness")]
mod benchmarks;
mod fuzzing;

use rand::SeedableRng;

#[cfg(feature = "harness")]
pub use self::benchmarks::*;
pub use self::fuzzing::*;
use crate::{ai::Player, game::Game, rng::Rng};

pub(crate) fn play(game: &mut Game, player: Player, decisions: usize) {
    let rng = &mut Rng::seed_from_u64(1);
    for _ in 0..decisions {
        let Some(&side) = game.awaiting().first() else {
            return;
        };
        game.submit(side, player.decide(&game.view(side), rng))
            .expect("the computer's decisions are legal");
    }
}
