//! A plan being written: always legal, with undo, and with what follows from it worked out.

use crate::{
    art::{Fog, fog_of},
    knowledge::SideView,
    model::{Order, Plan, UnitId},
    planning::{Forecast, Preview, Warning},
};

pub struct Draft {
    /// The view before any of the plan.
    pub base: SideView,
    pub plan: Plan,
    undo: Vec<Plan>,
    redo: Vec<Plan>,
    /// Goes up with every change.
    pub revision: u32,
    /// The view with the plan in effect.
    pub view: SideView,
    pub forecast: Forecast,
    pub warnings: Vec<Warning>,
    /// The set-piece battles and bombardments, in the order that they would be fought.
    pub battles: Vec<Preview>,
    pub fog: Fog,
}

impl Draft {
    pub fn new(base: SideView, plan: Plan) -> Self {
        let (undo, redo, forecast, warnings, battles) = Default::default();
        let mut draft = Self {
            view: base.clone(),
            fog: fog_of(&base.sight()),
            base,
            plan,
            undo,
            redo,
            revision: 0,
            forecast,
            warnings,
            battles,
        };
        draft.work_out();
        draft
    }

    fn work_out(&mut self) {
        self.revision += 1;
        self.view = self.base.with_plan(&self.plan);
        self.forecast = self.view.forecast();
        self.warnings = self.view.warnings(&self.forecast);
        self.battles = self
            .view
            .planned_targets()
            .into_iter()
            .filter_map(|hex| self.view.preview(hex))
            .collect();
        self.battles.sort_by_cached_key(|battle| {
            std::cmp::Reverse((battle.has_target, battle.likely().odds()))
        });
    }

    /// The plan after a change, or why that change is not legal. Orders and stances that the change has pulled the
    /// ground from under, as when a split is taken back, are dropped.
    pub fn trial(&self, change: impl FnOnce(&mut Plan)) -> Result<Plan, String> {
        let mut plan = self.plan.clone();
        change(&mut plan);
        for refusal in self.base.refusals(&plan) {
            if plan.orders.get(&refusal.unit) == self.plan.orders.get(&refusal.unit) {
                plan.orders.remove(&refusal.unit);
            }
            if !self.base.with_plan(&plan).unit(refusal.unit).is_in_play() {
                plan.stances.remove(&refusal.unit);
            }
        }
        let refusal = self.base.refusals(&plan).into_iter().next();
        refusal.map_or(Ok(plan), |refusal| Err(refusal.to_string()))
    }

    pub fn edit(&mut self, change: impl FnOnce(&mut Plan)) -> Result<(), String> {
        let plan = self.trial(change)?;
        if plan != self.plan {
            self.undo.push(std::mem::replace(&mut self.plan, plan));
            self.redo.clear();
            self.work_out();
        }
        Ok(())
    }

    /// Takes away these units' orders, and stops any route that they carry over from the last turn.
    pub fn cancel(&mut self, units: &[UnitId]) -> Result<(), String> {
        let mut without = self.plan.clone();
        without.orders.retain(|id, _| !units.contains(id));
        let carried = self.base.with_plan(&without);
        without.orders.extend(
            units
                .iter()
                .filter(|&&id| carried.unit(id).order.is_some())
                .map(|&id| (id, Order::stop())),
        );
        self.edit(|plan| *plan = without)
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn undo(&mut self) {
        if let Some(plan) = self.undo.pop() {
            self.redo.push(std::mem::replace(&mut self.plan, plan));
            self.work_out();
        }
    }

    pub fn redo(&mut self) {
        if let Some(plan) = self.redo.pop() {
            self.undo.push(std::mem::replace(&mut self.plan, plan));
            self.work_out();
        }
    }
}
