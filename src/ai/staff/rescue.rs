//! Guns and Hqs that the enemy has caught. An attack comes before they can move, so they go back
//! only one hex, and he follows until troops stand with them.

use std::{cmp::Reverse, collections::BTreeSet};

use super::survey::Survey;
use crate::model::{Hex, Unit};

impl Survey<'_> {
    /// The hexes that they are likeliest to be driven into.
    pub(super) fn hexes_for_a_rescue(&self) -> BTreeSet<Hex> {
        let caught = self.view.on_map().filter(|&(unit, at)| {
            !unit.kind().has_zoc() && self.our_attack[at] == 0.0 && self.router.in_enemy_zoc(at)
        });
        caught
            .filter_map(|(unit, at)| self.likely_retreat(unit, at))
            .collect()
    }

    fn likely_retreat(&self, unit: &Unit, from: Hex) -> Option<Hex> {
        let ground = self.view.ground();
        let sources = &self.view.setup.sides[self.view.side].sources;
        let beside = || ground.open_neighbours(from);
        let open = beside().filter(|&hex| {
            let dir = from.dir_to(hex);
            let step = dir.and_then(|dir| self.going.cost(unit.profile.class, from, dir));
            step.is_some() && !self.router.holds_enemy(hex)
        });
        open.min_by_key(|&hex| {
            let attackers = beside().filter(|&next| self.router.holds_enemy(next));
            let from_attackers = attackers.map(|attacker| attacker.distance(hex)).min();
            let from_supply = sources.iter().map(|source| source.distance(hex)).min();
            (
                self.router.in_enemy_zoc(hex),
                Reverse(from_attackers),
                from_supply,
            )
        })
    }
}
