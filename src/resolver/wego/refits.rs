//! Handing out replacements to the units that have rested for them.
//!
//! Rulebook: "Replacements" in docs/rules-wego.md.

use super::turn::WegoTurn;
use crate::{
    model::{Change, Halt, Order, Side, Stores, Supply, UnitId},
    resolver::{Event, dice::Purpose},
};

pub fn hand_out_replacements(mut turn: WegoTurn) {
    for side in Side::BOTH {
        let pool = turn.situation().stores[side].replacements.unwrap_or(0);
        let mut left = pool;
        for id in weakest_first(&turn, side) {
            left -= refit(&mut turn, id, left);
        }
        if left != pool {
            let stores = Stores {
                replacements: Some(left),
                ..turn.situation().stores[side].clone()
            };
            turn.emit(Event::Stores(side, stores));
        }
    }
}

/// The side's units that still have their orders to refit.
fn weakest_first(turn: &WegoTurn, side: Side) -> Vec<UnitId> {
    let mut units =
        turn.ids_where(|unit| unit.side() == side && matches!(unit.order, Some(Order::Refit)));
    units.sort_by_cached_key(|&id| {
        (
            turn.unit(id).strength,
            turn.unit_key(Purpose::Room, id).lot(),
        )
    });
    units
}

/// Returns the replacements that the unit took.
fn refit(turn: &mut WegoTurn, id: UnitId, left: u16) -> u16 {
    if !has_rested_in_supply(turn, id) {
        turn.halt(id, Halt::Disturbed);
        return 0;
    }
    let unit = turn.unit(id);
    let refit = unit.refit(left, turn.tables());
    if refit.gained == 0 {
        turn.halt(id, Halt::NoReplacements);
        return 0;
    }
    let replaced = Change::Replaced {
        strength: unit.strength + refit.gained,
        gained: refit.gained,
    };
    turn.change(id, replaced);
    refit.cost
}

fn has_rested_in_supply(turn: &WegoTurn, id: UnitId) -> bool {
    let unit = turn.unit(id);
    let status = turn.status(id);
    let was_busy = status.moved || status.fought_or_fired || status.was_attacked;
    unit.supply == Supply::Supplied
        && !was_busy
        && unit
            .at()
            .is_some_and(|at| !turn.in_enemy_zoc(id.side(), at))
}
