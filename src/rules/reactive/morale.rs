//! What losses do to a formation, and to an army.
//!
//! Rulebook: "Morale" in docs/rules-reactive.md.

use std::collections::{BTreeMap, BTreeSet};

use super::{Board, objection::UnitObjection};
use crate::{
    model::{Side, Unit, UnitId, Whereabouts},
    rules::require,
};

/// What a force has lost, in printed strength.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Casualties {
    pub lost: u32,
    /// Of all its units: those lost, those that have left and those yet to come too.
    pub printed: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FormationMorale<'a> {
    pub name: &'a str,
    pub losses: Casualties,
    pub is_shaken: bool,
}

impl Casualties {
    fn count(&mut self, unit: &Unit) {
        let printed = unit.profile.attack.rounded_down();
        self.printed += printed;
        if unit.whereabouts == Whereabouts::Eliminated {
            self.lost += printed;
        }
    }

    /// Rounded down.
    pub fn percent(self) -> u32 {
        self.lost * 100 / self.printed.max(1)
    }

    /// The least loss that shakes a formation of this size.
    pub fn to_shake(self, percent: u16) -> u32 {
        (self.printed * u32::from(percent)).div_ceil(100).max(1)
    }

    /// The least loss that breaks an army of this size.
    pub fn to_break(self, percent: u16) -> u32 {
        self.printed * u32::from(percent) / 100 + 1
    }
}

impl<'a> Board<'a> {
    /// A side's formations, in the order of their names.
    pub fn formations(&self, side: Side) -> Vec<FormationMorale<'a>> {
        let mut by_name: BTreeMap<&str, Casualties> = BTreeMap::new();
        for unit in self.roster(side) {
            if let Some(name) = &unit.profile.formation {
                by_name.entry(name).or_default().count(unit);
            }
        }
        let limit = self.rules.tables.morale.formation;
        by_name
            .into_iter()
            .map(|(name, losses)| FormationMorale {
                name,
                losses,
                is_shaken: limit.is_some_and(|percent| losses.lost >= losses.to_shake(percent)),
            })
            .collect()
    }

    /// All the units of a formation, wherever they are.
    pub fn members(&self, side: Side, formation: &str) -> impl Iterator<Item = &'a Unit> {
        self.roster(side)
            .filter(move |unit| unit.profile.formation.as_deref() == Some(formation))
    }

    pub(super) fn find_shaken(&self) -> BTreeSet<UnitId> {
        let mut shaken = BTreeSet::new();
        for side in Side::BOTH {
            for formation in self.formations(side) {
                if formation.is_shaken {
                    shaken.extend(self.members(side, formation.name).map(|unit| unit.id));
                }
            }
        }
        shaken
    }

    pub fn is_shaken(&self, unit: &Unit) -> bool {
        self.shaken.contains(&unit.id)
    }

    /// Whether a unit is one that attacks at all, and so may make contact and can owe an attack.
    pub fn may_attack(&self, unit: &Unit) -> bool {
        self.check_may_attack(unit).is_ok()
    }

    pub fn check_may_attack(&self, unit: &Unit) -> Result<(), UnitObjection> {
        require(!unit.fixed, UnitObjection::Fixed)?;
        require(!self.is_shaken(unit), UnitObjection::Shaken)
    }

    pub fn army_losses(&self, side: Side) -> Casualties {
        let mut losses = Casualties::default();
        for unit in self.roster(side) {
            losses.count(unit);
        }
        losses
    }

    /// The percentage of loss that an army bears. One without formations bears any.
    pub fn breaking_point(&self, side: Side) -> Option<u16> {
        let percent = self.rules.tables.morale.army?;
        let mut units = self.roster(side);
        let has_formations = units.any(|unit| unit.profile.formation.is_some());
        has_formations.then_some(percent)
    }

    /// Whether an army has lost more than it bears. That ends the game when the turn ends.
    pub fn is_broken(&self, side: Side) -> bool {
        let losses = self.army_losses(side);
        self.breaking_point(side)
            .is_some_and(|percent| losses.lost >= losses.to_break(percent))
    }
}
