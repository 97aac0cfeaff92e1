//! Counters: a NATO symbol, a size mark, a name, values and a strength bar.

use super::{
    Picture,
    brigade::Brigade,
    canvas::{Canvas, Figure},
    geometry::{Area, Point},
    palette::{self, BLACK, Colour, Livery, WHITE, rgb},
};
use crate::{
    fonts,
    knowledge::{Contact, SideView},
    model::{Kind, Points, Setup, Side, Stance, Supply, Unit, reactive::ReactiveTurn},
};

/// The side of a counter, in board units.
pub const COUNTER: f32 = 50.0;
/// The side of its picture, which has room for a shadow and for badges.
pub const COUNTER_PICTURE: f32 = 62.0;

/// All that is printed on a counter. Equal faces make equal pictures.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Face {
    Nato(Nato),
    Brigade(Brigade),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Nato {
    livery: Livery,
    /// `None` for a contact that is merely detected.
    symbol: Option<(Kind, Points)>,
    label: String,
    values: String,
    strength: Option<u8>,
    dug_in: bool,
    supply: Supply,
    stance: Stance,
}

fn values(attack: Points, defence: Points, movement: u16) -> String {
    format!("{:.0}-{:.0}-{movement}", attack.as_f64(), defence.as_f64())
}

fn label(key: &str) -> String {
    key.chars().take(7).collect()
}

impl Face {
    pub fn of_unit(setup: &Setup, unit: &Unit) -> Self {
        let profile = &unit.profile;
        Self::Nato(Nato {
            livery: palette::livery(setup, unit.side()),
            symbol: Some((profile.kind, profile.size)),
            label: label(&profile.key),
            values: if profile.kind.is_asset() {
                profile.attack.to_string()
            } else {
                values(profile.attack, profile.defence, profile.movement)
            },
            strength: Some(unit.strength),
            dug_in: unit.dug_in,
            supply: unit.supply,
            stance: unit.stance,
        })
    }

    pub fn of_contact(view: &SideView, contact: &Contact) -> Self {
        let dossier = contact.dossier.as_ref();
        Self::Nato(Nato {
            livery: palette::livery(&view.setup, view.side.enemy()),
            symbol: contact
                .identity
                .map(|identity| (identity.kind, identity.size)),
            label: dossier
                .map(|dossier| label(&dossier.key))
                .unwrap_or_default(),
            values: dossier.map_or("?".to_owned(), |dossier| {
                values(dossier.attack, dossier.defence, dossier.movement)
            }),
            strength: dossier.map(|dossier| dossier.strength),
            dug_in: dossier.is_some_and(|dossier| dossier.dug_in),
            supply: Supply::Supplied,
            stance: Stance::Defend,
        })
    }

    /// A counter that stands for a whole side.
    pub fn emblem(setup: &Setup, side: Side) -> Self {
        let (label, values) = Default::default();
        Self::Nato(Nato {
            livery: palette::livery(setup, side),
            symbol: Some((Kind::Hq, Points::ONE)),
            label,
            values,
            strength: Some(100),
            dug_in: false,
            supply: Supply::Supplied,
            stance: Stance::Defend,
        })
    }

    /// A unit in the style of the view's rule set.
    pub fn seen_in(view: &SideView, unit: &Unit) -> Self {
        match view.setup.rules.reactive() {
            Some(_) if view.verdict.is_none() => Self::of_brigade(&view.setup, unit, &view.round),
            _ => Self::at_rest(&view.setup, unit),
        }
    }

    /// A unit in the style of its rule set, outside any turn.
    pub fn at_rest(setup: &Setup, unit: &Unit) -> Self {
        if setup.rules.has_brigade_counters() {
            Self::of_brigade(setup, unit, &ReactiveTurn::default())
        } else {
            Self::of_unit(setup, unit)
        }
    }

    pub fn of_brigade(setup: &Setup, unit: &Unit, round: &ReactiveTurn) -> Self {
        Self::Brigade(Brigade::new(setup, unit, round))
    }

    /// What it covers when it lies at a point, with its trench and its badges.
    pub fn extent(&self, at: Point) -> Area {
        let (mut above, mut beside) = (0.0, 0.0);
        if let Self::Nato(face) = self {
            let overhang = (COUNTER_PICTURE - COUNTER) / 2.0;
            let is_short = face.supply != Supply::Supplied;
            above = if face.dug_in || is_short {
                overhang
            } else {
                0.0
            };
            beside = if face.stance != Stance::Defend || is_short {
                overhang
            } else {
                0.0
            };
        }
        Area::around(
            at + Point::new(beside, -above) / 2.0,
            Point::new(COUNTER + beside, COUNTER + above),
        )
    }

    fn livery(&self) -> Livery {
        match self {
            Self::Nato(face) => face.livery,
            Self::Brigade(face) => face.livery(),
        }
    }

    /// Too small to read, a counter is a block of its side's colour that stands out from the map.
    pub fn block(&self, pixels: u32) -> Option<Colour> {
        let Livery { card, badge, .. } = self.livery();
        (pixels < 22).then(|| match self {
            Self::Nato(_) if card.is_light() => badge.mixed(WHITE, 0.12),
            Self::Nato(_) => badge.mixed(BLACK, 0.3),
            Self::Brigade(_) => card,
        })
    }

    /// The counter in a square picture of this many pixels.
    pub fn paint(&self, pixels: u32) -> Picture {
        let frame = Area::around(Point::ZERO, Point::splat(COUNTER_PICTURE));
        let Some(mut canvas) = Canvas::new(frame, pixels as f32 / COUNTER_PICTURE) else {
            return Picture::default();
        };
        let block = self.block(pixels);
        let colour = block.unwrap_or(self.livery().card);
        let mut figure = Figure::default();
        let card =
            |offset: Point, margin: f32| Area::around(offset, Point::splat(COUNTER)).grown(margin);
        for spread in [2.4, 1.2, 0.0] {
            canvas.fill(
                &figure
                    .card(card(Point::new(1.0, 1.8), spread), 4.0 + spread)
                    .finish(),
                BLACK.faded(0.13),
            );
        }
        canvas.fill(
            &figure.card(card(Point::ZERO, 0.0), 4.5).finish(),
            colour.mixed(BLACK, 0.7),
        );
        canvas.fill(
            &figure.card(card(Point::ZERO, -0.9), 3.7).finish(),
            colour.mixed(WHITE, 0.3),
        );
        canvas.fill(
            &figure.card(card(Point::splat(0.4), -1.3), 3.4).finish(),
            colour,
        );
        match self {
            _ if block.is_some() => {}
            Self::Nato(face) => face.paint(&mut canvas),
            Self::Brigade(face) => face.paint(&mut canvas),
        }
        canvas.finish()
    }
}

impl Nato {
    fn paint(&self, canvas: &mut Canvas) {
        let (livery, mut figure) = (self.livery, Figure::default());
        let mut print = |text: &str, size, room, middle: Point, heading| {
            canvas.fill(
                &figure
                    .text(text, &fonts::COUNTER, size, room, middle, heading)
                    .finish(),
                livery.ink,
            );
        };
        let Some((kind, size)) = self.symbol else {
            return print("?", 30.0, COUNTER, Point::new(0.0, 11.0), Point::X);
        };
        let shift = Point::X * if self.label.is_empty() { 0.0 } else { 4.0 };
        print(
            echelon(kind, size),
            8.0,
            20.0,
            shift + Point::new(0.0, -16.8),
            Point::X,
        );
        print(
            &self.label,
            10.5,
            23.0,
            Point::new(-13.6, -10.0),
            Point::NEG_Y,
        );
        print(&self.values, 15.5, 44.0, Point::new(0.0, 15.6), Point::X);
        symbol(canvas, kind, shift + Point::new(0.0, -7.0), livery.badge);
        self.paint_state(canvas);
    }

    fn paint_state(&self, canvas: &mut Canvas) {
        let mut figure = Figure::default();
        if let Some(strength) = self.strength {
            let bar = |share: f32| {
                [
                    Point::new(-19.0, 20.2),
                    Point::new(-19.0 + 38.0 * share, 20.2),
                ]
            };
            canvas.stroke(&figure.line(&bar(1.0)).finish(), 3.6, BLACK.faded(0.55));
            canvas.stroke(
                &figure.line(&bar(f32::from(strength) / 100.0)).finish(),
                2.4,
                health(strength),
            );
        }
        if self.dug_in {
            let teeth = (0..16).map(|corner| {
                Point::new(
                    -21.0 + ((corner + 1) / 2) as f32 * 5.25,
                    if corner / 2 % 2 == 0 { -25.0 } else { -29.0 },
                )
            });
            let trench = figure.line(&teeth.collect::<Vec<_>>()).finish();
            canvas.stroke(&trench, 3.4, palette::PAPER);
            canvas.stroke(&trench, 1.8, rgb(0x5a3a1a));
        }
        let mut badge = |corner: Point, colour, text: &str| {
            canvas.fill(&figure.disc(corner, 7.2).finish(), WHITE);
            canvas.fill(&figure.disc(corner, 6.2).finish(), colour);
            canvas.fill(
                &figure
                    .text(
                        text,
                        &fonts::COUNTER,
                        11.0,
                        9.0,
                        corner + Point::Y * 3.9,
                        Point::X,
                    )
                    .finish(),
                WHITE,
            );
        };
        if self.supply != Supply::Supplied {
            badge(
                Point::new(22.5, -22.0),
                palette::of_supply(self.supply),
                &"!".repeat(self.supply as usize),
            );
        }
        if self.stance != Stance::Defend {
            badge(
                Point::new(23.0, -6.0),
                palette::TAG,
                &self.stance.name()[..1],
            );
        }
    }
}

/// The colour of a strength or readiness bar.
pub fn health(percent: u8) -> Colour {
    match percent {
        70.. => rgb(0x62c46e),
        45.. => rgb(0xf0a830),
        _ => rgb(0xf0564a),
    }
}

fn echelon(kind: Kind, size: Points) -> &'static str {
    match size.0 / Points::ONE.0 {
        _ if kind.is_asset() => "",
        _ if kind == Kind::Hq => "XX",
        0 => "I",
        1 | 2 => "I I",
        3 | 4 => "I I I",
        _ => "X",
    }
}

fn symbol(canvas: &mut Canvas, kind: Kind, middle: Point, badge: Colour) {
    let half = Point::new(12.5, 8.2);
    let at = |points: &[(f32, f32)]| {
        points
            .iter()
            .map(|&(x, y)| middle + Point::new(x, y) * half)
            .collect::<Vec<_>>()
    };
    let (mut lines, mut solids) = (Figure::default(), Figure::default());
    let frame = at(&[(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]);
    canvas.fill(&solids.polygon(&frame).finish(), badge);
    let (rising, falling) = (
        at(&[(-1.0, 1.0), (1.0, -1.0)]),
        at(&[(-1.0, -1.0), (1.0, 1.0)]),
    );
    let baseline = middle + Point::Y * 4.3;
    match kind {
        Kind::Infantry => lines.line(&rising).line(&falling),
        Kind::Motorised => lines
            .line(&rising)
            .line(&falling)
            .line(&at(&[(0.0, -1.0), (0.0, 1.0)])),
        Kind::Armour => lines.card(Area::around(middle, Point::new(17.5, 8.6)), 4.3),
        Kind::Recon | Kind::Cavalry => lines.line(&rising),
        Kind::Engineer => lines
            .line(&at(&[
                (-0.55, 0.4),
                (-0.55, -0.4),
                (0.55, -0.4),
                (0.55, 0.4),
            ]))
            .line(&at(&[(0.0, -0.4), (0.0, 0.4)])),
        Kind::AntiTank => lines.line(&at(&[(-1.0, 1.0), (0.0, -1.0), (1.0, 1.0)])),
        Kind::Artillery => solids.disc(middle, 3.4),
        Kind::AntiAir => lines.line(&at(&[
            (-1.0, 1.0),
            (-0.7, 0.3),
            (-0.35, -0.05),
            (0.0, -0.15),
            (0.35, -0.05),
            (0.7, 0.3),
            (1.0, 1.0),
        ])),
        Kind::Hq => solids.text("HQ", &fonts::COUNTER, 12.0, 20.0, baseline, Point::X),
        Kind::Ground => solids.text("SF", &fonts::COUNTER, 12.0, 20.0, baseline, Point::X),
        Kind::Air => solids
            .polygon(&at(&[(-0.7, -0.45), (0.0, 0.0), (-0.7, 0.45)]))
            .polygon(&at(&[(0.7, -0.45), (0.0, 0.0), (0.7, 0.45)])),
        Kind::Naval => lines
            .line(&at(&[(0.0, -0.65), (0.0, 0.65)]))
            .line(&at(&[(-0.25, -0.35), (0.25, -0.35)]))
            .line(&at(&[
                (-0.5, 0.1),
                (-0.3, 0.5),
                (0.0, 0.65),
                (0.3, 0.5),
                (0.5, 0.1),
            ])),
    };
    canvas.stroke(&lines.polygon(&frame).finish(), 1.35, WHITE);
    canvas.fill(&solids.finish(), WHITE);
}
