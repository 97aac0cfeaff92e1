//! Preparation: the plans take effect and the aircraft go up.

use super::turn::WegoTurn;
use crate::{
    model::{Change, Halt, Mission, MissionKind, Mode, Order, PerSide, Side, Unit},
    resolver::Event,
    rules::{Pace, harassment, plan_changes},
};

/// Splits and combines, then hands out stores, stances and orders.
pub fn take_orders(mut turn: WegoTurn) {
    let plans = std::mem::take(&mut turn.scratch.plans);
    for side in Side::BOTH {
        let (roster, stores): (Vec<Unit>, _) = (
            turn.roster(side).cloned().collect(),
            turn.situation().stores[side].clone(),
        );
        let issued = stores.after(&plans[side]);
        if issued != stores {
            turn.emit(Event::Stores(side, issued));
        }
        for (id, change) in plan_changes(&roster, &stores, &plans[side]) {
            turn.change(id, change);
        }
    }
}

pub fn lift_pontoons(mut turn: WegoTurn) {
    for id in turn.ids_where(|unit| unit.route().is_some()) {
        turn.lift_pontoons(id);
    }
}

/// Remembers how each unit began the turn, for the rules that ask after its order is gone.
pub fn note_postures(mut turn: WegoTurn) {
    for id in turn.ids_where(Unit::is_in_play) {
        let unit = turn.unit(id);
        let attacking = unit.attack_target().is_some();
        let aggressive = attacking || unit.moves_in(Mode::Attack);
        let defensive_fire = unit
            .fire_target()
            .is_some_and(|hex| turn.holder(hex) == Some(id.side()));
        let out_of_range = unit
            .profile
            .hq
            .is_some_and(|hq| !turn.unit(hq).commands(unit));
        let pace = Pace::new(Default::default(), unit.allowance(turn.tables()));
        if let Some(hex) = unit.fire_target().filter(|_| defensive_fire) {
            turn.scratch
                .defensive_fire
                .entry((hex, id.side()))
                .or_default()
                .push(id);
        }
        let status = turn.status_mut(id);
        (status.attacking, status.aggressive, status.defensive_fire) =
            (attacking, aggressive, defensive_fire);
        (status.out_of_range, status.pace) = (out_of_range, pace);
    }
}

pub fn place_missions(mut turn: WegoTurn) {
    let setup = turn.shared_setup();
    let ordered = turn.units().filter_map(|unit| match unit.order {
        Some(Order::Mission { kind, target }) => Some((
            Mission {
                side: unit.side(),
                asset: Some(unit.id),
                kind,
                at: target,
                cancelled: false,
            },
            unit.profile.attack,
        )),
        _ => None,
    });
    let mut ordered: Vec<_> = ordered.collect();
    // The enemy hears of cancelled missions, in an order that must not depend on ids.
    ordered.sort_by_key(|(mission, _)| (mission.at, mission.kind));
    for &(mission, attack) in &ordered {
        let cancelled = matches!(mission.kind, MissionKind::Recon | MissionKind::Interdict)
            && ordered.iter().any(|(patrol, fighters)| {
                patrol.is(mission.side.enemy(), MissionKind::CounterAir)
                    && *fighters >= attack
                    && patrol.covers(&setup, mission.at)
            });
        turn.emit(Event::Mission(Mission {
            cancelled,
            ..mission
        }));
        match mission.asset {
            Some(id) if cancelled => turn.change(
                id,
                Change::Halted {
                    at: Some(mission.at),
                    why: Halt::Intercepted,
                },
            ),
            _ if mission.kind == MissionKind::Recon => turn.spotting.fly_over(&setup, &mission),
            _ => {}
        }
    }
    turn.scratch.interdiction = PerSide::from_fn(|side| {
        harassment(&setup, &turn.situation().missions, side, |row| row.movement)
    });
}
