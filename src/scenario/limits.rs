//! The greatest values that a scenario may give. See "Limits and warnings" in docs/scenarios.md.

/// Of a map, in hexes.
pub const LARGEST_SIDE: usize = 512;
pub const MOST_TURNS: u16 = 1000;
/// In one turn.
pub const MOST_HOURS: u16 = 168;
/// On both sides together, with their assets.
pub const MOST_UNITS: usize = 10_000;
/// Of attack, defence and the like.
pub const MOST_POINTS: u16 = 999;
/// Movement points.
pub const MOST_MP: u16 = 240;
