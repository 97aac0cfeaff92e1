//! Orders on the board: attacks, fire, missions and work. Moves are in `route`.

use super::{
    ArrowStyle, COUNTER, Layers, Marks,
    geometry::{AXES, Point, centre, circle, corners, on_arc},
    palette::{AIR, ATTACK, Colour, FIRE, GOOD, MARCH, MOVE, WORK, of_mode},
    route::RouteDrawing,
};
use crate::{
    english,
    knowledge::SideView,
    model::{Hex, Mission, MissionKind, Order, Route, Setup, Unit, Work},
    planning::March,
};

pub fn mission_colour(kind: MissionKind) -> Colour {
    match kind {
        MissionKind::Recon => AIR,
        MissionKind::Interdict => MARCH,
        MissionKind::CounterAir => MOVE,
        MissionKind::Raid => FIRE,
    }
}

impl Marks {
    pub fn mission(&mut self, setup: &Setup, mission: &Mission, colour: Colour) {
        self.region(mission.area(setup), colour, 0.13);
    }

    /// A short, broad arrow from one counter into the next hex.
    pub fn thrust(&mut self, from: Hex, to: Hex, colour: Colour) {
        let trim = (COUNTER * 0.36, COUNTER * 0.3);
        self.arrow(
            vec![centre(from), centre(to)],
            trim,
            ArrowStyle::solid(colour, 7.0),
        );
    }

    /// A faint ghost of a march that can be resumed.
    fn halted_march(&mut self, from: Hex, route: &Route) {
        let Some(&goal) = route.path.last() else {
            return;
        };
        // A unit that has been thrown off its path will have to find another.
        let mut hexes = vec![from];
        if from.distance(route.path[0]) == 1 {
            hexes.extend(&route.path);
        } else {
            hexes.push(goal);
        }
        let style = ArrowStyle {
            colour: of_mode(route.mode).faded(0.42),
            width: 3.4,
            dash: Some((2.5, 6.0)),
        };
        self.arrow(hexes.into_iter().map(centre).collect(), (0.0, 0.0), style);
    }

    pub fn line_of_fire(&mut self, from: Point, to: Point, colour: Colour) {
        let arc = (0..=8)
            .map(|step| on_arc(from, to, step as f32 / 8.0))
            .collect();
        let style = ArrowStyle {
            colour,
            width: 2.6,
            dash: Some((3.0, 4.0)),
        };
        self.arrow(arc, (COUNTER * 0.3, COUNTER / 2.0), style);
    }

    pub fn crosshairs(&mut self, at: Point, colour: Colour) {
        self.outline(circle(at, 33.0), 2.2, colour);
        for spoke in AXES {
            self.line(vec![at + spoke * 27.0, at + spoke * 39.0], 2.6, colour);
        }
    }
}

impl Layers {
    /// A unit's order. A move that is `emphasised` gets more of its arrival times. `opacity` is for
    /// orders not yet given.
    pub fn order(
        &mut self,
        view: &SideView,
        unit: &Unit,
        march: Option<&March>,
        emphasised: bool,
        opacity: f32,
    ) {
        match (&unit.order, unit.at()) {
            (Some(Order::Move(route)), Some(from)) => {
                let no_march = March::default();
                let march = march.unwrap_or(&no_march);
                RouteDrawing {
                    view,
                    from,
                    route,
                    march,
                    emphasised,
                    opacity,
                }
                .draw(self);
            }
            (&Some(Order::Attack { target, .. }), Some(from)) => {
                let colour = ATTACK.faded(opacity);
                self.under
                    .polygon(corners(target), ATTACK.faded(0.2 * opacity), 2.6, colour);
                self.over.thrust(from, target, colour);
            }
            (&Some(Order::Fire { target }), _) => self.fire_order(view, unit, target, opacity),
            (&Some(Order::Mission { kind, target }), _) => {
                self.mission_order(view, unit, kind, target, opacity);
            }
            (Some(Order::DigIn), Some(from)) => {
                let above = centre(from) - Point::Y * 31.0;
                self.over.minor_tag(above, "Dig in", WORK.faded(opacity));
            }
            (&Some(Order::Work(work)), Some(from)) => self.work_order(from, work, opacity),
            (Some(Order::Exit), Some(from)) => {
                let colour = MOVE.faded(opacity);
                self.under.exit_arrow(&view.setup.map, from, colour);
                let above = centre(from) - Point::Y * 31.0;
                self.over.minor_tag(above, "Leave the map", colour);
            }
            (Some(Order::Refit), Some(from)) => {
                let above = centre(from) - Point::Y * 34.0;
                self.over.minor_tag(above, "Refit", GOOD.faded(opacity));
            }
            (None, Some(from)) => {
                if let Some(route) = &unit.halted_march {
                    self.under.halted_march(from, route);
                }
            }
            (_, None) => {}
        }
    }

    fn fire_order(&mut self, view: &SideView, unit: &Unit, target: Hex, opacity: f32) {
        let supports_friends = view.units_at(target).next().is_some();
        let colour = if supports_friends { GOOD } else { FIRE };
        let colour = colour.faded(opacity);
        let origin = match unit.firing_point() {
            Some(hex) => centre(hex),
            None => centre(target) + Point::new(-62.0, -70.0),
        };
        self.under.crosshairs(centre(target), colour);
        self.over.line_of_fire(origin, centre(target), colour);
        if unit.at().is_none() {
            // It has no counter, so it is named, above any others with the same target.
            let earlier_assets = view
                .units
                .iter()
                .filter(|other| other.at().is_none() && other.fire_target() == Some(target))
                .take_while(|other| other.id != unit.id)
                .count();
            let at = origin - Point::Y * 22.0 * earlier_assets as f32;
            self.over.minor_tag(at, unit.name(), colour);
        }
    }

    fn mission_order(
        &mut self,
        view: &SideView,
        unit: &Unit,
        kind: MissionKind,
        target: Hex,
        opacity: f32,
    ) {
        let mission = Mission {
            side: view.side,
            asset: Some(unit.id),
            kind,
            at: target,
            cancelled: false,
        };
        let colour = mission_colour(kind).faded(opacity);
        self.under.mission(&view.setup, &mission, colour);
        let text = format!("{}: {}", unit.name(), kind.name());
        self.over
            .minor_tag(centre(target) - Point::Y * 36.0, text, colour);
    }

    fn work_order(&mut self, from: Hex, work: Work, opacity: f32) {
        let site = centre(work.site(from));
        let is_on_a_hex = matches!(work, Work::Breach(_) | Work::Clear(_));
        let at = if is_on_a_hex {
            site
        } else {
            centre(from).midpoint(site)
        };
        let colour = WORK.faded(opacity);
        self.over.outline(circle(at, 15.0), 3.0, colour);
        let text = english::capitalised(work.verb_phrase());
        self.over.tag(at + Point::Y * 28.0, text, colour);
    }

    /// The fuel and ammunition issued this turn, on their Hqs.
    pub fn stores(&mut self, view: &SideView) {
        for (hq, at) in view.on_map() {
            let has_fuel = view.stores.fuel.issued.contains(&hq.id);
            let has_ammunition = view.stores.ammunition.issued.contains(&hq.id);
            let text = match (has_fuel, has_ammunition) {
                (true, true) => "fuel, ammunition",
                (true, false) => "fuel",
                (false, true) => "ammunition",
                (false, false) => continue,
            };
            self.over
                .minor_tag(centre(at) + Point::Y * 32.0, text, GOOD);
        }
    }
}
