//! Who sits down when, and what they get.

use super::super::Sitting;
use crate::{
    ai::Player,
    app::{seat::Notice, states::Phase},
    game::{Game, Shelf},
    model::{
        Hex, Level, Order, Plan, Side, UnitId,
        reactive::{Go, Move},
    },
    tests::{skirmish, under_way},
};

fn sitting(shelf: &Shelf, turns: &str) -> Sitting {
    let (blue, red) =
        (r#"units: [(id: "a", kind: Infantry, at: (0, 0))]"#, r#"units: [(id: "d", kind: Infantry, at: (9, 9))]"#);
    Sitting::play(skirmish("", blue, red, turns, 1), None, shelf)
}

/// Seats whoever the curtain calls for, who then watches or commits. Returns who it was and what they began with.
fn take_a_turn_at_the_screen(sitting: &mut Sitting) -> Option<(Side, Phase)> {
    let side = sitting.vacate()?.next?;
    let (_, first) = sitting.seat(side)?;
    if first == Phase::Plotting || sitting.finish_film() == Phase::Plotting {
        sitting.submit().unwrap();
    }
    Some((side, first))
}

#[test]
fn each_player_watches_each_film_before_plotting_and_before_the_result() {
    let mut sitting = sitting(&Shelf { folder: "unused".into() }, "turns: 2");
    let visits: Vec<_> = std::iter::from_fn(|| take_a_turn_at_the_screen(&mut sitting)).collect();
    let both = |phase| Side::BOTH.map(|side| (side, phase));
    assert_eq!(visits, [both(Phase::Plotting), both(Phase::Replay), both(Phase::Replay)].concat());
    assert!(sitting.aftermath().is_some());
}

#[test]
fn the_other_side_cannot_sit_down_out_of_turn() {
    let mut sitting = sitting(&Shelf { folder: "unused".into() }, "");
    assert!(sitting.seat(Side::Second).is_none() && sitting.aftermath().is_none());
}

#[test]
fn a_half_plotted_turn_resumes_behind_the_curtain() {
    let folder = tempfile::tempdir().unwrap();
    let shelf = Shelf { folder: folder.path().join("saves") };
    let draft = Plan { orders: [(UnitId::new(Side::Second, 0), Order::DigIn)].into(), ..Plan::default() };
    let mut before = sitting(&shelf, "");
    take_a_turn_at_the_screen(&mut before);
    before.vacate();
    before.seat(Side::Second);
    before.keep_draft(draft.clone());
    before.autosave(&shelf).unwrap();

    let path = shelf.list().remove(0).path;
    let mut after = Sitting::play(Game::load(&path).unwrap(), Some(path), &shelf);
    assert_eq!(after.vacate().unwrap().next, Some(Side::Second));
    assert_eq!(after.seat(Side::Second).unwrap().0.draft, draft);
    after.autosave(&shelf).unwrap();
    assert_eq!(shelf.list().len(), 1, "it must go on in the same autosave");
}

#[test]
fn a_failed_write_and_a_taken_name_are_reported() {
    let folder = tempfile::tempdir().unwrap();
    let shelf = Shelf { folder: folder.path().to_owned() };
    let sitting = sitting(&shelf, "");
    assert!(matches!(sitting.save_as(&shelf, "mine", false), Notice::Done(_)));
    assert!(matches!(sitting.save_as(&shelf, "mine", false), Notice::Failed(_)));
    let under_a_file = Shelf { folder: shelf.path_for("mine").join("saves") };
    assert!(matches!(sitting.save_as(&under_a_file, "other", false), Notice::Failed(_)));
}

#[test]
fn a_move_can_be_taken_back_until_a_die_falls() {
    let [blue, red] = [("a", 3), ("d", 5)]
        .map(|(id, column)| format!(r#"units: [(id: "{id}", kind: Infantry, combat: 4, at: ({column}, 4))]"#));
    let game = skirmish("", &blue, &red, r#"rules: Reactive, initiative: "blue""#, 1);
    let mut sitting = Sitting::play(game, None, &Shelf { folder: "unused".into() });
    let start = sitting.open_seat().unwrap().view;
    let play = |sitting: &mut Sitting, go| {
        sitting.propose(go);
        sitting.submit().unwrap().unwrap()
    };
    let closing = Go::Move(Move::along(UnitId::new(Side::First, 0), vec![Hex::new(4, 4)]));
    assert!(play(&mut sitting, closing.clone()).can_take_back);
    assert_eq!(sitting.take_back().unwrap().view, start);

    let fight = play(&mut sitting, closing).view.contest().unwrap().least_go();
    assert!(!play(&mut sitting, fight).can_take_back && sitting.take_back().is_none());
}

#[test]
fn a_second_commit_from_the_same_sitting_does_nothing() {
    let mut sitting = sitting(&Shelf { folder: "unused".into() }, "");
    for _ in Side::BOTH {
        take_a_turn_at_the_screen(&mut sitting);
        sitting.submit().unwrap();
    }
    assert_eq!(take_a_turn_at_the_screen(&mut sitting), Some((Side::First, Phase::Replay)));
    assert_eq!(sitting.vacate().map(|curtain| (curtain.turn, curtain.next)), Some((2, Some(Side::Second))));
}

fn let_the_computer_decide(sitting: &mut Sitting) {
    while sitting.think().is_some() {
        std::thread::yield_now();
    }
    assert!(sitting.take_up_computers_decision());
    sitting.submit().unwrap();
}

#[test]
fn a_lone_player_needs_no_curtain_and_the_computer_commits_after_them() {
    let mut game = under_way("crossroads", Player::Idle, 0);
    game.hand_to_computer(Side::First, Some(Level::Easy));
    let mut sitting = Sitting::play(game, None, &Shelf { folder: "unused".into() });
    assert!(sitting.seat(Side::First).is_none() && !sitting.waits_for_computer());
    assert_eq!((sitting.lone_player(), sitting.seat(Side::Second).unwrap().1), (Some(Side::Second), Phase::Plotting));
    sitting.submit().unwrap();
    assert!(sitting.vacate().is_none() && sitting.survey().is_none() && sitting.branch(1).is_err());
    let_the_computer_decide(&mut sitting);
    assert_eq!(sitting.seat(Side::Second).map(|(seat, first)| (seat.view.turn, first)), Some((2, Phase::Replay)));
}

#[test]
fn nobody_can_move_for_the_computer_or_take_its_go_back() {
    let mut game = under_way("mill-creek", Player::Idle, 0);
    Side::BOTH.into_iter().for_each(|side| game.hand_to_computer(side, Some(Level::Easy)));
    let mut sitting = Sitting::play(game, None, &Shelf { folder: "unused".into() });
    let start = sitting.open_seat().unwrap();
    sitting.propose(Go::Done);
    assert!(start.awaits_computer && sitting.submit().unwrap().unwrap().view == start.view);
    let_the_computer_decide(&mut sitting);
    assert!(sitting.open_seat().is_some_and(|seat| seat.view != start.view && !seat.can_take_back));
}
