//! The foot of the side panel, and the last look before committing.

use bevy_egui::egui::{self, Ui};
use rand::SeedableRng;

use super::{PlottingScreen, rehearsal::Rehearsal};
use crate::{
    ai::staff_plan,
    app::{
        background::Job,
        context::UiContext,
        host::Request,
        hud::Hud,
        input::Action,
        notices::Notice,
        theme::{self, GOLD, GOOD, muted},
        widgets::{Choice, choices, dialog, dialog_scroll, job_progress, list_row, primary},
    },
    english,
    model::UnitId,
    planning::Concern,
    rng::Rng,
};

/// The film's yellow button is in the same place, and a double click on it must not commit.
const SECONDS_GUARDED: f64 = 0.6;

impl PlottingScreen {
    fn idle_units(&self) -> Vec<UnitId> {
        self.draft
            .warnings
            .iter()
            .filter(|warning| warning.concern == Concern::NoOrder)
            .map(|warning| warning.unit)
            .collect()
    }

    pub(super) fn commit_bar(&mut self, ui: &mut Ui, hud: &mut Hud, context: &mut UiContext) {
        let (idle, warnings) = (self.idle_units(), self.draft.warnings.len());
        let notes = [
            (
                idle.len(),
                format!("{} without orders", english::count(idle.len(), "unit")),
            ),
            (
                warnings - idle.len(),
                english::count(warnings - idle.len(), "warning"),
            ),
        ];
        let notes: Vec<String> = notes
            .into_iter()
            .filter(|(count, _)| *count > 0)
            .map(|(_, note)| note)
            .collect();
        ui.add_space(4.0);
        let summary = if notes.is_empty() {
            egui::RichText::new("Everyone has orders").color(GOOD)
        } else {
            egui::RichText::new(notes.join("  ·  ")).color(GOLD)
        };
        self.shows_warnings |= list_row(ui, summary, false).clicked() && warnings > 0;

        self.advisers(ui, context);
        let buttons = [
            (
                Action::Undo,
                "Undo",
                "Take back the last change",
                (!self.draft.can_undo()).then_some("There is nothing to undo"),
            ),
            (
                Action::Redo,
                "Redo",
                "Make the change again",
                (!self.draft.can_redo()).then_some("There is nothing to redo"),
            ),
            (
                Action::NextUnit,
                "Next unit",
                "Go to the next unit without orders",
                idle.is_empty().then_some("Everyone has orders"),
            ),
        ];
        let by_key = buttons
            .iter()
            .map(|button| button.0)
            .find(|&action| context.keys.take(action));
        match choices(
            ui,
            3,
            buttons.map(|(action, label, tip, barred)| {
                Choice::new(action, label, context.keys.tip(action, tip)).barred(barred)
            }),
        )
        .or(by_key)
        {
            Some(Action::Undo) => self.draft.undo(),
            Some(Action::Redo) => self.draft.redo(),
            Some(_) => {
                let after = idle
                    .iter()
                    .find(|&&id| Some(&id) > self.selection.units.first());
                after
                    .or(idle.first())
                    .into_iter()
                    .for_each(|&id| self.go_to(id, hud));
            }
            None => {}
        }
        let is_ready = self.guard.has_passed(ui, SECONDS_GUARDED) && self.staff.is_none();
        if primary(ui, context.keys, "Commit orders", is_ready) {
            self.shows_warnings = warnings > 0;
            context
                .requests
                .extend((warnings == 0).then(|| Request::Commit(self.draft.plan.clone())));
        }
    }

    /// The rehearsal, and the staff who draft orders.
    fn advisers(&mut self, ui: &mut Ui, context: &mut UiContext) {
        match Job::collect(&mut self.staff) {
            Some(Ok((units, written))) => self.edit(|plan| {
                plan.orders.retain(|id, _| !units.contains(id));
                plan.orders.extend(
                    written
                        .orders
                        .into_iter()
                        .filter(|(id, _)| units.contains(id)),
                );
                plan.stances.extend(
                    written
                        .stances
                        .into_iter()
                        .filter(|(id, _)| units.contains(id)),
                );
            }),
            Some(Err(failed)) => context
                .notices
                .push(Notice::of_failed_job("The staff plan", &failed)),
            None => {}
        }
        if self.staff.is_some() {
            return job_progress(&mut self.staff, ui, "The staff are at work");
        }
        let (label, whom) = if self.selection.units.is_empty() {
            ("Staff plan for all", "everyone")
        } else {
            ("Staff plan for these", "the selection")
        };
        let advisers = [
            Choice::new(
                Action::Rehearse,
                "Rehearse",
                context.keys.tip(
                    Action::Rehearse,
                    "Try the plan against a guess at the enemy's",
                ),
            ),
            Choice::new(
                Action::StaffPlan,
                label,
                context.keys.tip(
                    Action::StaffPlan,
                    &format!(
                        "Have the computer draft orders for {whom}, for you to change or undo"
                    ),
                ),
            ),
        ];
        let by_key = advisers
            .iter()
            .map(|choice| choice.value)
            .find(|&action| context.keys.take(action));
        match choices(ui, 2, advisers).or(by_key) {
            Some(Action::Rehearse) => {
                self.rehearsal = Some(Rehearsal::new(&self.draft, &self.guess))
            }
            Some(_) => {
                let (view, draft) = (self.draft.base.clone(), self.draft.plan.clone());
                let units = if self.selection.units.is_empty() {
                    view.units.iter().map(|unit| unit.id).collect()
                } else {
                    self.selection.units.clone()
                };
                self.staff = Some(Job::start(move |progress| {
                    let written =
                        staff_plan(&view, &draft, &units, &mut Rng::seed_from_u64(0), progress);
                    (units, written)
                }));
            }
            None => {}
        }
    }

    fn go_to(&mut self, id: UnitId, hud: &mut Hud) {
        self.select([id]);
        self.draft
            .view
            .unit(id)
            .at()
            .into_iter()
            .for_each(|hex| hud.camera.show(hex));
    }

    pub(super) fn warnings_dialog(&mut self, ui: &Ui, hud: &mut Hud, context: &mut UiContext) {
        if !self.shows_warnings {
            return;
        }
        let mut picked = None;
        self.shows_warnings = dialog(ui, "Before you commit", 520.0, |ui| {
            ui.label(muted("Click a line to go to its unit."));
            dialog_scroll(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                for &warning in &self.draft.warnings {
                    let colour = if warning.concern == Concern::NoOrder {
                        theme::TEXT
                    } else {
                        GOLD
                    };
                    if list_row(
                        ui,
                        egui::RichText::new(self.draft.view.warning_text(warning)).color(colour),
                        false,
                    )
                    .clicked()
                    {
                        picked = Some(warning.unit);
                    }
                }
            });
            ui.add_space(8.0);
            if primary(ui, context.keys, "Commit anyway", self.staff.is_none()) {
                context
                    .requests
                    .push(Request::Commit(self.draft.plan.clone()));
            }
        });
        context.keys.take_all();
        if let Some(id) = picked {
            self.shows_warnings = false;
            self.go_to(id, hud);
        }
    }
}
