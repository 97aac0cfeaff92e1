//! The foot of the side panel: the aids to planning, and the button that commits.

use bevy_egui::egui::{RichText, Ui};

use super::{PlottingScreen, check_dialog::CheckDialog, draft::Draft, rehearsal::Rehearsal};
use crate::{
    ai::staff::IntentState,
    app::{
        context::UiContext,
        host::Request,
        hud::Hud,
        input::{Action, Keys},
        theme::{GOLD, GOOD},
        widgets::{Choice, choices, job_progress, list_row, primary},
    },
    english,
    model::UnitId,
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
        ui.add_space(4.0);
        if list_row(ui, check_summary(&self.draft, idle.len()), false).clicked() {
            self.check = Some(CheckDialog::new(&self.draft));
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
            if self.draft.needs_a_look() {
                self.check = Some(CheckDialog::new(&self.draft));
            } else {
                self.commit(context);
            }
        }
    }

    pub(super) fn commit(&self, context: &mut UiContext) {
        let plan = self.draft.staff.plan.clone();
        context.requests.push(Request::Commit(plan));
    }

    /// In the order of the roster.
    fn idle_units(&self) -> Vec<UnitId> {
        let mut idle: Vec<UnitId> = self
            .draft
            .warnings
            .iter()
            .filter(|warning| warning.concern.wants_an_order())
            .map(|warning| warning.unit)
            .collect();
        idle.sort();
        idle
    }

    fn aid_choices(&self, keys: &Keys) -> Vec<Choice<Button>> {
        let tip = "Try the plan against a guess at the enemy's";
        let rehearse = Button::Rehearse.choice("Rehearse", tip, keys);
        let (label, whom) = if self.selection_needs_planning() {
            ("Plan these", "the selected units that have")
        } else {
            ("Plan the rest", "everyone who has")
        };
        let tip = format!(
            "Have the staff plan for {whom} no order and no intent. Your own orders are kept"
        );
        let is_all_planned = self.units_to_plan().is_empty();
        let staff_plan = Button::StaffPlan
            .choice(label, &tip, keys)
            .barred(is_all_planned.then_some("Everyone has an order, an intent or a duty"));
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
            .choice("Next unit", "Go to the nearest unit without orders", keys)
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
                let view = &self.draft.view;
                let middle = hud.camera.middle();
                if let Some(id) = self.round.next(view, idle, &self.selection.ids, middle) {
                    self.go_to(id, hud);
                }
            }
        }
    }

    pub(super) fn go_to(&mut self, id: UnitId, hud: &mut Hud) {
        self.select([id]);
        if let Some(hex) = self.draft.view.unit(id).at() {
            hud.camera.show(hex);
        }
    }
}

fn check_summary(draft: &Draft, idle_units: usize) -> RichText {
    let mut notes = Vec::new();
    let impossible = draft.intents_that_are(IntentState::Impossible).len();
    let warnings = draft.warnings.len() - idle_units + impossible;
    if warnings > 0 {
        notes.push(english::count(warnings, "warning"));
    }
    if idle_units > 0 {
        let units = english::count(idle_units, "unit");
        notes.push(format!("{units} without orders"));
    }
    let colour = if notes.is_empty() {
        notes.push("Everyone has orders".to_owned());
        GOOD
    } else {
        GOLD
    };
    let done = draft.intents_that_are(IntentState::Done).len();
    if done > 0 {
        notes.push(format!("{} done", english::count(done, "intent")));
    }
    RichText::new(notes.join("  ·  ")).color(colour)
}

/// Returns the button that was clicked, or whose key was pressed.
fn button_row(ui: &mut Ui, row: Vec<Choice<Button>>, keys: &mut Keys) -> Option<Button> {
    let mut buttons = row.iter().map(|choice| choice.value);
    let by_key = buttons.find(|button| keys.take(button.shortcut()));
    choices(ui, row.len(), row).or(by_key)
}
