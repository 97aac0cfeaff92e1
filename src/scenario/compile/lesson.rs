//! The checks on a teaching scenario. See "Prompts and scripts" in docs/scenarios.md.

use crate::{
    model::{During, Map, Prompt, Until},
    ron_file::{FieldPath, Reader, suggest},
    scenario::file::{ScenarioFile, SideFile},
};

/// Checks the scripts and the prompts, and returns the prompts.
pub fn compile<T>(file: &ScenarioFile<T>, map: &Map, reader: &mut Reader) -> Vec<Prompt> {
    let last_turn = file.turns.max(1);
    for (index, side) in file.sides.iter().enumerate() {
        let script = FieldPath::field("sides").then(index).then("script");
        for (number, step) in side.script.iter().enumerate() {
            let path = script.then(number);
            reader.in_range(&path, "turn", step.turn, 1..=last_turn);
            reader.on_land(map, &path.then("to"), "a scripted move", step.to);
            check_unit(&step.unit, side, &path.then("unit"), reader);
        }
    }

    let mut prompts = Vec::new();
    for (index, prompt) in file.prompts.iter().enumerate() {
        let path = FieldPath::field("prompts").then(index);
        reader.in_range(&path, "turn", prompt.turn, 1..=last_turn);
        check_prompt(prompt, map, &path, reader);
        // Prompts are shown to the first side.
        if let Some(id) = prompt.until.unit()
            && let Some(side) = file.sides.first()
        {
            check_unit(id, side, &path.then("until"), reader);
        }
        prompts.push(Prompt {
            text: reader.prose(&path.then("text"), &prompt.text),
            ..prompt.clone()
        });
    }
    prompts
}

fn check_prompt(prompt: &Prompt, map: &Map, path: &FieldPath, reader: &mut Reader) {
    let can_never_end = match prompt.during {
        During::Plotting => matches!(prompt.until, Until::FilmEnds | Until::AsksWhy),
        During::Film => prompt.until.unit().is_some(),
    };
    if can_never_end {
        reader.error(
            &path.then("until"),
            "this can never happen while the prompt is shown",
            "change `during` or `until`",
        );
    }
    if let Some(hex) = prompt.at {
        reader.on_map(map, path, "a prompt", hex);
    }
    if let Until::Moves(_, hex) | Until::Attacks(_, hex) = prompt.until {
        reader.on_map(map, path, "a prompt", hex);
    }
}

fn check_unit(id: &str, side: &SideFile, path: &FieldPath, reader: &mut Reader) {
    if !side.unit_ids().any(|known| known == id) {
        reader.error(
            path,
            format!("the side {:?} has no unit {id:?}", side.id),
            suggest(id, side.unit_ids()),
        );
    }
}
