//! What a scenario says for the Reactive rules only. See "Reactive scenarios" in docs/scenarios.md.

use super::{calendar, sides, tables};
use crate::{
    model::{
        PerSide, RuleSet,
        reactive::{ReactiveOverride, ReactiveRules},
    },
    ron_file::{FieldPath, Reader},
    scenario::file::ScenarioFile,
};

pub fn rule_set(file: &ScenarioFile<ReactiveOverride>, reader: &mut Reader) -> RuleSet {
    if file.fog == Some(true) {
        reader.error(
            &FieldPath::field("fog"),
            "the Reactive rules are played in the open",
            "remove `fog`",
        );
    }
    check_turns_of_limits(file, reader);
    let tables = tables::reactive(file, reader);
    let initiative = match &file.initiative {
        Some(id) => sides::find(id, &file.sides, &FieldPath::field("initiative"), reader),
        None => None,
    };
    // The sides have not been counted yet, so one may be missing.
    let limits = PerSide::from_fn(|side| file.sides.get(side as usize)?.limit.clone());
    RuleSet::Reactive(Box::new(ReactiveRules {
        tables,
        initiative,
        limits,
        losses: file.losses.unwrap_or_default(),
    }))
}

fn check_turns_of_limits(file: &ScenarioFile<ReactiveOverride>, reader: &mut Reader) {
    for (index, side) in file.sides.iter().enumerate() {
        let Some(limit) = &side.limit else {
            continue;
        };
        let path = FieldPath::field("sides").then(index).then("limit");
        for &turn in limit.from_turn.keys() {
            calendar::check_turn(turn, file.turns, &path.then("from_turn").then(turn), reader);
        }
    }
}
