//! A battle's real result and its milestones, and the built-in battles that have them.

use super::{BLUE, RED, play, play_out, save_and_load, skirmish};
use crate::{
    ai::Player,
    cli::show,
    game::{Game, Options},
    model::{Grade, Outcome},
    ron_file::Source,
    scenario::{BUILT_IN, EditableScenario, Scenario, about},
};

/// Blue can take the hill on turn 2, and wins by it.
pub fn battle_for_a_hill() -> Game {
    let blue = r#"units: [(id: "a", kind: Infantry, at: (0, 0))]"#;
    let red = r#"units: [(id: "d", kind: Infantry, at: (9, 9))]"#;
    let settings = r#"format: 2, turns: 3, objectives: [(at: (1, 0), points: 3)],
        in_history: (result: Draw, summary: "Nobody stirred.", milestones: [
            (name: "The hill falls", when: Holds("blue", (1, 0)), date: "In July"),
            (name: "The picket is lost", when: Destroyed("d"), date: "Never"),
        ])"#;
    let mut game = skirmish("", blue, red, settings, 1);
    play(&mut game, "", "");
    play(&mut game, r#""a": Move(to: (1, 0))"#, "");
    game
}

#[test]
fn a_milestone_has_the_turn_in_which_it_was_first_reached() {
    let mut game = battle_for_a_hill();
    play(&mut game, "", "");
    save_and_load(&mut game);
    let turns: Vec<_> = game
        .milestones()
        .unwrap()
        .iter()
        .map(|it| it.turn)
        .collect();
    assert_eq!(turns, [Some(2), None]);
}

#[test]
fn milestones_are_shown_only_once_the_game_is_over() {
    let mut game = battle_for_a_hill();
    assert!(!show::text(&game, Some(RED)).contains("The hill falls"));
    play_out(&mut game, Player::Idle, 1, |_| {});
    let line = "The hill falls. In history: In July. In this game: By 14:00";
    assert!(show::text(&game, Some(RED)).contains(line));
}

#[test]
fn a_lesser_defeat_is_better_than_history() {
    let game = battle_for_a_hill();
    let mut in_history = game.position().story.in_history.clone().unwrap();
    let won = |grade| Outcome(Some((BLUE, grade)));
    in_history.outcome = won(Grade::Major);
    let bettered = [Grade::Minor, Grade::Major, Grade::Decisive]
        .map(|grade| in_history.bettered_by(won(grade)));
    assert_eq!(bettered, [Some(RED), None, Some(BLUE)]);
}

#[test]
fn every_built_in_battle_is_of_the_second_edition_with_no_great_head_start() {
    for built_in in BUILT_IN {
        let setup = built_in.load().unwrap().deployed.setup;
        assert_eq!(setup.edition.name(), "2", "{}", built_in.id);
        let points: u16 = setup
            .objectives
            .iter()
            .map(|objective| objective.points)
            .sum();
        assert!(
            setup
                .sides
                .0
                .iter()
                .all(|side| side.head_start * 10 <= points),
            "{}",
            built_in.id
        );
    }
}

/// A program that was written for the first release gives its orders at once.
#[test]
fn no_battle_of_the_first_release_asks_for_a_deployment() {
    for id in "tutorial crossroads bridgehead carentan caen overlord mill-creek shiloh antietam"
        .split(' ')
    {
        let game = Game::new(&Scenario::find(id.as_ref()).unwrap(), 1, Options::default());
        assert!(!game.is_deploying(), "{id}");
    }
}

#[test]
fn a_playing_time_is_rounded_as_people_say_it() {
    assert_eq!(
        [1, 23, 55, 85, 125, 400].map(about),
        [
            "5 min",
            "25 min",
            "an hour",
            "1½ hours",
            "2 hours",
            "7 hours"
        ]
        .map(|time| format!("about {time}"))
    );
}

#[test]
fn a_milestone_with_no_date_yet_is_written_so_that_it_can_be_read() {
    let mut file = EditableScenario::read(Source::find("overlord".as_ref()).unwrap()).unwrap();
    file.in_history.as_mut().unwrap().milestones[0].date.clear();
    let read = EditableScenario::read(Source::new("again", &file.text()));
    assert_eq!(
        read.unwrap().in_history.as_ref().unwrap().milestones[0].date,
        ""
    );
}
