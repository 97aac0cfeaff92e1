//! Whether a side's placing of its units is legal, and its use of a campaign's replacements.
//!
//! Rulebook: "Deployment" in docs/stories.md.

use crate::{
    english,
    knowledge::SideView,
    model::{Hex, Placing, Replacements, RuleSet, Unit, UnitId, Whereabouts},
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

impl PlacingRefusal {
    fn new(id: UnitId, unit: Option<&Unit>, objection: PlacingObjection) -> Self {
        Self {
            unit: id,
            unit_name: unit.map_or("A unit in the placing", Unit::name).to_owned(),
            objection,
        }
    }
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
    #[error("has not fought in this campaign, and takes no replacements")]
    NotCarried,
    #[error("has room for only {}", english::count(usize::from(*.0), "replacement"))]
    TooManyReplacements(u16),
    #[error("cannot have its replacements: the side has only {0} in all")]
    PoolTooSmall(u16),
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
        let refusal = |(&id, &at)| self.refusal_of(id, |unit| self.check_place(unit, at, &placed));
        placing.iter().filter_map(refusal).collect()
    }

    pub fn replacement_refusals(&self, replacements: &Replacements) -> Vec<PlacingRefusal> {
        let mut refusals = Vec::new();
        let mut spent = 0;
        for (&id, &count) in replacements {
            spent += u32::from(count);
            refusals
                .extend(self.refusal_of(id, |unit| self.check_replacements(unit, count, spent)));
        }
        refusals
    }

    fn refusal_of(
        &self,
        id: UnitId,
        check: impl FnOnce(&Unit) -> Result<(), PlacingObjection>,
    ) -> Option<PlacingRefusal> {
        let unit = self.units.get(id.index()).filter(|unit| unit.id == id);
        let objection = unit.map_or(Err(PlacingObjection::NotOurs), check).err()?;
        Some(PlacingRefusal::new(id, unit, objection))
    }

    /// `spent` counts these replacements, and those of the units before it.
    fn check_replacements(
        &self,
        unit: &Unit,
        count: u16,
        spent: u32,
    ) -> Result<(), PlacingObjection> {
        let carry_over = self
            .carry_over
            .as_ref()
            .ok_or(PlacingObjection::NotCarried)?;
        let carried = carry_over.of(unit.id).ok_or(PlacingObjection::NotCarried)?;
        let most = carried.most_replacements(unit);
        require(count <= most, PlacingObjection::TooManyReplacements(most))?;
        require(
            spent <= carry_over.pool.into(),
            PlacingObjection::PoolTooSmall(carry_over.pool),
        )
    }

    /// The view with the side's units at the strength that some replacements give them.
    pub fn with_replacements(&self, replacements: &Replacements) -> Self {
        let mut view = self.clone();
        if let Some(carry_over) = &self.carry_over {
            carry_over.set_strengths(&mut view.units, replacements, &self.setup);
        }
        view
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
