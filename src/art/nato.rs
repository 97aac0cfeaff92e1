//! Counters of the 1940s: a NATO symbol, a size mark, a name, values and a strength bar.

use super::{
    COUNTER,
    canvas::Canvas,
    geometry::{Area, Point},
    palette::{self, BLACK, Colour, PAPER, SideColours, TAG, WHITE, rgb},
    path::{PathBuilder, Text},
};
use crate::{
    fonts,
    knowledge::{Contact, SideView},
    model::{Kind, Points, Setup, Side, Stance, Supply, Unit},
};

const LONGEST_LABEL: usize = 7;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct NatoFace {
    pub(super) colours: SideColours,
    /// `None` for a contact that is merely detected.
    symbol: Option<Symbol>,
    label: String,
    values: String,
    strength: Option<u8>,
    dug_in: bool,
    supply: Supply,
    stance: Stance,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Symbol {
    kind: Kind,
    size: Points,
}

impl NatoFace {
    pub(super) fn of_unit(setup: &Setup, unit: &Unit) -> Self {
        let profile = &unit.profile;
        let values = if profile.kind.is_asset() {
            profile.attack.to_string()
        } else {
            values(profile.attack, profile.defence, profile.movement)
        };
        Self {
            colours: palette::livery(setup, unit.side()),
            symbol: Some(Symbol {
                kind: profile.kind,
                size: profile.size,
            }),
            label: label(&profile.key),
            values,
            strength: Some(unit.strength),
            dug_in: unit.dug_in,
            supply: unit.supply,
            stance: unit.stance,
        }
    }

    pub(super) fn of_contact(view: &SideView, contact: &Contact) -> Self {
        let mut face = Self::blank(&view.setup, view.side.enemy());
        if let Some(identity) = contact.identity {
            face.symbol = Some(Symbol {
                kind: identity.kind,
                size: identity.size,
            });
        }
        if let Some(dossier) = &contact.dossier {
            face.label = label(&dossier.key);
            face.values = values(dossier.attack, dossier.defence, dossier.movement);
            face.strength = Some(dossier.strength);
            face.dug_in = dossier.dug_in;
        } else {
            face.values = "?".to_owned();
        }
        face
    }

    pub(super) fn emblem(setup: &Setup, side: Side) -> Self {
        Self {
            symbol: Some(Symbol {
                kind: Kind::Hq,
                size: Points::ONE,
            }),
            strength: Some(100),
            ..Self::blank(setup, side)
        }
    }

    fn blank(setup: &Setup, side: Side) -> Self {
        Self {
            colours: palette::livery(setup, side),
            symbol: None,
            label: String::new(),
            values: String::new(),
            strength: None,
            dug_in: false,
            supply: Supply::Supplied,
            stance: Stance::Defend,
        }
    }

    fn has_supply_badge(&self) -> bool {
        self.supply != Supply::Supplied
    }

    fn has_stance_badge(&self) -> bool {
        self.stance != Stance::Defend
    }

    pub(super) fn overhangs_top(&self) -> bool {
        self.dug_in || self.has_supply_badge()
    }

    pub(super) fn overhangs_right(&self) -> bool {
        self.has_stance_badge() || self.has_supply_badge()
    }

    pub(super) fn paint(&self, canvas: &mut Canvas) {
        let SideColours { ink, badge, .. } = self.colours;
        let Some(symbol) = self.symbol else {
            let query = counter_text("?", 30.0).squeezed_to(COUNTER);
            canvas.fill(&query.path_at(Point::new(0.0, 11.0)), ink);
            return;
        };
        // The label runs up the left edge, and the symbol makes room for it.
        let symbol_x = if self.label.is_empty() { 0.0 } else { 4.0 };
        let size_mark = counter_text(symbol.size_mark(), 8.0).squeezed_to(20.0);
        let label = counter_text(&self.label, 10.5)
            .squeezed_to(23.0)
            .running_up();
        let values = counter_text(&self.values, 15.5).squeezed_to(44.0);
        canvas.fill(&size_mark.path_at(Point::new(symbol_x, -16.8)), ink);
        canvas.fill(&label.path_at(Point::new(-13.6, -10.0)), ink);
        canvas.fill(&values.path_at(Point::new(0.0, 15.6)), ink);
        symbol.paint(canvas, Point::new(symbol_x, -7.0), badge);
        self.paint_state(canvas);
    }

    fn paint_state(&self, canvas: &mut Canvas) {
        if let Some(strength) = self.strength {
            paint_strength_bar(canvas, strength);
        }
        if self.dug_in {
            paint_trench(canvas);
        }
        if self.has_supply_badge() {
            let colour = palette::of_supply(self.supply);
            paint_badge(
                canvas,
                Point::new(22.5, -22.0),
                colour,
                supply_warning(self.supply),
            );
        }
        if self.has_stance_badge() {
            let initial = &self.stance.name()[..1];
            paint_badge(canvas, Point::new(23.0, -6.0), TAG, initial);
        }
    }
}

fn values(attack: Points, defence: Points, movement: u16) -> String {
    format!("{:.0}-{:.0}-{movement}", attack.as_f64(), defence.as_f64())
}

fn label(key: &str) -> String {
    key.chars().take(LONGEST_LABEL).collect()
}

fn supply_warning(supply: Supply) -> &'static str {
    match supply {
        Supply::Supplied => "",
        Supply::Extended => "!",
        Supply::Encircled => "!!",
        Supply::Isolated => "!!!",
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

fn counter_text(string: &str, size: f32) -> Text<'_> {
    Text::new(string, &fonts::COUNTER, size)
}

fn paint_strength_bar(canvas: &mut Canvas, strength: u8) {
    let start = Point::new(-19.0, 20.2);
    let full = Point::X * 38.0;
    let share = f32::from(strength) / 100.0;
    canvas.stroke_line(&[start, start + full], 3.6, BLACK.faded(0.55));
    canvas.stroke_line(&[start, start + full * share], 2.4, health(strength));
}

/// A line of battlements along the top edge.
fn paint_trench(canvas: &mut Canvas) {
    let mut corners = Vec::new();
    for segment in 0..8 {
        let y = if segment % 2 == 0 { -25.0 } else { -29.0 };
        for end in [segment, segment + 1] {
            corners.push(Point::new(-21.0 + end as f32 * 5.25, y));
        }
    }
    canvas.stroke_line(&corners, 3.4, PAPER);
    canvas.stroke_line(&corners, 1.8, rgb(0x5a3a1a));
}

fn paint_badge(canvas: &mut Canvas, at: Point, colour: Colour, text: &str) {
    canvas.fill_disc(at, 7.2, WHITE);
    canvas.fill_disc(at, 6.2, colour);
    let text = counter_text(text, 11.0).squeezed_to(9.0);
    canvas.fill(&text.path_at(at + Point::Y * 3.9), WHITE);
}

/// The x and y of a line's points, in a symbol's frame that reaches from −1 to 1.
type Shape = &'static [(f32, f32)];

const FRAME: Shape = &[(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
const RISING: Shape = &[(-1.0, 1.0), (1.0, -1.0)];
const FALLING: Shape = &[(-1.0, -1.0), (1.0, 1.0)];
const UPRIGHT: Shape = &[(0.0, -1.0), (0.0, 1.0)];
const BRIDGE: Shape = &[(-0.55, 0.4), (-0.55, -0.4), (0.55, -0.4), (0.55, 0.4)];
const BRIDGE_PIER: Shape = &[(0.0, -0.4), (0.0, 0.4)];
const CHEVRON: Shape = &[(-1.0, 1.0), (0.0, -1.0), (1.0, 1.0)];
const DOME: Shape = &[
    (-1.0, 1.0),
    (-0.7, 0.3),
    (-0.35, -0.05),
    (0.0, -0.15),
    (0.35, -0.05),
    (0.7, 0.3),
    (1.0, 1.0),
];
const LEFT_BLADE: Shape = &[(-0.7, -0.45), (0.0, 0.0), (-0.7, 0.45)];
const RIGHT_BLADE: Shape = &[(0.7, -0.45), (0.0, 0.0), (0.7, 0.45)];
const ANCHOR_SHANK: Shape = &[(0.0, -0.65), (0.0, 0.65)];
const ANCHOR_STOCK: Shape = &[(-0.25, -0.35), (0.25, -0.35)];
const ANCHOR_ARMS: Shape = &[
    (-0.5, 0.1),
    (-0.3, 0.5),
    (0.0, 0.65),
    (0.3, 0.5),
    (0.5, 0.1),
];

impl Symbol {
    /// The echelon: company, battalion, regiment or brigade, and a division for an Hq.
    fn size_mark(self) -> &'static str {
        if self.kind.is_asset() {
            return "";
        }
        if self.kind == Kind::Hq {
            return "XX";
        }
        match self.size.0 / Points::ONE.0 {
            0 => "I",
            1 | 2 => "I I",
            3 | 4 => "I I I",
            _ => "X",
        }
    }

    fn paint(self, canvas: &mut Canvas, middle: Point, background: Colour) {
        let place = |shape| in_frame(shape, middle);
        let baseline = middle + Point::Y * 4.3;
        let mut lines = PathBuilder::default();
        let mut solids = PathBuilder::default();
        match self.kind {
            Kind::Infantry => lines.line(&place(RISING)).line(&place(FALLING)),
            Kind::Motorised => lines
                .line(&place(RISING))
                .line(&place(FALLING))
                .line(&place(UPRIGHT)),
            Kind::Armour => lines.rounded_rect(Area::around(middle, Point::new(17.5, 8.6)), 4.3),
            Kind::Recon | Kind::Cavalry => lines.line(&place(RISING)),
            Kind::Engineer => lines.line(&place(BRIDGE)).line(&place(BRIDGE_PIER)),
            Kind::AntiTank => lines.line(&place(CHEVRON)),
            Kind::Artillery => solids.disc(middle, 3.4),
            Kind::AntiAir => lines.line(&place(DOME)),
            Kind::Hq => solids.text(counter_text("HQ", 12.0).squeezed_to(20.0), baseline),
            Kind::Ground => solids.text(counter_text("SF", 12.0).squeezed_to(20.0), baseline),
            Kind::Air => solids
                .polygon(&place(LEFT_BLADE))
                .polygon(&place(RIGHT_BLADE)),
            Kind::Naval => lines
                .line(&place(ANCHOR_SHANK))
                .line(&place(ANCHOR_STOCK))
                .line(&place(ANCHOR_ARMS)),
        };
        let frame = place(FRAME);
        canvas.fill_polygon(&frame, background);
        canvas.stroke(&lines.polygon(&frame).finish(), 1.35, WHITE);
        canvas.fill(&solids.finish(), WHITE);
    }
}

fn in_frame(shape: Shape, middle: Point) -> Vec<Point> {
    let half_frame = Point::new(12.5, 8.2);
    shape
        .iter()
        .map(|&(x, y)| middle + Point::new(x, y) * half_frame)
        .collect()
}
