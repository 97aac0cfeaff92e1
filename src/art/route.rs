//! A move as an arrow, whose colour and dash give the mode, with arrival times along it.

use super::{
    ArrowStyle, COUNTER, Layers, Marks,
    geometry::{Point, centre},
    palette::{self, Colour, MARCH, TAG},
    way_out,
};
use crate::{
    knowledge::SideView,
    model::{Hex, Mode, Route},
    planning::March,
};

/// A route to draw. Its steps count from 1, and step 0 is the hex that it starts from.
pub struct RouteDrawing<'a> {
    pub view: &'a SideView,
    pub from: Hex,
    pub route: &'a Route,
    pub march: &'a March,
    /// It is drawn broader, with a time at every other hex and at its end.
    pub emphasised: bool,
    pub opacity: f32,
}

impl RouteDrawing<'_> {
    pub fn draw(&self, layers: &mut Layers) {
        self.draw_arrows(&mut layers.under);
        self.draw_arrival_times(&mut layers.over);
        if self.route.exit {
            self.draw_exit(&mut layers.under);
        }
        if self.route.wait > 0 {
            let wait = self
                .view
                .setup
                .calendar
                .duration(self.view.turn, self.route.wait);
            let above = centre(self.from) - Point::Y * 31.0;
            layers
                .over
                .minor_tag(above, format!("waits {wait}"), self.colour());
        }
        if let Some(jam) = self.march.jam {
            let above = centre(jam) - Point::Y * 31.0;
            layers.over.tag(above, "Jam", MARCH.faded(self.opacity));
        }
    }

    /// One arrow for this turn's steps, and a fainter one for the rest.
    fn draw_arrows(&self, marks: &mut Marks) {
        let this_turn = self.steps_this_turn();
        let all_steps = self.route.path.len();
        if this_turn < all_steps {
            let style = ArrowStyle {
                colour: self.colour().faded(0.55),
                width: 3.4,
                dash: Some((4.0, 5.0)),
            };
            self.draw_arrow(marks, this_turn, all_steps, style);
        }
        let style = ArrowStyle {
            colour: self.colour(),
            width: if self.emphasised { 6.5 } else { 5.0 },
            dash: match self.route.mode {
                Mode::Normal => None,
                Mode::Road => Some((15.0, 5.0)),
                Mode::Attack => Some((5.0, 3.5)),
            },
        };
        self.draw_arrow(marks, 0, this_turn, style);
    }

    /// It is faint if the unit will not leave in this turn.
    fn draw_exit(&self, marks: &mut Marks) {
        let steps = self.route.path.len();
        let opacity = if self.steps_this_turn() < steps {
            0.55
        } else {
            1.0
        };
        let colour = self.colour().faded(opacity);
        marks.exit_arrow(&self.view.setup.map, self.hex(steps), colour);
    }

    fn draw_arrow(&self, marks: &mut Marks, first: usize, last: usize, style: ArrowStyle) {
        let points = (first..=last).map(|step| centre(self.hex(step))).collect();
        // A counter would hide the arrow's head.
        let end_trim = if self.meets_counter(last) {
            COUNTER * 0.52
        } else {
            0.0
        };
        marks.arrow(points, (0.0, end_trim), style);
    }

    fn draw_arrival_times(&self, marks: &mut Marks) {
        let this_turn = self.steps_this_turn();
        for (index, &slice) in self.march.arrivals.iter().enumerate() {
            let step = index + 1;
            let is_last = step == self.march.arrivals.len();
            let is_every_other = step < this_turn && (this_turn - step).is_multiple_of(2);
            let opacity = if step == this_turn {
                self.opacity
            } else if self.emphasised && (is_every_other || is_last) {
                self.opacity * 0.75
            } else {
                continue;
            };
            let at = centre(self.hex(step)) + self.time_offset(step);
            marks.minor_tag(at, self.time_text(slice), TAG.faded(opacity));
        }
    }

    /// The time on the clock, with the turn if that is a later one.
    fn time_text(&self, slice: u32) -> String {
        let clock = self.view.setup.calendar.clock(self.view.turn, slice);
        let slices = self.slices_in_a_turn();
        if slice > slices {
            let turn = u32::from(self.view.turn) + (slice - 1) / slices;
            format!("turn {turn}, {clock}")
        } else {
            clock
        }
    }

    /// Where a time goes from its hex: below a counter, beyond the arrow's tip, or by its shaft.
    fn time_offset(&self, step: usize) -> Point {
        let heading = (centre(self.hex(step)) - centre(self.hex(step - 1))).normalize_or_zero();
        if self.meets_counter(step) {
            Point::Y * 36.0
        } else if step == self.route.path.len() && self.route.exit {
            // The arrow off the map lies beyond the tip.
            way_out(&self.view.setup.map, self.hex(step)).perp() * Point::new(38.0, 22.0)
        } else if step == self.route.path.len() {
            heading * Point::new(32.0, 17.0)
        } else if heading.x.abs() > 0.1 {
            Point::Y * -26.0
        } else {
            Point::X * 38.0
        }
    }

    fn colour(&self) -> Colour {
        palette::of_mode(self.route.mode).faded(self.opacity)
    }

    fn hex(&self, step: usize) -> Hex {
        match step {
            0 => self.from,
            _ => self.route.path[step - 1],
        }
    }

    fn meets_counter(&self, step: usize) -> bool {
        let hex = self.hex(step);
        step > 0
            && (self.view.knowledge.sees_enemy_at(hex) || self.view.units_at(hex).next().is_some())
    }

    fn slices_in_a_turn(&self) -> u32 {
        self.view.setup.calendar.slices.into()
    }

    fn steps_this_turn(&self) -> usize {
        let slices = self.slices_in_a_turn();
        self.march
            .arrivals
            .iter()
            .filter(|&&slice| slice <= slices)
            .count()
    }
}
