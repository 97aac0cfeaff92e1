//! Digging and engineering, done once at the end of the turn.

use std::collections::BTreeSet;

use super::turn::WegoTurn;
use crate::{
    model::{Change, Edge, Feature, Halt, Order, Work},
    resolver::{Event, dice::Purpose},
};

pub fn carry_out_works(mut turn: WegoTurn) {
    let (mut built, mut removed, mut demolished, mut repaired) = (
        BTreeSet::new(),
        BTreeSet::new(),
        BTreeSet::new(),
        BTreeSet::new(),
    );
    // A unit that has moved was pushed or pulled back, and lost its order then.
    for id in turn.ids_where(|unit| matches!(unit.order, Some(Order::DigIn | Order::Work(_)))) {
        if turn.status(id).pace.pinned {
            turn.halt(id, Halt::Pinned);
            continue;
        }
        let unit = turn.unit(id);
        let (Some(Order::Work(work)), Some(at), pontoons) =
            (unit.order.clone(), unit.at(), unit.pontoons)
        else {
            turn.change(id, Change::DugIn);
            continue;
        };
        let needed = turn
            .tables()
            .upkeep
            .work_succeeds_on
            .saturating_sub(unit.profile.quality.into())
            .clamp(1, 7) as u8;
        let key = turn.unit_key(Purpose::Work, id).at(at);
        let roll = turn.roll(key);
        turn.change(id, Change::Worked { work, roll, needed });
        if roll < needed {
            continue;
        }
        match work {
            Work::Breach(hex) => removed.insert(Feature::Mines(hex, id.side().enemy())),
            Work::Clear(hex) => removed.insert(Feature::Rubble(hex)),
            Work::Demolish(dir) => demolished.insert(Edge::new(at, dir)),
            Work::Repair(dir) => repaired.insert(Edge::new(at, dir)),
            Work::Pontoon(dir) => {
                turn.change(id, Change::Pontoons(pontoons.with(dir)));
                built.insert(Feature::Pontoon(Edge::new(at, dir)))
            }
        };
    }
    removed.extend(demolished.iter().map(|&edge| Feature::Bridge(edge)));
    built.extend(demolished.iter().map(|&edge| Feature::BlownBridge(edge)));
    removed.extend(
        repaired
            .difference(&demolished)
            .map(|&edge| Feature::BlownBridge(edge)),
    );
    built.extend(
        repaired
            .difference(&demolished)
            .map(|&edge| Feature::Bridge(edge)),
    );
    for (feature, stands) in removed
        .into_iter()
        .map(|feature| (feature, false))
        .chain(built.into_iter().map(|feature| (feature, true)))
    {
        if turn.ground().has(feature) != stands {
            turn.emit(Event::Feature { feature, stands });
        }
    }
}
