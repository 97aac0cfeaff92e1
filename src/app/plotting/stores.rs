//! Issuing fuel and ammunition to an Hq, where the scenario rations them.

use bevy_egui::egui::Ui;

use super::PlottingScreen;
use crate::{
    app::{
        theme::muted,
        widgets::{Choice, choices},
    },
    knowledge::SideView,
    model::{Plan, Stock, Stores, UnitId},
};

#[derive(Clone, Copy)]
enum Store {
    Fuel,
    Ammunition,
}

impl Store {
    fn name(self) -> &'static str {
        match self {
            Self::Fuel => "Fuel",
            Self::Ammunition => "Ammunition",
        }
    }

    fn effect(self) -> &'static str {
        match self {
            Self::Fuel => "Lets the formation's vehicles march by road this turn",
            Self::Ammunition => "Strengthens the formation's attacks this turn",
        }
    }

    fn stock(self, stores: &Stores) -> &Stock {
        match self {
            Self::Fuel => &stores.fuel,
            Self::Ammunition => &stores.ammunition,
        }
    }

    /// `None` if it is not rationed.
    fn choice(self, stores: &Stores, hq: UnitId) -> Option<Choice<Self>> {
        let stock = self.stock(stores);
        let left = stock.left?;
        let is_issued = stock.issued.contains(&hq);
        let is_used_up = left == 0 && !is_issued;
        let label = format!("{} ({left})", self.name());
        let tip = format!("{}. {left} more in stock", self.effect());
        let choice = Choice::new(self, &label, tip)
            .chosen(is_issued)
            .barred(is_used_up.then_some("The stock is used up"));
        Some(choice)
    }

    /// Issues it to an Hq, or takes it back.
    fn toggle(self, plan: &mut Plan, hq: UnitId) {
        let issued = match self {
            Self::Fuel => &mut plan.fuel,
            Self::Ammunition => &mut plan.ammunition,
        };
        let was_issued = issued.remove(&hq);
        if !was_issued {
            issued.insert(hq);
        }
    }
}

impl PlottingScreen {
    pub(super) fn store_buttons(&mut self, ui: &mut Ui, hq: UnitId) {
        if let Some(store) = choices(ui, 2, store_choices(&self.draft.view, hq)) {
            self.edit(|plan| store.toggle(plan, hq));
        }
    }

    pub(super) fn titled_store_buttons(&mut self, ui: &mut Ui, hq: UnitId) {
        let view = &self.draft.view;
        if !store_choices(view, hq).is_empty() {
            ui.add_space(4.0);
            ui.label(muted(format!("Issue to {}", view.unit(hq).name())));
        }
        self.store_buttons(ui, hq);
    }
}

fn store_choices(view: &SideView, hq: UnitId) -> Vec<Choice<Store>> {
    if !view.unit(hq).is_in_play() {
        return Vec::new();
    }
    [Store::Fuel, Store::Ammunition]
        .into_iter()
        .filter_map(|store| store.choice(&view.stores, hq))
        .collect()
}
