//! A player who clicks and presses keys at random finds no panic, and never gets an illegal decision past a panel.

use std::{cell::RefCell, rc::Rc};

use bevy_egui::egui::{Key, PointerButton, Pos2};
use rand::{
    RngExt, SeedableRng,
    seq::{IndexedRandom, IteratorRandom},
};

use super::{Player, seat};
use crate::{
    ai::Player as Computer,
    app::{
        editor::Editor,
        host::{Library, Request},
        input::{Action, BINDINGS},
        playback::FilmPlayer,
        plotting::PlottingScreen,
        reactive::ReactiveScreen,
        replay::ReplayScreen,
    },
    game::Game,
    model::{Decision, Side, Unit},
    rng::Rng,
    ron_file::Source,
    scenario::EditableScenario,
    tests::under_way,
};

impl Player {
    /// A key, a click near a unit, or a click in the side panel.
    fn fidget(mut self, game: &Game, rng: &mut Rng) -> Self {
        let button = *[
            PointerButton::Primary,
            PointerButton::Primary,
            PointerButton::Secondary,
        ]
        .choose(rng)
        .unwrap();
        match rng.random_range(0..8) {
            0 => {
                // Saving would open the user's own folders.
                self.0.state_mut().services.keys.pressed = BINDINGS
                    .choose(rng)
                    .map(|binding| binding.action)
                    .filter(|&action| action != Action::Save)
                    .into_iter()
                    .collect();
                self.0.key_press(Key::Escape);
                self.wait(0.11)
            }
            1..5 => {
                let unit = game
                    .position()
                    .units()
                    .filter_map(Unit::at)
                    .choose(rng)
                    .unwrap();
                let hex = unit.within(rng.random_range(0..2)).choose(rng).unwrap();
                let at = self.on_screen(hex);
                self.click_at(at, button)
            }
            _ => self.click_at(
                Pos2::new(
                    rng.random_range(1590.0..1890.0),
                    rng.random_range(50.0..620.0),
                ),
                PointerButton::Primary,
            ),
        }
    }
}

#[test]
fn random_plotting_leaves_only_legal_drafts() {
    let (game, rng) = (
        under_way("bridgehead", Computer::Rush, 4),
        &mut Rng::seed_from_u64(1),
    );
    let mut screen = PlottingScreen::new(&seat(&game));
    let player =
        Player::at(move |ui, hud, context| screen.show(ui, hud, &Library::default(), context))
            .wait(0.2);
    let player = (0..300).fold(player, |player, _| player.fidget(&game, rng));
    let drafts: Vec<_> = player
        .requests()
        .iter()
        .filter_map(|request| {
            if let Request::KeepDraft(plan) = request {
                Some(plan)
            } else {
                None
            }
        })
        .collect();
    assert!(drafts.len() > 10, "only {} changes were made", drafts.len());
    drafts
        .into_iter()
        .for_each(|plan| assert_eq!(game.view(Side::First).refusals(plan), []));
}

#[test]
fn random_goes_are_legal() {
    let (mut game, rng, mut played) = (
        under_way("mill-creek", Computer::Rush, 20),
        &mut Rng::seed_from_u64(1),
        0,
    );
    for _ in 0..12 {
        let mut screen = ReactiveScreen::new(&seat(&game));
        let mut player =
            Player::at(move |ui, hud, context| screen.show(ui, hud, &Library::default(), context))
                .wait(0.5);
        let decided = |player: &Player| {
            player.requests().iter().find_map(|request| {
                if let Request::Play(go) = request {
                    Some(go.clone())
                } else {
                    None
                }
            })
        };
        for _ in 0..25 {
            player = if decided(&player).is_none() {
                player.fidget(&game, rng)
            } else {
                player
            };
        }
        played += usize::from(decided(&player).is_some());
        let go = decided(&player)
            .unwrap_or_else(|| game.position().reactive_board().unwrap().least_go());
        game.submit(game.awaiting()[0], Decision::Go(go)).unwrap();
    }
    assert!(played > 0);
}

#[test]
fn random_watching_keeps_to_the_films_of_the_game() {
    for game in [
        under_way("bridgehead", Computer::Rush, 6),
        under_way("mill-creek", Computer::Rush, 40),
    ] {
        let seat = seat(&game);
        let screen = Rc::new(RefCell::new(ReplayScreen::new(&seat).unwrap()));
        let shared = screen.clone();
        let mut player = Player::at(move |ui, hud, context| {
            shared
                .borrow_mut()
                .show(ui, &seat, hud, &Library::default(), context)
        })
        .wait(0.2);
        let rng = &mut Rng::seed_from_u64(1);
        let mut seeks = 0;
        for _ in 0..80 {
            let before = screen.borrow().player.time;
            player = player.fidget(&game, rng);
            let FilmPlayer { timeline, time, .. } = &screen.borrow().player;
            assert!(
                (0.0..=timeline.length).contains(time),
                "{time} is outside a film of {}",
                timeline.length
            );
            let recorded = game.film(Some(Side::First), timeline.turn()).unwrap();
            assert!(timeline.before == recorded.before && timeline.film == recorded.film);
            seeks += usize::from(!(0.0..0.5).contains(&(time - before)));
        }
        assert!(seeks > 0, "no click moved the film");
    }
}

#[test]
fn random_editing_leaves_a_file_that_reads_back() {
    for id in ["bridgehead", "mill-creek"] {
        let (game, rng) = (under_way(id, Computer::Idle, 0), &mut Rng::seed_from_u64(1));
        let editor = Rc::new(RefCell::new(Editor::open(
            Source::find(id.as_ref()).ok(),
            None,
        )));
        let shared = editor.clone();
        let mut player =
            Player::at(move |ui, _, context| shared.borrow_mut().show(ui, context)).wait(0.2);
        for _ in 0..50 {
            let tool = Pos2::new(rng.random_range(20.0..240.0), rng.random_range(55.0..440.0));
            player = player
                .click_at(tool, PointerButton::Primary)
                .fidget(&game, rng);
        }
        let text = editor.borrow().source();
        assert!(
            text.text != Source::find(id.as_ref()).unwrap().text
                && EditableScenario::read(text).is_ok()
        );
    }
}
