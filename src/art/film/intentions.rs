//! What was planned, drawn beside what happened.

use crate::{
    art::{
        ArrowStyle, Marks,
        geometry::{centre, circle},
        palette::{self, Colour, GOLD, INK, WHITE},
    },
    film::Timeline,
    model::Hex,
};

impl Timeline {
    /// The rest of every order that has been given up by a moment, and a dot where that happened.
    pub(super) fn draw_abandoned_orders(&self, time: f32, marks: &mut Marks) {
        let grey = WHITE.mixed(INK, 0.62).faded(0.75);
        for intention in &self.intentions {
            if let Some(given_up) = intention.given_up
                && given_up.time <= time
            {
                let rest = &intention.hexes[given_up.reached..];
                dashed_arrow(marks, rest, grey);
                marks.polygon(circle(centre(rest[0]), 6.0), GOLD, 1.6, INK);
            }
        }
    }

    /// Every plan that the film knows of, in its side's colour.
    pub fn draw_plans(&self, marks: &mut Marks) {
        for intention in &self.intentions {
            let colour = palette::livery(&self.before.setup, intention.unit.side()).badge;
            dashed_arrow(marks, &intention.hexes, colour.faded(0.6));
        }
    }
}

fn dashed_arrow(marks: &mut Marks, hexes: &[Hex], colour: Colour) {
    let points = hexes.iter().copied().map(centre).collect();
    let style = ArrowStyle {
        colour,
        width: 3.0,
        dash: Some((4.0, 6.0)),
    };
    marks.arrow(points, (0.0, 6.0), style);
}
