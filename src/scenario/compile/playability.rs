//! Warnings that need the whole position: objectives that nobody can reach, and units that start out of supply.

use super::file::ScenarioFile;
use crate::{
    model::{Deployment, Dir, Edge, Feature, Flood, Hex, Kind, Side, Supply, Way, Whereabouts},
    resolver::Resolver,
    ron_file::{FieldPath, Reader},
};

pub fn warn<T>(file: &ScenarioFile<T>, deployed: &Deployment, reader: &mut Reader) {
    let opening = Resolver::with(|resolver| resolver.open(deployed, 0));
    for (side, written) in Side::BOTH.into_iter().zip(&file.sides) {
        let starved = opening.state.rosters[side]
            .iter()
            .filter(|unit| unit.at().is_some() && unit.supply != Supply::Supplied);
        for unit in starved {
            let (id, state) = (&unit.profile.key, unit.supply.name());
            let index = written
                .units
                .iter()
                .position(|other| other.id == *id)
                .unwrap_or(0);
            reader.warn(
                &FieldPath::default()
                    .then("sides")
                    .then(side as usize)
                    .then("units")
                    .then(index),
                format!("{id:?} starts out of supply ({state})"),
                "give it an open line to a source or a supplied Hq, or raise `supply_range`",
            );
        }
        let reach = ground_within_reach(deployed, side);
        for (index, objective) in deployed.setup.objectives.iter().enumerate() {
            if objective.held_by != Some(side) && reach.cost(objective.at).is_none() {
                reader.warn(
                    &FieldPath::default().then("objectives").then(index),
                    format!("no unit of {:?} can reach the objective at {}", written.id, objective.at),
                    "water or an unbridged river is in the way; add a bridge, or move the objective",
                );
            }
        }
    }
}

/// Where a side could walk if nobody opposed it. Engineers get it over any river.
fn ground_within_reach(position: &Deployment, side: Side) -> Flood {
    let (map, roster) = (&position.setup.map, &position.rosters[side]);
    let has_engineers = roster.iter().any(|unit| unit.kind() == Kind::Engineer);
    let starts = roster
        .iter()
        .filter(|unit| unit.profile.movement > 0)
        .filter_map(|unit| match unit.whereabouts {
            Whereabouts::At(at) | Whereabouts::Due { at, .. } => Some(at),
            _ => None,
        });
    let step = |hex: Hex, dir: Dir| {
        let is_bridged = || {
            position
                .features
                .contains(&Feature::Bridge(Edge::new(hex, dir)))
        };
        let crosses = has_engineers
            || !map.has(Way::River, hex, dir)
            || map.has(Way::Ford, hex, dir)
            || is_bridged();
        (crosses && !map.is_water(hex.step(dir))).then_some(1)
    };
    Flood::spread(&map.terrain, starts, u32::MAX - 1, step, |_| false)
}
