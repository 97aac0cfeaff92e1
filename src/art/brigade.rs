//! Counters of the 1860s: a name, a picture of the arm, and one big number.

use super::{
    canvas::{Canvas, Figure},
    geometry::{Area, Point, circle},
    palette::{self, Colour, Livery, rgb},
};
use crate::{
    fonts,
    model::{Kind, Setup, Unit, reactive::ReactiveTurn},
};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Brigade {
    colours: Livery,
    kind: Kind,
    name: String,
    combat: u32,
    limbered: bool,
    blown: bool,
    spent: bool,
}

impl Brigade {
    pub fn new(setup: &Setup, unit: &Unit, round: &ReactiveTurn) -> Self {
        let is_through = round.has_acted(unit.id) && !round.owing.contains(&unit.id);
        Self {
            colours: palette::livery(setup, unit.side()),
            kind: unit.kind(),
            name: unit.name().chars().take(14).collect(),
            combat: unit.profile.attack.rounded_down(),
            limbered: unit.limbered,
            blown: unit.blown_until.is_some(),
            spent: is_through || round.done[unit.side()],
        }
    }

    /// Washed out once the unit is spent. A dark counter is trimmed with brass.
    pub(super) fn livery(&self) -> Livery {
        let Livery { card, ink, badge } = self.colours;
        let wash =
            |colour: Colour| colour.mixed(rgb(0x8f8c84), if self.spent { 0.55 } else { 0.0 });
        Livery {
            card: wash(card),
            ink: if self.spent {
                ink.mixed(wash(card), 0.35)
            } else {
                ink
            },
            badge: wash(if card.is_light() {
                badge
            } else {
                rgb(0xe6c566)
            }),
        }
    }

    pub(super) fn paint(&self, canvas: &mut Canvas) {
        let (Livery { ink, badge, .. }, mut figure) = (self.livery(), Figure::default());
        canvas.stroke(
            &figure
                .card(Area::around(Point::ZERO, Point::splat(44.0)), 2.0)
                .finish(),
            0.7,
            badge,
        );
        let name = figure
            .text(
                &self.name,
                &fonts::SERIF,
                13.5,
                41.0,
                Point::new(0.0, -10.5),
                Point::X,
            )
            .finish();
        canvas.fill(&name, ink);
        canvas.stroke(&name, 0.35, ink);
        let number = figure
            .text(
                &self.combat.to_string(),
                &fonts::COUNTER,
                23.0,
                17.0,
                Point::new(12.5, 13.0),
                Point::X,
            )
            .finish();
        canvas.fill(&number, ink);
        self.paint_arm(canvas, Point::new(-8.5, 4.5));
        if let Some(state) = [(self.limbered, "LIMBERED"), (self.blown, "BLOWN")]
            .into_iter()
            .find_map(|(is_so, word)| is_so.then_some(word))
        {
            canvas.fill(
                &figure
                    .card(
                        Area::around(Point::new(0.0, 20.0), Point::new(44.0, 9.0)),
                        2.0,
                    )
                    .finish(),
                badge,
            );
            canvas.fill(
                &figure
                    .text(
                        state,
                        &fonts::COUNTER,
                        8.5,
                        40.0,
                        Point::new(0.0, 23.0),
                        Point::X,
                    )
                    .finish(),
                self.livery().card,
            );
        }
    }

    fn paint_arm(&self, canvas: &mut Canvas, middle: Point) {
        let (Livery { card, ink, badge }, mut figure) = (self.livery(), Figure::default());
        let at = |points: &[(f32, f32)], mirror: f32| {
            points
                .iter()
                .map(|&(x, y)| middle + Point::new(x * mirror, y))
                .collect::<Vec<_>>()
        };
        let mut stroke = |points: Vec<Point>, width, colour| {
            canvas.stroke(&figure.line(&points).finish(), width, colour)
        };
        match self.kind {
            Kind::Artillery => {
                let hub = middle + Point::new(0.5, 2.5);
                stroke(at(&[(0.0, 2.0), (-10.0, 8.0)], 1.0), 2.0, badge);
                stroke(at(&[(-5.0, -2.0), (10.0, -6.0)], 1.0), 3.4, ink);
                stroke(vec![hub, hub + 0.01], 11.0, card);
                circle(hub, 5.6)
                    .into_iter()
                    .step_by(6)
                    .for_each(|rim| stroke(vec![hub, rim], 0.8, badge));
                stroke(
                    circle(hub, 5.8)
                        .into_iter()
                        .chain([hub + Point::X * 5.8])
                        .collect(),
                    1.5,
                    badge,
                );
            }
            Kind::Cavalry => {
                let horse = [
                    (-7.5, 9.0),
                    (-7.5, 2.0),
                    (-6.0, -3.5),
                    (-3.0, -7.0),
                    (0.0, -8.2),
                    (1.0, -10.6),
                    (2.6, -7.6),
                    (5.0, -5.0),
                    (9.6, 0.6),
                    (8.2, 3.0),
                    (6.0, 2.6),
                    (2.2, 0.2),
                    (1.4, 2.6),
                    (4.4, 9.0),
                ];
                stroke(at(&horse[..5], 1.0), 2.6, ink);
                canvas.fill(&figure.polygon(&at(&horse, 1.0)).finish(), badge);
                canvas.fill(
                    &figure.disc(middle + Point::new(2.6, -4.0), 0.9).finish(),
                    card,
                );
            }
            _ => {
                for mirror in [1.0, -1.0] {
                    stroke(at(&[(-4.0, 3.6), (9.6, -8.6)], mirror), 1.3, ink);
                    stroke(at(&[(-5.0, 4.4), (3.6, -3.0)], mirror), 2.0, badge);
                    stroke(at(&[(-8.4, 8.0), (-5.4, 4.8)], mirror), 3.4, badge);
                }
            }
        }
    }
}
