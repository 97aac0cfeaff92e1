//! Looking back on a game: the fog lifted, the account, branching; and the tutorial, done as it asks.

use super::{decision, history, latest_entries, play, play_out, skirmish, try_order, under_way};
use crate::{
    ai::Player,
    film::BattleSummary,
    model::{Side, Until},
};

#[test]
fn the_film_with_the_fog_lifted_ends_in_the_truth() {
    let game = under_way("bridgehead", Player::Random, 12);
    let ((mut view, films), truth) = (game.films(None).unwrap(), &game.position().state);
    films.iter().for_each(|film| view.fold(film));
    assert_eq!([view.units, view.opponents], truth.rosters.0);
    assert_eq!(
        (&view.knowledge.features, &view.knowledge.scoreboard),
        (&truth.situation.features, &truth.situation.scoreboard)
    );
}

#[test]
fn the_account_sets_what_was_rolled_against_what_was_expected() {
    let (blue, red) = (
        r#"units: [(id: "a", kind: Infantry, at: (4, 4), attack: 10)]"#,
        r#"units: [(id: "d", kind: Infantry, at: (5, 4))]"#,
    );
    let mut game = skirmish("", blue, red, "", 1);
    play(&mut game, r#""a": Attack(target: (5, 4))"#, "");
    let (opening, films) = game.films(None).unwrap();
    let (summary, left) = (
        BattleSummary::of(&opening, &films),
        game.view(Side::Second).units[0].strength,
    );
    let luck = summary.luck[Side::First];
    assert_eq!(
        (
            luck.attacks,
            luck.successes,
            luck.expected_successes,
            luck.expected_pips
        ),
        (1, u32::from(luck.pips >= 4), 0.5, 3.5)
    );
    assert_eq!(
        summary.strengths[Side::Second],
        [1.0, f64::from(left) / 100.0]
    );
    assert_eq!(
        summary.scores[Side::First],
        [0.0, f64::from(100 - left) / 100.0]
    );
}

#[test]
fn a_branch_is_the_game_as_that_turn_began_and_plays_on() {
    for id in ["crossroads", "mill-creek"] {
        let game = under_way(id, Player::Rush, usize::MAX);
        let mut branch = game.branch(3).unwrap();
        assert_eq!(
            (branch.position().situation().turn, &history(&branch)[..2]),
            (3, &history(&game)[..2])
        );
        play_out(&mut branch, Player::Idle, 1, |_| {});
        assert!(branch.verify().is_ok() && branch.position() != game.position());
    }
}

#[test]
fn the_tutorial_springs_what_it_promises_on_a_pupil_who_does_as_it_says() {
    let mut game = under_way("tutorial", Player::Idle, 0);
    let (setup, mut seen) = (game.setup().clone(), String::new());
    for turn in 1..=setup.calendar.turns {
        let orders = setup
            .prompts
            .iter()
            .filter(|prompt| prompt.turn == turn)
            .filter_map(|prompt| {
                let mode = [
                    ("Press Road", "Road"),
                    ("Press Move+attack", "Attack"),
                    ("", "Normal"),
                ]
                .into_iter()
                .find(|(words, _)| prompt.text.contains(words))?
                .1;
                let order = match &prompt.until {
                    Until::Moves(_, hex) => format!("Move(to: {hex}, mode: {mode})"),
                    Until::Attacks(id, hex) if id == "Guns" => format!("Fire(target: {hex})"),
                    Until::Attacks(_, hex) => format!("Attack(target: {hex}, advance: true)"),
                    Until::DigsIn(_) => "DigIn".to_owned(),
                    _ => return None,
                };
                Some(format!("{:?}: {order},", prompt.until.unit()?))
            });
        try_order(
            &mut game,
            Side::First,
            &format!("Plan(orders: {{{}}})", orders.collect::<String>()),
        )
        .unwrap();
        game.submit(Side::Second, decision(&game, Side::Second, Player::Easy, 1))
            .unwrap();
        seen.extend(
            latest_entries(&game, Some(Side::First))
                .iter()
                .map(|entry| entry.json.to_string()),
        );
    }
    for promised in [
        "set_piece",
        "ambush",
        "meeting",
        "isolated",
        r#""winner":"blue""#,
    ] {
        assert!(seen.contains(promised), "{promised}");
    }
}
