//! Orders as arrows, whose colour and dash give the mode, with arrival times along them.

use super::{
    ArrowStyle, COUNTER, Marks,
    geometry::{Point, centre, circle, corners, on_arc},
    palette::{self, AIR, ATTACK, Colour, FIRE, GOOD, MARCH, TAG, WORK},
};
use crate::{
    english,
    knowledge::SideView,
    model::{Hex, Mission, MissionKind, Mode, Order, Route, Setup, Unit, Work},
    planning::March,
};

/// An order's marks: those under the counters, and those over them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layers {
    pub under: Marks,
    pub over: Marks,
}

pub fn mission_colour(kind: MissionKind) -> Colour {
    [AIR, MARCH, palette::MOVE, FIRE][kind as usize]
}

impl Marks {
    pub fn mission(&mut self, setup: &Setup, mission: &Mission, colour: Colour) {
        self.region(mission.area(setup), colour, 0.13);
    }

    pub fn thrust(&mut self, from: Hex, to: Hex, colour: Colour) {
        self.arrow(
            vec![centre(from), centre(to)],
            (COUNTER * 0.36, COUNTER * 0.3),
            ArrowStyle {
                colour,
                width: 7.0,
                dash: None,
            },
        );
    }

    pub fn line_of_fire(&mut self, from: Point, to: Point, colour: Colour) {
        let arc = (0..=8)
            .map(|step| on_arc(from, to, step as f32 / 8.0))
            .collect();
        self.arrow(
            arc,
            (COUNTER * 0.3, COUNTER / 2.0),
            ArrowStyle {
                colour,
                width: 2.6,
                dash: Some((3.0, 4.0)),
            },
        );
    }

    pub fn crosshairs(&mut self, at: Point, colour: Colour) {
        self.outline(circle(at, 33.0), 2.2, colour);
        for spoke in [Point::X, Point::Y, Point::NEG_X, Point::NEG_Y] {
            self.line(vec![at + spoke * 27.0, at + spoke * 39.0], 2.6, colour);
        }
    }
}

impl Layers {
    /// A unit's order. One that is `emphasised` gets a time at every hex; `opacity` is for orders not yet given.
    pub fn order(
        &mut self,
        view: &SideView,
        unit: &Unit,
        march: Option<&March>,
        emphasised: bool,
        opacity: f32,
    ) {
        let (setup, from) = (&view.setup, unit.at());
        match (unit.order.as_ref(), from) {
            (Some(Order::Move(route)), Some(from)) => self.route(
                view,
                from,
                route,
                march.unwrap_or(&March::default()),
                emphasised,
                opacity,
            ),
            (Some(&Order::Attack { target, .. }), Some(from)) => {
                self.under.polygon(
                    corners(target),
                    ATTACK.faded(0.2 * opacity),
                    2.6,
                    ATTACK.faded(opacity),
                );
                self.over.thrust(from, target, ATTACK.faded(opacity));
            }
            (Some(&Order::Fire { target }), _) => {
                let colour = if view.units_at(target).next().is_some() {
                    GOOD
                } else {
                    FIRE
                }
                .faded(opacity);
                self.under.crosshairs(centre(target), colour);
                let origin = unit
                    .firing_point()
                    .map_or(centre(target) + Point::new(-62.0, -70.0), centre);
                self.over.line_of_fire(origin, centre(target), colour);
                if from.is_none() {
                    let assets = view.units.iter().filter(|other| {
                        other.at().is_none() && other.fire_target() == Some(target)
                    });
                    let rank = assets.take_while(|other| other.id != unit.id).count();
                    self.over.minor_tag(
                        origin - Point::Y * 22.0 * rank as f32,
                        unit.name(),
                        colour,
                    );
                }
            }
            (Some(&Order::Mission { kind, target }), _) => {
                let colour = mission_colour(kind).faded(opacity);
                self.under.mission(
                    setup,
                    &Mission {
                        side: view.side,
                        asset: Some(unit.id),
                        kind,
                        at: target,
                        cancelled: false,
                    },
                    colour,
                );
                self.over.minor_tag(
                    centre(target) - Point::Y * 36.0,
                    format!("{}: {}", unit.name(), kind.name()),
                    colour,
                );
            }
            (Some(Order::DigIn), Some(from)) => self.over.minor_tag(
                centre(from) - Point::Y * 31.0,
                "Dig in",
                WORK.faded(opacity),
            ),
            (Some(&Order::Work(work)), Some(from)) => {
                let (site, colour) = (centre(work.site(from)), WORK.faded(opacity));
                let spot = if matches!(work, Work::Breach(_) | Work::Clear(_)) {
                    site
                } else {
                    centre(from).midpoint(site)
                };
                self.over.outline(circle(spot, 15.0), 3.0, colour);
                self.over.tag(
                    spot + Point::Y * 28.0,
                    english::capitalised(work.verb_phrase()),
                    colour,
                );
            }
            _ => {}
        }
    }

    /// The fuel and ammunition issued this turn, on their Hqs.
    pub fn stores(&mut self, view: &SideView) {
        for (hq, at) in view.on_map() {
            let stocks = [
                (&view.stores.fuel, "fuel"),
                (&view.stores.ammunition, "ammunition"),
            ];
            let issued: Vec<&str> = stocks
                .into_iter()
                .filter(|(stock, _)| stock.issued.contains(&hq.id))
                .map(|(_, name)| name)
                .collect();
            if !issued.is_empty() {
                self.over
                    .minor_tag(centre(at) + Point::Y * 32.0, issued.join(", "), GOOD);
            }
        }
    }

    fn route(
        &mut self,
        view: &SideView,
        from: Hex,
        route: &Route,
        march: &March,
        emphasised: bool,
        opacity: f32,
    ) {
        let calendar = &view.setup.calendar;
        let slices = u32::from(calendar.slices);
        let dash = match route.mode {
            Mode::Normal => None,
            Mode::Road => Some((15.0, 5.0)),
            Mode::Attack => Some((5.0, 3.5)),
        };
        let points: Vec<Point> = std::iter::once(&from)
            .chain(&route.path)
            .map(|&hex| centre(hex))
            .collect();
        let this_turn = march
            .arrivals
            .iter()
            .filter(|&&slice| slice <= slices)
            .count();
        let is_taken = |steps: usize| {
            steps > 0
                && (view.knowledge.sees_enemy_at(route.path[steps - 1])
                    || view.units_at(route.path[steps - 1]).next().is_some())
        };
        let trim = |steps| (0.0, if is_taken(steps) { COUNTER * 0.52 } else { 0.0 });
        let colour = palette::of_mode(route.mode).faded(opacity);
        if this_turn < route.path.len() {
            let style = ArrowStyle {
                colour: colour.faded(0.55),
                width: 3.4,
                dash: Some((4.0, 5.0)),
            };
            self.under
                .arrow(points[this_turn..].to_vec(), trim(route.path.len()), style);
        }
        self.under.arrow(
            points[..=this_turn].to_vec(),
            trim(this_turn),
            ArrowStyle {
                colour,
                width: if emphasised { 6.5 } else { 5.0 },
                dash,
            },
        );

        for (index, &slice) in march.arrivals.iter().enumerate() {
            let (steps, is_last) = (index + 1, index + 1 == march.arrivals.len());
            let is_milestone =
                emphasised && steps < this_turn && (this_turn - steps).is_multiple_of(2);
            if !(steps == this_turn || is_milestone || (emphasised && is_last)) {
                continue;
            }
            let clock = calendar.clock(view.turn, slice);
            let text = if slice > slices {
                format!(
                    "turn {}, {clock}",
                    u32::from(view.turn) + (slice - 1) / slices
                )
            } else {
                clock
            };
            let heading = (points[steps] - points[index]).normalize_or_zero();
            let offset = match (is_taken(steps), steps == route.path.len()) {
                (true, _) => Point::Y * 36.0,
                (false, true) => heading * Point::new(32.0, 17.0),
                (false, false) if heading.x.abs() > 0.1 => Point::Y * -26.0,
                (false, false) => Point::X * 38.0,
            };
            self.over.minor_tag(
                points[steps] + offset,
                text,
                TAG.faded(opacity * if steps == this_turn { 1.0 } else { 0.75 }),
            );
        }
        if route.wait > 0 {
            self.over.minor_tag(
                points[0] - Point::Y * 31.0,
                format!("waits {}", calendar.duration(route.wait)),
                colour,
            );
        }
        if let Some(jam) = march.jam {
            self.over
                .tag(centre(jam) - Point::Y * 31.0, "Jam", MARCH.faded(opacity));
        }
    }
}
