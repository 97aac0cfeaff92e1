//! An event as one sentence, for the list of those that are folded. Unlike the terms of victory, it
//! keeps no secrets, and can be made of an event that has errors.

use super::{effects::verb_of, names::Names, sentence::weather_word};
use crate::scenario::file::{ConditionFile, EffectFile, EventFile};

pub fn of_event(event: &EventFile, names: &Names) -> String {
    let effects = event.then.iter().map(|effect| of_effect(effect, names));
    let effects: Vec<String> = effects.collect();
    let condition = of_condition(&event.when, names);
    format!("When {condition}, {}", effects.join("; "))
}

fn of_condition(condition: &ConditionFile, names: &Names) -> String {
    match condition {
        ConditionFile::Turn(turn) => format!("turn {turn} or a later one ends"),
        ConditionFile::Holds(side, hex) => {
            format!("{} is held by {}", names.hex(*hex), names.side(side))
        }
        ConditionFile::Near(side, hex, distance) => {
            let place = names.hex(*hex);
            format!(
                "a unit of {} is within {distance} of {place}",
                names.side(side)
            )
        }
        ConditionFile::Destroyed(unit) => format!("{} is destroyed", names.unit(unit)),
        ConditionFile::Supplied(unit) => format!("{} is in supply", names.unit(unit)),
        ConditionFile::Losses(side, share) => {
            format!("the losses of {} reach {share}%", names.side(side))
        }
        ConditionFile::Fired(event) => format!("“{event}” has fired"),
        ConditionFile::Chance(chance) => format!("a chance of {chance}% comes up"),
        ConditionFile::Weather(weather) => format!("the weather is {}", weather_word(*weather)),
        ConditionFile::All(parts) => joined(parts, " and ", names),
        ConditionFile::Any(parts) => joined(parts, " or ", names),
        ConditionFile::Not(part) => format!("it is not so that {}", of_part(part, names)),
    }
}

fn joined(parts: &[ConditionFile], conjunction: &str, names: &Names) -> String {
    let clauses: Vec<String> = parts.iter().map(|part| of_part(part, names)).collect();
    clauses.join(conjunction)
}

/// A list inside another condition is put in brackets.
fn of_part(part: &ConditionFile, names: &Names) -> String {
    let clause = of_condition(part, names);
    if matches!(part, ConditionFile::All(_) | ConditionFile::Any(_)) {
        format!("[{clause}]")
    } else {
        clause
    }
}

fn of_effect(effect: &EffectFile, names: &Names) -> String {
    let verb = verb_of(effect);
    match effect {
        EffectFile::Tell(side, text) => format!("{verb} {} “{text}”", names.side(side)),
        EffectFile::TellBoth(text) => format!("{verb} “{text}”"),
        EffectFile::Score(side, amount)
        | EffectFile::Fuel(side, amount)
        | EffectFile::Ammunition(side, amount)
        | EffectFile::Replacements(side, amount)
        | EffectFile::Limit(side, amount) => format!("{verb} {} ({amount})", names.side(side)),
        EffectFile::Win(side, grade) => {
            format!("{verb} {} ({})", names.side(side), grade.name())
        }
        EffectFile::Arrive(unit) | EffectFile::Release(unit) | EffectFile::Withdraw(unit) => {
            format!("{verb} {}", names.unit(unit))
        }
        EffectFile::Blow(hex, dir) => format!("{verb} {}", names.hexside(*hex, *dir)),
        EffectFile::OpenSource(side, hex) | EffectFile::CloseSource(side, hex) => {
            format!("{verb} {} at {}", names.side(side), names.hex(*hex))
        }
        EffectFile::Weather(weather, 1) => format!("{verb} {} for a turn", weather_word(*weather)),
        EffectFile::Weather(weather, turns) => {
            format!("{verb} {} for {turns} turns", weather_word(*weather))
        }
    }
}
