//! Each unit's supply for the coming turn, and the surrender of those that have starved.
//!
//! Rulebook: "Supply" in docs/rules-wego.md.

use std::sync::Arc;

use bevy_ecs::prelude::*;

use super::turn::WegoTurn;
use crate::{
    model::{Change, Features, Grid, Harm, Setup, Side, Supply, Unit, UnitId},
    resolver::battlefield::Battlefield,
    rules::{SupplyCosts, SupplyNet},
};

/// The costs of the ground that supply was last traced over. Rehearsal plays turn after turn on
/// nearly the same ground.
#[derive(Default)]
pub struct CostCache(Option<CostedGround>);

struct CostedGround {
    setup: Arc<Setup>,
    features: Features,
    costs: SupplyCosts,
}

impl CostCache {
    fn costs_of(&mut self, field: &Battlefield) -> &SupplyCosts {
        let setup = field.shared_setup();
        let ground = field.ground();
        self.0.take_if(|last| !Arc::ptr_eq(&last.setup, &setup));
        let last = self.0.get_or_insert_with(|| CostedGround {
            setup,
            features: ground.features.clone(),
            costs: SupplyCosts::new(ground),
        });
        if last.features != *ground.features {
            for &feature in last.features.symmetric_difference(ground.features) {
                last.costs.revise(ground, feature);
            }
            last.features = ground.features.clone();
            // Every test that changes a feature thus checks the revision.
            #[cfg(test)]
            assert!(last.costs == SupplyCosts::new(ground));
        }
        &last.costs
    }
}

pub fn trace_for_the_first_turn(mut turn: WegoTurn) {
    let costs = SupplyCosts::new(turn.ground());
    trace(&mut turn, &costs, 0);
}

/// A unit surrenders only if the turn has not brought it relief.
pub fn trace_for_the_next_turn(mut turn: WegoTurn, mut cache: Local<CostCache>) {
    let mut starved = match turn.tables().pockets.surrender_after {
        Some(turns) => turn.ids_where(|unit| unit.at().is_some() && unit.turns_cut_off >= turns),
        None => Vec::new(),
    };
    let costs = cache.costs_of(&turn);
    trace(&mut turn, costs, 1);
    starved.retain(|&id| turn.unit(id).supply == Supply::Isolated);
    if starved.is_empty() {
        return;
    }
    for id in turn.in_film_order(&starved) {
        turn.eliminate(id, Harm::Starvation);
    }
    // They no longer bar the enemy's lines, nor keep up their pontoons.
    let costs = cache.costs_of(&turn);
    trace(&mut turn, costs, 0);
}

fn trace(turn: &mut WegoTurn, costs: &SupplyCosts, turns_uncounted: u16) {
    for side in Side::BOTH {
        let supply_net = turn.supply_net(side, turn.coming_turn(), turns_uncounted);
        for (id, line) in supply_net.trace_at(costs) {
            if turn.unit(id).supply != line.state {
                turn.change(id, Change::Supply(line.state));
            }
            if turn.tables().counts_turns_cut_off() {
                count_turns_cut_off(turn, id, turns_uncounted);
            }
        }
    }
}

impl Battlefield<'_, '_> {
    fn supply_net(&self, side: Side, for_turn: u16, turns_uncounted: u16) -> SupplyNet<'_> {
        let own_units = self
            .roster(side)
            .filter_map(|unit| Some((unit, unit.at()?)));
        SupplyNet {
            setup: self.setup(),
            ground: self.ground(),
            side,
            stores: &self.situation().stores[side],
            units: own_units.collect(),
            barred: barred_to_supply(self, side),
            missions: &self.situation().missions,
            turn: for_turn,
            is_storm: self.is_storm(for_turn),
            turns_uncounted,
            wants_paths: false,
        }
    }

    /// Whether a unit is Supplied, and not merely by the stores that it was dropped with.
    pub fn is_reached_by_supply(&self, unit: &Unit) -> bool {
        if unit.at().is_none() || unit.supply != Supply::Supplied {
            return false;
        }
        let turn = self.situation().turn;
        if turn > unit.supplied_until.unwrap_or(unit.profile.supplied_until) {
            return true;
        }
        let after_all_stores_run_out = SupplyNet {
            turn: u16::MAX,
            ..self.supply_net(unit.side(), turn, 0)
        };
        after_all_stores_run_out.trace()[&unit.id].state == Supply::Supplied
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
fn barred_to_supply(field: &Battlefield, side: Side) -> Grid<bool> {
    let mut barred = field.setup().map.terrain.filled(false);
    for enemy in field.roster(side.enemy()) {
        let Some(at) = enemy.at() else {
            continue;
        };
        barred[at] = true;
        if enemy.kind().has_zoc() {
            for hex in field.ground().open_neighbours(at) {
                barred[hex] = true;
            }
        }
    }
    barred
}
