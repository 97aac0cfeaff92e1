//! `hexreel film`: a turn's events, in truth or as one side saw them.

use std::{error::Error, path::PathBuf, sync::Arc};

use serde_json::{Value, json};

use super::{CommandResult, args::ViewArgs, film_json, games, json::merged, pictures, summary};
use crate::{
    film::{
        is_overruled,
        narrate::{self, Occasion},
    },
    game::{Chronicle, Game, TurnError, TurnRecord},
    knowledge::{Report, TurnFilm},
    model::{Calendar, PerSide, Side, Stamp, Stores, UnitId},
    resolver::{Event, Position},
};

#[derive(clap::Args)]
pub struct FilmArgs {
    #[command(flatten)]
    pub view: ViewArgs,
    /// The turn [default: the latest]
    #[arg(long, value_name = "N")]
    pub turn: Option<u16>,
    /// Every turn. With --gif, a time-lapse of the whole battle
    #[arg(long, conflicts_with = "turn")]
    pub all: bool,
    /// Print a summary: ground, losses, broken orders, arrivals and new enemies
    #[arg(long, conflicts_with = "gif")]
    pub summary: bool,
    /// Write it as an animated GIF
    #[arg(long, value_name = "FILE", conflicts_with = "json")]
    pub gif: Option<PathBuf>,
    /// The longer side of the GIF
    #[arg(long, value_name = "N", default_value_t = 900, requires = "gif")]
    #[arg(value_parser = clap::value_parser!(u32).range(200..=2000))]
    pub pixels: u32,
}

/// One event, for programs and for people.
pub struct Entry {
    pub json: Value,
    /// Empty for what only programs are told.
    pub text: String,
}

impl Entry {
    /// The same, with its time in front.
    fn stamped(self, calendar: &Calendar, turn: u16, stamp: Stamp) -> Self {
        let when = json!({
            "time": calendar.timestamp(turn, stamp.slice()),
            "phase": stamp.phase(),
            "slice": stamp.slice(),
        });
        let clock = calendar.clock(turn, stamp.slice().into());
        let text = if self.text.is_empty() {
            self.text
        } else {
            format!("{clock}  {}", self.text)
        };
        Self {
            json: merged(when, self.json),
            text,
        }
    }
}

pub(super) fn run(args: &FilmArgs) -> CommandResult {
    let game = games::load(&args.view.save)?;
    let side = games::find_viewer(&game, args.view.side.as_deref())?;
    if let Some(path) = &args.gif {
        return pictures::gif(&game, side, args, path);
    }
    let mut text = String::new();
    if args.turn.is_none() && game.latest_turn() == 0 {
        if !args.view.json {
            text += "No turn has been played yet.\n";
        }
        return Ok(text);
    }
    let turns = if args.all {
        1..=game.latest_turn()
    } else {
        let turn = record(&game, side, args.turn)?.turn;
        turn..=turn
    };
    let mut chronicle = Chronicle::new(side);
    for turn in turns {
        if args.summary {
            text += &summary::of(&chronicle.timeline(&game, turn)?, args.view.json);
            continue;
        }
        if args.all && !args.view.json {
            text += &format!("Turn {turn}\n");
        }
        text += &lines(entries(&game, &*game.record(turn)?, side)?, args.view.json);
    }
    Ok(text)
}

fn lines(entries: Vec<Entry>, as_json: bool) -> String {
    let mut text = String::new();
    for entry in entries {
        let line = if as_json {
            entry.json.to_string()
        } else {
            entry.text
        };
        if !line.is_empty() {
            text += &line;
            text.push('\n');
        }
    }
    text
}

/// The turn asked for, or else the latest with any event.
pub fn record(
    game: &Game,
    side: Option<Side>,
    turn: Option<u16>,
) -> Result<Arc<TurnRecord>, Box<dyn Error>> {
    let latest = game.latest_turn();
    if latest == 0 {
        return Err("no turn has been played yet".into());
    }
    if let Some(turn) = turn {
        if !(1..=latest).contains(&turn) {
            let refusal =
                format!("there is no film of turn {turn}; the films are of turns 1 to {latest}");
            return Err(refusal.into());
        }
        return Ok(game.record(turn)?);
    }
    for turn in (1..=latest).rev() {
        let record = game.record(turn)?;
        if has_entries(&record, side) {
            return Ok(record);
        }
    }
    Ok(game.record(latest)?)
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
    !matches!(event, Event::Reactive(event) if event.is_bookkeeping())
}

fn is_report_printed(report: &Report) -> bool {
    !matches!(report, Report::Reactive(event) if event.is_bookkeeping())
}

/// A turn as one side saw it, or in truth if no side is given.
pub fn entries(
    game: &Game,
    record: &TurnRecord,
    side: Option<Side>,
) -> Result<Vec<Entry>, TurnError> {
    match side {
        Some(_) => Ok(entries_of_film(game.film_of(side, record)?, record.turn)),
        None => Ok(entries_of_events(record, game.position())),
    }
}

fn entries_of_events(record: &TurnRecord, position: &Position) -> Vec<Entry> {
    let mut entries = Vec::new();
    let occasion = Occasion {
        setup: &position.setup,
        turn: record.turn,
        weather: &position.situation().weather,
    };
    // An old save has no `start`. Its stores change only by issues, which empty ones tell rightly.
    let start = record.start.as_ref();
    let mut stores = start
        .map(|start| start.situation.stores.clone())
        .unwrap_or_default();
    let events = &record.event_log.events;
    for (index, (stamp, event)) in events.iter().enumerate() {
        if is_event_printed(event) {
            let mut entry = Entry {
                json: film_json::event(event, position, &stores),
                text: sentence(event, position, occasion, &stores),
            };
            if is_weather_set_again(event, &events[index + 1..]) {
                entry.text.clear();
            }
            entries.push(entry.stamped(&position.setup.calendar, record.turn, *stamp));
        }
        if let Event::Stores(side, after) = event {
            stores[*side].clone_from(after);
        }
    }
    entries
}

/// Weather that was rolled is no news if an event then sets it.
fn is_weather_set_again(event: &Event, later_events: &[(Stamp, Event)]) -> bool {
    let Event::Weather { turns, .. } = event else {
        return false;
    };
    later_events.iter().any(|(_, event)| {
        matches!(event, Event::Weather { turns: later, .. }
            if later.contains(turns.first) && later.contains(turns.last))
    })
}

fn entries_of_film(film: TurnFilm, turn: u16) -> Vec<Entry> {
    let mut entries = Vec::new();
    let mut view = film.before;
    for (index, (stamp, report)) in film.film.iter().enumerate() {
        if is_report_printed(report) {
            let mut entry = Entry {
                json: film_json::report(report, &view),
                text: narrate::report(report, &view),
            };
            if is_overruled(&film.film, index) {
                entry.text.clear();
            }
            entries.push(entry.stamped(&view.setup.calendar, turn, *stamp));
        }
        view.apply(report);
    }
    entries
}

/// `stores` are those just before the event.
fn sentence(
    event: &Event,
    position: &Position,
    occasion: Occasion,
    stores: &PerSide<Stores>,
) -> String {
    let setup = &position.setup;
    let name = |id: UnitId| position.unit(id).name();
    match event {
        Event::Unit(id, change) => {
            let phrase = narrate::change(
                change,
                position.unit(*id),
                |id| position.unit(id).name(),
                occasion,
            );
            format!("{} {phrase}", position.unit(*id).title())
        }
        Event::Battle(battle) => format!(
            "{} (rolled {})",
            narrate::battle(battle, setup),
            battle.roll
        ),
        Event::Fired { at, firers, .. } => {
            narrate::blind_fire(firers.iter().copied().map(name), *at, setup)
        }
        Event::Feature { feature, stands } => narrate::feature(*feature, *stands, setup),
        Event::Mission(mission) => narrate::mission(mission, mission.asset.map(name), setup),
        Event::Stores(side, after) => {
            let news = narrate::stores(&stores[*side], after, setup);
            format!("{}: {news}", setup.sides[*side].name)
        }
        Event::Objective { index, holder } => narrate::objective(*index, *holder, setup),
        Event::Reactive(reactive_event) => {
            narrate::reactive_event(reactive_event, name, occasion).unwrap_or_default()
        }
        Event::TurnBegan(turn) => format!("Turn {turn} is next"),
        Event::GameOver(verdict) => narrate::game_over(verdict, setup),
        Event::Message { to, text } => narrate::message(*to, text, setup),
        Event::Scored {
            side,
            points,
            award,
        } => narrate::scored(*side, *points, *award, setup),
        Event::Weather { turns, weather } => narrate::weather(*turns, *weather, setup),
        Event::StoryFired(_) => String::new(),
    }
}
