//! The check before committing.

use egui_kittest::kittest::Queryable;

use super::{User, seat};
use crate::{
    app::{
        host::{Library, Request},
        plotting::PlottingScreen,
    },
    game::Game,
    model::{Duty, Hex, Order, Plan, Route, Side},
    tests::skirmish,
};

const MINES: Hex = Hex::new(4, 4);
const DISTANT_ENEMY: &str = r#"units: [(id: "far", kind: Infantry, at: (15, 9))]"#;
const SIXTEEN_IDLE: &str = "r00, r01 and 14 more have no order";

impl User {
    fn plotting_from(game: &Game, draft: Plan) -> Self {
        let mut seat = seat(game);
        seat.draft = draft;
        let mut screen = PlottingScreen::new(&seat);
        Self::at(move |ui, hud, context| screen.show(ui, hud, &Library::default(), context))
            .wait(1.0)
    }

    /// How far down the screen a text is.
    fn height_of(&self, text: &str) -> f32 {
        self.0.get_by_label_contains(text).rect().top()
    }

    /// The side panel has buttons with the same labels.
    fn press_in_dialog(mut self, label: &str) -> Self {
        let dialog_top = self.height_of("Before you commit");
        let commit_top = self.height_of("Commit anyway");
        let mut buttons = self.0.get_all_by_label(label);
        let in_dialog = buttons.find(|button| {
            let rect = button.rect();
            (dialog_top..commit_top).contains(&rect.top()) && rect.left() < 1400.0
        });
        in_dialog.unwrap().click();
        drop(buttons);
        self.0.run_steps(4);
        self
    }

    fn committed(&self) -> Option<&Plan> {
        self.requests().iter().find_map(|request| match request {
            Request::Commit(plan) => Some(plan),
            _ => None,
        })
    }
}

/// Sixteen units in the rear, and "a" and "b" in sight of some mines.
fn army() -> Game {
    let mut units = String::new();
    for number in 0..16 {
        let at = format!("({}, {})", number / 8, number % 8);
        units += &format!(r#"(id: "r{number:02}", kind: Infantry, at: {at}),"#);
    }
    let blue = format!(
        r#"units: [{units}
            (id: "a", kind: Engineer, at: (4, 3), dug_in: true),
            (id: "b", kind: Infantry, at: (4, 3), dug_in: true),
        ]"#
    );
    let red = format!("mines: [(4, 4)], {DISTANT_ENEMY}");
    skirmish("", &blue, &red, "", 1)
}

/// A draft that sends these units through the mines.
fn through_the_mines(game: &Game, keys: &[&str]) -> Plan {
    let view = game.view(Side::First);
    let mut plan = Plan::default();
    for key in keys {
        let route = Route {
            path: vec![MINES, Hex::new(4, 5)],
            ..Route::default()
        };
        let id = view.unit_by_key(key).unwrap().id;
        plan.orders.insert(id, Order::Move(route));
    }
    plan
}

fn enters_the_mines(order: &Order) -> bool {
    matches!(order, Order::Move(route) if route.path.contains(&MINES))
}

#[test]
fn a_route_into_mines_is_read_before_sixteen_idle_units_and_leads_to_its_unit() {
    let game = army();
    let player = User::plotting_from(&game, through_the_mines(&game, &["a"]));
    assert!(player.shows("1 warning  ·  16 units without orders"));
    let player = player.press("Commit orders");
    let mines = "a will enter the mines at (4, 4)";
    assert!(player.height_of(mines) < player.height_of(SIXTEEN_IDLE));
    assert!(player.shows("have engineers breach them"));
    assert!(!player.shows("has no order"));

    let player = player.press(mines);
    assert!(!player.shows("Before you commit") && player.shows("Pontoon"));
    assert_eq!(player.committed(), None);
}

#[test]
fn one_click_sends_a_whole_group_round_the_mines_and_one_undo_takes_it_back() {
    let game = army();
    let draft = through_the_mines(&game, &["a", "b"]);
    let player = User::plotting_from(&game, draft.clone()).press("Commit orders");
    assert!(player.shows("a and b will enter known mines"));
    let player = player.press("Go round");
    assert!(!player.shows("will enter") && player.shows(SIXTEEN_IDLE));
    assert_eq!(player.orders().len(), 2);
    assert!(!player.orders().iter().any(enters_the_mines));
    assert_eq!(player.press("Close").press("Undo").draft(), draft);
}

#[test]
fn a_group_opens_to_all_its_units_each_a_click_away() {
    let player = User::plotting(&army()).press("Commit orders");
    assert!(!player.shows("r15 has no order"));
    let player = player.press(SIXTEEN_IDLE);
    assert!(player.shows("r00 has no order") && player.shows("r15 has no order"));
    let player = player.press(SIXTEEN_IDLE);
    assert!(!player.shows("r15 has no order"));

    let player = player.press(SIXTEEN_IDLE).press("r15 has no order");
    assert!(!player.shows("Before you commit"));
    let player = player.press_button("Dig in");
    let view = army().view(Side::First);
    let ordered: Vec<_> = player.draft().orders.into_keys().collect();
    assert_eq!(ordered, [view.unit_by_key("r15").unwrap().id]);
}

#[test]
fn committing_anyway_sends_the_plan_as_it_is() {
    let game = army();
    let draft = through_the_mines(&game, &["a"]);
    let player = User::plotting_from(&game, draft.clone()).press("Commit orders");
    assert_eq!(player.committed(), None);
    assert_eq!(player.press("Commit anyway").committed(), Some(&draft));
}

#[test]
fn units_told_to_stay_put_are_asked_about_no_more() {
    let player = User::plotting(&army())
        .press("Commit orders")
        .press_in_dialog("Stay put");
    assert!(player.shows("There is nothing left to check"));
    let duties: Vec<_> = player.draft().duties.into_values().collect();
    assert_eq!(duties, [Some(Duty::StayPut); 16]);

    let player = player.press("Close").press("Commit orders");
    assert!(player.committed().is_some());
}

#[test]
fn the_rest_are_planned_whoever_is_selected_and_the_players_order_is_kept() {
    let blue = r#"units: [
        (id: "a", kind: Infantry, at: (2, 2)), (id: "b", kind: Infantry, at: (2, 6)),
    ]"#;
    let settings = "objectives: [(at: (6, 6), points: 5)]";
    let game = skirmish("", blue, DISTANT_ENEMY, settings, 1);
    let player = User::plotting(&game).click((2, 2)).right_click((2, 1));
    let own_order = player.orders()[0].clone();
    let player = player
        .press("Commit orders")
        .press_in_dialog("Plan the rest")
        .until("Everyone has orders");
    assert!(!player.shows("Before you commit"));
    assert_eq!(player.orders().len(), 2);
    assert_eq!(player.orders()[0], own_order);
}

#[test]
fn a_garrison_attacks_without_advancing_and_is_warned_if_it_is_told_to() {
    let blue = r#"units: [(id: "a", kind: Armour, at: (4, 4))]"#;
    let red = r#"units: [(id: "d", kind: Infantry, at: (4, 5))]"#;
    let settings = r#"objectives: [(at: (4, 4), points: 5, held_by: "blue")]"#;
    let advances = |player: &User| match player.orders()[..] {
        [Order::Attack { advance, .. }] => advance,
        _ => panic!("{:?} is not one attack", player.orders()),
    };
    let player = User::plotting(&skirmish("", blue, red, settings, 1))
        .click((4, 4))
        .right_click((4, 5));
    assert!(!advances(&player) && player.shows("Everyone has orders"));

    let player = player.press("Advance if they leave").press("Commit orders");
    assert!(advances(&player) && player.shows("a leaves (4, 4) empty"));
    let player = player.press("Do not advance");
    assert!(!advances(&player));
    assert!(player.press_button("Commit").committed().is_some());
}
