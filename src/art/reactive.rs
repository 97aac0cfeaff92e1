//! What the Reactive rules put on the board: fights due, building work, and an attack.

use super::{
    Layers,
    geometry::{Point, centre, corners},
    palette::{ATTACK, FIRE, MARCH},
};
use crate::{
    model::{Hex, UnitId, reactive::Attack},
    rules::reactive::Board,
};

impl Layers {
    /// What is under way in this turn: building work, and the fights that units owe.
    pub fn round(&mut self, board: &Board) {
        let turn = board.round;
        for &(_, hex) in &turn.building {
            self.under
                .polygon(corners(hex), MARCH.faded(0.3), 3.0, MARCH);
            self.over
                .tag(centre(hex) - Point::Y * 33.0, "Building", MARCH);
        }
        let due = board.due(turn.to_act);
        for &id in &turn.owing {
            let unit = board.unit(id);
            let Some(at) = unit.at() else { continue };
            if turn.aftermath.is_none() && due.contains(&unit) {
                self.over
                    .minor_tag(centre(at) + Point::Y * 31.0, "Fight due", ATTACK);
            }
            for foe in board.foes_of(unit) {
                self.under
                    .line(vec![centre(at), centre(foe)], 9.0, ATTACK.faded(0.55));
            }
        }
    }

    /// Arrows from every attacker to every target, and from each gun to the target nearest to it.
    pub fn attack(
        &mut self,
        attack: &Attack,
        hex_of: impl Fn(UnitId) -> Option<Hex>,
        opacity: f32,
    ) {
        let colour = ATTACK.faded(opacity);
        for &target in &attack.targets {
            self.under
                .polygon(corners(target), ATTACK.faded(0.25 * opacity), 2.6, colour);
            for from in attack.attackers.iter().filter_map(|&id| hex_of(id)) {
                self.over.thrust(from, target, colour);
            }
        }
        for from in attack.guns.iter().filter_map(|&id| hex_of(id)) {
            let nearest = attack
                .targets
                .iter()
                .min_by_key(|target| target.distance(from));
            if let Some(&target) = nearest {
                self.over
                    .line_of_fire(centre(from), centre(target), FIRE.faded(opacity));
            }
        }
    }
}
