//! Standing orders: what a commander has told his staff, which lasts until he changes it.
//!
//! The resolver keeps them and never acts on them. The staff turns them into ordinary orders.

use serde::{Deserialize, Serialize};

use super::{Hex, Points};

/// The most hexes that a line may be drawn through.
pub const MOST_LINE_POINTS: usize = 32;
/// The most hexes that a whole line may cover.
pub const LONGEST_LINE: u32 = 300;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Boldness {
    Careful,
    #[default]
    Steady,
    Bold,
}

impl Boldness {
    pub const ALL: [Self; 3] = [Self::Careful, Self::Steady, Self::Bold];

    pub fn name(self) -> &'static str {
        match self {
            Self::Careful => "Careful",
            Self::Steady => "Steady",
            Self::Bold => "Bold",
        }
    }
}

/// What a formation is to achieve. A line runs straight from each of its hexes to the next.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub enum Intent {
    Take {
        at: Hex,
        #[serde(default)]
        boldness: Boldness,
    },
    Hold {
        line: Vec<Hex>,
        #[serde(default)]
        boldness: Boldness,
    },
    Screen {
        line: Vec<Hex>,
        #[serde(default)]
        boldness: Boldness,
    },
    FallBack {
        line: Vec<Hex>,
        #[serde(default)]
        boldness: Boldness,
    },
    Reserve {
        at: Hex,
        #[serde(default)]
        boldness: Boldness,
    },
    /// The player orders its units himself, whatever intent its superior has.
    Manual,
}

impl Intent {
    /// The place, or the hexes that the line is drawn through.
    pub fn points(&self) -> &[Hex] {
        match self {
            Self::Take { at, .. } | Self::Reserve { at, .. } => std::slice::from_ref(at),
            Self::Hold { line, .. } | Self::Screen { line, .. } | Self::FallBack { line, .. } => {
                line
            }
            Self::Manual => &[],
        }
    }

    /// Every hex of the place or the line, in order. Some may be just off the map.
    pub fn hexes(&self) -> Vec<Hex> {
        let points = self.points();
        let mut hexes: Vec<Hex> = points.first().copied().into_iter().collect();
        for [from, to] in points.array_windows() {
            let leg = from.axial().line_to(to.axial());
            hexes.extend(leg.skip(1).map(Hex::from_axial));
        }
        hexes
    }

    /// How many hexes the place or the line covers.
    pub fn length(&self) -> u32 {
        let points = self.points();
        let legs = points.array_windows().map(|[from, to]| from.distance(*to));
        legs.fold(u32::from(!points.is_empty()), u32::saturating_add)
    }

    pub fn boldness(&self) -> Boldness {
        match *self {
            Self::Take { boldness, .. }
            | Self::Hold { boldness, .. }
            | Self::Screen { boldness, .. }
            | Self::FallBack { boldness, .. }
            | Self::Reserve { boldness, .. } => boldness,
            Self::Manual => Boldness::default(),
        }
    }
}

/// A standing order to one unit, in place of its formation's intent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Duty {
    /// Guns, ships or aircraft fire wherever they help most, and do not move.
    Support,
    /// It keeps its hex, and digs in.
    StayPut,
}

/// An attack that the staff offered and the player cancelled, with how things then stood.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Declined {
    pub from: Hex,
    pub target: Hex,
    /// What the enemy there was supposed to have.
    pub defence: Points,
}

/// One unit's standing orders.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Standing {
    /// Only an Hq has one. Without, it follows its superior's.
    pub intent: Option<Intent>,
    pub duty: Option<Duty>,
    pub declined: Option<Declined>,
}

impl Standing {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}
