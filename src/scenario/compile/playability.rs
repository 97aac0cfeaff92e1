//! Warnings that need the whole deployment: units that start out of supply, and objectives and
//! exits that nobody can reach.

use super::sides;
use crate::{
    model::{
        Deployment, Dir, Edge, Feature, Flood, Hex, Kind, Setup, Side, Supply, Unit, Way,
        Whereabouts,
    },
    resolver::Resolver,
    ron_file::{FieldPath, Reader},
    scenario::file::{ScenarioFile, SideFile},
};

pub fn warn<T>(file: &ScenarioFile<T>, deployment: &Deployment, reader: &mut Reader) {
    let opening = Resolver::with(|resolver| resolver.open(deployment, 0));
    for (side, side_file) in Side::BOTH.into_iter().zip(&file.sides) {
        warn_of_supply(side, side_file, &opening.state.rosters[side], reader);
        let reach = ground_within_reach(deployment, side);
        warn_of_objectives(side, &reach, &deployment.setup, reader);
        warn_of_exits(side, &reach, &deployment.setup, reader);
    }
}

fn warn_of_supply(side: Side, file: &SideFile, roster: &[Unit], reader: &mut Reader) {
    for unit in roster {
        if unit.at().is_none() || unit.supply == Supply::Supplied {
            continue;
        }
        let id = &unit.profile.key;
        reader.warn(
            &sides::path_of_unit(side, file, id),
            format!("{id:?} starts out of supply ({})", unit.supply.name()),
            "give it an open line to a source or a supplied Hq, or raise `supply_range`",
        );
    }
}

fn warn_of_objectives(side: Side, reach: &Flood, setup: &Setup, reader: &mut Reader) {
    let id = &setup.sides[side].key;
    for (index, objective) in setup.objectives.iter().enumerate() {
        let at = objective.at;
        let scores_it = objective.side.is_none_or(|only| only == side);
        if scores_it && objective.held_by != Some(side) && reach.cost(at).is_none() {
            reader.warn(
                &FieldPath::field("objectives").then(index),
                format!("no unit of {id:?} can reach the objective at {at}"),
                "water or an unbridged river is in the way; add a bridge, or move the objective",
            );
        }
    }
}

fn warn_of_exits(side: Side, reach: &Flood, setup: &Setup, reader: &mut Reader) {
    let info = &setup.sides[side];
    for (index, exit) in info.exits.iter().enumerate() {
        if exit.at.iter().all(|&hex| reach.cost(hex).is_none()) {
            reader.warn(
                &sides::path(side).then("exits").then(index),
                format!("no unit of {:?} can reach this exit", info.key),
                "water or an unbridged river is in the way; add a bridge, or move the exit",
            );
        }
    }
}

/// Where a side could walk if nobody opposed it.
fn ground_within_reach(deployment: &Deployment, side: Side) -> Flood {
    let map = &deployment.setup.map;
    let roster = &deployment.rosters[side];
    let has_engineers = roster.iter().any(|unit| unit.kind() == Kind::Engineer);
    let starts = roster
        .iter()
        .filter(|unit| unit.profile.movement > 0)
        .filter_map(starting_hex);
    let step = |hex: Hex, dir: Dir| {
        let can_cross = !is_barred_by_river(deployment, hex, dir)
            || (has_engineers && can_be_spanned(deployment, hex, dir));
        (can_cross && !map.is_water(hex.step(dir))).then_some(1)
    };
    Flood::spread(&map.terrain, starts, u32::MAX, step, |_| false)
}

fn starting_hex(unit: &Unit) -> Option<Hex> {
    match unit.whereabouts {
        Whereabouts::At(at) | Whereabouts::Due { at, .. } => Some(at),
        Whereabouts::OnCall(at) => at,
        Whereabouts::OffMap
        | Whereabouts::AssetDue(_)
        | Whereabouts::Folded
        | Whereabouts::Eliminated
        | Whereabouts::Exited
        | Whereabouts::Withdrawn => None,
    }
}

fn is_barred_by_river(deployment: &Deployment, hex: Hex, dir: Dir) -> bool {
    let map = &deployment.setup.map;
    let has_crossing = map.has(Way::Ford, hex, dir) || map.has(Way::Ferry, hex, dir);
    if !map.has(Way::River, hex, dir) || has_crossing {
        return false;
    }
    let bridge = Feature::Bridge(Edge::new(hex, dir));
    !deployment.features.contains(&bridge)
}

/// Engineers can lay a pontoon over any river but a wide one, and mend any bridge.
fn can_be_spanned(deployment: &Deployment, hex: Hex, dir: Dir) -> bool {
    let blown = Feature::BlownBridge(Edge::new(hex, dir));
    !deployment.setup.map.has(Way::WideRiver, hex, dir) || deployment.features.contains(&blown)
}
