//! Pictures of dice.

use super::{
    Marks,
    geometry::{AXES, Point, rounded_polygon},
    palette::{INK, PAPER, WHITE, rgb},
};

/// Half the side of a die on the board.
const HALF_SIDE: f32 = 15.0;

/// Where the pips of a face lie, on a die that reaches from −1 to 1.
pub fn pips(face: u8) -> Vec<Point> {
    // Each of these has a twin across the middle.
    let pairs = [
        Point::new(0.5, -0.5),
        Point::new(0.5, 0.5),
        Point::new(0.5, 0.0),
    ];
    let mut pips = Vec::new();
    for pip in pairs.into_iter().take(usize::from(face / 2)) {
        pips.extend([pip, -pip]);
    }
    if face % 2 == 1 {
        pips.push(Point::ZERO);
    }
    pips
}

impl Marks {
    /// The averaging die is the yellow one. `angle` is in radians.
    pub fn die(&mut self, at: Point, face: u8, is_averaging: bool, angle: f32, opacity: f32) {
        let rotation = Point::from_angle(angle);
        let mut outline = Vec::new();
        for outward in AXES {
            for along in [-0.85, -0.5, 0.5, 0.85] {
                outline.push(at + rotation.rotate(outward + outward.perp() * along) * HALF_SIDE);
            }
        }
        let fill = if is_averaging {
            rgb(0xffd977)
        } else {
            PAPER.mixed(WHITE, 0.7)
        };
        let ink = INK.faded(opacity);
        self.polygon(rounded_polygon(outline, 1), fill.faded(opacity), 1.6, ink);
        for pip in pips(face) {
            self.disc(at + rotation.rotate(pip) * HALF_SIDE, 2.8, ink);
        }
    }
}
