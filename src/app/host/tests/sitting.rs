//! Who sits down when, and what they get.

use tempfile::TempDir;

use crate::{
    ai::Player,
    app::{
        host::{opponent::Opponent, sitting::Sitting},
        job::Job,
        seat::{Notice, Seat},
        states::Phase,
    },
    game::{Autosave, Game, Shelf},
    model::{
        Hex, Level, Order, Plan, Side, UnitId,
        reactive::{Go, Move},
    },
    tests::{play, skirmish, try_order, under_way},
};

/// A sitting with a folder of saves of its own.
struct Table {
    sitting: Sitting,
    shelf: Shelf,
    _folder: TempDir,
}

impl Table {
    fn of(game: Game) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let shelf = Shelf { folder: folder.path().join("saves") };
        let autosave = Autosave::of(&game, None, &shelf);
        let mut sitting = Sitting::play(game, autosave);
        sitting.hand_over();
        Self { sitting, shelf, _folder: folder }
    }

    /// Closes the window with no warning, and continues from the latest save in another.
    fn close_and_continue(self) -> Self {
        drop(self.sitting);
        let loaded = Game::load(&self.shelf.list().unwrap()[0].path).unwrap();
        let autosave = Autosave::of(&loaded.game, Some(loaded.origin), &self.shelf);
        let mut sitting = Sitting::play(loaded.game, autosave);
        sitting.hand_over();
        Self { sitting, shelf: self.shelf, _folder: self._folder }
    }

    fn seat(&mut self) -> Seat {
        self.sitting.new_seat.take().unwrap()
    }

    fn commit(&mut self) {
        self.sitting.commit(Plan::default());
        self.sitting.submit();
    }

    fn play(&mut self, go: Go) -> Seat {
        self.sitting.propose(go);
        self.sitting.submit();
        self.seat()
    }

    /// Seats whoever the curtain calls for, who then watches and commits. Returns who it was and what they began with.
    fn visit(&mut self) -> Option<(Side, Phase)> {
        let side = self.sitting.hand_over()?.next?;
        self.sitting.sit(side);
        let first = self.sitting.phase();
        self.sitting.finish_film();
        self.commit();
        Some((side, first))
    }

    fn let_the_computer_decide(&mut self) {
        self.sitting.let_computer_go();
        while self.sitting.let_computer_think().is_some() {
            std::thread::yield_now();
        }
        assert_eq!(self.sitting.phase(), Phase::Resolution);
        self.sitting.submit();
    }
}

fn duel(settings: &str) -> Game {
    let blue = r#"units: [(id: "a", kind: Infantry, at: (0, 0))]"#;
    let red = r#"units: [(id: "d", kind: Infantry, at: (9, 9))]"#;
    skirmish("", blue, red, settings, 1)
}

fn reactive_duel() -> Game {
    let [blue, red] = [("a", 3), ("d", 5)]
        .map(|(id, column)| format!(r#"units: [(id: "{id}", kind: Infantry, combat: 4, at: ({column}, 4))]"#));
    skirmish("", &blue, &red, r#"rules: Reactive, initiative: "blue""#, 1)
}

fn move_into_contact() -> Go {
    Go::Move(Move::along(UnitId::new(Side::First, 0), vec![Hex::new(4, 4)]))
}

#[test]
fn each_player_watches_each_film_before_plotting_and_before_the_result() {
    let mut table = Table::of(duel("turns: 2"));
    let visits: Vec<_> = std::iter::from_fn(|| table.visit()).collect();
    let both = |phase| Side::BOTH.map(|side| (side, phase));
    assert_eq!(visits, [both(Phase::Plotting), both(Phase::Replay), both(Phase::Replay)].concat());
    assert_eq!(table.sitting.phase(), Phase::Debrief);
}

#[test]
fn nobody_can_sit_down_out_of_turn_or_lift_the_fog_early() {
    let mut table = Table::of(duel(""));
    table.sitting.sit(Side::Second);
    table.sitting.survey();
    assert!(table.sitting.new_seat.is_none() && table.sitting.branch(1).is_err());
    assert_eq!(table.sitting.phase(), Phase::Handover);
}

#[test]
fn a_side_that_has_committed_watches_its_film_and_is_not_asked_to_plot() {
    let mut game = duel("");
    play(&mut game, "", "");
    try_order(&mut game, Side::First, "Plan()").unwrap();
    game.hand_to_computer(Side::Second, Some(Level::Easy));
    let mut table = Table::of(game);
    assert!(table.sitting.phase() == Phase::Replay && !table.seat().plots_next);
    table.sitting.finish_film();
    assert_eq!(table.sitting.phase(), Phase::Waiting);
    table.let_the_computer_decide();
    table.sitting.hand_over();
    assert_eq!(table.seat().view.turn, 3);
}

#[test]
fn a_plan_plotted_just_before_the_window_closes_resumes_behind_the_curtain() {
    let draft = Plan { orders: [(UnitId::new(Side::Second, 0), Order::DigIn)].into(), ..Plan::default() };
    let mut table = Table::of(duel(""));
    table.visit();
    table.sitting.sit(Side::Second);
    table.sitting.keep_draft(draft.clone());

    let mut table = table.close_and_continue();
    assert_eq!(table.sitting.hand_over().unwrap().next, Some(Side::Second));
    table.sitting.sit(Side::Second);
    assert_eq!(table.seat().draft, draft);
    table.commit();
    assert_eq!(table.shelf.list().unwrap().len(), 1, "it must go on in the same autosave");
}

#[test]
fn a_persons_go_is_on_the_disk_at_once() {
    let mut table = Table::of(reactive_duel());
    let seat = table.play(move_into_contact());
    let saved = Game::load(&table.shelf.list().unwrap()[0].path).unwrap().game;
    assert_eq!(saved.view(Side::First), seat.view);
}

#[test]
fn a_failed_write_and_a_taken_name_are_reported() {
    let Table { sitting, shelf, _folder } = Table::of(duel(""));
    assert!(matches!(sitting.save_as(&shelf, "mine", false), Notice::Done(_)));
    assert!(matches!(sitting.save_as(&shelf, "mine", false), Notice::Failed(_)));
    assert!(matches!(sitting.save_as(&shelf, "mine", true), Notice::Done(_)));
    let under_a_file = Shelf { folder: shelf.path_for("mine").join("saves") };
    assert!(matches!(sitting.save_as(&under_a_file, "other", false), Notice::Failed(_)));
}

#[test]
fn a_move_can_be_taken_back_until_a_die_falls() {
    let mut table = Table::of(reactive_duel());
    let start = table.seat().view;
    assert!(table.play(move_into_contact()).can_take_back);
    table.sitting.take_back();
    assert_eq!(table.seat().view, start);

    let fight = table.play(move_into_contact()).view.contest().unwrap().least_go();
    assert!(!table.play(fight).can_take_back);
    table.sitting.take_back();
    assert!(table.sitting.new_seat.is_none());
}

#[test]
fn a_second_commit_from_the_same_sitting_does_nothing() {
    let mut table = Table::of(duel(""));
    for _ in Side::BOTH {
        table.visit();
        table.commit();
    }
    assert_eq!(table.visit(), Some((Side::First, Phase::Replay)));
    assert_eq!(table.sitting.hand_over().map(|curtain| (curtain.turn, curtain.next)), Some((2, Some(Side::Second))));
}

#[test]
fn a_lone_player_needs_no_curtain_and_the_computer_commits_after_them() {
    let mut game = under_way("crossroads", Player::Idle, 0);
    game.hand_to_computer(Side::First, Some(Level::Easy));
    let mut table = Table::of(game);
    assert_eq!((table.seat().view.side, table.sitting.phase()), (Side::Second, Phase::Plotting));
    table.commit();
    table.let_the_computer_decide();
    assert!(table.sitting.hand_over().is_none());
    assert_eq!((table.seat().view.turn, table.sitting.phase()), (2, Phase::Replay));
}

#[test]
fn nobody_can_move_for_the_computer_or_take_its_go_back() {
    let mut game = under_way("mill-creek", Player::Idle, 0);
    for side in Side::BOTH {
        game.hand_to_computer(side, Some(Level::Easy));
    }
    let mut table = Table::of(game);
    let start = table.seat();
    table.sitting.propose(Go::Done);
    assert!(start.awaits_computer && table.sitting.phase() == Phase::Goes);
    table.let_the_computer_decide();
    let seat = table.seat();
    assert!(seat.view != start.view && !seat.can_take_back);
}

#[test]
fn a_planner_that_panics_is_reported_and_the_game_goes_on() {
    let mut game = duel("");
    game.hand_to_computer(Side::Second, Some(Level::Easy));
    let mut table = Table::of(game);
    table.sitting.opponent = Opponent::with_job(Job::start(|_| panic!("no plan today")));
    table.commit();
    table.let_the_computer_decide();
    let [Notice::Failed(text)] = &table.sitting.notices[..] else { panic!("{:?}", table.sitting.notices) };
    assert!(text.contains("could not decide for red") && text.contains("no plan today"), "{text}");
    table.sitting.hand_over();
    assert_eq!(table.seat().view.turn, 2);
}
