//! The units that stand on objectives, and the plans that take them all away.

use std::collections::BTreeSet;

use super::{Concern, SUPPOSITIONS, Warning, endings::Ending};
use crate::{
    knowledge::{Contact, SideView},
    model::{Flood, Hex, Intent, Mode, Order, Unit, UnitId},
    rules::step_cost,
};

impl SideView {
    /// One warning for each objective that this side stands on now and may not when the turn ends,
    /// if a known enemy could get there in a turn.
    pub(super) fn objectives_left_empty(&self, endings: &[Ending]) -> Vec<Warning> {
        let mut warnings = Vec::new();
        for at in self.objective_hexes() {
            if !endings.iter().any(|ending| ending.stays_in(at))
                && let Some(unit) = self.best_to_keep_at(at)
                && self.enemy_can_reach(at, endings)
            {
                warnings.push(Concern::ObjectiveLeftEmpty(at).about(unit));
            }
        }
        warnings
    }

    fn objective_hexes(&self) -> BTreeSet<Hex> {
        let objectives = self.setup.objectives.iter();
        objectives.map(|objective| objective.at).collect()
    }

    /// An attacker comes first, since it can stay and still fight.
    fn best_to_keep_at(&self, at: Hex) -> Option<&Unit> {
        self.units_at(at)
            .filter(|unit| !self.is_told_to_give_ground(unit))
            .max_by_key(|unit| {
                let attacks = unit.attack_target().is_some();
                (attacks, unit.defence_power(&self.setup.tables))
            })
    }

    fn is_told_to_give_ground(&self, unit: &Unit) -> bool {
        matches!(
            self.intent_over(unit),
            Some((_, Intent::FallBack { .. } | Intent::Screen { .. }))
        )
    }

    /// Whether enemy troops, seen now or in the last turn, have the MP to get there past our own.
    fn enemy_can_reach(&self, goal: Hex, endings: &[Ending]) -> bool {
        let mut held = BTreeSet::new();
        let mut zoc = BTreeSet::new();
        for ending in endings {
            if ending.is_troops() && ending.advance.is_none() {
                held.insert(ending.at);
                zoc.extend(self.ground().open_neighbours(ending.at));
            }
        }
        let line = OwnLine { held, zoc };
        self.recent_contacts()
            .any(|contact| self.contact_can_reach(contact, goal, &line))
    }

    fn contact_can_reach(&self, contact: &Contact, goal: Hex, line: &OwnLine) -> bool {
        let [_, likely, _] = &SUPPOSITIONS;
        let enemy = self.suppose(contact, likely);
        let allowance = u32::from(enemy.profile.movement);
        if !enemy.kind().has_zoc() || contact.at.distance(goal) > allowance {
            return false;
        }
        let step = |from: Hex, dir| {
            if line.held.contains(&from.step(dir)) {
                return None;
            }
            let in_zoc = |hex| line.zoc.contains(&hex);
            let cost = step_cost(
                self.ground(),
                &enemy,
                Mode::Normal,
                from,
                dir,
                in_zoc,
                |_| 0,
            )?;
            // A unit can always take one step, whatever it costs.
            Some(cost.min(allowance))
        };
        let shape = &self.setup.map.terrain;
        let flood = Flood::spread(shape, [contact.at], allowance, step, |hex| hex == goal);
        flood.cost(goal).is_some()
    }

    /// Turns off the advance of new attacks out of an objective that no other troops stay in.
    pub fn keep_garrisons(&self, orders: &mut [(UnitId, Order)]) {
        let ordered: BTreeSet<UnitId> = orders.iter().map(|(id, _)| *id).collect();
        let objectives = self.objective_hexes();
        for (id, order) in orders {
            if let Order::Attack { advance, .. } = order
                && let Some(at) = self.unit(*id).at()
                && objectives.contains(&at)
            {
                let mut others = self.units_at(at).filter(|unit| !ordered.contains(&unit.id));
                *advance &= others.any(|unit| unit.kind().has_zoc() && keeps_its_hex(unit));
            }
        }
    }
}

/// The hexes that this side's troops will hold, and those that they will control.
struct OwnLine {
    held: BTreeSet<Hex>,
    zoc: BTreeSet<Hex>,
}

fn keeps_its_hex(unit: &Unit) -> bool {
    !matches!(
        unit.order,
        Some(Order::Move(_) | Order::Exit | Order::Attack { advance: true, .. })
    )
}
