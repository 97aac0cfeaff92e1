//! What each level knows how to do under the Reactive rules, and how much it tries. No level is
//! told more, or rolls better, than a player.

use crate::model::Level;

#[derive(Clone, Copy, Debug)]
pub struct Skills {
    /// The most units that it brings up for one fight, and that it expects the enemy to.
    pub most_moves: usize,
    pub most_moves_feared: usize,
    /// How many assaults it plays through in a go.
    pub assaults_tried: usize,
    /// How many units it compares for a quiet move, and how many hexes for each.
    pub units_tried: usize,
    pub hexes_tried: usize,
    /// How many ways of fighting for a hex it plays through, and how many advances after each.
    pub fights_tried: usize,
    pub advances_tried: usize,
    /// It plans to cut off retreats, and expects the enemy to.
    pub surrounds: bool,
    /// It asks what either side could do in the next turn.
    pub looks_ahead: bool,
    /// It keeps its fighting units back, and marks time with others, until the enemy has moved.
    pub waits: bool,
    /// The chance in each go that it fails to look at an enemy hex.
    pub oversight: f64,
    /// How many times the usual part chance has in its choice of a go.
    pub whims: f32,
}

impl Skills {
    pub fn of(level: Level) -> Self {
        match level {
            Level::Easy => Self {
                most_moves: 2,
                most_moves_feared: 1,
                assaults_tried: 2,
                units_tried: 1,
                hexes_tried: 2,
                fights_tried: 1,
                advances_tried: 1,
                surrounds: false,
                looks_ahead: false,
                waits: false,
                oversight: 0.5,
                whims: 20.0,
            },
            Level::Normal => Self {
                most_moves: 3,
                most_moves_feared: 3,
                assaults_tried: 3,
                units_tried: 2,
                hexes_tried: 4,
                fights_tried: 1,
                advances_tried: 1,
                surrounds: true,
                looks_ahead: true,
                waits: false,
                oversight: 0.0,
                whims: 1.0,
            },
            Level::Hard => Self {
                most_moves: 4,
                most_moves_feared: 3,
                assaults_tried: 8,
                units_tried: 3,
                hexes_tried: 10,
                fights_tried: 3,
                advances_tried: 2,
                surrounds: true,
                looks_ahead: true,
                waits: true,
                oversight: 0.0,
                whims: 1.0,
            },
        }
    }
}
