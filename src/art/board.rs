//! The still picture of a position, as one side knows it.

use std::collections::BTreeMap;

use super::{
    COUNTER, Face, Mark, Marks, Placed,
    counter::card_at,
    features::crossings,
    geometry::{AXES, Area, Point, centre, rounded_polygon},
    palette::{GOLD, GREY, INK},
};
use crate::{
    knowledge::{Contact, Party, SideView},
    model::Hex,
};

/// When a contact was lost from sight. The latest is the greatest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct LastSighting<'a> {
    turn: u16,
    slice: u32,
    contact: &'a Contact,
}

impl Marks {
    /// The features, supply sources and exits that the side knows of, and its zones as it deploys.
    pub fn ground(&mut self, view: &SideView) {
        if view.is_deploying {
            self.zones(&view.setup, view.side);
        }
        self.exits(&view.setup, view.side);
        if view.shows_both_sides() {
            self.exits(&view.setup, view.side.enemy());
        }
        for &feature in &view.knowledge.features {
            self.feature(&view.setup, feature);
        }
        self.supply_sources(&view.setup, view.side, &view.stores);
    }

    /// Where lost contacts were last seen, unless a counter now lies there.
    pub fn ghosts(&mut self, view: &SideView, counters: &[Placed]) {
        for (hex, sighting) in last_sightings(view) {
            if counters.iter().any(|counter| counter.hex == hex) {
                continue;
            }
            let is_fresh = sighting.turn + 1 >= view.turn;
            self.push(Mark::Counter {
                at: centre(hex),
                face: Face::of_contact(view, sighting.contact),
                scale: 0.86,
                opacity: if is_fresh { 0.45 } else { 0.25 },
            });
            self.minor_tag(
                centre(hex) + Point::Y * 26.0,
                format!("seen {}", time_of(view, sighting)),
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

    /// The gold frame around a selected counter.
    pub fn halo(&mut self, at: Point) {
        let half_side = COUNTER / 2.0 + 2.0;
        let mut frame = Vec::new();
        for outward in AXES {
            for along in [-0.8, -0.6, 0.6, 0.8] {
                frame.push(at + (outward + outward.perp() * along) * half_side);
            }
        }
        let frame = rounded_polygon(frame, 2);
        self.outline(frame.clone(), 6.0, INK.faded(0.55));
        self.outline(frame, 4.0, GOLD);
    }

    /// Objectives and place names. The names keep clear of the counters, the bridges, and the tags
    /// here or among `others`.
    pub fn signposts(&mut self, view: &SideView, counters: &[Placed], others: &Self) {
        self.objectives(&view.setup, &view.knowledge.scoreboard.holders, view.turn);
        let mut obstacles = Vec::new();
        for counter in counters {
            // Where it rests, so that names do not jump about while it moves.
            obstacles.push(counter.face.extent(centre(counter.hex)).grown(2.0));
        }
        obstacles.extend(self.0.iter().chain(&others.0).filter_map(obstacle));
        obstacles.extend(crossings(&view.knowledge.features));
        self.place_names(&view.setup, &obstacles);
    }
}

/// The contact that was lost last in each hex.
fn last_sightings(view: &SideView) -> BTreeMap<Hex, LastSighting<'_>> {
    let mut sightings = BTreeMap::new();
    for contact in view.knowledge.contacts.values() {
        let Some((turn, slice)) = contact.lost else {
            continue;
        };
        let sighting = LastSighting {
            turn,
            slice: slice.into(),
            contact,
        };
        let latest = sightings.entry(contact.at).or_insert(sighting);
        *latest = sighting.max(*latest);
    }
    sightings
}

/// The time on the clock, with the day if that is not today.
fn time_of(view: &SideView, sighting: LastSighting) -> String {
    let LastSighting { turn, slice, .. } = sighting;
    let calendar = &view.setup.calendar;
    let today = calendar.time(view.turn, 0).date();
    if calendar.time(turn, slice).date() == today {
        calendar.clock(turn, slice)
    } else {
        calendar.day_and_clock(turn, slice)
    }
}

/// Roughly what a mark covers, if a place name should keep clear of it.
pub(super) fn obstacle(mark: &Mark) -> Option<Area> {
    match mark {
        Mark::Tag { at, text, .. } => Some(tag_area(*at, text)),
        Mark::Counter { at, .. } => Some(card_at(*at)),
        _ => None,
    }
}

/// Roughly what a tag covers at zoom 1.
pub(super) fn tag_area(at: Point, text: &str) -> Area {
    let width = 7.0 * text.chars().count() as f32 + 14.0;
    Area::around(at, Point::new(width, 20.0))
}
