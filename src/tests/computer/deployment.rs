//! How each player places its army.

use super::LEVELS;
use crate::{
    ai::{Match, Player},
    game::{Game, Options},
    model::{Hex, SuddenEnd, Terrain},
    tests::{BLUE, RED, decision, play_out, scenario},
};

const RULE_SETS: [&str; 2] = ["Wego", "Reactive"];
const OBJECTIVE: Hex = Hex::new(4, 2);

/// Blue may place its army anywhere in the six western columns, and has an objective to keep.
fn defence(rules: &str, settings: &str) -> String {
    let mut zone = Vec::new();
    for column in 0..6 {
        zone.extend((0..6).map(|row| Hex::new(column, row).to_string()));
    }
    let zone = zone.join(", ");
    let combat = if rules == "Reactive" { "combat: 4" } else { "" };
    format!(
        r#"(format: 2, name: "Defence", rules: {rules}, turns: 4, {settings}
        map: (rows: [
            "............", "....t.......", "............",
            "............", "............", "............",
        ]),
        objectives: [(at: {OBJECTIVE}, points: 5, held_by: "blue"), (at: (9, 3), points: 0)],
        sides: [
            (id: "blue", deploy: [(units: ["a", "b", "gun"], hexes: [{zone}])], units: [
                (id: "a", kind: Infantry, at: (0, 4), {combat}),
                (id: "b", kind: Infantry, at: (0, 5), {combat}),
                (id: "gun", kind: Artillery, at: (5, 5), {combat}),
            ]),
            (id: "red", deploy: [(units: ["d"], hexes: [(10, 2), (11, 2)])], units: [
                (id: "d", kind: Infantry, at: (11, 2), {combat}),
            ]),
        ])"#
    )
}

fn deployed(rules: &str, player: Player, seed: u64) -> Game {
    let mut game = Game::new(&scenario(&defence(rules, "")), 1, Options::default());
    game.submit(BLUE, decision(&game, BLUE, player, seed))
        .unwrap();
    game.submit(RED, decision(&game, RED, Player::Idle, seed))
        .unwrap();
    game
}

fn blues_hexes(game: &Game) -> [Hex; 3] {
    let view = game.view(BLUE);
    ["a", "b", "gun"].map(|key| view.unit_by_key(key).unwrap().at().unwrap())
}

#[test]
fn idle_accepts_the_authors_placing_random_scatters_and_rush_goes_forward() {
    for rules in RULE_SETS {
        let placed = |player, seed| blues_hexes(&deployed(rules, player, seed));
        let authors = [Hex::new(0, 4), Hex::new(0, 5), Hex::new(5, 5)];
        assert_eq!(placed(Player::Idle, 1), authors);
        assert_ne!(placed(Player::Random, 1), placed(Player::Random, 2));
        assert_eq!(placed(Player::Rush, 1).map(|at| at.column), [5; 3]);
    }
}

#[test]
fn the_levels_garrison_their_objective_take_cover_and_keep_the_guns_behind() {
    for rules in RULE_SETS {
        let game = deployed(rules, Player::Normal, 1);
        let [a, b, gun] = blues_hexes(&game);
        let terrain = &game.setup().map.terrain;
        assert!(a == OBJECTIVE || b == OBJECTIVE, "{rules}: {a} {b}");
        assert!([terrain[a], terrain[b]].contains(&Terrain::Town), "{rules}");
        assert!(gun.column < OBJECTIVE.column, "{rules}: {gun}");
        assert!(gun.distance(OBJECTIVE) <= 3, "{rules}: {gun}");
    }
}

#[test]
fn every_player_deploys_and_plays_to_the_end_of_a_story_under_both_rule_sets() {
    let events = r#"events: [
        (when: Near("red", (4, 2), 1), then: [Score("red", 3)]),
        (when: All([Turn(3), Holds("blue", (9, 0))]), then: [Win("blue", Major)]),
    ],"#;
    let baselines = [
        Player::Idle,
        Player::Random,
        Player::Rush,
        Player::DigIn,
        Player::Grab,
        Player::Hunt,
        Player::Raid,
    ];
    for rules in RULE_SETS {
        for player in baselines.into_iter().chain(LEVELS) {
            let mut game = Game::new(&scenario(&defence(rules, events)), 1, Options::default());
            play_out(&mut game, player, 1, |_| {});
            assert_eq!(game.verify(), Ok(()), "{rules} {player:?}");
        }
    }
}

#[test]
fn a_match_deploys_and_goes_to_the_side_that_wins_suddenly_whatever_the_score() {
    let events = r#"events: [(when: Turn(2), then: [Win("red", Minor)])],"#;
    for rules in RULE_SETS {
        let sudden = scenario(&defence(rules, events));
        let played = Match::play(&sudden, Options::default(), 1, |view, rng| {
            Some(Player::Idle.decide(view, rng))
        });
        let played = played.unwrap();
        let verdict = played.game.view(BLUE).verdict.unwrap();
        assert_eq!(verdict.sudden_end, Some(SuddenEnd::Term(0)));
        assert_eq!(played.winner(), Some(RED));
        assert!(played.lead() > 0.0);
        assert_eq!(played.planning[BLUE].len(), 2);
    }
}
