//! Handing out fuel and ammunition, at rates that make them last.

use std::collections::BTreeMap;

use super::drafting::Staff;
use crate::{
    ai::{lookups::turns_left, ranking::sort_highest_first},
    model::{Mode, Order, Stock, Unit, UnitId},
};

impl Staff<'_> {
    /// Whether it can make a road march as things stand.
    pub fn has_fuel(&self, unit: &Unit) -> bool {
        self.view.stores.can_march(unit)
            || unit
                .formation()
                .is_some_and(|hq| self.plan.fuel.contains(&hq))
    }

    pub fn could_have_fuel(&self, unit: &Unit) -> bool {
        let ration = self.ration(&self.view.stores.fuel, self.weights.fuel_rate);
        let has_an_hq = unit
            .formation()
            .is_some_and(|hq| self.view.unit(hq).is_in_play());
        self.has_fuel(unit) || (has_an_hq && self.plan.fuel.len() < ration)
    }

    pub fn issue_fuel(&mut self, unit: &Unit) {
        if !self.has_fuel(unit) {
            self.plan.fuel.extend(unit.formation());
        }
    }

    /// A unit may have thought better of the march that it drew fuel for.
    pub fn take_back_unused_fuel(&mut self) {
        let Self { view, plan, .. } = self;
        let marching = plan.orders.iter().filter_map(|(&id, order)| {
            let unit = view.unit(id);
            let is_by_road = matches!(order, Order::Move(route) if route.mode == Mode::Road);
            unit.formation()
                .filter(|_| is_by_road && !view.stores.can_march(unit))
        });
        plan.fuel = marching.collect();
    }

    /// It goes to the formations that shoot most.
    pub fn issue_ammunition(&mut self) {
        let stock = &self.view.stores.ammunition;
        let mut firepower: BTreeMap<UnitId, f32> = BTreeMap::new();
        for (&target, engagement) in &self.engagements {
            // Defensive fire gains nothing by it.
            if self.survey.our_load[target].0 > 0 {
                continue;
            }
            let share = if engagement.troops.is_empty() {
                self.weights.ammunition_for_shelling
            } else {
                1.0
            };
            for unit in engagement.troops.iter().chain(&engagement.guns) {
                if let Some(hq) = unit.formation()
                    && self.plan.orders.contains_key(&unit.id)
                    && self.view.unit(hq).is_in_play()
                    && !stock.issued.contains(&hq)
                {
                    *firepower.entry(hq).or_default() += share * self.figures(unit).attack;
                }
            }
        }
        let is_in_plenty = f32::from(stock.left.unwrap_or(0)) >= turns_left(self.view);
        let least = self.weights.firepower_for_ammunition * self.survey.typical.attack;
        let mut needs: Vec<(f32, UnitId)> = firepower
            .into_iter()
            .map(|(hq, power)| (power, hq))
            .collect();
        needs.retain(|&(power, _)| is_in_plenty || power >= least);
        sort_highest_first(&mut needs);
        let served = needs
            .into_iter()
            .take(self.ration(stock, self.weights.ammunition_rate));
        self.plan.ammunition = served.map(|(_, hq)| hq).collect();
    }

    /// The most that may be handed out this turn.
    fn ration(&self, stock: &Stock, rate: f32) -> usize {
        let left = stock.left.unwrap_or(0);
        let ration = (rate * f32::from(left) / turns_left(self.view)).ceil() as usize;
        ration.min(left.into())
    }
}
