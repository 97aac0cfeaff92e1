//! What can be built on the ground or destroyed, and what a step over it costs.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Class, Dir, Edge, Hex, Map, Mode, Setup, Side, Tables, Way};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Feature {
    Bridge(Edge),
    BlownBridge(Edge),
    Pontoon(Edge),
    Rubble(Hex),
    Mines(Hex, Side),
    Fort(Hex, Side),
    Depot(Hex, Side),
}

pub type Features = BTreeSet<Feature>;

impl Feature {
    /// The two banks of a crossing, or the one hex of anything else, twice.
    pub fn hexes(self) -> [Hex; 2] {
        match self {
            Self::Bridge(edge) | Self::BlownBridge(edge) | Self::Pontoon(edge) => edge.hexes(),
            Self::Rubble(hex) | Self::Mines(hex, _) | Self::Fort(hex, _) | Self::Depot(hex, _) => {
                [hex, hex]
            }
        }
    }

    pub fn owner(self) -> Option<Side> {
        match self {
            Self::Mines(_, side) | Self::Fort(_, side) | Self::Depot(_, side) => Some(side),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Bridge(_) => "bridge",
            Self::BlownBridge(_) => "blown bridge",
            Self::Pontoon(_) => "pontoon",
            Self::Rubble(_) => "rubble",
            Self::Mines(..) => "mines",
            Self::Fort(..) => "fort",
            Self::Depot(..) => "depot",
        }
    }

    pub fn set(self, features: &mut Features, stands: bool) {
        if stands {
            features.insert(self);
        } else {
            features.remove(&self);
        }
    }
}

/// The map with a set of features on it: the true ones, or those that a side believes in.
#[derive(Clone, Copy)]
pub struct Ground<'a> {
    pub map: &'a Map,
    pub tables: &'a Tables,
    pub features: &'a Features,
}

impl<'a> Ground<'a> {
    pub fn new(setup: &'a Setup, features: &'a Features) -> Self {
        Self {
            map: &setup.map,
            tables: &setup.tables,
            features,
        }
    }

    pub fn has(&self, feature: Feature) -> bool {
        self.features.contains(&feature)
    }

    fn is_spanned(&self, hex: Hex, dir: Dir) -> bool {
        let edge = Edge::new(hex, dir);
        self.has(Feature::Bridge(edge)) || self.has(Feature::Pontoon(edge))
    }

    /// Whether movement, ground attack, supply and zones of control pass this hexside.
    #[inline]
    pub fn is_open(&self, hex: Hex, dir: Dir) -> bool {
        !self.map.has(Way::River, hex, dir) || self.is_spanned(hex, dir)
    }

    /// The neighbours that a unit in `hex` can attack and control, and that can do the same to it.
    pub fn open_neighbours(self, hex: Hex) -> impl Iterator<Item = Hex> + 'a {
        self.map
            .neighbours(hex)
            .filter(move |&(dir, _)| self.is_open(hex, dir))
            .map(|(_, next)| next)
    }

    /// The MP for a step before the enemy has any say, or `None` if it is closed.
    #[inline]
    pub fn step_cost(&self, class: Class, mode: Mode, from: Hex, dir: Dir) -> Option<u32> {
        let to = from.step(dir);
        let terrain = *self.map.terrain.get(to)?;
        if !self.is_open(from, dir) {
            return None;
        }
        let costs = &self.tables.movement;
        let going = if self.map.has(Way::Road, from, dir) && !self.has(Feature::Rubble(to)) {
            if mode == Mode::Road {
                costs.road_march
            } else {
                costs.road
            }
        } else {
            self.tables.terrain[&terrain].cost(class)?
        };
        let wades = self.map.has(Way::Stream, from, dir) && !self.is_spanned(from, dir);
        Some(u32::from(going.max(1)) + if wades { u32::from(costs.stream) } else { 0 })
    }

    pub fn can_step(&self, class: Class, from: Hex, to: Hex) -> bool {
        from.dir_to(to)
            .is_some_and(|dir| self.step_cost(class, Mode::Normal, from, dir).is_some())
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
