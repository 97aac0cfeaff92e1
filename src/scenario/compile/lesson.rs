//! The checks on a teaching scenario's prompts and scripts.

use super::file::{ScenarioFile, SideFile};
use crate::{
    model::{During, Map, Prompt, Until},
    ron_file::{FieldPath, Reader, suggest},
};

pub fn compile<T>(file: &ScenarioFile<T>, map: &Map, reader: &mut Reader) -> Vec<Prompt> {
    for (index, side) in file.sides.iter().enumerate() {
        for (number, step) in side.script.iter().enumerate() {
            let field_path = FieldPath::default()
                .then("sides")
                .then(index)
                .then("script")
                .then(number);
            reader.in_range(&field_path, "turn", step.turn, 1..=file.turns.max(1));
            reader.on_land(map, &field_path.then("to"), "a scripted move", step.to);
            check_unit(reader, &field_path.then("unit"), &step.unit, side);
        }
    }
    let prompts = file.prompts.iter().enumerate().map(|(index, prompt)| {
        let field_path = FieldPath::default().then("prompts").then(index);
        reader.in_range(&field_path, "turn", prompt.turn, 1..=file.turns.max(1));
        let is_for_film = matches!(prompt.until, Until::FilmEnds | Until::AsksWhy);
        if (is_for_film && prompt.during != During::Film)
            || (prompt.until.unit().is_some() && prompt.during == During::Film)
        {
            reader.error(
                &field_path.then("until"),
                "this can never happen while the prompt is shown",
                "change `during` or `until`",
            );
        }
        let goal = if let Until::Moves(_, hex) | Until::Attacks(_, hex) = prompt.until {
            Some(hex)
        } else {
            None
        };
        for hex in prompt.at.into_iter().chain(goal) {
            reader.on_map(map, &field_path, "a prompt", hex);
        }
        if let Some((id, pupil)) = prompt.until.unit().zip(file.sides.first()) {
            check_unit(reader, &field_path.then("until"), id, pupil);
        }
        Prompt {
            text: reader.prose(&field_path.then("text"), &prompt.text),
            ..prompt.clone()
        }
    });
    prompts.collect()
}

fn check_unit(reader: &mut Reader, field_path: &FieldPath, id: &str, side: &SideFile) {
    let ids: Vec<&str> = side
        .units
        .iter()
        .map(|unit| &*unit.id)
        .chain(side.assets.iter().map(|asset| &*asset.id))
        .collect();
    if !ids.contains(&id) {
        reader.error(
            field_path,
            format!("the side {:?} has no unit {id:?}", side.id),
            suggest(id, ids.iter().copied()),
        );
    }
}
