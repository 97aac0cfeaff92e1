//! Whatever is visible is reported. The resolver keeps sight up to date step by step; this works it out afresh.

use proptest::prelude::*;

use super::{latest_record, play_out, properties::seeded, random_scenario::RandomScenario, scenario};
use crate::{
    ai::Player,
    game::Game,
    knowledge::SideView,
    model::{Change, Grid, Hex, Kind, MissionKind, Side, UnitId},
    resolver::Event,
};

/// What a side watched as the last turn ended.
struct Eyes {
    any: Grid<bool>,
    scouts: Grid<bool>,
    close: Grid<bool>,
}

fn eyes_of(view: &SideView, events: &[Event]) -> Eyes {
    let setup = &view.setup;
    let everywhere = setup.map.terrain.filled(!setup.fog);
    let mut eyes = Eyes {
        any: everywhere.clone(),
        scouts: everywhere.clone(),
        close: everywhere,
    };
    for (unit, at) in view.on_map() {
        for hex in setup.field_of_view(unit.kind(), at, setup.calendar.is_night(view.turn)) {
            eyes.any[hex] = true;
            eyes.scouts[hex] |= unit.kind() == Kind::Recon;
            eyes.close[hex] |= hex.distance(at) <= 1;
        }
    }
    for event in events {
        if let Event::Mission(mission) = event
            && mission.is(view.side, MissionKind::Recon)
        {
            for hex in mission.area(setup) {
                eyes.any[hex] = true;
                eyes.close[hex] = true;
            }
        }
    }
    eyes
}

fn has_moved(id: UnitId, events: &[Event]) -> bool {
    events
        .iter()
        .any(|event| matches!(event, Event::Unit(unit, Change::Moved { .. }) if *unit == id))
}

fn check_what_is_known(game: &Game, side: Side, events: &[Event]) {
    let view = game.view(side);
    let (setup, truth) = (&view.setup, game.position().situation());
    let eyes = eyes_of(&view, events);
    let enemies: Vec<_> = game.position().state.rosters[side.enemy()]
        .iter()
        .filter_map(|unit| Some((unit, unit.at()?)))
        .collect();
    for &(unit, at) in &enemies {
        let is_in_the_open =
            !setup.tables.terrain[&setup.map.terrain[at]].cover || has_moved(unit.id, events);
        if eyes.close[at] || (eyes.any[at] && is_in_the_open) {
            assert!(
                view.knowledge.sees_enemy_at(at),
                "{} is in sight at {at}",
                unit.name()
            );
        }
        if eyes.close[at] || (eyes.scouts[at] && is_in_the_open) {
            let mut identities = view
                .knowledge
                .contacts_at(at)
                .filter_map(|(_, contact)| contact.identity);
            assert!(
                identities.any(|it| it.kind == unit.kind()),
                "{} can be identified at {at}",
                unit.name()
            );
        }
        if eyes.close[at] {
            let stack = enemies.iter().filter(|&&(_, hex)| hex == at).count();
            assert_eq!(
                view.knowledge.contacts_at(at).count(),
                stack,
                "the units at {at} can be counted"
            );
        }
    }
    for (_, contact) in view.knowledge.live_contacts() {
        assert!(eyes.any[contact.at], "{contact:?} is out of sight");
        let blips = view
            .knowledge
            .contacts_at(contact.at)
            .filter(|(_, other)| other.is_blip());
        assert!(blips.count() <= 1, "{} has more than one blip", contact.at);
    }
    let is_watched = |hex: Hex| eyes.any.get(hex) == Some(&true);
    for feature in truth
        .features
        .symmetric_difference(&view.knowledge.features)
    {
        assert!(
            !feature.hexes().into_iter().any(is_watched),
            "{feature:?} is in sight"
        );
    }
    for (index, objective) in setup
        .objectives
        .iter()
        .enumerate()
        .filter(|(_, objective)| is_watched(objective.at))
    {
        assert_eq!(
            view.knowledge.scoreboard.holders[index], truth.scoreboard.holders[index],
            "{}",
            objective.at
        );
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn whatever_is_visible_is_reported_and_nothing_else_is_live(seed: u64, rushes: bool) {
        let mut game = Game::new(&scenario(&RandomScenario::new(seed).text()), seed, Default::default());
        play_out(&mut game, if rushes { Player::Rush } else { Player::Random }, seed, |game| {
            // The end of the game tells both sides who holds what.
            if game.awaiting() == Side::BOTH {
                let events: Vec<Event> = latest_record(game).event_log.events.iter().map(|(_, event)| event.clone()).collect();
                for side in Side::BOTH {
                    check_what_is_known(game, side, &events);
                }
            }
        });
    }
}
