//! What a scenario says for one rule set only, and what it says that its rule set has no use for.

use super::{
    file::{ScenarioFile, UnitFile},
    tables,
};
use crate::{
    model::{
        PerSide, RuleSet, Side,
        reactive::{ReactiveOverride, ReactiveRules},
    },
    ron_file::{FieldPath, Reader},
};

pub fn reactive(file: &ScenarioFile<ReactiveOverride>, reader: &mut Reader) -> RuleSet {
    let root = FieldPath::default();
    if file.fog == Some(true) {
        reader.error(
            &root.then("fog"),
            "the Reactive rules are played in the open",
            "remove `fog`",
        );
    }
    for (index, limit) in file
        .sides
        .iter()
        .enumerate()
        .filter_map(|(index, side)| Some((index, side.limit.as_ref()?)))
    {
        for turn in limit
            .from_turn
            .keys()
            .filter(|turn| !(1..=file.turns).contains(turn))
        {
            let field_path = root
                .then("sides")
                .then(index)
                .then("limit")
                .then("from_turn")
                .then(turn);
            reader.warn(
                &field_path,
                format!("there is no turn {turn}"),
                format!("turns run from 1 to {}", file.turns),
            );
        }
    }
    RuleSet::Reactive(Box::new(ReactiveRules {
        tables: tables::reactive(file.tables.clone(), reader),
        initiative: file
            .initiative
            .as_ref()
            .and_then(|id| reader.side_named(&root.then("initiative"), id, &file.sides)),
        limits: PerSide::from_fn(|side: Side| file.sides.get(side as usize)?.limit.clone()),
        losses: file.losses.unwrap_or_default(),
    }))
}

/// Fields of one part of the file, with whether each is given: WEGO's own, then Reactive's.
type OwnFields<'a> = [&'a [(&'a str, bool)]; 2];

pub fn warn_of_idle_fields<T>(file: &ScenarioFile<T>, rules: &RuleSet, reader: &mut Reader) {
    let mut warn = |owner: FieldPath, fields: OwnFields| {
        for (field, _) in fields[usize::from(rules.reactive().is_none())]
            .iter()
            .filter(|(_, is_given)| *is_given)
        {
            reader.warn(
                &owner.then(field),
                format!("`{field}` means nothing under the {} rules", rules.name()),
                "remove it",
            );
        }
    };
    let (root, map) = (FieldPath::default(), &file.map);
    let wego = [
        ("supply_range", file.supply_range.is_some()),
        ("storms", !file.storms.is_empty()),
        ("prompts", !file.prompts.is_empty()),
    ];
    warn(
        root.clone(),
        [
            &wego,
            &[
                ("initiative", file.initiative.is_some()),
                ("losses", file.losses.is_some()),
            ],
        ],
    );
    let wego = [
        ("streams", !map.streams.is_empty()),
        ("rubble", !map.rubble.is_empty()),
    ];
    warn(
        root.then("map"),
        [
            &wego,
            &[
                ("trails", !map.trails.is_empty()),
                ("fords", !map.fords.is_empty()),
            ],
        ],
    );
    for (index, side) in file.sides.iter().enumerate() {
        let field_path = root.then("sides").then(index);
        let places = [
            ("sources", &side.sources),
            ("mines", &side.mines),
            ("forts", &side.forts),
            ("depots", &side.depots),
        ];
        let stocks = [
            ("fuel", side.fuel.is_some()),
            ("ammunition", side.ammunition.is_some()),
            ("script", !side.script.is_empty()),
        ];
        warn(
            field_path.clone(),
            [
                &[
                    &places.map(|(field, hexes)| (field, !hexes.is_empty()))[..],
                    &stocks,
                ]
                .concat(),
                &[("limit", side.limit.is_some())],
            ],
        );
        for (index, unit) in side
            .units
            .iter()
            .map(|unit| unit.filled_from(&file.types))
            .enumerate()
        {
            warn(
                field_path.then("units").then(index),
                [
                    &wego_fields(&unit),
                    &[
                        ("combat", unit.combat.is_some()),
                        ("limbered", unit.limbered.is_some()),
                    ],
                ],
            );
        }
    }
}

fn wego_fields(unit: &UnitFile) -> Vec<(&'static str, bool)> {
    let numbers = [
        ("attack", unit.attack),
        ("defence", unit.defence),
        ("range", unit.range),
        ("size", unit.size),
        ("quality", unit.quality),
        ("strength", unit.strength),
        ("readiness", unit.readiness),
        ("efficiency", unit.efficiency),
        ("parts", unit.parts),
    ];
    let others = [
        ("hq", unit.hq.is_some()),
        ("class", unit.class.is_some()),
        ("dug_in", unit.dug_in.is_some()),
        ("by", unit.by.is_some()),
        ("stance", unit.stance.is_some()),
    ];
    numbers
        .into_iter()
        .map(|(field, value)| (field, value.is_some()))
        .chain(others)
        .collect()
}
