//! Each side's strength in a combat, and the column that it comes to.
//!
//! Rulebook: "The odds" and "The combat table" in docs/rules-reactive.md.

use super::Board;
use crate::model::{
    Hex, Kind, Odds, Unit, UnitId,
    reactive::{Adjustment, Attack, CombatResult, CombatStrengths, Share},
};

impl Board<'_> {
    /// Both sides' strength in an attack whose units are on the map.
    pub fn strengths(&self, attack: &Attack) -> CombatStrengths {
        let attackers = attack.attackers.iter().chain(&attack.guns);
        let defenders = attack.targets.iter().flat_map(|&hex| self.stack(hex));
        CombatStrengths {
            attack: attackers
                .filter_map(|&id| self.attacker_share(id, attack))
                .collect(),
            defence: defenders
                .filter_map(|unit| self.defender_share(unit, attack))
                .collect(),
        }
    }

    fn attacker_share(&self, id: UnitId, attack: &Attack) -> Option<Share> {
        let mut share = basic_share(self.unit(id))?;
        if self.charger() == Some(id) && attack.targets.iter().all(|&hex| self.is_clear(hex)) {
            share.adjustments.push(Adjustment::Charge);
        }
        if attack.attackers.contains(&id) {
            let targets = attack.targets.iter().copied();
            let less = self.lost_uphill(share.strength(), share.from, targets);
            if less > 0 {
                share.adjustments.push(Adjustment::Uphill(less));
            }
        }
        Some(share)
    }

    /// What a unit of this strength loses by attacking from a hex, if any target lies higher. It
    /// always keeps 1.
    pub fn lost_uphill(
        &self,
        strength: u32,
        from: Hex,
        mut targets: impl Iterator<Item = Hex>,
    ) -> u16 {
        let map = &self.setup.map;
        if !targets.any(|target| map.height(target) > map.height(from)) {
            return 0;
        }
        let to_spare = u16::try_from(strength.saturating_sub(1)).unwrap_or(u16::MAX);
        self.rules.tables.uphill.min(to_spare)
    }

    fn defender_share(&self, unit: &Unit, attack: &Attack) -> Option<Share> {
        let mut share = basic_share(unit)?;
        if unit.kind() == Kind::Artillery && self.round.defended.contains(&unit.id) {
            share.adjustments.push(Adjustment::Spent);
            return Some(share);
        }
        if unit.limbered {
            share.adjustments.push(Adjustment::Limbered);
        }
        // A defender is never doubled twice.
        if self.doubles_defence(share.from) {
            let terrain = self.setup.map.terrain[share.from];
            share.adjustments.push(Adjustment::Terrain(terrain));
        } else if self.all_attack_over_crossings(attack, share.from) {
            share.adjustments.push(Adjustment::Crossing);
        }
        Some(share)
    }

    pub fn doubles_defence(&self, hex: Hex) -> bool {
        self.terrain(hex).is_some_and(|row| row.doubles)
    }

    fn all_attack_over_crossings(&self, attack: &Attack, target: Hex) -> bool {
        if attack.is_bombardment() {
            return false;
        }
        attack.attackers.iter().all(|&id| {
            let dir = self.unit(id).at().and_then(|from| target.dir_to(from));
            dir.is_some_and(|dir| self.is_crossing(target, dir))
        })
    }

    /// The column that an attack is rolled on: the one asked for, or else the best.
    pub fn column(&self, attack: &Attack) -> usize {
        attack.column.unwrap_or_else(|| self.best_column(attack))
    }

    pub(super) fn best_column(&self, attack: &Attack) -> usize {
        self.rules.tables.column(self.strengths(attack).odds())
    }

    /// How often in 36 a result comes in a column, with the dice in use.
    pub fn chance(&self, column: usize, result: CombatResult) -> u32 {
        let mut total = 0;
        for (roll, times) in (1..=6).zip(self.setup.dice.chances()) {
            if self.rules.tables.result(column, roll) == result {
                total += times;
            }
        }
        total
    }
}

/// A unit's share with what holds in attack and defence alike. `None` if it is not on the map.
fn basic_share(unit: &Unit) -> Option<Share> {
    let mut adjustments = Vec::new();
    if unit.blown_until.is_some() {
        adjustments.push(Adjustment::Blown);
    }
    Some(Share {
        unit: unit.id,
        from: unit.at()?,
        printed: unit.profile.attack.rounded_down(),
        adjustments,
    })
}

impl Adjustment {
    pub fn apply(self, strength: u32) -> u32 {
        match self {
            Self::Blown | Self::Limbered => strength.div_ceil(2),
            Self::Spent => 0,
            Self::Uphill(less) => strength.saturating_sub(less.into()),
            Self::Charge | Self::Terrain(_) | Self::Crossing => strength * 2,
        }
    }
}

impl Share {
    pub fn strength(&self) -> u32 {
        let mut strength = self.printed;
        for adjustment in &self.adjustments {
            strength = adjustment.apply(strength);
        }
        strength
    }
}

impl CombatStrengths {
    pub fn odds(&self) -> Odds {
        Odds::new(total(&self.attack), total(&self.defence))
    }
}

fn total(shares: &[Share]) -> u128 {
    shares
        .iter()
        .map(|share| u128::from(share.strength()))
        .sum()
}
