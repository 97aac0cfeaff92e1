//! The board at one moment of a film.

use std::collections::BTreeMap;

use super::LONGEST_EFFECT;
use crate::{
    art::{
        Fog, Layers, Marks, Placed,
        geometry::{Point, centre, flowing},
        lay_out,
        orders::mission_colour,
        palette::{self, GREY},
    },
    film::Timeline,
    knowledge::{Party, Report, SideView},
    model::{Change, Grid, Hex, Order, Step, reactive::ReactiveEvent},
};

/// How long the fog takes to open or close, in seconds.
const FOG_FADE: f32 = 0.5;

impl Timeline {
    /// The marks at a moment, given the view at that moment. The stack in `fanned` is spread out.
    pub fn scene(
        &self,
        time: f32,
        view: &SideView,
        fanned: Option<Hex>,
        overlays: &Layers,
        is_lit: impl Fn(Party) -> bool,
    ) -> (Marks, Vec<Placed>) {
        let shown = self.shown(time);
        let mut counters = lay_out(view, &is_lit, fanned);
        let under_way = self
            .glides
            .iter()
            .filter(|glide| glide.report >= shown)
            .map(|glide| (glide, self.progress(glide, time)));
        for (glide, progress) in under_way.filter(|&(_, progress)| progress > 0.0) {
            if let Some(counter) = counters
                .iter_mut()
                .find(|counter| counter.who == glide.who && counter.hex == glide.from)
            {
                counter.at += (centre(glide.to) - centre(glide.from)) * progress;
            }
        }

        let (mut marks, mut effects) = (Marks::default(), Layers::default());
        view.reactive_board()
            .iter()
            .for_each(|board| effects.round(board));
        effects.stores(view);
        let mut earlier = self.view_at(time - LONGEST_EFFECT);
        for index in self.shown(time - LONGEST_EFFECT)..shown {
            effects.effect(&self.film[index].1, &earlier, time - self.cues[index]);
            earlier.apply(&self.film[index].1);
        }
        marks.ground(view);
        for mission in view
            .knowledge
            .missions
            .iter()
            .filter(|mission| !mission.cancelled)
        {
            let colour = if mission.side == view.side {
                mission_colour(mission.kind)
            } else {
                palette::ATTACK
            };
            marks.mission(&view.setup, mission, colour.faded(0.6));
        }
        marks.append(&overlays.under);
        self.draw_partings(time, &mut marks);
        self.trails(time, &mut marks);
        marks.append(&effects.under);
        marks.ghosts(view, &counters);
        marks.signposts(view, &counters, &overlays.over);
        marks.counters(counters.iter().filter(|counter| !counter.fanned), &is_lit);
        marks.append(&overlays.over);
        marks.append(&effects.over);
        marks.counters(counters.iter().filter(|counter| counter.fanned), &is_lit);
        (marks, counters)
    }

    /// The way that each counter has come in this WEGO turn, or in this Reactive go.
    fn trails(&self, time: f32, marks: &mut Marks) {
        let mut trails: BTreeMap<Party, Vec<(Step, Hex, Vec<Point>)>> = BTreeMap::new();
        let begins_a_go = |(_, report): &(_, Report)| {
            matches!(
                report,
                Report::Reactive(ReactiveEvent::Activated(_) | ReactiveEvent::Fought(_))
            )
        };
        let since = self.film[..self.shown(time)]
            .iter()
            .rposition(begins_a_go)
            .unwrap_or(0);
        for (glide, progress) in self
            .glides
            .iter()
            .filter(|glide| glide.report >= since)
            .map(|glide| (glide, self.progress(glide, time)))
            .filter(|&(_, progress)| progress > 0.0)
        {
            let (legs, reached) = (
                trails.entry(glide.who).or_default(),
                centre(glide.from).lerp(centre(glide.to), progress),
            );
            match legs.last_mut() {
                Some((why, end, points)) if *why == glide.why && *end == glide.from => {
                    *end = glide.to;
                    points.push(reached);
                }
                _ => legs.push((glide.why, glide.to, vec![centre(glide.from), reached])),
            }
        }
        for (who, legs) in trails {
            for (why, _, points) in legs {
                match why {
                    Step::Order | Step::Advance => {
                        marks.line(flowing(points), 4.5, self.trail_colour(who, why).faded(0.7))
                    }
                    _ => marks.dashed(&points, 4.0, GREY, (7.0, 5.0)),
                }
            }
        }
    }

    fn trail_colour(&self, who: Party, why: Step) -> palette::Colour {
        let Party::Unit(own) = who else {
            return palette::TAG.faded(0.7);
        };
        if self.before.shows_both_sides() {
            return palette::livery(&self.before.setup, own.side()).badge;
        }
        let ordered = self.film.iter().find_map(|(_, report)| match report {
            Report::Unit(id, Change::Ordered(Some(Order::Move(route)))) if *id == own => {
                Some(route)
            }
            _ => None,
        });
        let route = ordered
            .or(self.before.unit(own).route())
            .filter(|_| why == Step::Order);
        route.map_or(palette::ATTACK, |route| palette::of_mode(route.mode))
    }

    /// The fog at a moment: the mean of what was hidden over the moments just before it.
    pub fn fog(&self, time: f32) -> Fog {
        let ends = self
            .sights
            .iter()
            .skip(1)
            .map(|&(start, _)| start)
            .chain([f32::INFINITY]);
        let shares = self.sights.iter().zip(ends).map(|((start, seen), end)| {
            (
                (end.min(time) - start.max(time - FOG_FADE)) / FOG_FADE,
                seen,
            )
        });
        let recent: Vec<_> = shares.filter(|&(share, _)| share > 0.0).collect();
        let terrain = &self.before.setup.map.terrain;
        Grid::from_fn(terrain.width(), terrain.height(), |hex| {
            (recent
                .iter()
                .filter(|(_, seen)| !seen[hex])
                .map(|(share, _)| share)
                .sum::<f32>()
                * 255.0)
                .round() as u8
        })
    }
}
