//! What a side can work out about its own forces before the turn is resolved.

use std::collections::BTreeMap;

use crate::{
    knowledge::SideView,
    model::{Delay, Plan, Unit, UnitId},
    rules::{SupplyLine, SupplyNet, plan_changes},
};

impl SideView {
    /// The view as it will be once a legal plan is in effect.
    pub fn with_plan(&self, plan: &Plan) -> Self {
        let mut planned = self.clone();
        for (id, change) in plan_changes(&self.units, &self.stores, &self.setup.tables, plan) {
            planned.units[id.index()].apply(&change);
        }
        planned.stores = self.stores.after(plan);
        planned
    }

    /// The delay that is certain before the turn is resolved.
    pub fn known_delay(&self, unit: &Unit, wait: u16) -> Delay {
        let out_of_command = if self.is_out_of_command(unit) {
            self.setup.command_delay()
        } else {
            0
        };
        Delay {
            out_of_command,
            wait,
            ..Delay::default()
        }
    }

    /// The supply lines as they would run past the enemies that this side can see.
    pub fn supply_lines(&self) -> BTreeMap<UnitId, SupplyLine> {
        let mut barred = self.enemy_zoc();
        for (_, contact) in self.knowledge.live_contacts() {
            barred[contact.at] = true;
        }
        let net = SupplyNet {
            setup: &self.setup,
            ground: self.ground(),
            side: self.side,
            stores: &self.stores,
            units: self.on_map().collect(),
            barred,
            missions: &self.knowledge.missions,
            turn: self.turn,
            is_storm: self.is_storm(),
            turns_uncounted: 0,
            wants_paths: true,
        };
        net.trace()
    }
}
