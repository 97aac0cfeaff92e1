//! Choosing the hex to fall back to, for retreats, withdrawals and scouts.
//!
//! Rulebook: "After a battle" in docs/rules-wego.md.

use std::{cmp::Reverse, collections::BTreeMap};

use super::turn::WegoTurn;
use crate::{
    model::{Hex, Points, Side, Unit},
    resolver::dice::Purpose,
};

/// The room already promised to units that have chosen but not yet moved.
#[derive(Default)]
pub struct ReservedRoom(BTreeMap<(Hex, Side), Points>);

impl ReservedRoom {
    pub fn reserve(&mut self, unit: &Unit, hex: Hex) {
        self.0.entry((hex, unit.side())).or_default().0 += unit.profile.size.0;
    }

    pub fn taken(&self, hex: Hex, side: Side) -> Points {
        self.0.get(&(hex, side)).copied().unwrap_or_default()
    }
}

impl WegoTurn<'_, '_> {
    pub fn is_afloat(&self, unit: &Unit) -> bool {
        unit.at().is_some_and(|at| self.setup().map.is_water(at))
    }

    /// The neighbours that a unit can enter and that have room for it. Nobody falls back on to a
    /// hostile shore.
    pub fn ways_out(&self, unit: &Unit, reserved_room: &ReservedRoom) -> Vec<Hex> {
        let Some(from) = unit.at() else {
            return Vec::new();
        };
        if self.is_afloat(unit) {
            return Vec::new();
        }
        let mut ways = Vec::new();
        for (_, hex) in self.setup().map.neighbours(from) {
            if self.ground().can_step(unit.profile.class, from, hex)
                && self.has_room(unit, hex, reserved_room.taken(hex, unit.side()))
            {
                ways.push(hex);
            }
        }
        ways
    }

    /// The best of some ways out: outside enemy zones, then furthest from the threats, then nearest
    /// a source of supply, then by lot.
    pub fn best_way_out(
        &self,
        unit: &Unit,
        ways: &[Hex],
        threats: &[Hex],
        in_zoc: impl Fn(Hex) -> bool,
    ) -> Option<Hex> {
        let side = &self.setup().sides[unit.side()];
        let stores = &self.situation().stores[unit.side()];
        let key = self.unit_key(Purpose::Retreat, unit.id);
        ways.iter().copied().min_by_key(|&hex| {
            (
                in_zoc(hex),
                Reverse(distance_to_nearest(hex, threats.iter().copied())),
                distance_to_nearest(hex, stores.sources(side)),
                key.at(hex).lot(),
            )
        })
    }
}

fn distance_to_nearest(hex: Hex, others: impl Iterator<Item = Hex>) -> Option<u32> {
    others.map(|other| other.distance(hex)).min()
}
