//! What a step costs, and where zones of control reach.
//!
//! Rulebook: "The map" and "Stacking and zones of control" in docs/rules-wego.md.

use crate::model::{Class, Dir, Edge, Feature, Ground, Hex, Mode, Way};

impl<'a> Ground<'a> {
    fn has_bridge_or_pontoon(&self, hex: Hex, dir: Dir) -> bool {
        let edge = Edge::new(hex, dir);
        self.has(Feature::Bridge(edge)) || self.has(Feature::Pontoon(edge))
    }

    /// Whether movement, ground attack, supply and zones of control pass this hexside.
    #[inline]
    pub fn is_open(&self, hex: Hex, dir: Dir) -> bool {
        !self.map.has(Way::River, hex, dir) || self.has_bridge_or_pontoon(hex, dir)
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
        let follows_road = self.map.has(Way::Road, from, dir) && !self.has(Feature::Rubble(to));
        let to_enter = if !follows_road {
            self.tables.terrain[&terrain].cost(class)?
        } else if mode == Mode::Road {
            costs.road_march
        } else {
            costs.road
        };
        let wades = self.map.has(Way::Stream, from, dir) && !self.has_bridge_or_pontoon(from, dir);
        let to_wade = if wades { costs.stream } else { 0 };
        Some(u32::from(to_enter.max(1)) + u32::from(to_wade))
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
