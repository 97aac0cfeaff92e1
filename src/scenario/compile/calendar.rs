//! A scenario's turns: how many, how long, from when, and which are dark or stormy.

use std::collections::BTreeSet;

use jiff::civil::DateTime;

use crate::{
    model::{Calendar, PerSide, Unit},
    ron_file::{FieldPath, Reader},
    scenario::{MOST_HOURS, MOST_TURNS, file::ScenarioFile},
};

/// It leaves room for the longest game before the calendar ends.
const LAST_YEAR: i16 = 9000;

/// The calendar with one slice to a turn, since [`slices`] needs the units.
pub fn compile<T>(file: &ScenarioFile<T>, reader: &mut Reader) -> Calendar {
    let root = FieldPath::default();
    let turns = reader.in_range(&root, "turns", file.turns, 1..=MOST_TURNS);
    let start = start(file, reader);
    let nights = listed_turns("nights", &file.nights, turns, reader);
    let storms = listed_turns("storms", &file.storms, turns, reader);
    let hours = file.turn_hours.unwrap_or(file.rules.usual_hours());
    let turn_hours = reader.in_range(&root, "turn_hours", hours, 1..=MOST_HOURS);
    if start.year() > LAST_YEAR {
        reader.error(
            &root.then("start"),
            "`start` is too far in the future",
            format!("use a year up to {LAST_YEAR}"),
        );
    }
    Calendar {
        start,
        turns,
        turn_hours,
        slices: 1,
        nights,
        storms,
    }
}

/// A turn has a slice for each movement point of the fastest unit.
pub fn slices(rosters: &PerSide<Vec<Unit>>) -> u16 {
    let units = rosters.0.iter().flatten();
    units.map(|unit| unit.profile.movement).fold(1, u16::max)
}

fn start<T>(file: &ScenarioFile<T>, reader: &mut Reader) -> DateTime {
    if let Some(text) = &file.start {
        match text.trim().parse() {
            Ok(start) => return start,
            Err(_) => reader.error(
                &FieldPath::field("start"),
                "`start` is not a date and time",
                "write it like \"1944-06-09 06:00\"",
            ),
        }
    }
    file.rules.usual_start()
}

fn listed_turns(field: &str, list: &[u16], turns: u16, reader: &mut Reader) -> BTreeSet<u16> {
    for (index, &turn) in list.iter().enumerate() {
        check_turn(turn, turns, &FieldPath::field(field).then(index), reader);
    }
    list.iter().copied().collect()
}

/// Warns of a turn that the game does not have.
pub fn check_turn(turn: u16, turns: u16, path: &FieldPath, reader: &mut Reader) {
    if !(1..=turns).contains(&turn) {
        reader.warn(
            path,
            format!("there is no turn {turn}"),
            format!("turns run from 1 to {turns}"),
        );
    }
}
