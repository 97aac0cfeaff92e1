//! What each level of the computer knows how to do. No level is told more, or rolls better, than a
//! player.

use crate::model::Level;

#[derive(Clone, Copy, Debug)]
pub struct Skills {
    /// How often it rehearses each way of carrying out a WEGO plan.
    pub rehearsals: usize,
    /// How often each unit chooses its hex, knowing more each time of where the rest are going.
    pub rounds_of_manoeuvre: usize,
    /// The share of its orders that it forgets to give.
    pub oversights: f64,
    /// It digs in, splits, holds a front, guards its rear, keeps a reserve, gives up hopeless
    /// attacks, relieves worn units, and picks intensities and stances.
    pub is_trained: bool,
    /// In deployment, it allows for garrisons that it cannot see, and under the WEGO rules is bolder.
    pub is_veteran: bool,
}

impl Skills {
    pub fn of(level: Level) -> Self {
        match level {
            Level::Easy => Self {
                rehearsals: 0,
                rounds_of_manoeuvre: 1,
                oversights: 0.08,
                is_trained: false,
                is_veteran: false,
            },
            Level::Normal => Self {
                rehearsals: 0,
                rounds_of_manoeuvre: 2,
                oversights: 0.0,
                is_trained: true,
                is_veteran: false,
            },
            Level::Hard => Self {
                rehearsals: 36,
                rounds_of_manoeuvre: 2,
                oversights: 0.0,
                is_trained: true,
                is_veteran: true,
            },
        }
    }
}
