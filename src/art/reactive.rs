//! What the Reactive rules put on the board: fights due and building, a fight being planned, and dice.

use super::{
    Layers, Marks,
    geometry::{Point, centre, corners, rounded},
    palette::{ATTACK, FIRE, INK, MARCH, PAPER, WHITE, rgb},
};
use crate::{
    model::{Hex, UnitId, reactive::Attack},
    rules::reactive::Board,
};

impl Layers {
    pub fn round(&mut self, board: &Board) {
        for &(_, hex) in &board.round.building {
            self.under
                .polygon(corners(hex), MARCH.faded(0.3), 3.0, MARCH);
            self.over
                .tag(centre(hex) - Point::Y * 33.0, "Building", MARCH);
        }
        let is_open = board.round.aftermath.is_none();
        let due = board.due(board.round.to_act);
        for (unit, at) in board
            .round
            .owing
            .iter()
            .map(|&id| board.unit(id))
            .filter_map(|unit| Some((unit, unit.at()?)))
        {
            if is_open && due.contains(&unit) {
                self.over
                    .minor_tag(centre(at) + Point::Y * 31.0, "Fight due", ATTACK);
            }
            for foe in board.foes_of(unit) {
                self.under
                    .line(vec![centre(at), centre(foe)], 9.0, ATTACK.faded(0.55));
            }
        }
    }

    pub fn attack(&mut self, attack: &Attack, place: impl Fn(UnitId) -> Option<Hex>, opacity: f32) {
        for &target in &attack.targets {
            self.under.polygon(
                corners(target),
                ATTACK.faded(0.25 * opacity),
                2.6,
                ATTACK.faded(opacity),
            );
            attack
                .attackers
                .iter()
                .filter_map(|&id| place(id))
                .for_each(|from| self.over.thrust(from, target, ATTACK.faded(opacity)));
        }
        for from in attack.guns.iter().filter_map(|&id| place(id)) {
            if let Some(&target) = attack
                .targets
                .iter()
                .min_by_key(|target| target.distance(from))
            {
                self.over
                    .line_of_fire(centre(from), centre(target), FIRE.faded(opacity));
            }
        }
    }
}

/// Where the pips of a face lie, on a die that reaches from −1 to 1.
pub fn pips(face: u8) -> Vec<Point> {
    let pairs = [
        (2, Point::new(0.5, -0.5)),
        (4, Point::new(0.5, 0.5)),
        (6, Point::new(0.5, 0.0)),
    ];
    let paired = pairs
        .into_iter()
        .filter(|&(from, _)| face >= from)
        .flat_map(|(_, pip)| [pip, -pip]);
    paired
        .chain((face % 2 == 1).then_some(Point::ZERO))
        .collect()
}

impl Marks {
    /// The averaging die is the yellow one.
    pub fn die(&mut self, at: Point, face: u8, is_averaging: bool, turned: f32, opacity: f32) {
        const HALF: f32 = 15.0;
        let place = |point: Point| at + Point::from_angle(turned).rotate(point) * HALF;
        let sides = [Point::X, Point::Y, Point::NEG_X, Point::NEG_Y]
            .map(|out| [-0.85, -0.5, 0.5, 0.85].map(|along| place(out + out.perp() * along)));
        let ivory = if is_averaging {
            rgb(0xffd977)
        } else {
            PAPER.mixed(WHITE, 0.7)
        };
        self.polygon(
            rounded(sides.concat(), true, 1),
            ivory.faded(opacity),
            1.6,
            INK.faded(opacity),
        );
        pips(face)
            .into_iter()
            .for_each(|pip| self.disc(place(pip), 2.8, INK.faded(opacity)));
    }
}
