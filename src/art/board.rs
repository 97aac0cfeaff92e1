//! Laying a side's counters out on the board, and the still picture of a position.

use std::collections::BTreeMap;

use super::{
    COUNTER, Face, Mark, Marks,
    geometry::{Area, Point, centre, rounded},
    palette::{GOLD, GREY, INK},
};
use crate::{
    knowledge::{Party, SideView},
    model::{Features, Hex, Setup, Side, Unit, Whereabouts},
};

/// A counter, and where it lies.
#[derive(Clone, Debug, PartialEq)]
pub struct Placed {
    pub who: Party,
    pub hex: Hex,
    pub at: Point,
    pub face: Face,
    /// Its stack is spread out, above everything else.
    pub fanned: bool,
}

impl Placed {
    pub fn area(&self) -> Area {
        Area::around(self.at, Point::splat(COUNTER))
    }
}

/// Every unit and live contact that a side knows of, back to front. `raised` units come to the top of their stacks, and the
/// stack in `fanned` is spread out.
pub fn lay_out(
    view: &SideView,
    raised: impl Fn(Party) -> bool,
    fanned: Option<Hex>,
) -> Vec<Placed> {
    let own = view.units.iter().chain(&view.opponents).filter_map(|unit| {
        Some((
            unit.at()?,
            Party::Unit(unit.id),
            Face::seen_in(view, unit),
            (unit.kind().has_zoc(), unit.profile.defence),
        ))
    });
    let enemy = view.knowledge.live_contacts().map(|(id, contact)| {
        let weight = contact
            .identity
            .map(|identity| (identity.kind.has_zoc(), identity.size))
            .unwrap_or_default();
        (
            contact.at,
            Party::Contact(id),
            Face::of_contact(view, contact),
            weight,
        )
    });
    let mut stacks: BTreeMap<(bool, Hex), Vec<_>> = BTreeMap::new();
    for (hex, who, face, weight) in own.chain(enemy) {
        stacks
            .entry((Some(hex) == fanned, hex))
            .or_default()
            .push((who, face, weight));
    }
    let mut placed = Vec::new();
    for ((is_hovered, hex), mut stack) in stacks {
        let fanned = is_hovered && stack.len() > 1;
        stack.sort_by_key(|&(who, _, weight)| (!fanned && raised(who), weight));
        let last = stack.len() - 1;
        placed.extend(
            stack
                .into_iter()
                .enumerate()
                .map(|(index, (who, face, _))| {
                    let depth = (last - index) as f32;
                    let offset = if fanned {
                        Point::X * (depth - last as f32 / 2.0) * (COUNTER + 3.0)
                    } else {
                        Point::splat(3.6 * (depth.min(3.0) - last.min(3) as f32 / 2.0))
                    };
                    Placed {
                        who,
                        hex,
                        at: centre(hex) + offset,
                        face,
                        fanned,
                    }
                }),
        );
    }
    placed
}

impl Marks {
    /// The map's own furniture, as the side knows it.
    pub fn ground(&mut self, view: &SideView) {
        self.features(&view.setup, &view.knowledge.features);
        for &source in &view.setup.sides[view.side].sources {
            self.source(&view.setup, source, view.side);
        }
    }

    /// Where lost contacts were last seen, unless a counter now lies there.
    pub fn ghosts(&mut self, view: &SideView, counters: &[Placed]) {
        let mut latest = BTreeMap::new();
        for contact in view.knowledge.contacts.values() {
            if let Some(lost) = contact
                .lost
                .filter(|_| counters.iter().all(|counter| counter.hex != contact.at))
            {
                let newest = latest.entry(contact.at).or_insert((lost, contact));
                *newest = (lost, contact).max(*newest);
            }
        }
        for (hex, ((turn, slice), contact)) in latest {
            let (calendar, is_fresh) = (&view.setup.calendar, turn + 1 >= view.turn);
            let face = Face::of_contact(view, contact);
            self.push(Mark::Counter {
                at: centre(hex),
                face,
                scale: 0.86,
                opacity: if is_fresh { 0.45 } else { 0.25 },
            });
            let is_today =
                calendar.time(turn, slice.into()).date() == calendar.time(view.turn, 0).date();
            let when = if is_today {
                calendar.clock(turn, slice.into())
            } else {
                calendar.day_and_clock(turn, slice.into())
            };
            self.minor_tag(
                centre(hex) + Point::Y * 26.0,
                format!("seen {when}"),
                GREY.faded(if is_fresh { 0.9 } else { 0.6 }),
            );
        }
    }

    pub fn counters<'a>(
        &mut self,
        counters: impl Iterator<Item = &'a Placed>,
        is_selected: impl Fn(Party) -> bool,
    ) {
        for counter in counters {
            if is_selected(counter.who) {
                self.halo(counter.at);
            }
            self.push(Mark::Counter {
                at: counter.at,
                face: counter.face.clone(),
                scale: 1.0,
                opacity: 1.0,
            });
        }
    }

    pub fn halo(&mut self, at: Point) {
        let side = |heading: Point| {
            [-0.8, -0.6, 0.6, 0.8]
                .map(|along| at + (heading + heading.perp() * along) * (COUNTER / 2.0 + 2.0))
        };
        let frame = rounded(
            [Point::X, Point::Y, Point::NEG_X, Point::NEG_Y]
                .into_iter()
                .flat_map(side)
                .collect(),
            true,
            2,
        );
        self.outline(frame.clone(), 6.0, INK.faded(0.55));
        self.outline(frame, 4.0, GOLD);
    }

    /// Objectives and place names, clear of the counters, the bridges, and the tags here or among `others`.
    pub fn signposts(&mut self, view: &SideView, counters: &[Placed], others: &Self) {
        self.objectives(&view.setup, &view.knowledge.scoreboard.holders);
        let resting = counters
            .iter()
            .map(|counter| counter.face.extent(centre(counter.hex)).grown(2.0));
        let marked = self
            .0
            .iter()
            .chain(&others.0)
            .filter_map(|mark| match mark {
                Mark::Tag { at, text, .. } => Some(Area::around(
                    *at,
                    Point::new(7.0 * text.chars().count() as f32 + 14.0, 20.0),
                )),
                Mark::Counter { at, .. } => Some(Area::around(*at, Point::splat(COUNTER))),
                _ => None,
            });
        let obstacles: Vec<Area> = resting
            .chain(marked)
            .chain(crossings(&view.knowledge.features))
            .collect();
        self.names(&view.setup, &obstacles);
    }

    /// Both sides as they are deployed, for the eyes of an author. Those who come later are pale.
    pub fn deployment<'a>(
        setup: &Setup,
        features: &Features,
        units: impl Iterator<Item = &'a Unit>,
    ) -> Self {
        let mut marks = Self::default();
        marks.features(
            setup,
            &features
                .iter()
                .copied()
                .filter(|feature| feature.owner().is_some())
                .collect(),
        );
        let (mut counters, mut depths) = (Self::default(), BTreeMap::new());
        let placed = units.filter_map(|unit| match unit.whereabouts {
            Whereabouts::At(at) => Some((true, at, unit)),
            Whereabouts::Due { at, .. } => Some((false, at, unit)),
            _ => Some((true, unit.profile.station?, unit)),
        });
        let mut placed: Vec<_> = placed.collect();
        placed.sort_by_key(|&(is_there, ..)| is_there);
        for (is_there, hex, unit) in placed {
            let depth: &mut f32 = depths
                .entry(hex)
                .and_modify(|depth| *depth += 3.6)
                .or_default();
            let (at, opacity) = (
                centre(hex) - depth.min(11.0),
                if is_there { 1.0 } else { 0.6 },
            );
            counters.push(Mark::Counter {
                at,
                face: Face::at_rest(setup, unit),
                scale: 1.0,
                opacity,
            });
        }
        let taken = depths
            .keys()
            .map(|&hex| Area::around(centre(hex), Point::splat(COUNTER)));
        marks.append(&Self::signed_ground(setup, features, taken));
        marks.append(&counters);
        marks
    }

    /// A scenario before it is played: what both sides know of it.
    pub fn preview(setup: &Setup, features: &Features) -> Self {
        Self::signed_ground(setup, features, std::iter::empty())
    }

    fn signed_ground(
        setup: &Setup,
        features: &Features,
        taken: impl Iterator<Item = Area>,
    ) -> Self {
        let mut marks = Self::default();
        marks.features(
            setup,
            &features
                .iter()
                .copied()
                .filter(|feature| feature.owner().is_none())
                .collect(),
        );
        for side in Side::BOTH {
            setup.sides[side]
                .sources
                .iter()
                .for_each(|&source| marks.source(setup, source, side));
        }
        marks.objectives(
            setup,
            &setup
                .objectives
                .iter()
                .map(|objective| objective.held_by)
                .collect::<Vec<_>>(),
        );
        marks.names(setup, &crossings(features).chain(taken).collect::<Vec<_>>());
        marks
    }
}

fn crossings(features: &Features) -> impl Iterator<Item = Area> {
    let banks = features
        .iter()
        .map(|feature| feature.hexes())
        .filter(|[one, other]| one != other);
    banks.map(|[one, other]| Area::around(centre(one).midpoint(centre(other)), Point::splat(18.0)))
}
