//! What there is to win on the map: objectives, the goals of a story's terms, and exits.

use std::collections::BTreeMap;

use super::{
    Layers, Marks,
    geometry::{Point, centre, circle},
    mark::star,
    palette::{self, Colour, GOLD, GREY, INK, PAPER, TAG},
};
use crate::{
    english::count,
    knowledge::SideView,
    model::{Exit, Goal, Hex, Objective, Reward, Setup, Side, Term},
};

/// From one tag to the next, where a hex has several.
const TAG_PITCH: f32 = 21.0;

impl Marks {
    /// A star beside each objective, in the colour of its holder. One that scores for only one side
    /// is ringed in that side's colour, and one that has yet to pay in `turn` or later says what.
    pub(super) fn objectives(&mut self, setup: &Setup, holders: &[Option<Side>], turn: u16) {
        for (objective, &holder) in setup.objectives.iter().zip(holders) {
            let at = centre(objective.at) + Point::new(35.0, 0.0);
            let fill = colour_of(setup, holder).unwrap_or(GOLD);
            let scorer = colour_of(setup, objective.side);
            self.polygon(circle(at, 9.0), PAPER, 1.0, INK.faded(0.7));
            if let Some(ring) = scorer {
                self.outline(circle(at, 9.6), 2.6, ring);
            }
            self.polygon(star(at, 5, 8.0, 3.5), fill, 0.7, fill.mixed(INK, 0.5));

            let is_over = objective.turns.is_some_and(|turns| turns.last < turn);
            if objective.each_turn > 0 && !is_over {
                let is_paying = objective.turns.is_none_or(|turns| turns.contains(turn));
                let opacity = if is_paying { 1.0 } else { 0.65 };
                // It fits between the counters of the two hexes to the right.
                self.minor_tag(
                    at + Point::X * 38.0,
                    format!("+{}/turn", objective.each_turn),
                    scorer.unwrap_or(TAG).faded(opacity),
                );
            }
        }
    }
}

impl Layers {
    pub(super) fn objectives_overlay(&mut self, view: &SideView) {
        let setup = &view.setup;
        let mut notes = Notes::default();
        for term in &setup.terms {
            for &goal in &term.goals {
                self.goal(setup, goal);
                notes.add(goal.at, goal_text(setup, term, goal), setup, goal.side);
            }
        }
        for side in Side::BOTH {
            for exit in &setup.sides[side].exits {
                let colour = palette::livery(setup, side).badge;
                self.under.region(exit.at.iter().copied(), colour, 0.25);
                if let Some(&middle) = exit.at.get(exit.at.len() / 2) {
                    notes.add(middle, exit_terms(setup, side, exit), setup, side);
                }
            }
        }
        let holders = &view.knowledge.scoreboard.holders;
        for (objective, &holder) in setup.objectives.iter().zip(holders) {
            let colour = colour_of(setup, holder);
            self.under
                .region([objective.at], colour.unwrap_or(GOLD), 0.4);

            let worth = objective_worth(setup, objective);
            let owner = holder.map_or("open", |side| &setup.sides[side].name);
            let text = match objective.side {
                Some(_) if holder.is_some() => format!("{worth}; held by {owner}"),
                Some(_) | None => format!("{worth}, {owner}"),
            };
            let above = centre(objective.at) - Point::Y * 36.0;
            self.over.tag(above, text, colour.unwrap_or(GREY));
        }
        notes.draw(&mut self.over);
    }

    fn goal(&mut self, setup: &Setup, goal: Goal) {
        let colour = palette::livery(setup, goal.side).badge;
        let hexes = setup.map.terrain.hexes();
        let near = hexes.filter(|hex| hex.distance(goal.at) <= goal.within.into());
        self.under.region(near, colour, 0.1);
        self.under.crosshairs(centre(goal.at), colour);
    }
}

/// The tags below each hex.
#[derive(Default)]
struct Notes(BTreeMap<Hex, Vec<Note>>);

#[derive(PartialEq)]
struct Note {
    text: String,
    colour: Colour,
}

impl Notes {
    fn add(&mut self, hex: Hex, text: String, setup: &Setup, side: Side) {
        let colour = palette::livery(setup, side).badge;
        let note = Note { text, colour };
        let notes = self.0.entry(hex).or_default();
        if !notes.contains(&note) {
            notes.push(note);
        }
    }

    fn draw(self, marks: &mut Marks) {
        for (hex, notes) in self.0 {
            for (row, note) in notes.into_iter().enumerate() {
                let below = centre(hex) + Point::Y * (36.0 + TAG_PITCH * row as f32);
                marks.minor_tag(below, note.text, note.colour);
            }
        }
    }
}

fn colour_of(setup: &Setup, side: Option<Side>) -> Option<Colour> {
    side.map(|side| palette::livery(setup, side).badge)
}

/// "10 points", or "10 points and 1 a turn in turns 2–6, for Blue only".
pub fn objective_worth(setup: &Setup, objective: &Objective) -> String {
    let at_the_end = count(objective.points.into(), "point");
    let span = match objective.turns {
        Some(turns) if turns.first == turns.last => format!("in turn {}", turns.first),
        Some(turns) => format!("a turn in turns {}–{}", turns.first, turns.last),
        None => "a turn".to_owned(),
    };
    let worth = match (objective.points, objective.each_turn) {
        (_, 0) => at_the_end,
        (0, each_turn) => format!("{} {span}", count(each_turn.into(), "point")),
        (_, each_turn) => format!("{at_the_end} and {each_turn} {span}"),
    };
    match objective.side {
        Some(side) => format!("{worth}, for {} only", setup.sides[side].name),
        None => worth,
    }
}

/// "5 points", or "a major victory".
pub fn reward_text(reward: Reward) -> String {
    match reward {
        Reward::Points(points) => count(points.into(), "point"),
        Reward::Victory(grade) => format!("a {} victory", grade.name().to_lowercase()),
    }
}

/// "Exit for Blue: 2 points a point of size".
pub fn exit_terms(setup: &Setup, side: Side, exit: &Exit) -> String {
    let name = &setup.sides[side].name;
    if exit.points == 0 {
        return format!("Exit for {name}");
    }
    let points = count(exit.points.into(), "point");
    let measure = if setup.rules.has_brigade_counters() {
        "strength"
    } else {
        "size"
    };
    format!("Exit for {name}: {points} a point of {measure}")
}

/// A term may ask for more than the one goal, so the text promises nothing.
fn goal_text(setup: &Setup, term: &Term, goal: Goal) -> String {
    let name = &setup.sides[goal.side].name;
    let task = match goal.within {
        0 => "here".to_owned(),
        hexes => format!("within {hexes}"),
    };
    let reward = reward_text(term.reward);
    if goal.side == term.side {
        format!("{name} {task}: towards {reward}")
    } else {
        format!("{name} {task}: to deny {reward}")
    }
}
