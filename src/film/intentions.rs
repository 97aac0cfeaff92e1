//! What each unit had been ordered to do, and where it gave that up.

use std::collections::BTreeMap;

use crate::{
    knowledge::{Film, Report, SideView},
    model::{Change, Hex, Order, Unit, UnitId},
};

/// A unit's route or attack.
pub struct Intention {
    pub unit: UnitId,
    /// From the unit's own hex on.
    pub hexes: Vec<Hex>,
    pub given_up: Option<GivenUp>,
}

#[derive(Clone, Copy)]
pub struct GivenUp {
    pub time: f32,
    /// The index in `hexes` of the last one that the unit reached.
    pub reached: usize,
}

impl Intention {
    fn new(unit: &Unit, order: Option<&Order>) -> Option<Self> {
        let mut hexes = vec![unit.at()?];
        match order? {
            Order::Move(route) => hexes.extend(&route.path),
            Order::Attack { target, .. } => hexes.push(*target),
            _ => return None,
        }
        Some(Self {
            unit: unit.id,
            hexes,
            given_up: None,
        })
    }

    /// `unit` is as it was just before it halted. Only the first halt counts.
    fn give_up(&mut self, unit: &Unit, time: f32) {
        // It has come the whole way to its exit, so none of the route is left to show.
        if unit.order == Some(Order::Exit) {
            return;
        }
        let hexes_left = unit.route().map_or(1, |route| route.path.len());
        let reached = self.hexes.len().saturating_sub(hexes_left + 1);
        self.given_up.get_or_insert(GivenUp { time, reached });
    }
}

/// The orders that stood from earlier turns, and those given at the start of the film.
pub fn intentions(before: &SideView, film: &Film, cues: &[f32]) -> Vec<Intention> {
    let mut intentions = BTreeMap::new();
    for unit in before.units.iter().chain(&before.opponents) {
        if let Some(intention) = Intention::new(unit, unit.order.as_ref()) {
            intentions.insert(unit.id, intention);
        }
    }
    let first_stamp = film.first().map(|(stamp, _)| *stamp);
    let mut view = before.clone();
    for ((stamp, report), &cue) in film.iter().zip(cues) {
        match report {
            Report::Unit(id, Change::Ordered(order)) if Some(*stamp) == first_stamp => {
                intentions.remove(id);
                if let Some(intention) = Intention::new(view.unit(*id), order.as_ref()) {
                    intentions.insert(*id, intention);
                }
            }
            Report::Unit(id, Change::Halted { .. }) => {
                if let Some(intention) = intentions.get_mut(id) {
                    intention.give_up(view.unit(*id), cue);
                }
            }
            _ => {}
        }
        view.apply(report);
    }
    intentions.into_values().collect()
}
