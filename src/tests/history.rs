//! Looking back on a game: the fog lifted, the summary and branching. Also the tutorial, played as
//! its prompts ask.

use super::{
    BLUE, RED, decision, history, latest_entries, plan_text, play, play_out, skirmish, try_order,
    under_way,
};
use crate::{
    ai::Player,
    film::BattleSummary,
    model::{Prompt, Until},
};

#[test]
fn the_film_with_the_fog_lifted_ends_in_the_truth() {
    let game = under_way("bridgehead", Player::Random, 12);
    let (mut view, films) = game.films(None).unwrap();
    for film in &films {
        view.fold(film);
    }
    let truth = &game.position().state;
    assert_eq!(view.units, truth.rosters[BLUE]);
    assert_eq!(view.opponents, truth.rosters[RED]);
    assert_eq!(view.knowledge.features, truth.situation.features);
    assert_eq!(view.knowledge.scoreboard, truth.situation.scoreboard);
}

#[test]
fn the_account_sets_what_was_rolled_against_what_was_expected() {
    let blue = r#"units: [(id: "a", kind: Infantry, at: (4, 4), attack: 10)]"#;
    let red = r#"units: [(id: "d", kind: Infantry, at: (5, 4))]"#;
    let mut game = skirmish("", blue, red, "", 1);
    play(&mut game, r#""a": Attack(target: (5, 4))"#, "");
    let (opening, films) = game.films(None).unwrap();
    let summary = BattleSummary::of(&opening, &films);

    let luck = summary.luck[BLUE];
    assert_eq!(luck.attacks, 1);
    assert_eq!(luck.successes, u32::from(luck.pips >= 4));
    assert_eq!(luck.expected_successes, 0.5);
    assert_eq!(luck.expected_pips, 3.5);

    let left = game.view(RED).units[0].strength;
    assert_eq!(summary.strengths[RED], [1.0, f64::from(left) / 100.0]);
    assert_eq!(summary.scores[BLUE], [0.0, f64::from(100 - left) / 100.0]);
}

#[test]
fn a_branch_is_the_game_as_that_turn_began_and_plays_on() {
    for id in ["crossroads", "mill-creek"] {
        let game = under_way(id, Player::Rush, usize::MAX);
        let mut branch = game.branch(3).unwrap();
        assert_eq!(branch.position().situation().turn, 3);
        assert_eq!(history(&branch)[..2], history(&game)[..2]);

        play_out(&mut branch, Player::Idle, 1, |_| {});
        assert!(branch.verify().is_ok());
        assert!(branch.position() != game.position());
    }
}

#[test]
fn the_tutorial_springs_what_it_promises_on_a_pupil_who_does_as_it_says() {
    let mut game = under_way("tutorial", Player::Idle, 0);
    let setup = game.setup().clone();
    let mut seen = String::new();
    for turn in 1..=setup.calendar.turns {
        let orders: String = setup
            .prompts
            .iter()
            .filter(|prompt| prompt.turn == turn)
            .filter_map(order_asked_for)
            .collect();
        try_order(&mut game, BLUE, &plan_text(&orders)).unwrap();
        game.submit(RED, decision(&game, RED, Player::Easy, 1))
            .unwrap();
        for entry in latest_entries(&game, Some(BLUE)) {
            seen += &entry.json.to_string();
        }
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

/// The order that a prompt waits for, if any, as an entry of a plan's `orders`.
fn order_asked_for(prompt: &Prompt) -> Option<String> {
    let order = match &prompt.until {
        Until::Moves(_, hex) => format!("Move(to: {hex}, mode: {})", mode_asked_for(prompt)),
        Until::Attacks(id, hex) if id == "Guns" => format!("Fire(target: {hex})"),
        Until::Attacks(_, hex) => format!("Attack(target: {hex}, advance: true)"),
        Until::DigsIn(_) => "DigIn".to_owned(),
        _ => return None,
    };
    let unit = prompt.until.unit()?;
    Some(format!("{unit:?}: {order},"))
}

fn mode_asked_for(prompt: &Prompt) -> &'static str {
    if prompt.text.contains("Press Road") {
        "Road"
    } else if prompt.text.contains("Press Move+attack") {
        "Attack"
    } else {
        "Normal"
    }
}
