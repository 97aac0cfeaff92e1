//! The hexes that score. See "Objectives" in docs/scenarios.md.

use super::{calendar, sides};
use crate::{
    model::{Map, Objective, Side},
    ron_file::{FieldPath, Reader},
    scenario::file::{ObjectiveFile, ScenarioFile},
};

pub fn compile<T>(file: &ScenarioFile<T>, map: &Map, reader: &mut Reader) -> Vec<Objective> {
    let mut objectives = Vec::new();
    let mut seen: Vec<Objective> = Vec::new();
    for (index, written) in file.objectives.iter().enumerate() {
        let path = FieldPath::field("objectives").then(index);
        let objective = objective(written, file, &path, reader);
        let at = objective.at;
        let is_repeated = seen.iter().any(|other| repeats(&objective, other));
        seen.push(objective.clone());
        if is_repeated {
            reader.error(
                &path.then("at"),
                format!("{at} is an objective twice"),
                "add up their points in one",
            );
        }
        if reader.on_land(map, &path.then("at"), "an objective", at) {
            objectives.push(objective);
        }
    }
    objectives
}

/// A hex may be worth one thing to one side, and another to the other.
fn repeats(one: &Objective, other: &Objective) -> bool {
    let is_one_for_each_side = one.side.is_some() && one.side.map(Side::enemy) == other.side;
    one.at == other.at && !(is_one_for_each_side && one.held_by == other.held_by)
}

fn objective<T>(
    written: &ObjectiveFile,
    file: &ScenarioFile<T>,
    path: &FieldPath,
    reader: &mut Reader,
) -> Objective {
    let mut side = |field: &str, id: Option<&str>| -> Option<Side> {
        sides::find(id?, &file.sides, &path.then(field), reader)
    };
    let held_by = side("held_by", written.held_by.as_deref());
    let only_side = side("side", written.side.as_deref());
    let each_turn = written.each_turn.unwrap_or(0);
    let span_path = path.then("turns");
    if written.turns.is_some() && each_turn == 0 {
        reader.warn(
            &span_path,
            "`turns` limits only the points that are paid each turn, and there are none",
            "give `each_turn`, or remove `turns`",
        );
    }
    Objective {
        at: written.at,
        points: written.points.unwrap_or(1),
        held_by,
        each_turn,
        turns: written
            .turns
            .map(|span| calendar::span(span, file.turns, &span_path, reader)),
        side: only_side,
    }
}
