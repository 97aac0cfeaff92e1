//! What a step costs, and where zones of control reach.
//!
//! Rulebook: "The map" and "Stacking and zones of control" in docs/rules-wego.md.

use crate::model::{Class, Dir, Edge, Feature, Ground, Hex, HexWays, Mode, Way};

/// What a step costs along a road and along a railway, for whoever takes it.
#[derive(Clone, Copy)]
struct Rates {
    road: u16,
    railway: u16,
}

impl<'a> Ground<'a> {
    fn has_bridge_or_pontoon(&self, hex: Hex, dir: Dir) -> bool {
        let edge = Edge::new(hex, dir);
        self.has(Feature::Bridge(edge)) || self.has(Feature::Pontoon(edge))
    }

    /// Whether ground attack, zones of control, retreats and advances pass this hexside.
    #[inline]
    pub fn is_open(&self, hex: Hex, dir: Dir) -> bool {
        !self.map.has(Way::River, hex, dir)
            || self.has_bridge_or_pontoon(hex, dir)
            || self.map.has(Way::Ford, hex, dir)
    }

    /// Whether a ferry is the only way from a hex to its neighbour.
    #[inline]
    pub fn needs_ferry(&self, from: Hex, to: Hex) -> bool {
        !self.map.sides(Way::Ferry, from).is_empty()
            && from
                .dir_to(to)
                .is_some_and(|dir| self.map.has(Way::Ferry, from, dir) && !self.is_open(from, dir))
    }

    /// The neighbours that a unit in `hex` can attack and control, and that can do the same to it.
    pub fn open_neighbours(self, hex: Hex) -> impl Iterator<Item = Hex> + 'a {
        self.map
            .neighbours(hex)
            .filter(move |&(dir, _)| self.is_open(hex, dir))
            .map(|(_, next)| next)
    }

    /// The MP for an ordered step before the enemy has any say, or `None` if it is closed.
    #[inline]
    pub fn step_cost(&self, class: Class, mode: Mode, from: Hex, dir: Dir) -> Option<u32> {
        let costs = &self.tables.movement;
        let road = match mode {
            Mode::Road => costs.road_march,
            Mode::Normal | Mode::Attack => costs.road,
        };
        let railway = costs.railway;
        self.cost_at(Rates { road, railway }, class, from, dir)
    }

    /// Supply goes on foot, but along roads and railways as fast as a road march.
    #[inline]
    pub fn supply_cost(&self, from: Hex, dir: Dir) -> Option<u32> {
        let rates = Rates {
            road: self.tables.movement.road_march,
            railway: self.tables.movement.road_march,
        };
        self.cost_at(rates, Class::Foot, from, dir)
    }

    #[inline]
    fn cost_at(&self, rates: Rates, class: Class, from: Hex, dir: Dir) -> Option<u32> {
        let to = from.step(dir);
        let across_country = self.terrain(to)?.cost(class);
        let ways = self.map.ways_at(from);
        if !ways.has_any(dir) {
            return across_country.map(u32::from);
        }
        self.cost_by_ways(rates, across_country, ways, from, dir)
    }

    /// Few hexsides have any way, so this is kept out of the searches' loops.
    #[inline(never)]
    fn cost_by_ways(
        &self,
        rates: Rates,
        across_country: Option<u16>,
        ways: HexWays,
        from: Hex,
        dir: Dir,
    ) -> Option<u32> {
        let follows = |way| ways.has(way, dir) && !self.has(Feature::Rubble(from.step(dir)));
        let mut cost = across_country;
        if follows(Way::Road) {
            cost = Some(rates.road);
        }
        let trail = self.tables.movement.trail;
        for (way, rate) in [(Way::Trail, trail), (Way::Railway, rates.railway)] {
            if cost.is_none_or(|cost| rate < cost) && follows(way) {
                cost = Some(rate);
            }
        }
        Some(u32::from(cost?.max(1)) + self.crossing_cost(ways, from, dir)?)
    }

    /// What the water on a hexside adds to a step, or `None` if there is no way over it.
    #[inline]
    fn crossing_cost(&self, ways: HexWays, from: Hex, dir: Dir) -> Option<u32> {
        let has = |way| ways.has(way, dir);
        let is_river = has(Way::River);
        if !(is_river || has(Way::Stream)) || self.has_bridge_or_pontoon(from, dir) {
            return Some(0);
        }
        let costs = &self.tables.movement;
        let cost = if !is_river {
            costs.stream
        } else if has(Way::Ford) {
            costs.ford
        } else if has(Way::Ferry) {
            costs.ferry
        } else {
            return None;
        };
        Some(cost.into())
    }

    /// Whether a retreat or an advance can take this step. Neither waits for a ferry.
    pub fn can_step(&self, class: Class, from: Hex, to: Hex) -> bool {
        from.dir_to(to).is_some_and(|dir| {
            self.is_open(from, dir) && self.step_cost(class, Mode::Normal, from, dir).is_some()
        })
    }

    /// What enemy zones of control add to a step.
    #[inline]
    pub fn zoc_cost(&self, leaves_zoc: bool, enters_zoc: bool) -> u32 {
        match (leaves_zoc, enters_zoc) {
            (_, false) => 0,
            (false, true) => self.tables.movement.enter_zoc.into(),
            (true, true) => self.tables.movement.zoc_to_zoc.into(),
        }
    }
}
