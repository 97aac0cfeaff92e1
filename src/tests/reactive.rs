//! What holds in every Reactive game, tried on seeded random ones.

use std::collections::BTreeSet;

use proptest::prelude::*;
use rand::{
    RngExt, SeedableRng,
    seq::{IndexedRandom, SliceRandom},
};

use super::{
    folded_view, history, note_words, play_out, properties::seeded, save_and_load, skirmish,
    try_order,
};
use crate::{
    ai::Player,
    game::Game,
    model::{
        Dice, Hex, Side,
        reactive::{ReactiveEvent, ReactiveTables},
    },
    resolver::Event,
    rng::Rng,
};

const UNITS: usize = 9;

/// A crowded field, on which units start in contact and have little room to retreat.
pub fn random_game(seed: u64) -> Game {
    let rng = &mut Rng::seed_from_u64(seed);
    let rows: Vec<String> = (0..5)
        .map(|_| {
            (0..8)
                .map(|_| *b".......whxt".choose(rng).unwrap() as char)
                .collect()
        })
        .collect();
    let river: Vec<String> = (0..5)
        .map(|row| format!("((4, {row}), [NE, SE])"))
        .collect();
    let map = format!(
        "rows: {rows:?}, rivers: [{}], bridges: [((4, 1), [SE])], fords: [((4, 3), [NE, SE])], trails: [[(3, 1), (4, 1), (5, 1)]]",
        river.join(",")
    );
    let [blue, red] = [("b", 0..4), ("r", 3..8)].map(|(side, columns)| {
        let is_own = |hex: &Hex| hex.column != 3 || (hex.row < 3) == (side == "b");
        let hexes = columns
            .flat_map(|column| (0..5).map(move |row| Hex::new(column, row)))
            .filter(is_own);
        let mut berths: Vec<Hex> = hexes.flat_map(|hex| [hex, hex]).collect();
        berths.shuffle(rng);
        let limit = [
            "",
            "limit: (units: 3, mode: Pass),",
            "limit: (units: 5, mode: Dice),",
        ]
        .choose(rng)
        .unwrap();
        let units = berths.iter().take(UNITS).enumerate().map(|(number, at)| {
            let kind = ["Infantry", "Infantry", "Cavalry", "Artillery"]
                .choose(rng)
                .unwrap();
            format!(
                r#"(id: "{side}{number}", kind: {kind}, combat: {}, at: {at}, arrives: {})"#,
                rng.random_range(1..9),
                [1, 1, 1, 1, 2].choose(rng).unwrap()
            )
        });
        format!("{limit} units: [{}]", units.collect::<Vec<_>>().join(","))
    });
    let (dice, losses) = (
        ["Flat", "Average"].choose(rng).unwrap(),
        ["Proportional", "Classic"].choose(rng).unwrap(),
    );
    skirmish(
        &map,
        &blue,
        &red,
        &format!(
            "rules: Reactive, turns: 4, nights: [3], dice: {dice}, losses: {losses}, objectives: [(at: (4, 2))]"
        ),
        seed,
    )
}

proptest! {
    #![proptest_config(seeded(48))]

    /// `play_out` fails on the first decision that is refused, so reaching the end shows that a legal one always existed.
    #[test]
    fn a_legal_decision_always_exists_and_every_turn_ends(seed: u64, player in 0..4usize) {
        let mut game = random_game(seed);
        play_out(&mut game, [Player::Idle, Player::Rush, Player::Random, Player::Random][player], seed, |game| {
            assert!(game.latest_decisions() < UNITS * 40, "the turn does not end");
            let board = game.position().reactive_board().unwrap();
            assert!(game.is_over() || board.check(&board.least_go()).is_ok(), "there is no legal way on");
            for stack in board.units().filter_map(|unit| unit.at()).map(|hex| board.stack(hex)) {
                assert!(stack.len() <= 2 && stack.iter().all(|unit| unit.side() == stack[0].side()), "{stack:?}");
            }
        });
        prop_assert!(game.is_over());
        prop_assert_eq!(game.verify(), Ok(()));
        for side in Side::BOTH {
            prop_assert!(folded_view(&game, side) == game.view(side));
        }
    }
}

#[test]
fn saving_and_loading_in_the_middle_of_a_go_changes_nothing() {
    let (mut unbroken, mut reloaded) = (random_game(1), random_game(1));
    play_out(&mut unbroken, Player::Random, 1, |_| {});
    play_out(&mut reloaded, Player::Random, 1, save_and_load);
    assert!(unbroken.to_bytes().unwrap() == reloaded.to_bytes().unwrap());
}

#[test]
fn random_play_reaches_every_kind_of_event() {
    let mut seen = BTreeSet::new();
    for seed in 0..24 {
        let mut game = random_game(seed);
        play_out(&mut game, Player::Random, seed, |_| {});
        note_words(&mut seen, &game);
    }
    let wanted = "fight bombardment Ae Ar De Dr Ex retreat advance surrender charge blown limbered building passed go_lost arrived";
    assert_eq!(
        wanted
            .split(' ')
            .filter(|word| !seen.contains(*word))
            .collect::<Vec<_>>(),
        Vec::<&str>::new()
    );
}

#[test]
fn the_dice_shown_for_the_average_roll_make_its_result() {
    let rolls = (0..40).map(|seed| {
        let [blue, red] = [("a", 4), ("d", 5)].map(|(id, column)| {
            format!(r#"units: [(id: "{id}", kind: Infantry, combat: 4, at: ({column}, 4))]"#)
        });
        let mut game = skirmish(
            "",
            &blue,
            &red,
            r#"rules: Reactive, initiative: "blue", dice: Average"#,
            seed,
        );
        try_order(
            &mut game,
            Side::First,
            r#"Fight(attackers: ["a"], targets: [(5, 4)])"#,
        )
        .unwrap();
        let combat = reactive_events(&game)
            .find_map(|reactive_event| {
                if let ReactiveEvent::Fought(combat) = reactive_event {
                    Some(combat)
                } else {
                    None
                }
            })
            .unwrap();
        let [middling, plain] = combat.dice[..] else {
            panic!("the average roll shows two dice")
        };
        assert!((1..=6).any(|face| Dice::average_face(face) == middling));
        assert_eq!(
            i16::from(combat.roll) - i16::from(middling),
            (i16::from(plain) - i16::from(middling)).signum()
        );
        combat.roll
    });
    assert!(rolls.collect::<BTreeSet<_>>().len() > 2);
}

fn quiet_game(blue_has: &str, settings: &str, seed: u64) -> Game {
    let blue = format!(r#"{blue_has} units: [(id: "a", kind: Infantry, combat: 4, at: (0, 0))]"#);
    skirmish(
        "",
        &blue,
        r#"units: [(id: "d", kind: Infantry, combat: 4, at: (9, 9))]"#,
        &format!("rules: Reactive, {settings}"),
        seed,
    )
}

fn reactive_events(game: &Game) -> impl Iterator<Item = ReactiveEvent> {
    let events = history(game)
        .into_iter()
        .flat_map(|record| record.event_log.events.clone());
    events.filter_map(|(_, event)| {
        if let Event::Reactive(reactive_event) = event {
            Some(reactive_event)
        } else {
            None
        }
    })
}

#[test]
fn the_higher_roll_wins_the_initiative_and_a_tie_takes_it_from_its_holder() {
    let mut game = quiet_game("", "turns: 120", 1);
    play_out(&mut game, Player::Idle, 1, |_| {});
    let rolled = reactive_events(&game).filter_map(|reactive_event| {
        if let ReactiveEvent::Initiative { side, rolls } = reactive_event {
            Some((side, rolls?))
        } else {
            None
        }
    });
    let (rolled, mut ties): (Vec<_>, _) = (rolled.collect(), 0);
    for &[(held_it, _), (side, rolls)] in rolled.array_windows() {
        ties += usize::from(rolls[side] == rolls[side.enemy()]);
        assert!(
            rolls[side] > rolls[side.enemy()]
                || (rolls[side] == rolls[side.enemy()] && side != held_it)
        );
    }
    assert!(rolled.len() == 60 && ties > 0);
}

#[test]
fn the_activation_roll_takes_more_dice_as_the_limit_rises() {
    let tables = ReactiveTables::standard();
    assert_eq!(
        [7, 8, 12, 13, 17, 18].map(|limit| tables.dice_for(limit)),
        [Some(2), Some(3), Some(3), Some(4), Some(4), None]
    );
    let lost = (0..60).filter_map(|seed| {
        let game = quiet_game(
            "limit: (units: 13, mode: Dice),",
            r#"initiative: "blue""#,
            seed,
        );
        reactive_events(&game).find_map(|reactive_event| {
            if let ReactiveEvent::GoLost { roll, .. } = reactive_event {
                Some(roll)
            } else {
                None
            }
        })
    });
    let lost: Vec<u8> = lost.collect();
    assert!(
        lost.iter().all(|roll| (14..=24).contains(roll)) && lost.iter().any(|&roll| roll > 18),
        "{lost:?}"
    );
}
