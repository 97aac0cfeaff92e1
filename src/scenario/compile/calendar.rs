//! A scenario's turns: how many, how long, from when, and which are dark or stormy.

use std::collections::BTreeSet;

use jiff::civil::DateTime;

use crate::{
    model::{Calendar, PerSide, StormRisk, Turns, Unit},
    ron_file::{FieldPath, Reader},
    scenario::{
        MOST_HOURS, MOST_TURNS,
        file::{Rules, ScenarioFile},
    },
};

/// It leaves room for the longest game before the calendar ends.
const LAST_YEAR: i16 = 9000;
const HOURS_IN_DAY: u16 = 24;

/// The calendar with one slice to a turn, since [`slices`] needs the units.
pub fn compile<T>(file: &ScenarioFile<T>, reader: &mut Reader) -> Calendar {
    let root = FieldPath::default();
    let turns = reader.in_range(&root, "turns", file.turns, 1..=MOST_TURNS);
    let start = start(file, reader);
    let nights = listed_turns("nights", &file.nights, turns, reader);
    let mut storms = listed_turns("storms", &file.storms, turns, reader);
    let hours = file.turn_hours.unwrap_or(file.rules.usual_hours());
    let turn_hours = reader.in_range(&root, "turn_hours", hours, 1..=MOST_HOURS);
    if start.year() > LAST_YEAR {
        reader.error(
            &root.then("start"),
            "`start` is too far in the future",
            format!("use a year up to {LAST_YEAR}"),
        );
    }
    if file.rules == Rules::Reactive && !file.is_second_format() {
        storms.clear();
    }
    let mut calendar = Calendar {
        start,
        turns,
        turn_hours,
        turn_lengths: turn_lengths(file, reader),
        slices: 1,
        nights,
        storms,
        storm_risks: storm_risks(file, turns, reader),
    };
    if let Some((dusk, dawn)) = file.night_hours {
        add_nights(&mut calendar, dusk, dawn, reader);
    }
    calendar
}

fn turn_lengths<T>(file: &ScenarioFile<T>, reader: &mut Reader) -> Vec<u16> {
    let path = FieldPath::field("turn_lengths");
    let count = file.turn_lengths.len();
    if count > 0 && file.turn_hours.is_some() {
        reader.warn(
            &FieldPath::field("turn_hours"),
            "`turn_hours` means nothing beside `turn_lengths`",
            "remove one of them",
        );
    }
    let mut lengths = Vec::new();
    if reader.at_most(&path, "lengths of turns", count, MOST_TURNS.into()) {
        for (index, &hours) in file.turn_lengths.iter().enumerate() {
            let path = path.then(index);
            lengths.push(reader.in_range(&path, "turn_lengths", hours, 1..=MOST_HOURS));
        }
    }
    lengths
}

/// Makes a night of each turn whose middle falls between dusk and dawn.
fn add_nights(calendar: &mut Calendar, dusk: u16, dawn: u16, reader: &mut Reader) {
    let path = FieldPath::field("night_hours");
    let dusk = reader.in_range(&path.then(0), "night_hours", dusk, 0..=HOURS_IN_DAY);
    let dawn = reader.in_range(&path.then(1), "night_hours", dawn, 0..=HOURS_IN_DAY);
    let minutes_in_day = i64::from(HOURS_IN_DAY) * 60;
    let since_dusk = |minute: i64| (minute - i64::from(dusk) * 60).rem_euclid(minutes_in_day);
    let length_of_night = since_dusk(i64::from(dawn) * 60);
    if length_of_night == 0 {
        reader.error(
            &path,
            "dusk and dawn are at the same hour",
            "write them like `night_hours: (20, 6)`",
        );
    }
    for turn in 1..=calendar.turns {
        let start = calendar.time(turn, 0);
        let start = i64::from(start.hour()) * 60 + i64::from(start.minute());
        if since_dusk(start + calendar.turn_minutes(turn) / 2) < length_of_night {
            calendar.nights.insert(turn);
        }
    }
}

fn storm_risks<T>(file: &ScenarioFile<T>, turns: u16, reader: &mut Reader) -> Vec<StormRisk> {
    let path = FieldPath::field("weather");
    let mut risks = Vec::new();
    if !reader.at_most(
        &path,
        "spells of weather",
        file.weather.len(),
        MOST_TURNS.into(),
    ) {
        return risks;
    }
    // The first turn's weather is never rolled for.
    let mut uncovered: BTreeSet<u16> = (2..=turns).collect();
    for (index, spell) in file.weather.iter().enumerate() {
        let path = path.then(index);
        let storm = reader.in_range(&path, "storm", spell.storm, 0..=100);
        let persists = spell.persists.unwrap_or(storm);
        let written = spell.turns.unwrap_or((1, turns));
        let risk = StormRisk {
            turns: span(written, turns, &path.then("turns"), reader),
            storm: storm as u8,
            persists: reader.in_range(&path, "persists", persists, 0..=100) as u8,
        };
        let uncovered_before = uncovered.len();
        uncovered.retain(|&turn| !risk.turns.contains(turn));
        if uncovered.len() == uncovered_before {
            reader.warn(
                &path,
                "this chance of a storm is never rolled for",
                "turn 1 has no roll, and each later turn takes the first entry that covers it",
            );
        }
        risks.push(risk);
    }
    risks
}

/// A span that is written as its first and last turns.
pub fn span((first, last): (u16, u16), turns: u16, path: &FieldPath, reader: &mut Reader) -> Turns {
    if first > last {
        reader.error(
            path,
            format!("turn {first} comes after turn {last}"),
            format!("write `({last}, {first})`"),
        );
    } else {
        check_turn(first, turns, &path.then(0), reader);
        check_turn(last, turns, &path.then(1), reader);
    }
    Turns {
        first: first.min(last),
        last: first.max(last),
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
