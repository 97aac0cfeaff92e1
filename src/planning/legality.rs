//! Whether a plan is legal, judged only by what its side knows.

use super::{Objection, PlanField, Refusal, order_legality::check_in_play};
use crate::{
    knowledge::SideView,
    model::{Change, Kind, Plan, Stock, Unit, UnitId, Whereabouts},
    rules::{combined, require},
};

impl SideView {
    /// Everything that is wrong with a plan. If it names units that are not this side's, only that
    /// is reported.
    pub fn refusals(&self, plan: &Plan) -> Vec<Refusal> {
        let mut refusals = self.refuse_foreign_units(plan);
        if !refusals.is_empty() {
            return refusals;
        }
        let mut regrouping = self.legal_regrouping(plan, &mut refusals);
        self.add_legal_attachments(plan, &mut regrouping, &mut refusals);
        self.refuse_issues(plan, &mut refusals);
        let regrouped = self.with_plan(&regrouping);
        regrouped.refuse_standing_orders(plan, &mut refusals);
        for &id in plan.stances.keys() {
            if let Err(objection) = check_stance(regrouped.unit(id)) {
                refusals.push(self.refusal(PlanField::Stances, id, objection));
            }
        }
        for (&id, order) in &plan.orders {
            if let Err(objection) = regrouped.check_order(regrouped.unit(id), order) {
                refusals.push(self.refusal(PlanField::Orders, id, objection));
            }
        }
        refusals
    }

    /// Takes what is refused out of a plan, and says what that was. A unit loses all its plain
    /// orders together, but each standing order on its own.
    pub fn drop_refused_orders(&self, plan: &mut Plan) -> Vec<Refusal> {
        let mut dropped = Vec::new();
        // Dropping a split makes its parts' orders illegal in their turn.
        while let Some(refusal) = self.refusals(plan).into_iter().next() {
            drop_refused(plan, &refusal);
            dropped.push(refusal);
        }
        dropped
    }

    fn refusal(&self, field: PlanField, unit: UnitId, objection: Objection) -> Refusal {
        let unit_name = if self.owns(unit) {
            self.unit(unit).name()
        } else {
            "A unit in the plan"
        };
        Refusal {
            field,
            unit,
            unit_name: unit_name.to_owned(),
            objection,
        }
    }

    pub(super) fn owns(&self, id: UnitId) -> bool {
        id.side() == self.side && id.index() < self.units.len()
    }

    fn refuse_foreign_units(&self, plan: &Plan) -> Vec<Refusal> {
        let mut refusals = Vec::new();
        self.refuse_foreign(PlanField::Split, &plan.split, &mut refusals);
        self.refuse_foreign(PlanField::Combine, &plan.combine, &mut refusals);
        self.refuse_foreign(PlanField::Fuel, &plan.fuel, &mut refusals);
        self.refuse_foreign(PlanField::Ammunition, &plan.ammunition, &mut refusals);
        self.refuse_foreign(PlanField::Stances, plan.stances.keys(), &mut refusals);
        self.refuse_foreign(PlanField::Orders, plan.orders.keys(), &mut refusals);
        self.refuse_foreign(PlanField::Attach, plan.attach.keys(), &mut refusals);
        self.refuse_foreign(PlanField::Intents, plan.intents.keys(), &mut refusals);
        self.refuse_foreign(PlanField::Duties, plan.duties.keys(), &mut refusals);
        self.refuse_foreign(PlanField::Declined, plan.declined.keys(), &mut refusals);
        refusals
    }

    fn refuse_foreign<'a>(
        &self,
        field: PlanField,
        ids: impl IntoIterator<Item = &'a UnitId>,
        refusals: &mut Vec<Refusal>,
    ) {
        for &id in ids {
            if !self.owns(id) {
                refusals.push(self.refusal(field, id, Objection::NotOurs));
            }
        }
    }

    /// The part of a plan that takes effect before its orders: its stores, and its legal splits and
    /// combinations.
    fn legal_regrouping(&self, plan: &Plan, refusals: &mut Vec<Refusal>) -> Plan {
        let mut regrouping = Plan {
            fuel: plan.fuel.clone(),
            ammunition: plan.ammunition.clone(),
            ..Plan::default()
        };
        for &id in &plan.split {
            if let Err(objection) = self.check_split(self.unit(id)) {
                refusals.push(self.refusal(PlanField::Split, id, objection));
            } else {
                regrouping.split.insert(id);
            }
        }
        if plan.combine.is_empty() {
            return regrouping;
        }
        let mut regrouped = self.with_plan(&regrouping);
        for &id in &plan.combine {
            if let Err(objection) = regrouped.check_combine(self.unit(id), plan) {
                refusals.push(self.refusal(PlanField::Combine, id, objection));
            } else {
                regrouping.combine.insert(id);
                regrouped.combine(self.unit(id));
            }
        }
        regrouping
    }

    /// Units are attached as they will be once they have split and combined.
    fn add_legal_attachments(
        &self,
        plan: &Plan,
        regrouping: &mut Plan,
        refusals: &mut Vec<Refusal>,
    ) {
        if plan.attach.is_empty() {
            return;
        }
        let refused = self.with_plan(regrouping).refused_attachments(&plan.attach);
        regrouping.attach.clone_from(&plan.attach);
        for (id, objection) in refused {
            regrouping.attach.remove(&id);
            refusals.push(self.refusal(PlanField::Attach, id, objection));
        }
    }

    fn refuse_standing_orders(&self, plan: &Plan, refusals: &mut Vec<Refusal>) {
        for (&id, intent) in &plan.intents {
            if let Err(objection) = self.check_intent(self.unit(id), intent.as_ref()) {
                refusals.push(self.refusal(PlanField::Intents, id, objection));
            }
        }
        for (&id, &duty) in &plan.duties {
            if let Err(objection) = self.check_duty(self.unit(id), duty) {
                refusals.push(self.refusal(PlanField::Duties, id, objection));
            }
        }
        for (&id, &declined) in &plan.declined {
            if let Err(objection) = self.check_declined(self.unit(id), declined) {
                refusals.push(self.refusal(PlanField::Declined, id, objection));
            }
        }
    }

    fn refuse_issues(&self, plan: &Plan, refusals: &mut Vec<Refusal>) {
        let issues = [
            (PlanField::Fuel, &plan.fuel, &self.stores.fuel),
            (
                PlanField::Ammunition,
                &plan.ammunition,
                &self.stores.ammunition,
            ),
        ];
        for (store, hqs, stock) in issues {
            for (already_issued, &id) in hqs.iter().enumerate() {
                if let Err(objection) = check_issue(self.unit(id), stock, already_issued, store) {
                    refusals.push(self.refusal(store, id, objection));
                }
            }
        }
    }

    pub fn check_split(&self, unit: &Unit) -> Result<(), Objection> {
        require(!unit.profile.parts.is_empty(), Objection::NoParts)?;
        check_in_play(unit)?;
        require(!unit.fixed, Objection::Fixed)
    }

    /// Puts a whole in the place of its parts, whose room the next combination may want.
    fn combine(&mut self, whole: &Unit) {
        let Some(muster) = combined(&self.units, whole) else {
            return;
        };
        for part in &whole.profile.parts {
            self.units[part.index()].apply(&Change::Folded);
        }
        self.units[whole.id.index()].apply(&Change::Formed(muster));
    }

    pub fn check_combine(&self, whole: &Unit, plan: &Plan) -> Result<(), Objection> {
        require(
            !plan.split.contains(&whole.id),
            Objection::SplitsAndCombines,
        )?;
        let is_split = !whole.profile.parts.is_empty() && whole.whereabouts == Whereabouts::Folded;
        require(is_split, Objection::NotSplit)?;
        let muster = combined(&self.units, whole).ok_or(Objection::PartsApart)?;
        let least = self.setup.tables.losses.eliminated_below;
        require(
            u16::from(muster.strength) >= least,
            Objection::TooWeakToCombine {
                strength: muster.strength,
                least,
            },
        )?;
        let others = self
            .units_at(muster.at)
            .filter(|unit| unit.profile.whole != Some(whole.id));
        let load = whole.profile.size + others.map(|unit| unit.profile.size).sum();
        require(
            load <= self.setup.stacking,
            Objection::WouldOverstack(muster.at),
        )
    }
}

fn drop_refused(plan: &mut Plan, refusal: &Refusal) {
    let id = refusal.unit;
    match refusal.field {
        PlanField::Attach => plan.attach.retain(|&other, _| other != id),
        PlanField::Intents => plan.intents.retain(|&other, _| other != id),
        PlanField::Duties => plan.duties.retain(|&other, _| other != id),
        PlanField::Declined => plan.declined.retain(|&other, _| other != id),
        PlanField::Split
        | PlanField::Combine
        | PlanField::Orders
        | PlanField::Stances
        | PlanField::Fuel
        | PlanField::Ammunition => plan.remove_plain_orders(id),
    }
}

fn check_stance(unit: &Unit) -> Result<(), Objection> {
    check_in_play(unit)?;
    require(!unit.kind().is_asset(), Objection::AssetHasNoStance)
}

fn check_issue(
    hq: &Unit,
    stock: &Stock,
    already_issued: usize,
    store: PlanField,
) -> Result<(), Objection> {
    require(hq.kind() == Kind::Hq, Objection::NotAnHq(store))?;
    check_in_play(hq)?;
    let left = stock.left.ok_or(Objection::NotRationed(store))?;
    require(
        already_issued < left.into(),
        Objection::OutOfStock { store, left },
    )
}
