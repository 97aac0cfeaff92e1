//! What each level of the computer knows how to do. No level is told more, or rolls better, than a
//! player.

use crate::model::Level;

#[derive(Clone, Copy, Debug)]
pub struct Skills {
    /// How many doctrines it drafts a WEGO plan under.
    pub doctrines: usize,
    /// How often it rehearses each draft.
    pub rehearsals: usize,
    /// It digs in, guards its rear, relieves worn units, and sends aircraft on strikes. Under the
    /// Reactive rules it cuts off retreats, and fears for its own.
    pub is_trained: bool,
    /// It shells what it cannot assault, picks intensities, gives ground when outmatched, attacks
    /// with more of its army, and allows for garrisons that it cannot see. Under the Reactive rules
    /// it sees slighter chances, takes more care, and looks at the enemy's best reply to each move.
    pub is_veteran: bool,
}

impl Skills {
    pub fn of(level: Level) -> Self {
        match level {
            Level::Easy => Self {
                doctrines: 1,
                rehearsals: 0,
                is_trained: false,
                is_veteran: false,
            },
            Level::Normal => Self {
                doctrines: 3,
                rehearsals: 6,
                is_trained: true,
                is_veteran: false,
            },
            Level::Hard => Self {
                doctrines: 6,
                rehearsals: 12,
                is_trained: true,
                is_veteran: true,
            },
        }
    }
}
