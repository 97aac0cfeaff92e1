//! Preparation: the plans take effect and the aircraft go up.
//!
//! Rulebook: "The turn" and "Air and raids" in docs/rules-wego.md.

use super::turn::WegoTurn;
use crate::{
    model::{
        Change, Delay, Halt, Mission, MissionKind, Mode, Order, PerSide, Points, Setup, Side, Unit,
        UnitId,
    },
    resolver::Event,
    rules::{Pace, harassment, plan_changes},
};

/// Splits and combines, then hands out stores, stances and orders.
pub fn take_orders(mut turn: WegoTurn) {
    let plans = std::mem::take(&mut turn.scratch.plans);
    for side in Side::BOTH {
        let roster: Vec<Unit> = turn.roster(side).cloned().collect();
        let stores = turn.situation().stores[side].clone();
        let issued = stores.after(&plans[side]);
        if issued != stores {
            turn.emit(Event::Stores(side, issued));
        }
        for (id, change) in plan_changes(&roster, &stores, turn.tables(), &plans[side]) {
            turn.change(id, change);
        }
    }
}

/// Engineers with a route take up their pontoons before anyone moves.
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
        let defended_hex = unit
            .fire_target()
            .filter(|&hex| turn.holder(hex) == Some(id.side()));
        let hq = unit.profile.hq.map(|hq| turn.unit(hq));
        let out_of_range = hq.is_some_and(|hq| !hq.commands(unit));
        let pace = Pace::new(Delay::default(), unit.allowance(turn.tables()));

        if let Some(hex) = defended_hex {
            let firers = turn.scratch.defensive_fire.entry((hex, id.side()));
            firers.or_default().push(id);
        }
        let status = turn.status_mut(id);
        status.attacking = attacking;
        status.aggressive = aggressive;
        status.defensive_fire = defended_hex.is_some();
        status.out_of_range = out_of_range;
        status.pace = pace;
    }
}

pub fn place_missions(mut turn: WegoTurn) {
    let setup = turn.shared_setup();
    let mut sorties: Vec<Sortie> = turn.units().filter_map(Sortie::of).collect();
    // The enemy hears of cancelled missions, in an order that must not depend on ids.
    sorties.sort_by_key(|sortie| (sortie.mission.at, sortie.mission.kind));
    for sortie in &sorties {
        let mut mission = sortie.mission;
        mission.cancelled = sortie.is_intercepted(&setup, &sorties);
        turn.emit(Event::Mission(mission));
        if mission.cancelled {
            let halted = Change::Halted {
                at: Some(mission.at),
                why: Halt::Intercepted,
            };
            turn.change(sortie.asset, halted);
        } else if mission.kind == MissionKind::Recon && !turn.skips_reports() {
            turn.spotting.fly_over(&setup, &mission);
        }
    }
    let missions = &turn.situation().missions;
    turn.scratch.interdiction =
        PerSide::from_fn(|side| harassment(&setup, missions, side, |row| row.movement));
}

/// A mission as it was ordered, with the asset that flies it.
struct Sortie {
    mission: Mission,
    asset: UnitId,
    attack: Points,
}

impl Sortie {
    fn of(unit: &Unit) -> Option<Self> {
        let Some(Order::Mission { kind, target }) = unit.order else {
            return None;
        };
        let mission = Mission {
            side: unit.side(),
            asset: Some(unit.id),
            kind,
            at: target,
            cancelled: false,
        };
        Some(Self {
            mission,
            asset: unit.id,
            attack: unit.profile.attack,
        })
    }

    /// A patrol cancels the reconnaissance and interdiction of aircraft that are no stronger.
    fn is_intercepted(&self, setup: &Setup, sorties: &[Self]) -> bool {
        let Mission { side, kind, at, .. } = self.mission;
        if !matches!(kind, MissionKind::Recon | MissionKind::Interdict) {
            return false;
        }
        sorties.iter().any(|patrol| {
            patrol.mission.is(side.enemy(), MissionKind::CounterAir)
                && patrol.attack >= self.attack
                && patrol.mission.covers(setup, at)
        })
    }
}
