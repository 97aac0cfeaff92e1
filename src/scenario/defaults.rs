//! What a scenario gets when its file does not say, under each rule set.

use jiff::civil::{DateTime, datetime};

use super::{MOST_POINTS, file::Rules};
use crate::model::Kind;

pub const USUAL_SUPPLY_RANGE: u16 = 16;

impl Rules {
    pub fn usual_start(self) -> DateTime {
        match self {
            Self::Wego => datetime(1944, 6, 6, 6, 0, 0, 0),
            Self::Reactive => datetime(1862, 9, 17, 6, 0, 0, 0),
        }
    }

    pub fn usual_hours(self) -> u16 {
        match self {
            Self::Wego => 4,
            Self::Reactive => 1,
        }
    }

    /// The usual limit on a stack, and the greatest.
    pub fn stacking(self) -> (u16, u16) {
        match self {
            Self::Wego => (6, MOST_POINTS),
            Self::Reactive => (2, 6),
        }
    }

    /// The printed strength to give a new unit, under rules that require one.
    pub(super) fn usual_combat(self, kind: Kind) -> Option<u16> {
        match self {
            Self::Wego => None,
            Self::Reactive if kind == Kind::Infantry => Some(4),
            Self::Reactive => Some(3),
        }
    }
}
