//! The record of a Reactive combat: each unit's strength, the roll and the result.

use serde::{Deserialize, Serialize};

use super::Attack;
use crate::model::{Hex, Map, Side, Terrain, UnitId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum CombatResult {
    De,
    Dr,
    Ex,
    Ar,
    Ae,
}

impl CombatResult {
    pub const ALL: [Self; 5] = [Self::De, Self::Dr, Self::Ex, Self::Ar, Self::Ae];

    pub fn attacker_wins(self) -> bool {
        matches!(self, Self::De | Self::Dr | Self::Ex)
    }

    /// The letters in the table.
    pub fn code(self) -> &'static str {
        match self {
            Self::De => "De",
            Self::Dr => "Dr",
            Self::Ex => "Ex",
            Self::Ar => "Ar",
            Self::Ae => "Ae",
        }
    }

    pub fn meaning(self, is_bombardment: bool) -> &'static str {
        match (self, is_bombardment) {
            (Self::De, _) => "the defenders take losses",
            (Self::Dr, _) => "the defenders retreat",
            (Self::Ex, true) => "the defenders are destroyed",
            (Self::Ex, false) => "an exchange of losses",
            (Self::Ar | Self::Ae, true) => "no effect",
            (Self::Ar, false) => "the attackers retreat",
            (Self::Ae, false) => "the attackers take losses",
        }
    }
}

/// Why a unit counts for more or less than is printed on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Adjustment {
    Blown,
    Limbered,
    Spent,
    Charge,
    Terrain(Terrain),
    Crossing,
    /// It counts for this much less.
    Uphill(u16),
}

impl Adjustment {
    /// For a unit in this hex, whose terrain may be the author's own.
    pub fn words(self, map: &Map, at: Hex) -> String {
        match self {
            Self::Blown => "blown, halved".to_owned(),
            Self::Limbered => "limbered, halved".to_owned(),
            Self::Spent => "has defended once already".to_owned(),
            Self::Charge => "charging, doubled".to_owned(),
            Self::Terrain(_) => format!("{}, doubled", map.terrain_name(at).to_lowercase()),
            Self::Uphill(less) => format!("uphill, {less} less"),
            Self::Crossing => "behind a crossing, doubled".to_owned(),
        }
    }
}

/// One unit's part in a combat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Share {
    pub unit: UnitId,
    pub from: Hex,
    pub printed: u32,
    pub adjustments: Vec<Adjustment>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct CombatStrengths {
    /// The attackers, then the guns.
    pub attack: Vec<Share>,
    pub defence: Vec<Share>,
}

/// A fight or bombardment as it was rolled.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Combat {
    pub side: Side,
    pub attack: Attack,
    #[serde(rename = "tally")]
    pub strengths: CombatStrengths,
    pub column: usize,
    /// The faces that fell: one, or the averaging die and then the plain one.
    pub dice: Vec<u8>,
    pub roll: u8,
    pub result: CombatResult,
}

impl Combat {
    pub fn name(&self) -> &'static str {
        if self.attack.is_bombardment() {
            "Bombardment"
        } else {
            "Fight"
        }
    }

    /// The first of the hexes attacked.
    pub fn at(&self) -> Hex {
        self.attack
            .targets
            .first()
            .copied()
            .unwrap_or(Hex::new(0, 0))
    }

    pub fn meaning(&self) -> &'static str {
        self.result.meaning(self.attack.is_bombardment())
    }
}
