//! Two saves of one game, and the letters between them.

mod cheating;
mod frozen;
mod texts;

use super::{Envelope, LetterFault, Received};
use crate::{
    ai::Player,
    game::{Game, Options, Refused},
    model::{Decision, Grade, Level, PerSide, Plan, Side},
    ron_file::Source,
    tests::{decision, history, play_out, save_and_load},
};

const BLUE: Side = Side::First;
const RED: Side = Side::Second;

pub fn begin(id: &str, side: Side) -> Game {
    Game::by_letter(
        Source::find(id.as_ref()).unwrap(),
        side,
        1,
        Options::default(),
    )
    .unwrap()
}

/// Decides if a decision is wanted, and returns the letter.
pub fn sitting(game: &mut Game, player: Player) -> Envelope {
    if let [side] = game.awaiting()[..] {
        game.submit(side, decision(game, side, player, 1)).unwrap();
    }
    save_and_load(game);
    Envelope::find(&game.letter().unwrap().text).unwrap()
}

/// The opener's save and the other's, once the first letter has been read.
fn pair(mut opener: Game) -> [Game; 2] {
    let (other, _) = Game::from_letter(&sitting(&mut opener, Player::Rush)).unwrap();
    [opener, other]
}

fn pass(from: &mut Game, to: &mut Game) -> Envelope {
    let letter = sitting(from, Player::Rush);
    assert_eq!(to.receive(&letter), Ok(Received::News));
    save_and_load(to);
    letter
}

/// Returns how many letters passed in all.
fn play_to_the_end([opener, other]: &mut [Game; 2]) -> u32 {
    while !other.is_over() {
        pass(other, opener);
        pass(opener, other);
    }
    assert!(opener.position() == other.position() && history(opener) == history(other));
    assert_eq!([opener.verify(), other.verify()], [Ok(()), Ok(())]);
    opener.mail().unwrap().letters()
}

fn refusal(game: &Game, letter: &Envelope) -> LetterFault {
    let mut tried = game.clone();
    let fault = tried.receive(letter).unwrap_err();
    assert!(tried.to_bytes().unwrap() == game.to_bytes().unwrap());
    fault
}

fn with_zones(sides: PerSide<bool>) -> Source {
    let zone = |side, id, column| match sides[side] {
        true => format!(r#"deploy: [(units: ["{id}"], hexes: [({column}, 0), ({column}, 1)])],"#),
        false => String::new(),
    };
    let text = format!(
        r#"(format: 2, name: "Zones", rules: Wego, turns: 2, map: (rows: ["......", "......"]), sides: [
            (id: "blue", {} units: [(id: "a", kind: Infantry, at: (0, 0))]),
            (id: "red", {} units: [(id: "d", kind: Infantry, at: (5, 0))])], objectives: [(at: (3, 1))])"#,
        zone(BLUE, "a", 1),
        zone(RED, "d", 4)
    );
    Source::new("zones", &text)
}

#[test]
fn a_game_takes_one_letter_each_way_a_turn_whichever_side_begins() {
    for side in Side::BOTH {
        let mut games = pair(begin("crossroads", side));
        let letters = play_to_the_end(&mut games);
        assert_eq!(letters, 2 * u32::from(games[0].latest_turn()) + 1);
        assert_eq!(games.map(|game| game.only_viewer()), [None, None]);
    }
}

#[test]
fn deployment_goes_as_a_turn_does_whoever_has_zones() {
    for zones in [[true, true], [true, false], [false, true]] {
        let opener =
            Game::by_letter(with_zones(PerSide(zones)), BLUE, 1, Options::default()).unwrap();
        assert_eq!(play_to_the_end(&mut pair(opener)), 7);
    }
}

#[test]
fn only_the_saves_own_side_is_ever_awaited_and_only_when_its_plan_is_wanted() {
    let [mut blue, mut red] = pair(begin("crossroads", BLUE));
    assert_eq!([blue.awaiting(), red.awaiting()], [vec![], vec![RED]]);
    let idle = || Decision::Plan(Plan::default());
    assert!(matches!(
        blue.submit(BLUE, idle()),
        Err(Refused::AwaitsLetter(_))
    ));
    assert!(matches!(
        red.submit(BLUE, idle()),
        Err(Refused::PlaysByLetter(_))
    ));
    pass(&mut red, &mut blue);
    assert_eq!([blue.awaiting(), red.awaiting()], [vec![BLUE], vec![]]);
    assert_eq!([blue.latest_turn(), red.latest_turn()], [1, 0]);
}

#[test]
fn a_letter_out_of_its_place_is_refused_by_name() {
    let [mut blue, mut red] = pair(begin("crossroads", BLUE));
    let first = sitting(&mut blue, Player::Rush);
    let early_red = red.clone();
    assert_eq!(red.receive(&first), Ok(Received::Again));
    let second = pass(&mut red, &mut blue);
    assert_eq!(red.receive(&first), Ok(Received::Again));
    let third = pass(&mut blue, &mut red);
    assert_eq!(refusal(&red, &first), LetterFault::Old);
    assert_eq!(refusal(&red, &second), LetterFault::Own);
    assert_eq!(refusal(&early_red, &third), LetterFault::Skipped);
    let stranger = sitting(&mut begin("crossroads", BLUE), Player::Rush);
    assert_eq!(refusal(&red, &stranger), LetterFault::OtherGame);
    assert_eq!(Game::from_letter(&third).err(), Some(LetterFault::NoGame));
}

#[test]
fn either_player_can_resign_and_both_see_the_same_end() {
    for (source, resigner) in [
        (Source::find("crossroads".as_ref()).unwrap(), 0),
        (with_zones(PerSide([true; 2])), 1),
    ] {
        let [mut blue, mut red] =
            pair(Game::by_letter(source, BLUE, 1, Options::default()).unwrap());
        let (from, to, side) = match resigner {
            0 => {
                pass(&mut red, &mut blue);
                (&mut blue, &mut red, BLUE)
            }
            _ => (&mut red, &mut blue, RED),
        };
        from.submit(side, Decision::Resign).unwrap();
        pass(from, to);
        assert!(from.position() == to.position());
        assert_eq!(
            to.position().situation().verdict.as_ref().unwrap().winner,
            Some((side.enemy(), Grade::Major))
        );
        assert_eq!([from.verify(), to.verify()], [Ok(()), Ok(())]);
        let view = from.view(side);
        assert_eq!(
            Some(view.knowledge.scoreboard),
            view.verdict.map(|verdict| verdict.scoreboard)
        );
    }
}

#[test]
fn the_computer_takes_over_from_an_opponent_who_has_vanished() {
    let [mut blue, mut red] = pair(begin("crossroads", BLUE));
    pass(&mut red, &mut blue);
    sitting(&mut blue, Player::Rush);
    assert!(blue.hand_to_the_computer(Level::Hard));
    assert_eq!(blue.awaiting(), Side::BOTH);
    assert!(!blue.slot(BLUE).plan.orders.is_empty());
    play_out(&mut blue, Player::Rush, 1, save_and_load);
    assert_eq!(blue.verify(), Ok(()));
}

#[test]
fn a_later_letter_of_the_largest_battle_is_a_few_kilobytes() {
    let [mut allies, mut germans] = pair(begin("overlord", BLUE));
    pass(&mut germans, &mut allies);
    sitting(&mut allies, Player::Rush);
    for game in [allies, germans] {
        let bytes = game.letter().unwrap().text.len();
        assert!(bytes < 5000, "{bytes}");
    }
}

#[test]
fn the_reactive_rules_and_campaigns_are_refused() {
    for (id, words) in [
        ("mill-creek", "Reactive"),
        ("road-to-cherbourg", "campaign"),
    ] {
        let refused = Game::by_letter(
            Source::find(id.as_ref()).unwrap(),
            BLUE,
            1,
            Options::default(),
        );
        assert!(refused.unwrap_err().to_string().contains(words));
    }
}
