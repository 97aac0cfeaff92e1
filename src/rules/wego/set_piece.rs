//! Set-piece battles and bombardments, fought in order of their odds (W6).

use std::collections::BTreeMap;

use super::{combat::Fight, turn::Turn};
use crate::{
    model::{BattleKind, Change, Halt, Hex, Intensity, Odds, Order, Route, Side, UnitId},
    rules::Event,
};

/// The battles still to come, read from the orders that are still standing. Whoever has died or been driven from
/// its hex has lost its order, and so is struck from the list.
fn remaining(turn: &Turn) -> Vec<Fight> {
    let mut fights: BTreeMap<(Hex, Side), Fight> = BTreeMap::new();
    for unit in turn.units().filter(|unit| !turn.activity(unit.id).defensive_fire) {
        let Some(at) = unit.attack_target().or(unit.fire_target()) else { continue };
        let fight = fights.entry((at, unit.side())).or_insert_with(|| Fight {
            kind: BattleKind::Bombardment,
            at,
            side: unit.side(),
            intensity: Intensity::Assault,
            attackers: Vec::new(),
            firers: Vec::new(),
            defenders: turn.stack(at).to_vec(),
        });
        if let Some(Order::Attack { intensity, .. }) = unit.order {
            fight.intensity = if fight.attackers.is_empty() { intensity } else { intensity.max(fight.intensity) };
            fight.kind = BattleKind::SetPiece;
            fight.attackers.push(unit.id);
        } else {
            fight.firers.push(unit.id);
        }
    }
    fights.retain(|target, _| !turn.agenda.blind_fire.contains_key(target));
    fights.into_values().collect()
}

fn advances(turn: &Turn, id: UnitId) -> bool {
    matches!(turn.unit(id).order, Some(Order::Attack { advance: true, .. }))
}

pub fn call_off_impossible_attacks(mut turn: Turn) {
    for fight in remaining(&turn) {
        for id in fight.attackers.into_iter().chain(fight.firers) {
            let unit = turn.unit(id);
            let is_cut_off = unit.attack_target().is_some()
                && unit.at().is_some_and(|from| !turn.ground().open_neighbours(from).any(|hex| hex == fight.at));
            if turn.holder(fight.at) == Some(fight.side) {
                turn.halt(id, Halt::Friends);
            } else if is_cut_off {
                turn.halt(id, Halt::Blocked);
            }
        }
    }
}

pub fn fight_highest_odds(mut turn: Turn) {
    let real = remaining(&turn).into_iter().filter(|fight| !fight.defenders.is_empty());
    let Some(((), mut fight)) = turn.first_of(real.map(|fight| ((), fight)).collect()) else {
        turn.agenda.no_battle_left = true;
        return;
    };
    let advancing: Vec<UnitId> = fight.attackers.iter().copied().filter(|&id| advances(&turn, id)).collect();
    let Some(outcome) = turn.fight(&mut fight) else { return };
    for &id in outcome.stayed.iter().filter(|_| outcome.odds > Odds::EVEN) {
        if !std::mem::replace(&mut turn.activity_mut(id).pace.pinned, true) {
            turn.change(id, Change::Pinned);
        }
    }
    if outcome.stayed.is_empty() {
        let entered = turn.advance(&advancing, fight.at);
        for id in advancing.into_iter().filter(|id| !entered.contains(id)) {
            if let at @ Some(_) = turn.unit(id).at() {
                turn.change(id, Change::Halted { at, why: Halt::NoRoom });
            }
        }
    }
}

pub fn settle_attacks_on_empty_hexes(mut turn: Turn) {
    for Fight { at, side, attackers, firers, .. } in remaining(&turn) {
        for id in attackers {
            if advances(&turn, id) {
                turn.change(id, Change::Ordered(Some(Order::Move(Route { path: vec![at], ..Route::default() }))));
            } else {
                turn.halt(id, Halt::NoEnemy);
            }
        }
        if !firers.is_empty() {
            turn.agenda.blind_fire.insert((at, side), firers);
        }
    }
    for ((at, side), mut firers) in std::mem::take(&mut turn.agenda.blind_fire) {
        // Guns that were overrun make no report, whether or not they had fired by then.
        firers.retain(|&id| turn.unit(id).order.is_some());
        if firers.is_empty() {
            continue;
        }
        turn.emit(Event::Fired { side, at, firers: firers.clone() });
        for id in firers {
            turn.open_fire(id);
        }
    }
    turn.look();
}
