//! Whatever is visible is reported. The resolver keeps sight up to date step by step; this works it
//! out afresh.

use proptest::prelude::*;

use super::{latest_events, play_out, random_scenario::RandomScenario, seeded};
use crate::{
    ai::Player,
    game::Game,
    knowledge::SideView,
    model::{Change, Grid, Hex, Kind, MissionKind, Side, Unit, UnitId},
    resolver::Event,
};

/// The hexes that a side watched as the last turn ended.
struct Watched {
    at_all: Grid<bool>,
    by_scouts: Grid<bool>,
    /// From the next hex or from the air, which sees through cover.
    closely: Grid<bool>,
}

impl Watched {
    fn of(view: &SideView, events: &[Event]) -> Self {
        let setup = &view.setup;
        let without_looking = setup.map.terrain.filled(!setup.fog);
        let mut watched = Self {
            at_all: without_looking.clone(),
            by_scouts: without_looking.clone(),
            closely: without_looking,
        };
        let is_night = setup.calendar.is_night(view.turn);
        for (unit, at) in view.on_map() {
            for hex in setup.field_of_view(unit.kind(), at, is_night) {
                watched.at_all[hex] = true;
                watched.by_scouts[hex] |= unit.kind() == Kind::Recon;
                watched.closely[hex] |= hex.distance(at) <= 1;
            }
        }
        for event in events {
            if let Event::Mission(mission) = event
                && mission.is(view.side, MissionKind::Recon)
            {
                for hex in mission.area(setup) {
                    watched.at_all[hex] = true;
                    watched.closely[hex] = true;
                }
            }
        }
        watched
    }

    /// The hex may be off the map.
    fn contains(&self, hex: Hex) -> bool {
        self.at_all.get(hex) == Some(&true)
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn whatever_is_visible_is_reported_and_nothing_else_is_live(
        seed: u64,
        rushes: bool,
        format in 1..=2u32,
    ) {
        let mut game = RandomScenario::of_format(format, seed).start(seed);
        let player = if rushes { Player::Rush } else { Player::Random };
        play_out(&mut game, player, seed, |game| check_between_turns(game));
    }
}

fn check_between_turns(game: &Game) {
    // This also leaves out the end of the game, which tells both sides who holds what.
    // A deployment comes before any turn, and so has no events to check.
    if game.awaiting() != Side::BOTH || game.latest_turn() == 0 {
        return;
    }
    let events = latest_events(game);
    for side in Side::BOTH {
        let view = game.view(side);
        let watched = Watched::of(&view, &events);
        let enemies = &game.position().state.rosters[side.enemy()];
        for enemy in enemies {
            check_enemy_is_reported(enemy, &view, &watched, &events);
        }
        check_close_stacks_are_counted(enemies, &view, &watched);
        check_live_contacts(&view, &watched);
        check_features_and_objectives(game, &view, &watched);
    }
}

fn check_enemy_is_reported(enemy: &Unit, view: &SideView, watched: &Watched, events: &[Event]) {
    let Some(at) = enemy.at() else {
        return;
    };
    let setup = &view.setup;
    let has_cover = setup.tables.terrain_at(&setup.map, at).unwrap().cover;
    let is_exposed = !has_cover || has_moved(enemy.id, events);
    let name = enemy.name();
    if watched.closely[at] || (watched.at_all[at] && is_exposed) {
        assert!(
            view.knowledge.sees_enemy_at(at),
            "{name} is in sight at {at}"
        );
    }
    if watched.closely[at] || (watched.by_scouts[at] && is_exposed) {
        let is_identified = view
            .knowledge
            .contacts_at(at)
            .filter_map(|(_, contact)| contact.identity)
            .any(|identity| identity.kind == enemy.kind());
        assert!(is_identified, "{name} can be identified at {at}");
    }
}

fn has_moved(id: UnitId, events: &[Event]) -> bool {
    events
        .iter()
        .any(|event| matches!(event, Event::Unit(unit, Change::Moved { .. }) if *unit == id))
}

fn check_close_stacks_are_counted(enemies: &[Unit], view: &SideView, watched: &Watched) {
    for at in enemies.iter().filter_map(Unit::at) {
        if watched.closely[at] {
            let units = enemies.iter().filter(|unit| unit.at() == Some(at)).count();
            let contacts = view.knowledge.contacts_at(at).count();
            assert_eq!(contacts, units, "the units at {at} can be counted");
        }
    }
}

fn check_live_contacts(view: &SideView, watched: &Watched) {
    for (_, contact) in view.knowledge.live_contacts() {
        assert!(watched.at_all[contact.at], "{contact:?} is out of sight");
        let blips = view
            .knowledge
            .contacts_at(contact.at)
            .filter(|(_, other)| other.is_blip());
        assert!(blips.count() <= 1, "{} has more than one blip", contact.at);
    }
}

fn check_features_and_objectives(game: &Game, view: &SideView, watched: &Watched) {
    let truth = game.position().situation();
    let known = &view.knowledge;
    for feature in truth.features.symmetric_difference(&known.features) {
        let is_watched = feature.hexes().into_iter().any(|hex| watched.contains(hex));
        assert!(!is_watched, "{feature:?} is in sight");
    }
    for (index, objective) in view.setup.objectives.iter().enumerate() {
        if watched.contains(objective.at) {
            let holder = truth.scoreboard.holders[index];
            assert_eq!(known.scoreboard.holders[index], holder, "{}", objective.at);
        }
    }
}
