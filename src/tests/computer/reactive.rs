//! How the computer plays under the Reactive rules.

use crate::{
    ai::{Match, Player},
    model::Side,
    scenario::Scenario,
};

fn mill_creek(side: Side, player: Player, opponent: Player, seed: u64) -> Match {
    let scenario = Scenario::find("mill-creek".as_ref()).unwrap();
    let played = Match::play(&scenario, Default::default(), seed, |view, rng| {
        let to_act = if view.side == side { player } else { opponent };
        Some(to_act.decide(view, rng))
    });
    played.unwrap()
}

#[test]
fn it_beats_a_player_who_does_nothing_from_each_seat() {
    for side in Side::BOTH {
        let played = mill_creek(side, Player::Normal, Player::Idle, 1);
        assert_eq!(played.winner(), Some(side));
    }
}

#[test]
fn it_builds_passes_charges_and_uses_its_guns() {
    let mut unused = vec!["build", "pass", "charge", "bombard", "support"];
    for seed in 1..=6 {
        let conduct = mill_creek(Side::First, Player::Normal, Player::Normal, seed).conduct();
        unused.retain(|tool| conduct.0.iter().all(|side| !side.tools.contains_key(tool)));
        if unused.is_empty() {
            return;
        }
    }
    panic!("it never used {unused:?}");
}
