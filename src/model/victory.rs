//! Objectives, scores and the verdict.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Hex, PerSide, Points, Setup, Side, decimal};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Objective {
    pub at: Hex,
    pub points: u16,
    /// The holder when the game starts.
    pub held_by: Option<Side>,
}

/// The lead in points that each grade of win needs. A smaller lead than `minor` is a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Margins {
    pub minor: u16,
    pub major: u16,
    pub decisive: u16,
}

impl Default for Margins {
    fn default() -> Self {
        Self {
            minor: 0,
            major: 10,
            decisive: 20,
        }
    }
}

/// Victory points, fine enough to count one point of strength of the smallest part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Score(pub u64);

impl Score {
    const PER_POINT: u64 = Points::ONE.0 as u64 * 100;

    pub fn whole(points: u64) -> Self {
        Self(points * Self::PER_POINT)
    }

    /// What destroying this much strength of a unit of this size is worth.
    pub fn for_loss(size: Points, strength: u8) -> Self {
        Self(u64::from(size.0) * u64::from(strength))
    }

    pub fn as_f64(self) -> f64 {
        self.0 as f64 / Self::PER_POINT as f64
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&decimal(self.as_f64(), 1))
    }
}

/// Who holds each objective and what each side has destroyed: in truth, or as one side believes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Scoreboard {
    /// In the order of [`Setup::objectives`].
    pub holders: Vec<Option<Side>>,
    pub destroyed: PerSide<Score>,
}

impl Scoreboard {
    pub fn opening(setup: &Setup) -> Self {
        Self {
            holders: setup
                .objectives
                .iter()
                .map(|objective| objective.held_by)
                .collect(),
            destroyed: PerSide::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Grade {
    Minor,
    Major,
    Decisive,
}

impl Grade {
    pub fn name(self) -> &'static str {
        match self {
            Self::Minor => "minor",
            Self::Major => "major",
            Self::Decisive => "decisive",
        }
    }
}

/// How the game ended. Both sides learn all of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Verdict {
    pub winner: Option<(Side, Grade)>,
    #[serde(rename = "standing")]
    pub scoreboard: Scoreboard,
}

impl Verdict {
    pub fn headline(&self, setup: &Setup) -> String {
        match self.winner {
            Some((side, grade)) => {
                format!("A {} victory for {}", grade.name(), setup.sides[side].name)
            }
            None => "The battle is drawn".to_owned(),
        }
    }
}
