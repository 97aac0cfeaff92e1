//! What was planned, drawn beside what happened.

use std::collections::BTreeMap;

use crate::{
    art::{
        ArrowStyle, Marks,
        geometry::{centre, circle},
        palette::{self, Colour, GOLD, INK, WHITE},
    },
    film::Timeline,
    knowledge::Report,
    model::{Change, Hex, Order, UnitId},
};

/// A unit's route or attack, from its own hex on.
pub struct Intention {
    unit: UnitId,
    hexes: Vec<Hex>,
    /// When it was given up, and how many of the hexes the unit had then been in.
    parted: Option<(f32, usize)>,
}

impl Timeline {
    pub fn read_intentions(&self) -> Vec<Intention> {
        let (mut view, mut intentions) = (self.before.clone(), BTreeMap::new());
        let intention = |unit, at: Option<Hex>, order: Option<&Order>| {
            let ahead = match order? {
                Order::Move(route) => route.path.clone(),
                Order::Attack { target, .. } => vec![*target],
                _ => return None,
            };
            Some((
                unit,
                Intention {
                    unit,
                    hexes: [vec![at?], ahead].concat(),
                    parted: None,
                },
            ))
        };
        intentions.extend(
            view.units
                .iter()
                .chain(&view.opponents)
                .filter_map(|unit| intention(unit.id, unit.at(), unit.order.as_ref())),
        );
        let began = self.film.first().map(|(stamp, _)| *stamp);
        for ((stamp, report), &cue) in self.film.iter().zip(&self.cues) {
            match report {
                Report::Unit(id, Change::Ordered(order)) if Some(*stamp) == began => {
                    intentions.remove(id);
                    intentions.extend(intention(*id, view.unit(*id).at(), order.as_ref()));
                }
                Report::Unit(id, Change::Halted { .. }) => {
                    if let Some(Intention {
                        hexes,
                        parted: parted @ None,
                        ..
                    }) = intentions.get_mut(id)
                    {
                        let left = view.unit(*id).route().map_or(1, |route| route.path.len());
                        *parted = Some((cue, hexes.len().saturating_sub(left).max(1)));
                    }
                }
                _ => {}
            }
            view.apply(report);
        }
        intentions.into_values().collect()
    }

    /// The rest of every order that has been given up by a moment, and the point where that happened.
    pub fn draw_partings(&self, time: f32, marks: &mut Marks) {
        for Intention { hexes, parted, .. } in &self.intentions {
            let Some((_, done)) = parted.filter(|&(cue, _)| cue <= time) else {
                continue;
            };
            ghost(
                marks,
                &hexes[done - 1..],
                WHITE.mixed(INK, 0.62).faded(0.75),
            );
            marks.polygon(circle(centre(hexes[done - 1]), 6.0), GOLD, 1.6, INK);
        }
    }

    /// Every plan that the film knows of, in its side's colour.
    pub fn draw_plans(&self, marks: &mut Marks) {
        for Intention { unit, hexes, .. } in &self.intentions {
            ghost(
                marks,
                hexes,
                palette::livery(&self.before.setup, unit.side())
                    .badge
                    .faded(0.6),
            );
        }
    }
}

fn ghost(marks: &mut Marks, hexes: &[Hex], colour: Colour) {
    marks.arrow(
        hexes.iter().copied().map(centre).collect(),
        (0.0, 6.0),
        ArrowStyle {
            colour,
            width: 3.0,
            dash: Some((4.0, 6.0)),
        },
    );
}
