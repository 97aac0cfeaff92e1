//! The panels, driven by label and by clicks on hexes, without a window.

use bevy_egui::egui::{Event, Modifiers, PointerButton, Pos2, Ui};
use egui_kittest::{Harness, kittest::Queryable};

use super::{
    curtain,
    kit::{Guard, Kit},
    plotting::Plotter,
    replay::Projector,
    seat::{Curtain, Intent, Library, Seat},
    table::Table,
    theme,
};
use crate::{
    art::{fonts, geometry::centre},
    game::Game,
    model::{Dir, Hex, Intensity, MissionKind, Mode, Order, Plan, Route, Side, Stance, Work},
    tests::{play, skirmish},
};

type Screen = Box<dyn FnMut(&mut Ui, &mut Table, &mut Kit)>;

struct Bench {
    screen: Screen,
    table: Table,
    kit: Kit,
    is_dressed: bool,
}

pub struct Player(Harness<'static, Bench>);

impl Player {
    pub fn at(screen: impl FnMut(&mut Ui, &mut Table, &mut Kit) + 'static) -> Self {
        let bench = Bench { screen: Box::new(screen), table: Table::default(), kit: Kit::default(), is_dressed: false };
        let frame = |ui: &mut Ui, bench: &mut Bench| {
            if std::mem::replace(&mut bench.is_dressed, true) {
                (bench.screen)(ui, &mut bench.table, &mut bench.kit);
            } else {
                theme::install(ui.ctx(), fonts::INTERFACE.map(|font| font.bytes.to_vec()));
            }
        };
        Self(Harness::builder().with_size([1900.0, 1100.0]).with_step_dt(0.05).build_ui_state(frame, bench))
    }

    fn plotting(game: &Game) -> Self {
        let mut plotter = Plotter::new(&seat(game));
        Self::at(move |ui, table, kit| plotter.show(ui, table, &Library::default(), kit)).wait(1.0)
    }

    pub fn wait(mut self, seconds: f32) -> Self {
        self.0.run_steps((seconds / 0.05) as usize);
        self
    }

    pub fn press(mut self, label: &str) -> Self {
        let exact = self.0.query_all_by_label(label).next();
        exact.unwrap_or_else(|| self.0.get_all_by_label_contains(label).next().unwrap()).click();
        self.0.run_steps(4);
        self
    }

    fn pointer(mut self, (column, row): (i32, i32), button: PointerButton) -> Self {
        let at = self.0.state().kit.easel.as_ref().unwrap().on_screen(centre(Hex::new(column, row)));
        let pos = Pos2::new(at.x, at.y);
        self.0.hover_at(pos);
        self.0.run_steps(2);
        for pressed in [true, false] {
            self.0.event(Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
        }
        self.wait(0.7)
    }

    pub fn click(self, hex: (i32, i32)) -> Self {
        self.pointer(hex, PointerButton::Primary)
    }

    pub fn right_click(self, hex: (i32, i32)) -> Self {
        self.pointer(hex, PointerButton::Secondary)
    }

    pub fn shows(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    pub fn intents(&self) -> &[Intent] {
        &self.0.state().kit.intents
    }

    fn draft(&self) -> Plan {
        let drafts = self
            .intents()
            .iter()
            .filter_map(|intent| if let Intent::KeepDraft(plan) = intent { Some(plan) } else { None });
        drafts.cloned().next_back().unwrap_or_default()
    }

    fn orders(&self) -> Vec<Order> {
        self.draft().orders.into_values().collect()
    }
}

pub fn seat(game: &Game) -> Seat {
    let side = Side::First;
    let films = game.history().iter().map(|record| record.chronicle.films[side].clone()).collect();
    Seat { view: game.view(side), opening: game.view_before(side, 1), films, draft: Plan::default(), plots: true }
}

fn front() -> Game {
    front_with("dice: Flat")
}

fn front_with(settings: &str) -> Game {
    let map = "roads: [[(1, 6), (2, 6), (3, 6), (4, 6), (5, 6)]], rivers: [((8, 2), [NE, SE])], bridges: [((8, 2), [SE])], rubble: [(8, 3)]";
    let blue = r#"fuel: 1, assets: [(id: "Typhoons", kind: Air), (id: "Maquis", kind: Ground)], units: [
        (id: "hq", name: "Division", kind: Hq, at: (1, 4)), (id: "rifles", kind: Infantry, at: (4, 4), hq: "hq", size: 3, parts: 3, attack: 12),
        (id: "tanks", kind: Armour, at: (1, 6), hq: "hq"), (id: "guns", kind: Artillery, at: (2, 3)), (id: "sappers", kind: Engineer, at: (8, 2))]"#;
    skirmish(map, blue, r#"mines: [(8, 1)], units: [(id: "d", kind: Infantry, at: (5, 4))]"#, settings, 1)
}

fn route(path: &[(i32, i32)], mode: Mode, wait: u16) -> Order {
    Order::Move(Route {
        path: path.iter().map(|&(column, row)| Hex::new(column, row)).collect(),
        mode,
        wait,
        ..Route::default()
    })
}

#[test]
fn a_route_takes_waypoints_and_a_wait_and_can_be_undone_and_redone() {
    let player = Player::plotting(&front())
        .click((2, 3))
        .right_click((2, 2))
        .press("Add waypoints")
        .click((3, 1))
        .press("Wait longer");
    assert_eq!(player.orders(), [route(&[(2, 2), (3, 1)], Mode::Normal, 1)]);
    let player = player.press("Undo").press("Undo");
    assert_eq!(player.orders(), [route(&[(2, 2)], Mode::Normal, 0)]);
    assert_eq!(player.press("Redo").orders(), [route(&[(2, 2), (3, 1)], Mode::Normal, 0)]);
}

#[test]
fn a_right_click_on_the_enemy_attacks_or_fires_and_shows_the_odds() {
    let player = Player::plotting(&front()).click((2, 3)).right_click((5, 4)).click((4, 4)).right_click((5, 4));
    let player = player.press("All-out").press("Advance if they leave").press("Hold");
    let target = Hex::new(5, 4);
    assert_eq!(
        player.orders(),
        [Order::Fire { target }, Order::Attack { target, intensity: Intensity::AllOut, advance: false }]
    );
    assert_eq!(player.draft().stances.into_values().collect::<Vec<_>>(), [Stance::Hold]);
    for text in ["Defenders (estimate)", "×1.25", "They retreat 50%, break 50%"] {
        assert!(player.shows(text), "{text}");
    }
}

#[test]
fn every_engineering_task_and_mission_has_a_mouse_route() {
    let target = Hex::new(9, 5);
    let works = [
        ("Pontoon", (9, 1), Work::Pontoon(Dir::NE)),
        ("Demolish", (9, 2), Work::Demolish(Dir::SE)),
        ("Repair", (9, 2), Work::Repair(Dir::SE)),
        ("Breach", (8, 1), Work::Breach(Hex::new(8, 1))),
        ("Clear", (8, 3), Work::Clear(Hex::new(8, 3))),
    ];
    for (button, hex, work) in works {
        assert_eq!(Player::plotting(&front()).click((8, 2)).press(button).click(hex).orders(), [Order::Work(work)]);
    }
    let missions = [
        ("Typhoons", "Recon", MissionKind::Recon),
        ("Typhoons", "Interdict", MissionKind::Interdict),
        ("Typhoons", "Counter-air", MissionKind::CounterAir),
        ("Maquis", "Raid", MissionKind::Raid),
    ];
    for (asset, button, kind) in missions {
        assert_eq!(
            Player::plotting(&front()).press("Forces").press(asset).press(button).click((9, 5)).orders(),
            [Order::Mission { kind, target }]
        );
    }
}

#[test]
fn taking_back_fuel_or_a_split_takes_the_orders_that_needed_it() {
    let player = Player::plotting(&front()).click((1, 6)).press("Fuel (1)").press("Road").click((3, 6));
    assert_eq!(player.orders(), [route(&[(2, 6), (3, 6)], Mode::Road, 0)]);
    assert_eq!(player.press("Fuel (0)").draft(), Plan::default());

    let player = Player::plotting(&front()).click((4, 4)).press("Split").press("Dig in").press("Withdraw");
    assert_eq!((player.draft().split.len(), player.orders()), (1, vec![Order::DigIn]));
    assert_eq!(player.press("Combine").draft(), Plan::default());
}

#[test]
fn a_formation_moves_with_one_order() {
    let player = Player::plotting(&front()).click((1, 4)).press("Select formation").right_click((2, 8));
    assert_eq!(player.orders().len(), 3);
}

#[test]
fn committing_lists_the_warnings_each_a_click_from_its_unit() {
    let player = Player::plotting(&front()).press("Commit orders").press("sappers has no order");
    assert!(player.shows("Pontoon") && player.intents().is_empty());
    assert_eq!(player.press("Commit orders").press("Commit anyway").intents(), [Intent::Commit(Plan::default())]);
}

#[test]
fn a_double_click_cannot_lift_the_curtain() {
    let stage = front().stage().clone();
    let (curtain, mut guard) =
        (Curtain { stage, turn: 1, next: Some(Side::Second), has_film: false, is_over: false }, Guard::default());
    let player =
        Player::at(move |ui, _, kit| curtain::show(ui, &curtain, &mut guard, kit)).wait(0.1).press("Show my map");
    assert_eq!(player.intents(), []);
    assert_eq!(player.wait(1.0).press("Show my map").intents(), [Intent::Sit(Side::Second)]);
}

#[test]
fn the_report_explains_a_battle_only_once_the_film_has_shown_it() {
    let mut game = front_with("dice: Fixed(6)");
    play(&mut game, r#""rifles": Attack(target: (5, 4))"#, "");
    let seat = seat(&game);
    let mut projector = Projector::new(&seat);
    let player = Player::at(move |ui, table, kit| projector.show(ui, &seat, table, &Library::default(), kit))
        .wait(0.1)
        .press("Pause");
    assert!(!player.shows("Set-piece attack"));
    let player = player.press("Go to the end").press("the defence is broken");
    assert!(player.shows("Odds (2.4)") && player.shows("d hit for 20 strength"));
    assert_eq!(player.wait(0.6).press("Plot turn 2").intents(), [Intent::FinishFilm]);
}
