//! Each unit's supply for the coming turn, and the surrender of those that have starved.
//!
//! Rulebook: "Supply" in docs/rules-wego.md.

use super::turn::WegoTurn;
use crate::{
    model::{Change, Grid, Harm, Side, Supply, UnitId},
    rules::SupplyNet,
};

pub fn trace_for_the_first_turn(mut turn: WegoTurn) {
    trace(&mut turn, 0);
}

/// A unit surrenders only if the turn has not brought it relief.
pub fn trace_for_the_next_turn(mut turn: WegoTurn) {
    let mut starved = match turn.tables().pockets.surrender_after {
        Some(turns) => turn.ids_where(|unit| unit.at().is_some() && unit.turns_cut_off >= turns),
        None => Vec::new(),
    };
    trace(&mut turn, 1);
    starved.retain(|&id| turn.unit(id).supply == Supply::Isolated);
    if starved.is_empty() {
        return;
    }
    for id in turn.in_film_order(&starved) {
        turn.eliminate(id, Harm::Starvation);
    }
    // They no longer bar the enemy's lines.
    trace(&mut turn, 0);
}

fn trace(turn: &mut WegoTurn, turns_uncounted: u16) {
    for side in Side::BOTH {
        let own_units = turn.on_map().filter(|(unit, _)| unit.side() == side);
        let supply_net = SupplyNet {
            setup: turn.setup(),
            ground: turn.ground(),
            side,
            stores: &turn.situation().stores[side],
            units: own_units.collect(),
            barred: barred_to_supply(turn, side),
            missions: &turn.situation().missions,
            turn: turn.coming_turn(),
            is_storm: turn.is_storm(turn.coming_turn()),
            turns_uncounted,
            wants_paths: false,
        };
        for (id, line) in supply_net.trace() {
            if turn.unit(id).supply != line.state {
                turn.change(id, Change::Supply(line.state));
            }
            if turn.tables().counts_turns_cut_off() {
                count_turns_cut_off(turn, id, turns_uncounted);
            }
        }
    }
}

fn count_turns_cut_off(turn: &mut WegoTurn, id: UnitId, turns_uncounted: u16) {
    let unit = turn.unit(id);
    let count = if unit.supply.is_cut_off() {
        unit.turns_cut_off_after(turns_uncounted)
    } else {
        0
    };
    if count != unit.turns_cut_off {
        turn.change(id, Change::CutOff(count));
    }
}

/// The hexes of the side's enemies, and their zones of control.
fn barred_to_supply(turn: &WegoTurn, side: Side) -> Grid<bool> {
    let mut barred = turn.setup().map.terrain.filled(false);
    for enemy in turn.roster(side.enemy()) {
        let Some(at) = enemy.at() else {
            continue;
        };
        barred[at] = true;
        if enemy.kind().has_zoc() {
            for hex in turn.ground().open_neighbours(at) {
                barred[hex] = true;
            }
        }
    }
    barred
}
