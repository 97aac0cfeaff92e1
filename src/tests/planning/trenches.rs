//! The odds suppose trenches only where the rules allow them.

use super::planned;
use crate::{
    ai::Player,
    game::Game,
    model::{Hex, Modifier, Side},
    tests::{
        BLUE, plan_text, play, play_out, random_scenario::RandomScenario, save_and_load, skirmish,
    },
};

const ENEMY_HEX: Hex = Hex::new(4, 5);
const ATTACK: &str = r#""a": Attack(target: (4, 5))"#;

/// A regiment of ours faces an enemy with these fields. The die gives no retreat under 3:1.
fn facing(enemy: &str) -> Game {
    let blue = r#"units: [
        (id: "a", kind: Infantry, at: (4, 4), attack: 8, defence: 12),
        (id: "g", kind: Artillery, at: (4, 2), attack: 8),
    ]"#;
    let red = format!(r#"units: [(id: "d", kind: Infantry, {enemy})]"#);
    skirmish("", blue, &red, "format: 2, dice: Fixed(1)", 1)
}

/// Whether the worst case on the odds card has the enemy dug in.
fn supposes_trenches(game: &Game) -> bool {
    let view = planned(game, &plan_text(ATTACK));
    let [_, _, strong] = view.preview(ENEMY_HEX).unwrap().cases;
    let mut modifiers = strong.defence[0].modifiers.iter();
    let is_dug_in = modifiers.any(|&(modifier, _)| modifier == Modifier::DugIn);
    let (_, contact) = view.knowledge.contacts_at(ENEMY_HEX).next().unwrap();
    assert_eq!(view.may_be_dug_in(contact), is_dug_in);
    is_dug_in
}

#[test]
fn an_enemy_seen_to_move_has_no_trenches_until_it_has_had_a_turn_to_dig() {
    let mut game = facing("at: (4, 6)");
    play(&mut game, "", r#""d": Move(path: [(4, 5)])"#);
    assert!(!supposes_trenches(&game));
    save_and_load(&mut game);
    assert!(!supposes_trenches(&game));
    play(&mut game, "", "");
    assert!(supposes_trenches(&game));
    assert_eq!(game.verify(), Ok(()));
}

#[test]
fn an_enemy_that_attacked_has_only_the_trenches_that_it_had() {
    for dug_in in [false, true] {
        let mut game = facing(&format!("at: (4, 5), dug_in: {dug_in}"));
        assert!(supposes_trenches(&game));
        play(&mut game, "", r#""d": Attack(target: (4, 4))"#);
        assert_eq!(supposes_trenches(&game), dug_in);
    }
}

#[test]
fn an_enemy_that_troops_pinned_has_not_dug_but_one_that_held_off_a_weak_attack_may_have() {
    for (defence, may_have_dug) in [(5, false), (8, true)] {
        let mut game = facing(&format!("at: (4, 5), defence: {defence}"));
        play(&mut game, ATTACK, r#""d": DigIn"#);
        assert_eq!(supposes_trenches(&game), may_have_dug);
        let enemy = &game.position().state.rosters[Side::Second][0];
        assert_eq!(enemy.dug_in, may_have_dug);
    }
}

#[test]
fn fire_alone_does_not_rule_trenches_out() {
    let mut game = facing("at: (4, 5)");
    play(&mut game, r#""g": Fire(target: (4, 5))"#, "");
    assert!(supposes_trenches(&game));
}

#[test]
fn in_random_games_no_identified_unit_is_dug_in_where_that_was_ruled_out() {
    let mut ruled_out = 0;
    for seed in 0..60 {
        let mut game = RandomScenario::of_format(2, seed).start(seed);
        play_out(&mut game, Player::Random, seed, |game| {
            if !game.is_over() && game.setup().fog {
                ruled_out += check_trenches_ruled_out(game);
            }
        });
    }
    assert!(ruled_out > 50, "{ruled_out}");
}

/// Returns how many contacts they were ruled out for.
fn check_trenches_ruled_out(game: &Game) -> usize {
    let view = game.view(BLUE);
    let position = game.position();
    let mut ruled_out = 0;
    for (&id, number) in &position.situation().intel[BLUE].contact_of {
        if let Some(contact) = view.knowledge.contacts.get(number)
            && contact.is_live()
            && !contact.is_blip()
            && !view.may_be_dug_in(contact)
        {
            assert!(!position.unit(id).dug_in, "{contact:?}");
            ruled_out += 1;
        }
    }
    ruled_out
}
