use super::Reel;
use crate::{
    art::{Layers, geometry::centre},
    game::Game,
    model::{Hex, Side},
    tests::{play, skirmish},
};

fn blue_reel(game: &Game) -> Reel {
    Reel::new(game.view_before(Side::First, 1), game.history()[0].chronicle.films[Side::First].clone())
}

fn two_marches_and_a_battle() -> Game {
    let blue = r#"units: [(id: "a", kind: Infantry, at: (0, 0)), (id: "b", kind: Armour, at: (0, 2)), (id: "c", kind: Infantry, at: (4, 8), attack: 20)]"#;
    let mut game = skirmish("", blue, r#"units: [(id: "d", kind: Infantry, at: (5, 8))]"#, "dice: Fixed(6)", 1);
    play(&mut game, r#""a": Move(to: (4, 0)), "b": Move(to: (8, 2)), "c": Attack(target: (5, 8), advance: true)"#, "");
    game
}

#[test]
fn the_last_frame_is_the_plotting_map_and_the_clock_runs_forward() {
    let game = two_marches_and_a_battle();
    let reel = blue_reel(&game);
    assert_eq!(reel.view_at(reel.length), game.view(Side::First));
    assert_eq!(reel.view_at(0.0), reel.before);
    let clocks: Vec<String> = (0..=100).map(|step| reel.clock_at(reel.length * step as f32 / 100.0)).collect();
    assert!(clocks.is_sorted(), "{clocks:?}");
    assert_eq!((clocks[0].as_str(), clocks[100].as_str()), ("06:00", "10:00"));
}

#[test]
fn everyone_moves_at_once() {
    let reel = blue_reel(&two_marches_and_a_battle());
    let time = reel.time_of_slice(4.5);
    let (_, counters) = reel.scene(time, &reel.view_at(time), None, &Layers::default(), |_| false);
    let between_hexes: Vec<Hex> = counters
        .iter()
        .filter(|counter| counter.at.distance(centre(counter.hex)) > 5.0)
        .map(|counter| counter.hex)
        .collect();
    assert_eq!(between_hexes, [Hex::new(1, 0), Hex::new(2, 2)]);
}

#[test]
fn a_battle_is_logged_with_what_came_of_it() {
    let reel = blue_reel(&two_marches_and_a_battle());
    let battle = reel.log.iter().find(|entry| entry.battle.is_some()).unwrap();
    assert_eq!(battle.text, "Set-piece attack at (5, 8), 4:1: the defence is broken");
    assert_eq!(battle.sequel[..2], ["c loses 2 strength in the attack", "d hit for 34 strength"]);
}

#[test]
fn what_the_enemy_does_unseen_takes_no_screen_time() {
    let [busy, idle] = [r#""d": Move(to: (15, 4))"#, ""].map(|orders| {
        let (blue, red) =
            (r#"units: [(id: "a", kind: Infantry, at: (0, 0))]"#, r#"units: [(id: "d", kind: Infantry, at: (15, 8))]"#);
        let mut game = skirmish("", blue, red, "", 1);
        play(&mut game, r#""a": Move(to: (1, 0))"#, orders);
        blue_reel(&game)
    });
    assert_eq!((busy.length, busy.cues), (idle.length, idle.cues));
}
