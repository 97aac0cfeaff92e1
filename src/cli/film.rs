//! `hexreel film`: a turn's events, in truth or as one side saw them.

use std::{error::Error, sync::Arc};

use serde_json::{Value, json};

use super::{Outcome, film_json, json::merged};
use crate::{
    film::narrate,
    game::{Game, TurnError, TurnRecord},
    knowledge::{Report, TurnFilm},
    model::{Side, Stamp},
    resolver::{Event, Position},
};

/// One event, for programs and for people.
pub struct Entry {
    pub json: Value,
    pub text: String,
}

/// The turn asked for, or else the latest with any event.
pub fn record(
    game: &Game,
    side: Option<Side>,
    turn: Option<u16>,
) -> Result<Arc<TurnRecord>, Box<dyn Error>> {
    let latest = game.latest_turn();
    match turn {
        _ if latest == 0 => Err("no turn has been played yet".into()),
        Some(turn) if (1..=latest).contains(&turn) => Ok(game.record(turn)?),
        Some(turn) => Err(format!(
            "there is no film of turn {turn}; the films are of turns 1 to {latest}"
        )
        .into()),
        None => {
            for turn in (1..=latest).rev() {
                let record = game.record(turn)?;
                if has_entries(&record, side) {
                    return Ok(record);
                }
            }
            Ok(game.record(latest)?)
        }
    }
}

fn has_entries(record: &TurnRecord, side: Option<Side>) -> bool {
    match side {
        Some(side) => record.event_log.films[side]
            .iter()
            .any(|(_, report)| is_report_printed(report)),
        None => record
            .event_log
            .events
            .iter()
            .any(|(_, event)| is_event_printed(event)),
    }
}

fn is_event_printed(event: &Event) -> bool {
    !matches!(event, Event::Reactive(reactive_event) if reactive_event.is_bookkeeping())
}

fn is_report_printed(report: &Report) -> bool {
    !matches!(report, Report::Reactive(reactive_event) if reactive_event.is_bookkeeping())
}

pub fn print(game: &Game, side: Option<Side>, turn: Option<u16>, as_json: bool) -> Outcome {
    if turn.is_none() && game.latest_turn() == 0 {
        return Ok(if as_json {
            ""
        } else {
            "No turn has been played yet.\n"
        }
        .to_owned());
    }
    let entries = entries(game, &*record(game, side, turn)?, side)?;
    let lines = entries.into_iter().map(|entry| {
        if as_json {
            entry.json.to_string()
        } else {
            entry.text
        }
    });
    Ok(lines.map(|line| line + "\n").collect())
}

pub fn entries(
    game: &Game,
    record: &TurnRecord,
    side: Option<Side>,
) -> Result<Vec<Entry>, TurnError> {
    let calendar = &game.setup().calendar;
    let stamped = |stamp: Stamp, fields: Value, text: String| {
        let time = calendar.timestamp(record.turn, stamp.slice());
        Entry {
            json: merged(
                json!({"time": time, "phase": stamp.phase(), "slice": stamp.slice()}),
                fields,
            ),
            text: format!(
                "{}  {text}",
                calendar.clock(record.turn, stamp.slice().into())
            ),
        }
    };
    let mut entries = Vec::new();
    if side.is_none() {
        for (stamp, event) in record
            .event_log
            .events
            .iter()
            .filter(|(_, event)| is_event_printed(event))
        {
            entries.push(stamped(
                *stamp,
                film_json::event(event, game.position()),
                sentence(event, game.position()),
            ));
        }
        return Ok(entries);
    }
    let TurnFilm {
        before: mut view,
        film,
    } = game.film_of(side, record)?;
    for (stamp, report) in &film {
        if is_report_printed(report) {
            entries.push(stamped(
                *stamp,
                film_json::report(report, &view),
                narrate::report(report, &view),
            ));
        }
        view.apply(report);
    }
    Ok(entries)
}

fn sentence(event: &Event, position: &Position) -> String {
    let (setup, name) = (&position.setup, |id| position.unit(id).name());
    match event {
        Event::Unit(id, change) => format!("{} {}", name(*id), narrate::change(change, setup)),
        Event::Battle(battle) => format!(
            "{} (rolled {})",
            narrate::battle(battle, setup),
            battle.roll
        ),
        Event::Fired { at, firers, .. } => {
            narrate::blind_fire(firers.iter().map(|&id| name(id)), *at, setup)
        }
        Event::Feature { feature, stands } => narrate::feature(*feature, *stands, setup),
        Event::Mission(mission) => narrate::mission(mission, mission.asset.map(name), setup),
        Event::Stores(side, stores) => {
            format!("{}: {}", setup.sides[*side].name, narrate::stores(stores))
        }
        Event::Objective { index, holder } => narrate::objective(*index, *holder, setup),
        Event::Reactive(reactive_event) => {
            narrate::reactive_event(reactive_event, name, setup).unwrap_or_default()
        }
        Event::TurnBegan(turn) => format!("Turn {turn} is next"),
        Event::GameOver(verdict) => verdict.headline(setup),
    }
}
