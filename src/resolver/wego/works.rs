//! Digging and engineering, done once at the end of the turn.
//!
//! Rulebook: "Works" in docs/rules-wego.md.

use std::collections::BTreeSet;

use super::turn::WegoTurn;
use crate::{
    model::{Change, Edge, Feature, Halt, Hex, Order, UnitId, Work},
    resolver::{Event, dice::Purpose},
};

/// No die shows this, so work that needs it always fails.
const IMPOSSIBLE_ROLL: u16 = 7;

/// The works that succeeded. They all take effect together, after the last roll.
#[derive(Default)]
struct FinishedWorks {
    built: BTreeSet<Feature>,
    removed: BTreeSet<Feature>,
    demolished: BTreeSet<Edge>,
    repaired: BTreeSet<Edge>,
}

pub fn carry_out_works(mut turn: WegoTurn) {
    let mut finished = FinishedWorks::default();
    // A unit that has moved was pushed or pulled back, and lost its order then.
    for id in turn.ids_where(|unit| matches!(unit.order, Some(Order::DigIn | Order::Work(_)))) {
        let unit = turn.unit(id);
        if turn.status(id).pace.pinned {
            turn.halt(id, Halt::Pinned);
        } else if let Some(Order::Work(work)) = unit.order
            && let Some(at) = unit.at()
        {
            attempt_work(&mut turn, id, at, work, &mut finished);
        } else {
            turn.change(id, Change::DugIn);
        }
    }
    change_the_map(&mut turn, finished);
}

fn attempt_work(
    turn: &mut WegoTurn,
    id: UnitId,
    at: Hex,
    work: Work,
    finished: &mut FinishedWorks,
) {
    let unit = turn.unit(id);
    let pontoons = unit.pontoons;
    let target = turn.tables().upkeep.work_succeeds_on;
    let needed = target.saturating_sub(unit.profile.quality.into());
    let needed = needed.clamp(1, IMPOSSIBLE_ROLL) as u8;
    let key = turn.unit_key(Purpose::Work, id).at(at);
    let roll = turn.roll(key);
    turn.change(id, Change::Worked { work, roll, needed });
    if roll < needed {
        return;
    }
    match work {
        Work::Breach(hex) => finished
            .removed
            .insert(Feature::Mines(hex, id.side().enemy())),
        Work::Clear(hex) => finished.removed.insert(Feature::Rubble(hex)),
        Work::Demolish(dir) => finished.demolished.insert(Edge::new(at, dir)),
        Work::Repair(dir) => finished.repaired.insert(Edge::new(at, dir)),
        Work::Pontoon(dir) => {
            turn.change(id, Change::Pontoons(pontoons.with(dir)));
            finished.built.insert(Feature::Pontoon(Edge::new(at, dir)))
        }
    };
}

fn change_the_map(turn: &mut WegoTurn, mut finished: FinishedWorks) {
    for &edge in &finished.demolished {
        finished.removed.insert(Feature::Bridge(edge));
        finished.built.insert(Feature::BlownBridge(edge));
    }
    // A demolition beats a repair of the same bridge.
    for &edge in finished.repaired.difference(&finished.demolished) {
        finished.removed.insert(Feature::BlownBridge(edge));
        finished.built.insert(Feature::Bridge(edge));
    }
    for (features, stands) in [(finished.removed, false), (finished.built, true)] {
        for feature in features {
            if turn.ground().has(feature) != stands {
                turn.emit(Event::Feature { feature, stands });
            }
        }
    }
}
