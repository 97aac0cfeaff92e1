//! Warnings that need the whole deployment: units that start out of supply, and objectives that
//! nobody can reach.

use super::sides;
use crate::{
    model::{
        Deployment, Dir, Edge, Feature, Flood, Hex, Kind, Side, Supply, Unit, Way, Whereabouts,
    },
    resolver::Resolver,
    ron_file::{FieldPath, Reader},
    scenario::file::{ScenarioFile, SideFile},
};

pub fn warn<T>(file: &ScenarioFile<T>, deployment: &Deployment, reader: &mut Reader) {
    let opening = Resolver::with(|resolver| resolver.open(deployment, 0));
    for (side, side_file) in Side::BOTH.into_iter().zip(&file.sides) {
        warn_of_supply(side, side_file, &opening.state.rosters[side], reader);
        warn_of_objectives(side, side_file, deployment, reader);
    }
}

fn warn_of_supply(side: Side, file: &SideFile, roster: &[Unit], reader: &mut Reader) {
    for unit in roster {
        if unit.at().is_none() || unit.supply == Supply::Supplied {
            continue;
        }
        let id = &unit.profile.key;
        let index = file.units.iter().position(|listed| listed.id == *id);
        reader.warn(
            &sides::path(side).then("units").then(index.unwrap_or(0)),
            format!("{id:?} starts out of supply ({})", unit.supply.name()),
            "give it an open line to a source or a supplied Hq, or raise `supply_range`",
        );
    }
}

fn warn_of_objectives(side: Side, file: &SideFile, deployment: &Deployment, reader: &mut Reader) {
    let reach = ground_within_reach(deployment, side);
    for (index, objective) in deployment.setup.objectives.iter().enumerate() {
        let at = objective.at;
        if objective.held_by != Some(side) && reach.cost(at).is_none() {
            reader.warn(
                &FieldPath::field("objectives").then(index),
                format!("no unit of {:?} can reach the objective at {at}", file.id),
                "water or an unbridged river is in the way; add a bridge, or move the objective",
            );
        }
    }
}

/// Where a side could walk if nobody opposed it. Engineers get it over any river.
fn ground_within_reach(deployment: &Deployment, side: Side) -> Flood {
    let map = &deployment.setup.map;
    let roster = &deployment.rosters[side];
    let has_engineers = roster.iter().any(|unit| unit.kind() == Kind::Engineer);
    let starts = roster
        .iter()
        .filter(|unit| unit.profile.movement > 0)
        .filter_map(starting_hex);
    let step = |hex: Hex, dir: Dir| {
        let can_cross = has_engineers || !is_barred_by_river(deployment, hex, dir);
        (can_cross && !map.is_water(hex.step(dir))).then_some(1)
    };
    Flood::spread(&map.terrain, starts, u32::MAX, step, |_| false)
}

fn starting_hex(unit: &Unit) -> Option<Hex> {
    match unit.whereabouts {
        Whereabouts::At(at) | Whereabouts::Due { at, .. } => Some(at),
        Whereabouts::OffMap | Whereabouts::Folded | Whereabouts::Eliminated => None,
    }
}

fn is_barred_by_river(deployment: &Deployment, hex: Hex, dir: Dir) -> bool {
    let map = &deployment.setup.map;
    if !map.has(Way::River, hex, dir) || map.has(Way::Ford, hex, dir) {
        return false;
    }
    let bridge = Feature::Bridge(Edge::new(hex, dir));
    !deployment.features.contains(&bridge)
}
