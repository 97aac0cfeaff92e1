//! The area that a mission covers, and what it costs the enemy to pass through.
//!
//! Rulebook: "Air and raids" in docs/rules-wego.md.

use crate::model::{Grid, Hex, Mission, MissionKind, MissionRow, Setup, Side};

impl Mission {
    pub fn radius(&self, setup: &Setup) -> u32 {
        setup.tables.missions[&self.kind].radius.into()
    }

    pub fn covers(&self, setup: &Setup, hex: Hex) -> bool {
        self.at.distance(hex) <= self.radius(setup)
    }

    pub fn area<'a>(&self, setup: &'a Setup) -> impl Iterator<Item = Hex> + use<'a> {
        setup.map.terrain.within(self.at, self.radius(setup))
    }
}

/// The MP that the enemy's missions add to entering each hex. Missions of one kind do not add up.
pub fn harassment(
    setup: &Setup,
    missions: &[Mission],
    victim: Side,
    effect: impl Fn(&MissionRow) -> u16,
) -> Grid<u16> {
    let mut added = setup.map.terrain.filled(0);
    for kind in [MissionKind::Interdict, MissionKind::Raid] {
        let mut covered: Vec<Hex> = missions
            .iter()
            .filter(|mission| mission.is(victim.enemy(), kind))
            .flat_map(|mission| mission.area(setup))
            .collect();
        covered.sort_unstable();
        covered.dedup();
        for hex in covered {
            added[hex] += effect(&setup.tables.missions[&kind]);
        }
    }
    added
}
