//! What holds of the chain of command and of standing orders in every game.

use proptest::prelude::*;

use super::FORMATS;
use crate::{
    ai::Player,
    game::Game,
    knowledge::SideView,
    model::{Decision, Duty, Hex, Kind, MOST_ATTACHED, Plan, Side},
    tests::{BLUE, play_out, random_scenario::RandomScenario, seeded, skirmish},
};

const HQS: usize = 5;
const BATTALIONS: usize = 12;

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn standing_orders_stay_lawful_at_every_moment_of_a_film(format in FORMATS, seed: u64) {
        let mut game = RandomScenario::of_format(format, seed).start(seed);
        play_out(&mut game, Player::Random, seed, |_| {});
        for side in Side::BOTH {
            check_every_moment(&game, side);
        }
    }

    #[test]
    fn whatever_is_attached_the_referee_leaves_a_lawful_chain_of_command(
        turns in prop::collection::vec(wanted_attachments(), 4),
    ) {
        let mut game = crowded_with_hqs();
        for wanted in turns {
            let view = game.view(BLUE);
            let mut plan = Plan::default();
            for (unit, hq) in wanted {
                let hq = view.unit_by_key(&format!("h{hq}")).unwrap();
                plan.attach.insert(view.units[unit].id, hq.id);
            }
            view.drop_refused_orders(&mut plan);
            game.submit(BLUE, Decision::Plan(plan.clone())).unwrap();
            game.submit(BLUE.enemy(), Decision::Plan(Plan::default())).unwrap();

            let after = game.view(BLUE);
            for (&id, &hq) in &plan.attach {
                prop_assert_eq!(after.unit(id).profile.hq, Some(hq));
                prop_assert_eq!(after.unit(id).own_hq(), view.unit(id).own_hq());
            }
            check_caps(&after);
        }
        check_every_moment(&game, BLUE);
    }
}

/// Indices of a unit and of an Hq.
fn wanted_attachments() -> impl Strategy<Value = Vec<(usize, usize)>> {
    prop::collection::vec((0..HQS + BATTALIONS, 0..HQS), 0..30)
}

/// Each Hq is under the one before it, and all the battalions are under the last.
fn crowded_with_hqs() -> Game {
    let mut units = vec![r#"(id: "h0", kind: Hq, at: (3, 3))"#.to_owned()];
    for hq in 1..HQS {
        let above = hq - 1;
        units.push(format!(
            r#"(id: "h{hq}", kind: Hq, at: (3, 3), hq: "h{above}")"#
        ));
    }
    for number in 0..BATTALIONS {
        let at = Hex::new(2, 2 + number as i32 / 4);
        let hq = HQS - 1;
        units.push(format!(
            r#"(id: "b{number}", kind: Infantry, at: {at}, hq: "h{hq}")"#
        ));
    }
    let blue = format!("units: [{}]", units.join(", "));
    let red = r#"units: [(id: "z", kind: Infantry, at: (15, 9))]"#;
    skirmish("", &blue, red, "", 1)
}

fn check_every_moment(game: &Game, side: Side) {
    let (mut view, films) = game.films(Some(side)).unwrap();
    for film in &films {
        for (_, report) in film {
            view.apply(report);
            check_units(&view);
        }
        check_caps(&view);
    }
}

fn check_units(view: &SideView) {
    for unit in &view.units {
        let name = unit.name();
        assert!(!unit.is_under(unit.id, &view.units), "{name}");
        assert!(
            unit.standing.intent.is_none() || unit.kind() == Kind::Hq,
            "{name}"
        );
        assert!(
            unit.standing.duty != Some(Duty::Support) || unit.kind().can_fire(),
            "{name}"
        );
        if let Some(declined) = unit.standing.declined
            && let Some(at) = unit.at()
        {
            assert_eq!(declined.from, at, "{name}");
        }
    }
}

fn check_caps(view: &SideView) {
    for hq in view.units.iter().filter(|unit| unit.kind() == Kind::Hq) {
        assert!(view.attached_under(hq.id).len() <= MOST_ATTACHED);
    }
}
