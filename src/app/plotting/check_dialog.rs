//! The last look before committing: a line for each group of the checklist, with its remedy.

use bevy_egui::egui::{Button, RichText, Ui, vec2};

use super::{
    PlottingScreen,
    checklist::{Group, Topic},
    draft::Draft,
};
use crate::{
    app::{
        context::UiContext,
        hud::Hud,
        theme::{self, GOOD, TEXT, muted},
        widgets::{Choice, choices, dialog, dialog_scroll, list_row, primary},
    },
    model::{Duty, UnitId},
    planning::Remedy,
};

const WIDTH: f32 = 640.0;
const REMEDY_WIDTH: f32 = 130.0;
const INDENT: f32 = 22.0;

/// The dialog while it is open.
pub struct CheckDialog {
    groups: Vec<Group>,
    /// That of the draft when the groups were made. Remedies take routing, so they are kept.
    revision: u32,
    /// The group whose units are all listed.
    opened: Option<Topic>,
}

/// What a click in the dialog asks for.
#[derive(Clone)]
enum Pressed {
    Toggle(Topic),
    GoTo(UnitId),
    Remedies(Vec<Remedy>),
    PlanTheRest,
    StayPut(Vec<UnitId>),
    Commit,
}

impl CheckDialog {
    pub fn new(draft: &Draft) -> Self {
        Self {
            groups: draft.checklist(),
            revision: draft.revision,
            opened: None,
        }
    }

    fn refresh(&mut self, draft: &Draft) {
        if self.revision != draft.revision {
            self.groups = draft.checklist();
            self.revision = draft.revision;
        }
    }

    fn rows(&self, ui: &mut Ui, is_staff_free: bool) -> Option<Pressed> {
        if self.groups.is_empty() {
            ui.label(RichText::new("There is nothing left to check.").color(GOOD));
        }
        ui.spacing_mut().item_spacing.y = 1.0;
        let mut pressed = None;
        for group in &self.groups {
            let is_open = self.opened == Some(group.topic) && group.entries.len() > 1;
            pressed = headline_row(ui, group, is_open).or(pressed);
            if group.topic == Topic::NoOrders {
                ui.add_space(4.0);
                pressed = no_orders_buttons(ui, group, is_staff_free).or(pressed);
            } else {
                ui.horizontal_wrapped(|ui| {
                    ui.add_space(ui.spacing().button_padding.x);
                    ui.label(muted(group.advice).size(12.0));
                });
            }
            if is_open {
                ui.add_space(4.0);
                pressed = entry_rows(ui, group).or(pressed);
            }
            ui.add_space(8.0);
        }
        pressed
    }
}

impl PlottingScreen {
    pub(super) fn check_dialog(&mut self, ui: &Ui, hud: &mut Hud, context: &mut UiContext) {
        let Some(check) = &mut self.check else {
            return;
        };
        check.refresh(&self.draft);
        let is_staff_free = self.staff_job.is_none();
        let label = if self.draft.needs_a_look() {
            "Commit anyway"
        } else {
            "Commit"
        };
        let mut pressed = None;
        let stays_open = dialog(ui, "Before you commit", WIDTH, |ui| {
            dialog_scroll(ui, |ui| pressed = check.rows(ui, is_staff_free));
            ui.add_space(8.0);
            if primary(ui, context.keys, label, is_staff_free) {
                pressed = Some(Pressed::Commit);
            }
        });
        context.keys.take_all();
        if !stays_open {
            self.check = None;
        }
        if let Some(pressed) = pressed {
            self.press_in_check(pressed, hud, context);
        }
    }

    fn press_in_check(&mut self, pressed: Pressed, hud: &mut Hud, context: &mut UiContext) {
        match pressed {
            Pressed::Toggle(topic) => {
                if let Some(check) = &mut self.check {
                    check.opened = (check.opened != Some(topic)).then_some(topic);
                }
            }
            Pressed::GoTo(id) => {
                self.check = None;
                self.go_to(id, hud);
            }
            Pressed::Remedies(remedies) => self.apply_remedies(&remedies),
            Pressed::PlanTheRest => {
                // The dialog would hide the new orders, and a selection would narrow them.
                self.check = None;
                self.select([]);
                self.start_staff_plan();
            }
            Pressed::StayPut(units) => self.edit(|plan| {
                for id in units {
                    plan.duties.insert(id, Some(Duty::StayPut));
                }
            }),
            Pressed::Commit => self.commit(context),
        }
    }

    /// They make one step of the undo history.
    fn apply_remedies(&mut self, remedies: &[Remedy]) {
        let reordered: Vec<UnitId> = remedies.iter().filter_map(Remedy::reorders).collect();
        self.amend(&reordered, |plan| {
            for remedy in remedies {
                remedy.apply(plan);
            }
        });
        // The reason for a refusal is in the side panel, which the dialog hides.
        if self.objection.is_some() {
            self.check = None;
        }
    }
}

/// A click goes to the group's unit, or lists them if there are several.
fn headline_row(ui: &mut Ui, group: &Group, is_open: bool) -> Option<Pressed> {
    let text = RichText::new(&group.headline).color(group.colour);
    if let [only] = group.entries.as_slice() {
        return row(ui, text, None, Pressed::GoTo(only.unit), group.remedies());
    }
    let caret = if is_open {
        egui_phosphor::regular::CARET_DOWN
    } else {
        egui_phosphor::regular::CARET_RIGHT
    };
    let toggle = Pressed::Toggle(group.topic);
    row(ui, text, Some(caret), toggle, group.remedies())
}

fn entry_rows(ui: &mut Ui, group: &Group) -> Option<Pressed> {
    let mut pressed = None;
    for entry in &group.entries {
        let text = RichText::new(&entry.text).color(TEXT);
        let remedies = entry.remedy.iter().cloned().collect();
        let line = ui.horizontal_top(|ui| {
            ui.add_space(INDENT);
            row(ui, text, None, Pressed::GoTo(entry.unit), remedies)
        });
        pressed = line.inner.or(pressed);
    }
    pressed
}

/// A line to click, with a button for its remedies at the right.
fn row(
    ui: &mut Ui,
    text: RichText,
    caret: Option<&str>,
    on_click: Pressed,
    remedies: Vec<Remedy>,
) -> Option<Pressed> {
    let label = remedy_label(&remedies);
    let mut text_width = ui.available_width();
    if label.is_some() {
        text_width -= REMEDY_WIDTH + ui.spacing().item_spacing.x;
    }
    let mut pressed = None;
    ui.horizontal_top(|ui| {
        ui.vertical(|ui| {
            ui.set_width(text_width.max(0.0));
            let response = match caret {
                Some(caret) => list_row(ui, (text, theme::icon(caret).size(12.0)), false),
                None => list_row(ui, text, false).on_hover_text("Go to the unit"),
            };
            if response.clicked() {
                pressed = Some(on_click);
            }
        });
        if let Some(label) = label {
            let button = Button::new(label).min_size(vec2(REMEDY_WIDTH, 22.0));
            if ui.add(button).clicked() {
                pressed = Some(Pressed::Remedies(remedies));
            }
        }
    });
    pressed
}

fn remedy_label(remedies: &[Remedy]) -> Option<&'static str> {
    let first = remedies.first()?.label;
    let are_alike = remedies.iter().all(|remedy| remedy.label == first);
    Some(if are_alike { first } else { "Mend them" })
}

fn no_orders_buttons(ui: &mut Ui, group: &Group, is_staff_free: bool) -> Option<Pressed> {
    let tip = "Have the staff draft orders for them. Every order that you gave is kept";
    let plan_the_rest = Choice::new(Pressed::PlanTheRest, "Plan the rest", tip)
        .barred((!is_staff_free).then_some("The staff are at work"));
    let units = group.entries.iter().map(|entry| entry.unit).collect();
    let tip = "They keep their hexes and dig in, and are not listed here on later turns";
    let stay_put = Choice::new(Pressed::StayPut(units), "Stay put", tip);
    choices(ui, 2, [plan_the_rest, stay_put])
}
