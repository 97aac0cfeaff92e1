//! Sentences for the events of the Reactive rules.

use super::Occasion;
use crate::{
    english::count,
    model::{
        PerSide, Setup, Side, UnitId,
        reactive::{Combat, ReactiveEvent},
    },
};

/// `None` for an event that is only bookkeeping.
pub fn reactive_event<'a>(
    event: &ReactiveEvent,
    name: impl Fn(UnitId) -> &'a str,
    occasion: Occasion,
) -> Option<String> {
    if event.is_bookkeeping() {
        return None;
    }
    let setup = occasion.setup;
    let sides = &setup.sides;
    Some(match *event {
        ReactiveEvent::Initiative { side, rolls } => initiative(side, rolls, occasion),
        ReactiveEvent::GoLost { side, roll, limit } => {
            let army = &sides[side].name;
            format!("{army} loses its go: it rolled {roll}, over its limit of {limit}")
        }
        ReactiveEvent::Passed(side) => format!("{} passes", sides[side].name),
        ReactiveEvent::Done(side) => format!("{} is done for this turn", sides[side].name),
        ReactiveEvent::Closed(arrival) => format!("{} charges", name(arrival.unit)),
        ReactiveEvent::Built { side, at } => {
            let place = setup.map.name_of(at);
            format!("{} is building up an attack on {place}", sides[side].name)
        }
        ReactiveEvent::Lapsed { at, .. } => {
            let place = setup.map.name_of(at);
            format!("Nobody more can join the attack on {place}")
        }
        ReactiveEvent::Fought(ref combat) => fought(combat, setup)?,
        ReactiveEvent::Limited { side, units } => {
            let units = count(units.into(), "unit");
            format!(
                "The activation limit of {} is now {units} a turn",
                sides[side].name
            )
        }
        ReactiveEvent::Shaken {
            side,
            ref formation,
        } => {
            format!("{formation} ({}) is shaken by its losses", sides[side].name)
        }
        _ => return None,
    })
}

fn initiative(winner: Side, rolls: Option<PerSide<u8>>, occasion: Occasion) -> String {
    let sides = &occasion.setup.sides;
    let army = &sides[winner].name;
    let Some(rolls) = rolls else {
        return format!("{army} has the initiative");
    };
    let loser = winner.enemy();
    let win = format!(
        "{army} wins the initiative, {} to {}",
        rolls[winner], rolls[loser]
    );
    if rolls[winner] != rolls[loser] {
        win
    } else if occasion.turn == 1 {
        format!("{win}: on the first turn a tie is settled by lot")
    } else {
        format!("{win}: a tie goes to the side that did not have it")
    }
}

fn fought(combat: &Combat, setup: &Setup) -> Option<String> {
    let column = setup.rules.reactive()?.tables.column_name(combat.column);
    Some(format!(
        "{} at {}, {column}, rolled {}: {}",
        combat.name(),
        setup.map.name_of(combat.at()),
        combat.roll,
        combat.meaning()
    ))
}
