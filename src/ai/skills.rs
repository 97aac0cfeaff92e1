//! What each level of the computer knows how to do. No level is told more, or rolls better, than a player.

use crate::model::Level;

#[derive(Clone, Copy, Debug)]
pub struct Skills {
    /// How many doctrines it drafts a WEGO plan under, and how often it rehearses each.
    pub doctrines: usize,
    pub rehearsals: usize,
    /// It digs in, guards its rear, and sends aircraft on strikes. Under the Reactive rules it cuts off retreats,
    /// and fears for its own.
    pub is_trained: bool,
    /// It shells what it cannot assault, picks intensities, gives ground when outmatched, attacks with more of its
    /// army, and reckons with garrisons that it cannot see. Under the Reactive rules it sees slighter chances, takes
    /// more care, and looks at the enemy's best reply to every move.
    pub is_veteran: bool,
}

impl Skills {
    pub fn of(level: Level) -> Self {
        let (doctrines, rehearsals) = [(1, 0), (3, 6), (6, 12)][level as usize];
        Self {
            doctrines,
            rehearsals,
            is_trained: level != Level::Easy,
            is_veteran: level == Level::Hard,
        }
    }
}
