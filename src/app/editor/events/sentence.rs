//! The words of an event's sentence, each of which is a menu, a number or a place on the map.

use std::ops::RangeInclusive;

use bevy_egui::egui::{Button, TextWrapMode, Ui, WidgetInfo, WidgetType, vec2};

use super::{
    hex_picker::{HexPicker, Wanted},
    names::Names,
};
use crate::{
    app::{
        editor::form::{self, Item, item, shortened},
        theme,
    },
    model::{Dir, Hex, Weather},
};

pub struct Sentence<'a> {
    pub names: &'a Names,
    /// Of the event that is being written, which cannot wait for itself.
    pub own_id: Option<String>,
    pub picker: &'a mut HexPicker,
}

impl Sentence<'_> {
    pub fn side(&self, ui: &mut Ui, id: &mut String) {
        name_menu(ui, id, &self.names.sides);
    }

    pub fn unit(&self, ui: &mut Ui, id: &mut String) {
        name_menu(ui, id, &self.names.units);
    }

    pub fn event(&self, ui: &mut Ui, id: &mut String) {
        name_menu(ui, id, &self.other_events());
    }

    pub fn other_events(&self) -> Vec<Item<String>> {
        let mut events = self.names.events.clone();
        events.retain(|event| Some(&event.value) != self.own_id.as_ref());
        events
    }

    pub fn hex(&mut self, ui: &mut Ui, hex: &mut Hex) {
        let label = shortened(&self.names.hex(*hex));
        if let Some(picked) = self.picker.button(ui, &label, Wanted::Hex) {
            *hex = picked.hex;
        }
    }

    pub fn hexside(&mut self, ui: &mut Ui, hex: &mut Hex, dir: &mut Dir) {
        let label = shortened(&self.names.hexside(*hex, *dir));
        if let Some(picked) = self.picker.button(ui, &label, Wanted::Hexside) {
            *hex = picked.hex;
            *dir = picked.dir;
        }
    }
}

/// A clause, which goes on to further lines between its words and never within one.
pub fn clause<R>(ui: &mut Ui, words: impl FnOnce(&mut Ui) -> R) -> R {
    let shown = ui.horizontal_wrapped(|ui| {
        ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
        let spacing = ui.spacing_mut();
        spacing.item_spacing = vec2(4.0, 3.0);
        spacing.button_padding = vec2(5.0, 2.0);
        spacing.interact_size.x = 24.0;
        words(ui)
    });
    shown.inner
}

/// The word that says what kind of clause this is. Returns the kind that is chosen in its place.
pub fn verb<T: Clone>(ui: &mut Ui, words: &str, kinds: &[Item<T>]) -> Option<T> {
    let button = Button::new(theme::strong(words, 13.0).color(theme::GOLD));
    form::menu(&ui.add(button), kinds)
}

pub fn word_menu<T: Clone + PartialEq>(ui: &mut Ui, value: &mut T, items: &[Item<T>]) {
    let label = form::label_of(items, value).unwrap_or("?");
    if let Some(chosen) = form::menu(&ui.button(label), items) {
        *value = chosen;
    }
}

/// An id that nothing has is shown as a fault.
fn name_menu(ui: &mut Ui, id: &mut String, items: &[Item<String>]) {
    let response = match form::label_of(items, id) {
        Some(name) => ui.button(shortened(name)),
        None => ui.button(theme::strong(shortened(id) + "?", 13.0).color(theme::BAD)),
    };
    if let Some(chosen) = form::menu(&response, items) {
        *id = chosen;
    }
}

pub fn number(ui: &mut Ui, value: &mut u16, range: RangeInclusive<u16>) {
    ui.add(form::drag(value, range));
}

pub fn percent(ui: &mut Ui, value: &mut u16) {
    ui.add(form::drag(value, 1..=100).suffix("%"));
}

pub fn weather(ui: &mut Ui, value: &mut Weather) {
    let items = [Weather::Clear, Weather::Storm].map(|kind| item(kind, weather_word(kind)));
    word_menu(ui, value, &items);
}

pub fn weather_word(weather: Weather) -> &'static str {
    match weather {
        Weather::Clear => "clear",
        Weather::Storm => "stormy",
    }
}

/// A cross at the end of a clause. Its tip is also its name for screen readers.
pub fn cross(ui: &mut Ui, tip: &str) -> bool {
    let response = ui.add(Button::new(theme::muted("×")).frame_when_inactive(false));
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, tip));
    response.on_hover_text(tip).clicked()
}
