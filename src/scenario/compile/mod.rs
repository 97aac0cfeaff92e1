//! From a scenario file to a [`Deployment`], with every check on the way.
//!
//! A check reports to the [`Reader`] and carries on with the nearest sound value, so that one run
//! finds many problems. A step returns `None` only when nothing after it could be made out.

mod calendar;
mod forces;
mod hexes;
mod lesson;
mod map;
mod playability;
mod reactive;
mod sides;
mod tables;
mod terrain;
mod unused_fields;

use std::{collections::BTreeSet, sync::Arc};

use self::forces::RosterBuilder;
pub use self::tables::tables_are_sound;
use super::{
    USUAL_SUPPLY_RANGE,
    file::{FORMAT, Rules, ScenarioFile},
};
use crate::{
    model::{
        Deployment, Dice, Edition, Feature, Features, Map, Margins, Objective, PerSide, Points,
        RuleSet, Setup, Tables, TablesOverride, reactive::ReactiveOverride,
    },
    ron_file::{FieldPath, Reader, closest},
};

/// The format and the rule set say how the rest is to be read, so they are looked for before the
/// file is parsed, and confirmed after.
pub fn compile(reader: &mut Reader) -> Option<Deployment> {
    if let Some(text) = reader.peek(&FieldPath::field("format"))
        && let Ok(format) = text.parse()
    {
        check_format(format, reader)?;
    }
    match apparent_rules(reader) {
        Rules::Wego => compile_wego(reader),
        Rules::Reactive => compile_reactive(reader),
    }
}

fn check_format(format: u32, reader: &mut Reader) -> Option<()> {
    if (1..=FORMAT).contains(&format) {
        return Some(());
    }
    reader.error(
        &FieldPath::field("format"),
        format!("format {format} is not known"),
        format!("write `format: {FORMAT}`, or update Hexreel if the file is from a newer version"),
    );
    None
}

fn apparent_rules(reader: &Reader) -> Rules {
    let word = reader.peek(&FieldPath::field("rules")).unwrap_or_default();
    match closest(word, ["Wego", "Reactive"]) {
        Some("Reactive") => Rules::Reactive,
        _ => Rules::Wego,
    }
}

fn compile_wego(reader: &mut Reader) -> Option<Deployment> {
    let file: ScenarioFile<TablesOverride> = reader.parse()?;
    match file.rules {
        Rules::Wego => {
            check_format(file.format, reader)?;
            let tables = tables::wego(file.tables.clone(), reader);
            deployment(&file, RuleSet::Wego, tables, reader)
        }
        // The field's own name was misspelt, so only the parse could find it.
        Rules::Reactive => compile_reactive(reader),
    }
}

fn compile_reactive(reader: &mut Reader) -> Option<Deployment> {
    let file: ScenarioFile<ReactiveOverride> = reader.parse()?;
    let rules = reactive::rule_set(&file, reader);
    check_format(file.format, reader)?;
    deployment(&file, rules, Tables::standard().clone(), reader)
}

fn deployment<T>(
    file: &ScenarioFile<T>,
    rules: RuleSet,
    tables: Tables,
    reader: &mut Reader,
) -> Option<Deployment> {
    unused_fields::warn(file, &rules, reader);
    let mut calendar = calendar::compile(file, reader);
    let stacking = stacking(file, reader);
    let dice = dice(file, reader);
    let margins = margins(file, reader);
    let (map, mut features) = map::compile(&file.map, file.rules, reader)?;
    let side_files = sides::exactly_two(&file.sides, reader)?;
    let sides = PerSide::from_fn(|side| {
        features.extend(sides::works(side, side_files[side], &map, reader));
        sides::info(side, side_files[side], &map, reader)
    });
    let objectives = objectives(file, &map, reader);
    let mut builder = RosterBuilder {
        reader,
        map: &map,
        tables: &tables,
        rules: &rules,
        stacking,
        turns: calendar.turns,
        types: &file.types,
    };
    let rosters = builder.build(side_files)?;
    if rules.has_slices() {
        calendar.slices = calendar::slices(&rosters);
    }
    let prompts = lesson::compile(file, &map, reader);
    let mut setup = Setup {
        name: reader.text(&FieldPath::field("name"), &file.name),
        briefing: reader.prose(&FieldPath::field("briefing"), &file.briefing),
        history: reader.prose(&FieldPath::field("history"), &file.history),
        fog: file.fog.unwrap_or(!rules.has_open_information()),
        rules,
        edition: Edition::CURRENT,
        calendar,
        dice,
        stacking,
        supply_range: file.supply_range.unwrap_or(USUAL_SUPPLY_RANGE),
        map,
        tables,
        sides,
        objectives,
        margins,
        prompts,
    };
    remove_what_the_rules_lack(&mut setup, &mut features);
    let deployment = Deployment {
        setup: Arc::new(setup),
        rosters,
        features,
        stores: PerSide::from_fn(|side| sides::stores(side_files[side])),
    };
    reader.refuse_repeated_keys();
    if !reader.has_failed() {
        playability::warn(file, &deployment, reader);
    }
    Some(deployment)
}

fn stacking<T>(file: &ScenarioFile<T>, reader: &mut Reader) -> Points {
    let (usual, most) = file.rules.stacking();
    let limit = file.stacking.unwrap_or(usual);
    Points::whole(reader.in_range(&FieldPath::default(), "stacking", limit, 1..=most))
}

fn dice<T>(file: &ScenarioFile<T>, reader: &mut Reader) -> Dice {
    let dice = file.dice.unwrap_or_default();
    if let Dice::Fixed(face) = dice {
        reader.in_range(&FieldPath::default(), "dice", face, 1..=6);
    }
    dice
}

fn margins<T>(file: &ScenarioFile<T>, reader: &mut Reader) -> Margins {
    let margins = file.victory.unwrap_or_default();
    let Margins {
        minor,
        major,
        decisive,
    } = margins;
    if minor > major || major > decisive {
        reader.error(
            &FieldPath::field("victory"),
            format!("the margins {minor}, {major} and {decisive} are out of order"),
            "give `minor`, `major` and `decisive`, each at least the one before",
        );
    }
    margins
}

fn objectives<T>(file: &ScenarioFile<T>, map: &Map, reader: &mut Reader) -> Vec<Objective> {
    let mut objectives = Vec::new();
    let mut seen = BTreeSet::new();
    for (index, objective) in file.objectives.iter().enumerate() {
        let path = FieldPath::field("objectives").then(index);
        let at = objective.at;
        let held_by = match &objective.held_by {
            Some(id) => sides::find(id, &file.sides, &path.then("held_by"), reader),
            None => None,
        };
        if !seen.insert(at) {
            reader.error(
                &path.then("at"),
                format!("{at} is an objective twice"),
                "add up their points in one",
            );
        }
        if reader.on_land(map, &path.then("at"), "an objective", at) {
            objectives.push(Objective {
                at,
                points: objective.points.unwrap_or(1),
                held_by,
            });
        }
    }
    objectives
}

/// These drew only a warning, and must have no effect on the game.
fn remove_what_the_rules_lack(setup: &mut Setup, features: &mut Features) {
    match setup.rules {
        RuleSet::Wego => {}
        RuleSet::Reactive(_) => {
            features
                .retain(|feature| matches!(feature, Feature::Bridge(_) | Feature::BlownBridge(_)));
            setup.calendar.storms.clear();
            for side in &mut setup.sides.0 {
                side.sources.clear();
            }
        }
    }
}
