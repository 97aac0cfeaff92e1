//! The menu, its dialogs and the debrief.

use egui_kittest::kittest::Queryable;

use super::User;
use crate::{
    ai::Player,
    app::{
        debrief,
        host::{BattleResult, Library, Listing, Request, SaveEntry, SaveSummary},
        menu::Menu,
    },
    film::BattleSummary,
    game::Game,
    knowledge::Holdings,
    model::{Controller, Level, Side, reactive::Approached},
    ron_file::Source,
    tests::{play, skirmish, under_way},
};

fn library() -> Library {
    let summary = SaveSummary {
        progress: "Caen, turn 3 of 9".to_owned(),
        players: "You play Allies".to_owned(),
    };
    Library {
        scenarios: vec![Listing::of_source(
            Source::find("crossroads".as_ref()).unwrap(),
        )],
        saves: vec![SaveEntry {
            path: "v1.2.save".into(),
            name: "v1.2".to_owned(),
            summary: Ok(summary),
            is_running: false,
            by_letter: None,
        }],
        ..Library::default()
    }
}

fn menu() -> User {
    menu_of(library())
}

pub(super) fn menu_of(mut library: Library) -> User {
    let mut menu = Menu::default();
    User::at(move |ui, _, context| menu.show(ui, &mut library, context)).wait(0.3)
}

#[test]
fn the_menu_starts_a_battle_with_the_players_that_were_chosen() {
    let player = menu().press("Hard").press("Start");
    let [Request::Start(source, new_game)] = player.requests() else {
        panic!("{:?}", player.requests())
    };
    assert_eq!(source.name, "crossroads");
    assert_eq!(
        new_game.controllers.0,
        [Controller::Computer(Level::Hard), Controller::Person]
    );
}

#[test]
fn the_menu_gives_the_credits_and_the_terms_and_offers_the_reactive_switches() {
    let text = r#"(format: 2, name: "Ford", author: "Ann", version: "3", credits: "After SPI",
        rules: Reactive, turns: 4, map: (rows: ["....", "...."]),
        sides: [
            (id: "blue", units: [(id: "a", kind: Infantry, combat: 4, at: (0, 0))]),
            (id: "red", units: [(id: "d", kind: Infantry, combat: 4, at: (3, 1))]),
        ],
        events: [(when: Holds("blue", (2, 0)), then: [Win("blue", Major)])])"#;
    let player = menu_of(Library {
        scenarios: vec![Listing::of_source(Source::new("ford", text))],
        ..Library::default()
    });
    for text in ["By Ann, version 3", "After SPI", "victory goes to blue"] {
        assert!(player.shows(text), "{text}");
    }
    let player = player.press("Every turn").press("Start a");
    let [Request::Start(_, new_game)] = player.requests() else {
        panic!("{:?}", player.requests())
    };
    assert_eq!(new_game.initiative_every, Some(1));
    assert_eq!(new_game.approached, Some(Approached::Owes));
    assert_eq!(new_game.spare_rolls, Some(false));
}

#[test]
fn the_rulebook_has_a_book_of_stories_and_its_links_lead_there() {
    let player = menu().press("Rules").press_button("Stories");
    assert!(player.shows("Deployment"));
    let mut player = player.press_button("WEGO");
    assert!(!player.shows("Deployment"));
    player.0.get_all_by_label("Stories").last().unwrap().click();
    player.0.run_steps(4);
    assert!(player.shows("Deployment"));
}

#[test]
fn the_debrief_says_why_a_game_ended_suddenly() {
    let blue = r#"units: [(id: "a", kind: Infantry, at: (0, 0))]"#;
    let red = r#"units: [(id: "d", kind: Infantry, at: (9, 9))]"#;
    let story = r#"format: 2, events: [(when: Holds("blue", (0, 0)), then: [Win("blue", Major)])]"#;
    let mut game = skirmish("", blue, red, story, 1);
    play(&mut game, "", "");
    assert!(debrief_of(&game).shows("The battle ends because blue"));
}

#[test]
fn load_shows_who_plays_and_deletes_only_when_that_is_confirmed() {
    let player = menu().press("Load a game");
    assert!(player.shows("You play Allies"));
    let player = player
        .press("Delete this save")
        .press("Keep it")
        .press("v1.2");
    assert_eq!(
        player.requests(),
        [Request::ListSaves, Request::Load("v1.2.save".into())]
    );
    let player = player.press("Delete this save").press("Delete it for good");
    assert_eq!(
        player.requests().last(),
        Some(&Request::Delete("v1.2.save".into()))
    );
}

#[test]
fn the_settings_dialog_changes_the_settings() {
    let player = menu().press("Settings").press("Full screen").press("1.25×");
    let settings = &player.0.state().services.settings;
    assert!(settings.full_screen);
    assert_eq!(settings.scale, 1.25);
}

pub(super) fn debrief_of(game: &Game) -> User {
    let (opening, films) = game.films(None).unwrap();
    let battle_result = BattleResult {
        films: super::seat(game).films,
        held: Holdings::opening(&game.view_for(None)),
        view: game.view_for(None),
        summary: BattleSummary::of(&opening, &films),
        had_fog: true,
        in_history: game.position().story.in_history.clone(),
        milestones: game.milestones().unwrap(),
        campaign: game.campaign(),
    };
    let mut screen = debrief::DebriefScreen::default();
    User::at(move |ui, _, context| debrief::show(ui, &battle_result, &mut screen, context))
        .wait(1.0)
}

#[test]
fn the_debrief_gives_the_verdict_and_offers_every_way_to_watch() {
    let game = under_way("crossroads", Player::Rush, usize::MAX);
    let headline = game
        .position()
        .situation()
        .verdict
        .as_ref()
        .unwrap()
        .headline(game.setup());
    let player = debrief_of(&game);
    assert!(player.shows(&headline));
    let player = player
        .press_button("Kampfgruppe Ost")
        .press("With the fog lifted")
        .press("Leave the field");
    assert_eq!(
        player.requests(),
        [
            Request::Sit(Side::Second),
            Request::WatchWithoutFog,
            Request::Leave
        ]
    );
}

#[test]
fn the_menu_gives_a_side_to_a_player_by_letter() {
    let player = menu()
        .press("Hard")
        .press("By letter")
        .press("Start a game by letter");
    let [Request::Start(_, new_game)] = player.requests() else {
        panic!("{:?}", player.requests())
    };
    assert_eq!(new_game.by_letter, Some(Side::First));
    assert_eq!(new_game.controllers.0, [Controller::Person; 2]);
}

#[test]
fn the_menu_asks_for_the_data_folder() {
    assert_eq!(
        menu().press("Data folder").requests(),
        [Request::OpenDataFolder]
    );
}

#[test]
fn a_name_is_taken_if_the_disk_says_so_whatever_is_listed() {
    let folder = tempfile::tempdir().unwrap();
    let library = Library {
        folder: folder.path().to_owned(),
        ..library()
    };
    std::fs::write(folder.path().join("Caen.save"), "").unwrap();
    assert!(library.has_save_named(" Caen "));
    assert!(!library.has_save_named("v1.2"));
    let is_blind_to_case = folder.path().join("caen.save").exists();
    assert_eq!(library.has_save_named("caen"), is_blind_to_case);
}
