//! Who sits down when, and what they get.

use tempfile::TempDir;

use crate::{
    ai::Player,
    app::{
        background::Job,
        host::{Seat, opponent::Opponent, session::Session},
        notices::Notice,
        states::Phase,
    },
    game::{Autosave, Game, SaveFolder},
    model::{
        Hex, Level, Order, Plan, Side, UnitId,
        reactive::{Move, ReactiveDecision},
    },
    tests::{play, skirmish, try_order, under_way},
};

/// A sitting with a folder of saves of its own.
struct Hud {
    session: Session,
    save_folder: SaveFolder,
    _folder: TempDir,
}

impl Hud {
    fn of(game: Game) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let save_folder = SaveFolder {
            folder: folder.path().join("saves"),
        };
        let autosave = Autosave::of(&game, None, &save_folder);
        let mut session = Session::play(game, autosave);
        session.hand_over();
        Self {
            session,
            save_folder,
            _folder: folder,
        }
    }

    /// Closes the window with no warning, and continues from the latest save in another.
    fn close_and_continue(self) -> Self {
        drop(self.session);
        let loaded = Game::load(&self.save_folder.list().unwrap()[0].path).unwrap();
        let autosave = Autosave::of(&loaded.game, Some(loaded.origin), &self.save_folder);
        let mut session = Session::play(loaded.game, autosave);
        session.hand_over();
        Self {
            session,
            save_folder: self.save_folder,
            _folder: self._folder,
        }
    }

    fn seat(&mut self) -> Seat {
        self.session.new_seat.take().unwrap()
    }

    fn commit(&mut self) {
        self.session.commit(Plan::default());
        self.session.submit();
    }

    fn play(&mut self, go: ReactiveDecision) -> Seat {
        self.session.propose(go);
        self.session.submit();
        self.seat()
    }

    /// Seats whoever the curtain calls for, who then watches and commits. Returns who it was and
    /// what they began with.
    fn visit(&mut self) -> Option<(Side, Phase)> {
        let side = self.session.hand_over()?.next?;
        self.session.sit(side);
        let first = self.session.phase();
        self.session.finish_film();
        self.commit();
        Some((side, first))
    }

    fn let_the_computer_decide(&mut self) {
        self.session.let_computer_go();
        while self.session.let_computer_think().is_some() {
            std::thread::yield_now();
        }
        assert_eq!(self.session.phase(), Phase::Resolution);
        self.session.submit();
    }
}

fn duel(settings: &str) -> Game {
    let blue = r#"units: [(id: "a", kind: Infantry, at: (0, 0))]"#;
    let red = r#"units: [(id: "d", kind: Infantry, at: (9, 9))]"#;
    skirmish("", blue, red, settings, 1)
}

fn reactive_duel() -> Game {
    let [blue, red] = [("a", 3), ("d", 5)].map(|(id, column)| {
        format!(r#"units: [(id: "{id}", kind: Infantry, combat: 4, at: ({column}, 4))]"#)
    });
    skirmish("", &blue, &red, r#"rules: Reactive, initiative: "blue""#, 1)
}

fn move_into_contact() -> ReactiveDecision {
    ReactiveDecision::Move(Move::along(
        UnitId::new(Side::First, 0),
        vec![Hex::new(4, 4)],
    ))
}

#[test]
fn each_player_watches_each_film_before_plotting_and_before_the_result() {
    let mut hud = Hud::of(duel("turns: 2"));
    let visits: Vec<_> = std::iter::from_fn(|| hud.visit()).collect();
    let both = |phase| Side::BOTH.map(|side| (side, phase));
    assert_eq!(
        visits,
        [
            both(Phase::Plotting),
            both(Phase::Replay),
            both(Phase::Replay)
        ]
        .concat()
    );
    assert_eq!(hud.session.phase(), Phase::Debrief);
}

#[test]
fn nobody_can_sit_down_out_of_turn_or_lift_the_fog_early() {
    let mut hud = Hud::of(duel(""));
    hud.session.sit(Side::Second);
    hud.session.survey();
    assert!(hud.session.new_seat.is_none() && hud.session.branch(1).is_err());
    assert_eq!(hud.session.phase(), Phase::Handover);
}

#[test]
fn a_side_that_has_committed_watches_its_film_and_is_not_asked_to_plot() {
    let mut game = duel("");
    play(&mut game, "", "");
    try_order(&mut game, Side::First, "Plan()").unwrap();
    game.hand_to_computer(Side::Second, Some(Level::Easy));
    let mut hud = Hud::of(game);
    assert!(hud.session.phase() == Phase::Replay && !hud.seat().plots_next);
    hud.session.finish_film();
    assert_eq!(hud.session.phase(), Phase::Waiting);
    hud.let_the_computer_decide();
    hud.session.hand_over();
    assert_eq!(hud.seat().view.turn, 3);
}

#[test]
fn a_plan_plotted_just_before_the_window_closes_resumes_behind_the_curtain() {
    let draft = Plan {
        orders: [(UnitId::new(Side::Second, 0), Order::DigIn)].into(),
        ..Plan::default()
    };
    let mut hud = Hud::of(duel(""));
    hud.visit();
    hud.session.sit(Side::Second);
    hud.session.keep_draft(draft.clone());

    let mut hud = hud.close_and_continue();
    assert_eq!(hud.session.hand_over().unwrap().next, Some(Side::Second));
    hud.session.sit(Side::Second);
    assert_eq!(hud.seat().draft, draft);
    hud.commit();
    assert_eq!(
        hud.save_folder.list().unwrap().len(),
        1,
        "it must go on in the same autosave"
    );
}

#[test]
fn a_persons_go_is_on_the_disk_at_once() {
    let mut hud = Hud::of(reactive_duel());
    let seat = hud.play(move_into_contact());
    let saved = Game::load(&hud.save_folder.list().unwrap()[0].path)
        .unwrap()
        .game;
    assert_eq!(saved.view(Side::First), seat.view);
}

#[test]
fn a_failed_write_and_a_taken_name_are_reported() {
    let Hud {
        session,
        save_folder,
        _folder,
    } = Hud::of(duel(""));
    assert!(matches!(
        session.save_as(&save_folder, "mine", false),
        Notice::Done(_)
    ));
    assert!(matches!(
        session.save_as(&save_folder, "mine", false),
        Notice::Failed(_)
    ));
    assert!(matches!(
        session.save_as(&save_folder, "mine", true),
        Notice::Done(_)
    ));
    let under_a_file = SaveFolder {
        folder: save_folder.path_for("mine").join("saves"),
    };
    assert!(matches!(
        session.save_as(&under_a_file, "other", false),
        Notice::Failed(_)
    ));
}

#[test]
fn a_move_can_be_taken_back_until_a_die_falls() {
    let mut hud = Hud::of(reactive_duel());
    let start = hud.seat().view;
    assert!(hud.play(move_into_contact()).can_take_back);
    hud.session.take_back();
    assert_eq!(hud.seat().view, start);

    let fight = hud
        .play(move_into_contact())
        .view
        .reactive_board()
        .unwrap()
        .least_go();
    assert!(!hud.play(fight).can_take_back);
    hud.session.take_back();
    assert!(hud.session.new_seat.is_none());
}

#[test]
fn a_second_commit_from_the_same_sitting_does_nothing() {
    let mut hud = Hud::of(duel(""));
    for _ in Side::BOTH {
        hud.visit();
        hud.commit();
    }
    assert_eq!(hud.visit(), Some((Side::First, Phase::Replay)));
    assert_eq!(
        hud.session
            .hand_over()
            .map(|curtain| (curtain.turn, curtain.next)),
        Some((2, Some(Side::Second)))
    );
}

#[test]
fn a_lone_player_needs_no_curtain_and_the_computer_commits_after_them() {
    let mut game = under_way("crossroads", Player::Idle, 0);
    game.hand_to_computer(Side::First, Some(Level::Easy));
    let mut hud = Hud::of(game);
    assert_eq!(
        (hud.seat().view.side, hud.session.phase()),
        (Side::Second, Phase::Plotting)
    );
    hud.commit();
    hud.let_the_computer_decide();
    assert!(hud.session.hand_over().is_none());
    assert_eq!(
        (hud.seat().view.turn, hud.session.phase()),
        (2, Phase::Replay)
    );
}

#[test]
fn nobody_can_move_for_the_computer_or_take_its_go_back() {
    let mut game = under_way("mill-creek", Player::Idle, 0);
    for side in Side::BOTH {
        game.hand_to_computer(side, Some(Level::Easy));
    }
    let mut hud = Hud::of(game);
    let start = hud.seat();
    hud.session.propose(ReactiveDecision::Done);
    assert!(start.awaits_computer && hud.session.phase() == Phase::Goes);
    hud.let_the_computer_decide();
    let seat = hud.seat();
    assert!(seat.view != start.view && !seat.can_take_back);
}

#[test]
fn a_planner_that_panics_is_reported_and_the_game_goes_on() {
    let mut game = duel("");
    game.hand_to_computer(Side::Second, Some(Level::Easy));
    let mut hud = Hud::of(game);
    hud.session.opponent = Opponent::with_job(Job::start(|_| panic!("no plan today")));
    hud.commit();
    hud.let_the_computer_decide();
    let [Notice::Failed(text)] = &hud.session.notices[..] else {
        panic!("{:?}", hud.session.notices)
    };
    assert!(
        text.contains("could not decide for red") && text.contains("no plan today"),
        "{text}"
    );
    hud.session.hand_over();
    assert_eq!(hud.seat().view.turn, 2);
}
