//! Lists to choose from.

use bevy_egui::egui::{Button, Popup, PopupCloseBehavior, Response, ScrollArea, TextWrapMode, Ui};

use crate::app::theme::muted;

/// In points. A longer menu scrolls.
const TALLEST_MENU: f32 = 340.0;

/// One line of a list.
#[derive(Clone)]
pub struct Item<T> {
    pub value: T,
    pub label: String,
    /// Fainter words after the label, in a menu.
    detail: String,
}

pub fn item<T>(value: T, label: impl Into<String>) -> Item<T> {
    Item {
        value,
        label: label.into(),
        detail: String::new(),
    }
}

impl<T> Item<T> {
    pub fn detailed(self, detail: impl Into<String>) -> Self {
        Self {
            detail: detail.into(),
            ..self
        }
    }
}

pub fn label_of<'a, T: PartialEq>(items: &'a [Item<T>], value: &T) -> Option<&'a str> {
    let found = items.iter().find(|item| item.value == *value)?;
    Some(&found.label)
}

/// A list that opens when a button is pressed. Returns the value that is chosen from it.
pub fn menu<T: Clone>(button: &Response, items: &[Item<T>]) -> Option<T> {
    // A click on the scroll bar must not close it.
    let popup = Popup::menu(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let shown = popup.show(|ui| {
        let scroll = ScrollArea::vertical().max_height(TALLEST_MENU);
        scroll.show(ui, |ui| menu_lines(ui, items)).inner
    });
    shown?.inner
}

fn menu_lines<T: Clone>(ui: &mut Ui, items: &[Item<T>]) -> Option<T> {
    ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
    let mut chosen = None;
    for item in items {
        let mut line = Button::new(&item.label);
        if !item.detail.is_empty() {
            line = line.right_text(muted(&item.detail));
        }
        if ui.add(line).clicked() {
            chosen = Some(item.value.clone());
            ui.close();
        }
    }
    chosen
}
