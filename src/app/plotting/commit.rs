//! The foot of the side panel, and the last look at the warnings before committing.

use bevy_egui::egui::{RichText, Ui};

use super::{PlottingScreen, rehearsal::Rehearsal};
use crate::{
    app::{
        context::UiContext,
        host::Request,
        hud::Hud,
        input::{Action, Keys},
        theme::{self, GOLD, GOOD, muted},
        widgets::{Choice, choices, dialog, dialog_scroll, job_progress, list_row, primary},
    },
    english,
    model::UnitId,
    planning::Concern,
};

/// The film's yellow button is in the same place, and a double click on it must not commit.
const SECONDS_GUARDED: f64 = 0.6;

/// The small buttons above the yellow one.
#[derive(Clone, Copy)]
enum Button {
    Rehearse,
    StaffPlan,
    Undo,
    Redo,
    NextUnit,
}

impl Button {
    fn shortcut(self) -> Action {
        match self {
            Self::Rehearse => Action::Rehearse,
            Self::StaffPlan => Action::StaffPlan,
            Self::Undo => Action::Undo,
            Self::Redo => Action::Redo,
            Self::NextUnit => Action::NextUnit,
        }
    }

    fn choice(self, label: &str, tip: &str, keys: &Keys) -> Choice<Self> {
        Choice::new(self, label, keys.tip(self.shortcut(), tip))
    }
}

impl PlottingScreen {
    pub(super) fn commit_bar(&mut self, ui: &mut Ui, hud: &mut Hud, context: &mut UiContext) {
        let idle = self.idle_units();
        let warnings = self.draft.warnings.len();
        ui.add_space(4.0);
        let summary = warnings_summary(idle.len(), warnings - idle.len());
        if list_row(ui, summary, false).clicked() && warnings > 0 {
            self.shows_warnings = true;
        }

        self.collect_staff_plan(context.notices);
        if self.staff_job.is_some() {
            job_progress(&mut self.staff_job, ui, "The staff are at work");
        } else if let Some(button) = button_row(ui, self.aid_choices(context.keys), context.keys) {
            self.press(button, &idle, hud);
        }
        let editing = self.editing_choices(&idle, context.keys);
        if let Some(button) = button_row(ui, editing, context.keys) {
            self.press(button, &idle, hud);
        }

        let is_ready =
            self.commit_guard.has_passed(ui, SECONDS_GUARDED) && self.staff_job.is_none();
        if primary(ui, context.keys, "Commit orders", is_ready) {
            self.shows_warnings = warnings > 0;
            if warnings == 0 {
                self.commit(context);
            }
        }
    }

    fn commit(&self, context: &mut UiContext) {
        let plan = self.draft.staff.plan.clone();
        context.requests.push(Request::Commit(plan));
    }

    /// In the order of the roster.
    fn idle_units(&self) -> Vec<UnitId> {
        let mut idle: Vec<UnitId> = self
            .draft
            .warnings
            .iter()
            .filter(|warning| matches!(warning.concern, Concern::NoOrder | Concern::MarchWaits(_)))
            .map(|warning| warning.unit)
            .collect();
        idle.sort();
        idle
    }

    fn aid_choices(&self, keys: &Keys) -> Vec<Choice<Button>> {
        let tip = "Try the plan against a guess at the enemy's";
        let rehearse = Button::Rehearse.choice("Rehearse", tip, keys);
        let (label, whom) = if self.selection.is_empty() {
            ("Staff plan for all", "everyone")
        } else {
            ("Staff plan for these", "the selection")
        };
        let tip = format!("Have the computer draft orders for {whom}, for you to change or undo");
        let staff_plan = Button::StaffPlan.choice(label, &tip, keys);
        vec![rehearse, staff_plan]
    }

    fn editing_choices(&self, idle: &[UnitId], keys: &Keys) -> Vec<Choice<Button>> {
        let undo = Button::Undo
            .choice("Undo", "Take back the last change", keys)
            .barred((!self.draft.can_undo()).then_some("There is nothing to undo"));
        let redo = Button::Redo
            .choice("Redo", "Make the change again", keys)
            .barred((!self.draft.can_redo()).then_some("There is nothing to redo"));
        let next_unit = Button::NextUnit
            .choice("Next unit", "Go to the next unit without orders", keys)
            .barred(idle.is_empty().then_some("Everyone has orders"));
        vec![undo, redo, next_unit]
    }

    fn press(&mut self, button: Button, idle: &[UnitId], hud: &mut Hud) {
        self.objection = None;
        match button {
            Button::Rehearse => self.rehearsal = Some(Rehearsal::new(&self.draft, &self.guess)),
            Button::StaffPlan => self.start_staff_plan(),
            Button::Undo => self.draft.undo(),
            Button::Redo => self.draft.redo(),
            Button::NextUnit => {
                if let Some(id) = self.next_after_selection(idle) {
                    self.go_to(id, hud);
                }
            }
        }
    }

    /// After the last of the units comes the first again.
    fn next_after_selection(&self, units: &[UnitId]) -> Option<UnitId> {
        let later = match self.selection.ids.first() {
            Some(selected) => units.iter().find(|&id| id > selected),
            None => None,
        };
        later.or(units.first()).copied()
    }

    fn go_to(&mut self, id: UnitId, hud: &mut Hud) {
        self.select([id]);
        if let Some(hex) = self.draft.view.unit(id).at() {
            hud.camera.show(hex);
        }
    }

    pub(super) fn warnings_dialog(&mut self, ui: &Ui, hud: &mut Hud, context: &mut UiContext) {
        if !self.shows_warnings {
            return;
        }
        let mut clicked = None;
        self.shows_warnings = dialog(ui, "Before you commit", 520.0, |ui| {
            ui.label(muted("Click a line to go to its unit."));
            dialog_scroll(ui, |ui| clicked = self.warning_rows(ui));
            ui.add_space(8.0);
            if primary(ui, context.keys, "Commit anyway", self.staff_job.is_none()) {
                self.commit(context);
            }
        });
        context.keys.take_all();
        if let Some(id) = clicked {
            self.shows_warnings = false;
            self.go_to(id, hud);
        }
    }

    /// Returns the unit whose warning was clicked.
    fn warning_rows(&self, ui: &mut Ui) -> Option<UnitId> {
        ui.spacing_mut().item_spacing.y = 1.0;
        let mut clicked = None;
        for &warning in &self.draft.warnings {
            let colour = if warning.concern == Concern::NoOrder {
                theme::TEXT
            } else {
                GOLD
            };
            let text = RichText::new(self.draft.view.warning_text(warning)).color(colour);
            if list_row(ui, text, false).clicked() {
                clicked = Some(warning.unit);
            }
        }
        clicked
    }
}

fn warnings_summary(idle_units: usize, other_warnings: usize) -> RichText {
    let mut notes = Vec::new();
    if idle_units > 0 {
        let units = english::count(idle_units, "unit");
        notes.push(format!("{units} without orders"));
    }
    if other_warnings > 0 {
        notes.push(english::count(other_warnings, "warning"));
    }
    if notes.is_empty() {
        RichText::new("Everyone has orders").color(GOOD)
    } else {
        RichText::new(notes.join("  ·  ")).color(GOLD)
    }
}

/// Returns the button that was clicked, or whose key was pressed.
fn button_row(ui: &mut Ui, row: Vec<Choice<Button>>, keys: &mut Keys) -> Option<Button> {
    let mut buttons = row.iter().map(|choice| choice.value);
    let by_key = buttons.find(|button| keys.take(button.shortcut()));
    choices(ui, row.len(), row).or(by_key)
}
