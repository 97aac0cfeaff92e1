//! An intent as the staff works on it: what is to be done, where, and by whom.

use crate::model::{Hex, UnitId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Take,
    Hold,
    Screen,
    FallBack,
    Reserve,
    /// Go off the map by an exit.
    Leave,
}

#[derive(Clone, Debug)]
pub struct Task {
    pub purpose: Purpose,
    /// The place, or the line in order. There is at least one, and all are on the map.
    pub hexes: Vec<Hex>,
    /// The victory points that hang on it.
    pub worth: f32,
    /// All on the map, and troops and followers alike.
    pub units: Vec<UnitId>,
    /// A player's intent is kept to the letter. The general lets his units choose their own ground
    /// near the place, and take whatever chance offers.
    pub is_strict: bool,
}

impl Task {
    pub fn place(&self) -> Hex {
        self.hexes[self.hexes.len() / 2]
    }

    pub fn distance(&self, hex: Hex) -> u32 {
        let distances = self.hexes.iter().map(|other| other.distance(hex));
        distances.min().unwrap_or(0)
    }

    pub fn is_offensive(&self) -> bool {
        matches!(self.purpose, Purpose::Take | Purpose::Leave)
    }

    /// Whether its troops attack at all.
    pub fn fights(&self) -> bool {
        match self.purpose {
            Purpose::Take | Purpose::Leave | Purpose::Hold => true,
            Purpose::Reserve => !self.is_strict,
            Purpose::Screen | Purpose::FallBack => false,
        }
    }
}
