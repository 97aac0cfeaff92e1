//! Set-piece battles and bombardments, fought in order of their odds.

use std::collections::BTreeMap;

use super::{combat::Fight, turn::WegoTurn};
use crate::{
    model::{BattleKind, Change, Halt, Hex, Intensity, Odds, Order, Route, Side, Unit, UnitId},
    resolver::Event,
};

pub fn list_battles(mut turn: WegoTurn) {
    let mut engaged: BTreeMap<(Hex, Side), Vec<UnitId>> = BTreeMap::new();
    for unit in turn
        .units()
        .filter(|unit| !turn.status(unit.id).defensive_fire)
    {
        if let Some(at) = unit.attack_target().or(unit.fire_target()) {
            engaged.entry((at, unit.side())).or_default().push(unit.id);
        }
    }
    turn.scratch.set_pieces = engaged.keys().copied().collect();
    turn.scratch.engaged = engaged;
}

/// A side's battle for a hex, read from the orders that are still standing. Whoever has died or been driven from its
/// hex has lost its order, and so is struck from the list.
fn standing(turn: &WegoTurn, at: Hex, side: Side) -> Option<Fight> {
    let engaged = turn
        .scratch
        .engaged
        .get(&(at, side))
        .filter(|_| !turn.scratch.blind_fire.contains_key(&(at, side)))?;
    let aiming = |target: fn(&Unit) -> Option<Hex>| -> Vec<UnitId> {
        engaged
            .iter()
            .copied()
            .filter(|&id| target(turn.unit(id)) == Some(at))
            .collect()
    };
    let (attackers, firers) = (aiming(Unit::attack_target), aiming(Unit::fire_target));
    let ordered = attackers
        .iter()
        .filter_map(|&id| match turn.unit(id).order {
            Some(Order::Attack { intensity, .. }) => Some(intensity),
            _ => None,
        });
    let (kind, intensity) = match ordered.max() {
        Some(intensity) => (BattleKind::SetPiece, intensity),
        None if firers.is_empty() => return None,
        None => (BattleKind::Bombardment, Intensity::Assault),
    };
    Some(Fight {
        kind,
        at,
        side,
        intensity,
        attackers,
        firers,
        defenders: turn.stack(at).to_vec(),
    })
}

fn advances(turn: &WegoTurn, id: UnitId) -> bool {
    matches!(
        turn.unit(id).order,
        Some(Order::Attack { advance: true, .. })
    )
}

pub fn call_off_impossible_attacks(mut turn: WegoTurn) {
    for (at, side) in turn.scratch.set_pieces.in_doubt() {
        let Some(fight) = standing(&turn, at, side) else {
            continue;
        };
        for id in fight.attackers.into_iter().chain(fight.firers) {
            let unit = turn.unit(id);
            let is_cut_off = unit.attack_target().is_some()
                && unit.at().is_some_and(|from| {
                    !turn
                        .ground()
                        .open_neighbours(from)
                        .any(|hex| hex == fight.at)
                });
            if turn.holder(fight.at) == Some(fight.side) {
                turn.halt(id, Halt::Friends);
            } else if is_cut_off {
                turn.halt(id, Halt::Blocked);
            }
        }
    }
}

pub fn fight_highest_odds(mut turn: WegoTurn) {
    let mut queue = std::mem::take(&mut turn.scratch.set_pieces);
    let next = queue.next(&turn, |at, side| {
        standing(&turn, at, side).filter(|fight| !fight.defenders.is_empty())
    });
    turn.scratch.set_pieces = queue;
    let Some((_, mut fight)) = next else {
        turn.scratch.no_battle_left = true;
        return;
    };
    let advancing: Vec<UnitId> = fight
        .attackers
        .iter()
        .copied()
        .filter(|&id| advances(&turn, id))
        .collect();
    let Some(outcome) = turn.fight(&mut fight) else {
        return;
    };
    for &id in outcome.stayed.iter().filter(|_| outcome.odds > Odds::EVEN) {
        if !std::mem::replace(&mut turn.status_mut(id).pace.pinned, true) {
            turn.change(id, Change::Pinned);
        }
    }
    if outcome.stayed.is_empty() {
        let entered = turn.advance(&advancing, fight.at);
        for id in advancing.into_iter().filter(|id| !entered.contains(id)) {
            if let at @ Some(_) = turn.unit(id).at() {
                turn.change(
                    id,
                    Change::Halted {
                        at,
                        why: Halt::NoRoom,
                    },
                );
            }
        }
    }
}

pub fn settle_attacks_on_empty_hexes(mut turn: WegoTurn) {
    let unfought: Vec<Fight> = turn
        .scratch
        .engaged
        .keys()
        .filter_map(|&(at, side)| standing(&turn, at, side))
        .collect();
    for Fight {
        at,
        side,
        attackers,
        firers,
        ..
    } in unfought
    {
        for id in attackers {
            if advances(&turn, id) {
                turn.change(
                    id,
                    Change::Ordered(Some(Order::Move(Route {
                        path: vec![at],
                        ..Route::default()
                    }))),
                );
            } else {
                turn.halt(id, Halt::NoEnemy);
            }
        }
        if !firers.is_empty() {
            turn.scratch.blind_fire.insert((at, side), firers);
        }
    }
    for ((at, side), mut firers) in std::mem::take(&mut turn.scratch.blind_fire) {
        // Guns that were overrun make no report, whether or not they had fired by then.
        firers.retain(|&id| turn.unit(id).order.is_some());
        if firers.is_empty() {
            continue;
        }
        turn.emit(Event::Fired {
            side,
            at,
            firers: firers.clone(),
        });
        for id in firers {
            turn.open_fire(id);
        }
    }
    turn.look();
}
