//! Warns of the events that can never fire, and says why.

use std::collections::BTreeSet;

use super::{
    event_path,
    ways::{Obstacle, Scope, Way, Ways},
};
use crate::{
    model::{Calendar, Condition, Effect, StoryEvent, Weather},
    ron_file::Reader,
    scenario::file::EventFile,
};

struct Diagnosis {
    reason: String,
    help: &'static str,
}

/// Returns the first turn on which each event could fire.
pub fn warn(
    events: &[StoryEvent],
    written: &[EventFile],
    calendar: &Calendar,
    reader: &mut Reader,
) -> Vec<Option<u16>> {
    let scope = Scope {
        turns: calendar.turns,
        has_storms: has_storms(events, calendar),
    };
    let ways: Vec<Ways> = events
        .iter()
        .map(|event| scope.ways(&event.when, true))
        .collect();
    let earliest = earliest_turns(&ways);
    for (index, its_ways) in ways.iter().enumerate() {
        if earliest[index].is_some() {
            continue;
        }
        let diagnosis = match its_ways {
            Err(obstacle) => explain_obstacle(*obstacle, calendar.turns),
            Ok(_) => explain_wait(index, &ways, &earliest, written),
        };
        reader.warn(
            &event_path(index).then("when"),
            format!("this event can never fire: {}", diagnosis.reason),
            diagnosis.help,
        );
    }
    earliest
}

/// The events that a condition asks about.
pub fn events_named_in(condition: &Condition) -> Vec<usize> {
    match condition {
        Condition::Fired(index) => vec![*index],
        Condition::All(list) | Condition::Any(list) => {
            list.iter().flat_map(events_named_in).collect()
        }
        Condition::Not(inner) => events_named_in(inner),
        _ => Vec::new(),
    }
}

fn has_storms(events: &[StoryEvent], calendar: &Calendar) -> bool {
    let mut effects = events.iter().flat_map(|event| &event.then);
    (1..=calendar.turns).any(|turn| calendar.storms.contains(&turn))
        || calendar.storm_risks.iter().any(|risk| risk.storm > 0)
        || effects.any(|effect| matches!(effect, Effect::Weather(Weather::Storm, _)))
}

/// The first turn on which each event could fire. Each pass follows `Fired` a step further.
fn earliest_turns(ways: &[Ways]) -> Vec<Option<u16>> {
    let mut earliest = vec![None; ways.len()];
    loop {
        let next: Vec<Option<u16>> = ways
            .iter()
            .map(|ways| {
                let ways = ways.iter().flatten();
                ways.filter_map(|way| earliest_turn(way, &earliest)).min()
            })
            .collect();
        if next == earliest {
            return earliest;
        }
        earliest = next;
    }
}

fn earliest_turn(way: &Way, earliest: &[Option<u16>]) -> Option<u16> {
    let mut turn = way.turns.first;
    for awaited in way.awaited() {
        turn = turn.max(earliest[awaited]? + 1);
    }
    way.turns.contains(turn).then_some(turn)
}

fn explain_obstacle(obstacle: Obstacle, turns: u16) -> Diagnosis {
    match obstacle {
        Obstacle::NoSuchTurn(turn) => Diagnosis {
            reason: format!("it waits for turn {turn}, and the last is turn {turns}"),
            help: "name an earlier turn, or raise `turns`",
        },
        Obstacle::BeforeFirstTurn => Diagnosis {
            reason: "no turn comes before turn 1".to_owned(),
            help: "`Turn(N)` holds from the end of turn N on, and `Not(Turn(N))` before that",
        },
        Obstacle::NoChance => Diagnosis {
            reason: "it has no chance".to_owned(),
            help: "give `Chance` a percentage from 1 to 99",
        },
        Obstacle::NoStorms => Diagnosis {
            reason: "it waits for a storm, and the scenario has none".to_owned(),
            help: "give `storms` or `weather`",
        },
        Obstacle::Contradiction => Diagnosis {
            reason: "its conditions contradict each other".to_owned(),
            help: "remove one of them, or use `Any` if one is enough",
        },
    }
}

/// For an event that only `Fired` keeps from firing.
fn explain_wait(
    index: usize,
    ways: &[Ways],
    earliest: &[Option<u16>],
    written: &[EventFile],
) -> Diagnosis {
    let dead_end = |event: usize| {
        let mut awaited = ways[event].iter().flatten().flat_map(Way::awaited);
        awaited.find(|&other| earliest[other].is_none())
    };
    let Some(awaited) = dead_end(index) else {
        return Diagnosis {
            reason: "the events that it waits for fire too late".to_owned(),
            help: "`Fired` holds only from the turn after; allow a turn for each step",
        };
    };
    let id = written[awaited].id.as_deref().unwrap_or_default();
    let mut seen = BTreeSet::new();
    let mut next = Some(awaited);
    while let Some(event) = next
        && seen.insert(event)
    {
        next = dead_end(event);
    }
    if awaited == index {
        Diagnosis {
            reason: "it waits for itself".to_owned(),
            help: "name another event in `Fired`",
        }
    } else if seen.contains(&index) {
        Diagnosis {
            reason: format!("it waits for {id:?}, which in turn waits for it"),
            help: "let one event of the circle fire without the others",
        }
    } else {
        Diagnosis {
            reason: format!("it waits for {id:?}, which never fires"),
            help: "mend that event first",
        }
    }
}
