//! Whether a side's placing of its units is legal.
//!
//! Rulebook: "Deployment" in docs/stories.md.

use crate::{
    knowledge::SideView,
    model::{Hex, Placing, RuleSet, Unit, UnitId, Whereabouts},
    rules::require,
};

/// One thing that is wrong with a placing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{unit_name} {objection}")]
pub struct PlacingRefusal {
    pub unit: UnitId,
    pub unit_name: String,
    pub objection: PlacingObjection,
}

/// Its text is a phrase that follows the unit's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlacingObjection {
    /// An enemy's unit gets the same answer as one that does not exist.
    #[error("does not belong to this side")]
    NotOurs,
    #[error("has no deployment zone, and stays where the scenario puts it")]
    NoZone,
    #[error("cannot be placed at {0}: that is outside its zone")]
    OutsideZone(Hex),
    #[error("cannot be placed at {at}: {terrain} is closed to it")]
    Closed { at: Hex, terrain: String },
    #[error("cannot be placed at {0}: the hex would be overstacked")]
    Overstacked(Hex),
}

impl SideView {
    /// The hexes among which a unit may be placed.
    pub fn zone_of(&self, unit: &Unit) -> Option<&[Hex]> {
        unit.at()?;
        let zones = &self.setup.sides[unit.side()].zones;
        zones.get(unit.profile.zone?).map(Vec::as_slice)
    }

    /// The view with the side's units where a placing puts them, legal or not.
    pub fn with_placing(&self, placing: &Placing) -> Self {
        let mut placed = self.clone();
        for unit in &mut placed.units {
            if unit.at().is_some()
                && let Some(&at) = placing.get(&unit.id)
            {
                unit.whereabouts = Whereabouts::At(at);
            }
        }
        placed
    }

    pub fn placing_refusals(&self, placing: &Placing) -> Vec<PlacingRefusal> {
        let placed = self.with_placing(placing);
        let mut refusals = Vec::new();
        for (&id, &at) in placing {
            let unit = self.units.get(id.index()).filter(|unit| unit.id == id);
            let checked = match unit {
                Some(unit) => self.check_place(unit, at, &placed),
                None => Err(PlacingObjection::NotOurs),
            };
            if let Err(objection) = checked {
                refusals.push(PlacingRefusal {
                    unit: id,
                    unit_name: unit.map_or("A unit in the placing", Unit::name).to_owned(),
                    objection,
                });
            }
        }
        refusals
    }

    /// A unit may always be left where the author put it, even outside its zone.
    fn check_place(&self, unit: &Unit, at: Hex, placed: &Self) -> Result<(), PlacingObjection> {
        if unit.at() == Some(at) {
            return Ok(());
        }
        let zone = self.zone_of(unit).ok_or(PlacingObjection::NoZone)?;
        require(zone.contains(&at), PlacingObjection::OutsideZone(at))?;
        if !self.can_stand_in(unit, at) {
            let terrain = self.setup.map.terrain_name(at).to_lowercase();
            return Err(PlacingObjection::Closed { at, terrain });
        }
        require(
            placed.load(at) <= self.setup.stacking,
            PlacingObjection::Overstacked(at),
        )
    }

    fn can_stand_in(&self, unit: &Unit, at: Hex) -> bool {
        let map = &self.setup.map;
        match &self.setup.rules {
            RuleSet::Wego => {
                let row = self.setup.tables.terrain_at(map, at);
                row.is_some_and(|row| row.cost(unit.profile.class).is_some())
            }
            RuleSet::Reactive(rules) => {
                let row = rules.tables.terrain_at(map, at);
                row.is_some_and(|row| row.cost > 0)
            }
        }
    }
}
