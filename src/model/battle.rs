//! The record of a battle, kept line by line so that every result can be explained.

use serde::{Deserialize, Serialize};

use super::{Fraction, Hex, Intensity, Kind, Map, Power, Side, Terrain};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum BattleKind {
    SetPiece,
    Bombardment,
    AntiAir,
    Meeting,
    Move,
    Overrun,
    Ambush,
}

impl BattleKind {
    pub fn is_on_the_ground(self) -> bool {
        !matches!(self, Self::Bombardment | Self::AntiAir)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::SetPiece => "Set-piece attack",
            Self::Bombardment => "Bombardment",
            Self::AntiAir => "Flak",
            Self::Meeting => "Meeting engagement",
            Self::Move => "Attack off the march",
            Self::Overrun => "Overrun",
            Self::Ambush => "Ambush",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Modifier {
    Intensity(Intensity),
    AcrossStream,
    AcrossRiver,
    FromTheSea,
    ArmourIntoCover,
    Ammunition,
    Ambush,
    Terrain(Terrain),
    DugIn,
    Fort,
    Marching,
    Uphill,
    Shock,
    CombinedArms,
    SeveralSides,
}

impl Modifier {
    pub fn name(self) -> &'static str {
        match self {
            Self::Intensity(intensity) => intensity.name(),
            Self::AcrossStream => "Across a stream",
            Self::AcrossRiver => "Across a river",
            Self::FromTheSea => "From the sea",
            Self::ArmourIntoCover => "Armour into cover",
            Self::Ammunition => "Extra ammunition",
            Self::Ambush => "Surprise",
            Self::Terrain(terrain) => terrain.name(),
            Self::DugIn => "Dug in",
            Self::Fort => "Fort",
            Self::Marching => "On the march",
            Self::Uphill => "Uphill",
            Self::Shock => "Armour in the open",
            Self::CombinedArms => "Infantry with tanks",
            Self::SeveralSides => "From several sides",
        }
    }

    /// Its name in a battle for this hex, whose terrain may be the author's own.
    pub fn name_at(self, map: &Map, at: Hex) -> &str {
        match (self, map.own_terrain_at(at)) {
            (Self::Terrain(_), Some(own)) => &own.name,
            _ => self.name(),
        }
    }
}

/// How a unit takes part in a battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Role {
    Troops,
    Guns,
    Aircraft,
    Ships,
}

impl Role {
    pub fn of_firer(kind: Kind) -> Self {
        match kind {
            Kind::Air => Self::Aircraft,
            Kind::Naval => Self::Ships,
            _ => Self::Guns,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Troops => "troops",
            Self::Guns => "guns",
            Self::Aircraft => "aircraft",
            Self::Ships => "warships",
        }
    }
}

/// One participant's share of a side's power.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Line<Who> {
    pub who: Who,
    pub role: Role,
    pub from: Option<Hex>,
    pub power: Power,
    /// Percentages; those of 100 are left out.
    pub modifiers: Vec<(Modifier, u16)>,
}

impl<Who> Line<Who> {
    /// No line has more modifiers than this.
    pub const MOST_MODIFIERS: u32 = 8;

    /// The same line under another name.
    pub fn named<Other>(&self, who: Other) -> Line<Other> {
        Line {
            who,
            role: self.role,
            from: self.from,
            power: self.power,
            modifiers: self.modifiers.clone(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct OddsBreakdown<Who> {
    pub attack: Vec<Line<Who>>,
    pub defence: Vec<Line<Who>>,
    /// What the difference in quality multiplies the odds by.
    #[cfg_attr(test, schemars(with = "(u64, u64)"))]
    pub quality: Fraction,
    /// The fire on either side counts up to this percentage of the troops that it supports.
    #[serde(default)]
    pub support_cap: Option<u16>,
}

impl<Who> OddsBreakdown<Who> {
    pub fn lines(&self) -> impl Iterator<Item = &Line<Who>> {
        self.attack.iter().chain(&self.defence)
    }
}

/// A battle as fought. `Who` is a unit in the truth, and only what a side could tell in its film.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Battle<Who> {
    pub kind: BattleKind,
    pub at: Hex,
    pub attacker: Side,
    pub intensity: Intensity,
    #[serde(rename = "reckoning")]
    pub breakdown: OddsBreakdown<Who>,
    pub odds_millionths: u64,
    pub column: usize,
    pub roll: u8,
    /// In a side's film: the enemy's lines have no power, and the odds are only those of the
    /// column.
    #[serde(default)]
    pub hides_enemy_figures: bool,
}

impl<Who> Battle<Who> {
    pub fn odds(&self) -> f64 {
        self.odds_millionths as f64 / 1e6
    }

    /// The same battle with other lines, as one side saw them.
    pub fn retold<Other>(
        &self,
        mut retell: impl FnMut(&[Line<Who>]) -> Vec<Line<Other>>,
    ) -> Battle<Other> {
        // The exact fraction would give away the number of units, so it gets a fixed denominator.
        const DENOMINATOR: u64 = 10_000;
        let quality = self.breakdown.quality;
        let breakdown = OddsBreakdown {
            attack: retell(&self.breakdown.attack),
            defence: retell(&self.breakdown.defence),
            quality: Fraction {
                numerator: quality.numerator * DENOMINATOR / quality.denominator,
                denominator: DENOMINATOR,
            },
            support_cap: self.breakdown.support_cap,
        };
        Battle {
            kind: self.kind,
            at: self.at,
            attacker: self.attacker,
            intensity: self.intensity,
            breakdown,
            odds_millionths: self.odds_millionths,
            column: self.column,
            roll: self.roll,
            hides_enemy_figures: self.hides_enemy_figures,
        }
    }
}
