//! The tools that the map is drawn with.

use crate::model::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Select,
    Brush,
    Fill,
    Road,
    Trail,
    River,
    Stream,
    Bridge,
    BlownBridge,
    Ford,
    Place,
    Objective,
    Rubble,
    SupplySource,
    Mines,
    Fort,
    Depot,
    Unit(Kind),
}

impl Tool {
    /// Such a tool is dragged from corner to corner, and the others from hex to hex.
    pub fn draws_water(self) -> bool {
        matches!(self, Self::River | Self::Stream)
    }

    pub fn marks_hexsides(self) -> bool {
        self.draws_water() || matches!(self, Self::Bridge | Self::BlownBridge | Self::Ford)
    }

    pub fn hint(self) -> &'static str {
        match self {
            Self::Select => {
                "Click a hex to see what is in it. Drag a unit to move it, or the ground to pan."
            }
            Self::Brush => {
                "Drag to paint. The right button paints clear ground, and the middle one pans."
            }
            Self::Fill => "Click to paint all the joined ground of one kind, up to any river.",
            Self::Road | Self::Trail => {
                "Drag from hex to hex. It gets a bridge or a ford where it crosses a river. \
                The right button erases."
            }
            Self::River | Self::Stream => {
                "Drag along the hexsides, or click one. The right button erases."
            }
            Self::Bridge | Self::BlownBridge | Self::Ford => {
                "Click a hexside with water on it. The right button erases."
            }
            Self::Place
            | Self::Objective
            | Self::Rubble
            | Self::SupplySource
            | Self::Mines
            | Self::Fort
            | Self::Depot
            | Self::Unit(_) => {
                "Click a hex to put it there, and change it under Hex on the right. \
                The right button erases."
            }
        }
    }
}
