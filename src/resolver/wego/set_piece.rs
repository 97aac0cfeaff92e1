//! Set-piece battles and bombardments, fought in order of their odds.
//!
//! Rulebook: "Battles" and "Fire" in docs/rules-wego.md.

use std::collections::BTreeMap;

use super::{combat::Fight, turn::WegoTurn};
use crate::{
    model::{BattleKind, Change, Halt, Hex, Intensity, Odds, Order, Route, Side, Unit, UnitId},
    resolver::Event,
};

pub fn list_battles(mut turn: WegoTurn) {
    let mut engaged: BTreeMap<(Hex, Side), Vec<UnitId>> = BTreeMap::new();
    for unit in turn.units() {
        if let Some(at) = unit.attack_target().or(unit.fire_target())
            && !turn.status(unit.id).defensive_fire
        {
            engaged.entry((at, unit.side())).or_default().push(unit.id);
        }
    }
    for &(at, side) in engaged.keys() {
        turn.scratch.set_pieces.add(at, side);
    }
    turn.scratch.engaged = engaged;
}

/// A side's battle for a hex, read from the orders that are still standing. Whoever has died or
/// been driven from its hex has lost its order, and so takes no part.
fn ordered_fight(turn: &WegoTurn, at: Hex, side: Side) -> Option<Fight> {
    if turn.scratch.blind_fire.contains_key(&(at, side)) {
        return None;
    }
    let mut attackers = Vec::new();
    let mut firers = Vec::new();
    for &id in turn.scratch.engaged.get(&(at, side))? {
        let unit = turn.unit(id);
        if unit.attack_target() == Some(at) {
            attackers.push(id);
        }
        if unit.fire_target() == Some(at) {
            firers.push(id);
        }
    }
    let intensities = attackers
        .iter()
        .filter_map(|&id| ordered_intensity(turn.unit(id)));
    let (kind, intensity) = match intensities.max() {
        Some(highest) => {
            let managed = highest.managed_by(&turn.units_of(&attackers), turn.tables());
            (BattleKind::SetPiece, managed)
        }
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

fn ordered_intensity(unit: &Unit) -> Option<Intensity> {
    match unit.order {
        Some(Order::Attack { intensity, .. }) => Some(intensity),
        _ => None,
    }
}

fn is_ordered_to_advance(unit: &Unit) -> bool {
    matches!(unit.order, Some(Order::Attack { advance: true, .. }))
}

pub fn call_off_impossible_attacks(mut turn: WegoTurn) {
    for (at, side) in turn.scratch.set_pieces.dirty() {
        let Some(fight) = ordered_fight(&turn, at, side) else {
            continue;
        };
        for id in fight.attackers.into_iter().chain(fight.firers) {
            if turn.holder(at) == Some(side) {
                turn.halt(id, Halt::Friends);
            } else if is_cut_off_from_target(&turn, turn.unit(id)) {
                turn.halt(id, Halt::Blocked);
            }
        }
    }
}

/// Whether the hexside that a unit was to attack across is closed.
fn is_cut_off_from_target(turn: &WegoTurn, unit: &Unit) -> bool {
    let (Some(from), Some(target)) = (unit.at(), unit.attack_target()) else {
        return false;
    };
    !turn.ground().open_neighbours(from).any(|hex| hex == target)
}

pub fn fight_highest_odds(mut turn: WegoTurn) {
    let Some(mut fight) = next_battle(&mut turn) else {
        turn.scratch.no_battle_left = true;
        return;
    };
    // Noted now, since the battle spends the orders.
    let mut advancing = fight.attackers.clone();
    advancing.retain(|&id| is_ordered_to_advance(turn.unit(id)));
    let Some(outcome) = turn.fight(&mut fight) else {
        return;
    };
    if outcome.stayed.is_empty() {
        advance_after_battle(&mut turn, &advancing, fight.at);
    } else if outcome.odds > Odds::EVEN {
        for id in outcome.stayed {
            pin(&mut turn, id);
        }
    }
}

fn next_battle(turn: &mut WegoTurn) -> Option<Fight> {
    let mut queue = std::mem::take(&mut turn.scratch.set_pieces);
    let next = queue.next(turn, |at, side| {
        ordered_fight(turn, at, side).filter(|fight| !fight.defenders.is_empty())
    });
    turn.scratch.set_pieces = queue;
    next.map(|(_, fight)| fight)
}

fn pin(turn: &mut WegoTurn, id: UnitId) {
    if !turn.status(id).pace.pinned {
        turn.status_mut(id).pace.pinned = true;
        turn.change(id, Change::Pinned);
    }
}

fn advance_after_battle(turn: &mut WegoTurn, advancing: &[UnitId], to: Hex) {
    let entered = turn.advance(advancing, to);
    for &id in advancing {
        let at = turn.unit(id).at();
        if at.is_some() && !entered.contains(&id) {
            let why = Halt::NoRoom;
            turn.change(id, Change::Halted { at, why });
        }
    }
}

/// Attackers that find nobody walk in if they were to advance. Fire on nobody is blind fire.
pub fn settle_attacks_on_empty_hexes(mut turn: WegoTurn) {
    let targets = turn.scratch.engaged.keys();
    let unfought: Vec<Fight> = targets
        .filter_map(|&(at, side)| ordered_fight(&turn, at, side))
        .collect();
    for fight in unfought {
        for id in fight.attackers {
            if is_ordered_to_advance(turn.unit(id)) {
                let route = Route {
                    path: vec![fight.at],
                    ..Route::default()
                };
                turn.change(id, Change::Ordered(Some(Order::Move(route))));
            } else {
                turn.halt(id, Halt::NoEnemy);
            }
        }
        if !fight.firers.is_empty() {
            turn.scratch
                .blind_fire
                .insert((fight.at, fight.side), fight.firers);
        }
    }
    report_blind_fire(&mut turn);
    turn.look();
}

fn report_blind_fire(turn: &mut WegoTurn) {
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
}
