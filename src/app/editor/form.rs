//! Controls for a file's fields, most of which may be left out.

use std::ops::RangeInclusive;

use bevy_egui::egui::{self, ComboBox, DragValue, TextEdit, Ui};

use crate::app::{theme::muted, widgets::field};

const TEXT_WIDTH: f32 = 168.0;

/// A number that shows `usual` while it is left out, and is left out again when it is put back to that.
pub fn number(
    ui: &mut Ui,
    name: &str,
    value: &mut Option<u16>,
    usual: u16,
    range: RangeInclusive<u16>,
) {
    let mut shown = value.unwrap_or(usual);
    if field(ui, name, |ui| {
        ui.add(
            DragValue::new(&mut shown)
                .range(range)
                .clamp_existing_to_range(false)
                .speed(0.1),
        )
    })
    .changed()
    {
        *value = Some(shown).filter(|&shown| shown != usual);
    }
}

/// A number whose absence means something of its own.
pub fn optional_number(ui: &mut Ui, name: &str, value: &mut Option<u16>) {
    field(ui, name, |ui| {
        let mut is_given = value.is_some();
        if ui.checkbox(&mut is_given, "").changed() {
            *value = is_given.then_some(5);
        }
        value
            .iter_mut()
            .for_each(|value| drop(ui.add(DragValue::new(value).speed(0.1))));
    });
}

pub fn flag(ui: &mut Ui, name: &str, value: &mut Option<bool>, usual: bool) {
    let mut shown = value.unwrap_or(usual);
    if ui.checkbox(&mut shown, name).changed() {
        *value = (shown != usual).then_some(shown);
    }
}

pub fn text(ui: &mut Ui, name: &str, value: &mut String) -> bool {
    field(ui, name, |ui| {
        ui.add(TextEdit::singleline(value).desired_width(TEXT_WIDTH))
            .changed()
    })
}

pub fn optional_text(ui: &mut Ui, name: &str, value: &mut Option<String>, usual: &str) {
    let mut shown = value.clone().unwrap_or_default();
    if field(ui, name, |ui| {
        ui.add(
            TextEdit::singleline(&mut shown)
                .hint_text(usual)
                .desired_width(TEXT_WIDTH),
        )
        .changed()
    }) {
        *value = Some(shown).filter(|text| !text.is_empty());
    }
}

pub fn prose(ui: &mut Ui, name: &str, value: &mut String) {
    ui.label(muted(name));
    ui.add(
        TextEdit::multiline(value)
            .desired_rows(3)
            .desired_width(f32::INFINITY),
    );
}

/// One of some values, each with its label.
pub fn pick<T: Clone + PartialEq>(
    ui: &mut Ui,
    name: &str,
    value: &mut T,
    options: impl IntoIterator<Item = (T, impl Into<String>)>,
) {
    let options: Vec<(T, String)> = options
        .into_iter()
        .map(|(option, label)| (option, label.into()))
        .collect();
    let shown = options
        .iter()
        .find(|(option, _)| option == value)
        .map_or("?", |(_, label)| label)
        .to_owned();
    field(ui, name, |ui| {
        ComboBox::from_id_salt(name)
            .selected_text(shown)
            .width(120.0)
            .truncate()
            .show_ui(ui, |ui| {
                options
                    .into_iter()
                    .for_each(|(option, label)| drop(ui.selectable_value(value, option, label)));
            })
    });
}

/// The same for a field that is left out while it has its usual value.
pub fn optional_pick<T: Copy + PartialEq>(
    ui: &mut Ui,
    name: &str,
    value: &mut Option<T>,
    usual: T,
    options: impl IntoIterator<Item = (T, impl Into<String>)>,
) {
    let mut shown = value.unwrap_or(usual);
    pick(ui, name, &mut shown, options);
    if shown != value.unwrap_or(usual) {
        *value = (shown != usual).then_some(shown);
    }
}

/// A button for each turn, lit if it is in the list.
pub fn turns(ui: &mut Ui, name: &str, listed: &mut Vec<u16>, last: u16) {
    ui.label(muted(name));
    ui.horizontal_wrapped(|ui| {
        (
            ui.spacing_mut().item_spacing,
            ui.spacing_mut().button_padding,
        ) = (egui::vec2(2.0, 2.0), egui::vec2(5.0, 2.0));
        for turn in 1..=last.min(100) {
            if ui
                .add(egui::Button::new(turn.to_string()).selected(listed.contains(&turn)))
                .clicked()
                && listed.extract_if(.., |other| *other == turn).count() == 0
            {
                listed.push(turn);
                listed.sort_unstable();
            }
        }
    });
}
