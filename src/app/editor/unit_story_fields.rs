//! The fields that format 2 adds to a unit: its part in the story, and the look of its counter.

use bevy_egui::egui::{Button, Ui};

use super::form::{self, Item, item};
use crate::{
    art::palette::SideColours,
    english::capitalised,
    model::{Echelon, Side, Symbol},
    scenario::{
        EditableScenario,
        file::{SideFile, UnitFile},
    },
};

/// For a unit or an asset. One that is on call has no turn of its own.
pub fn arrival_fields(
    ui: &mut Ui,
    arrives: &mut Option<u16>,
    on_call: &mut Option<bool>,
    last_turn: u16,
) {
    if *on_call != Some(true) || arrives.is_some() {
        form::number(ui, "Arrives on turn", arrives, 1, 1..=last_turn);
    }
    let before = *on_call;
    form::flag(ui, "On call, for an event to bring on", on_call, false);
    if *on_call != before && *on_call == Some(true) {
        *arrives = None;
    }
}

pub fn fixed_field(ui: &mut Ui, unit: &mut UnitFile, of_type: &UnitFile) {
    let usual = of_type.fixed.unwrap_or(false);
    form::flag(
        ui,
        "Fixed until released or attacked",
        &mut unit.fixed,
        usual,
    );
}

/// A name is typed for a new formation, and picked for one that the side has already.
pub fn formation_fields(
    ui: &mut Ui,
    unit: &mut UnitFile,
    scenario: &mut EditableScenario,
    side: Side,
) {
    let before = unit.formation.clone();
    form::optional_text(ui, "Formation", &mut unit.formation, "None");
    if let Some(old) = &before
        && let Some(new) = &unit.formation
        && is_renaming(scenario.side_file_mut(side), old, new)
    {
        scenario.rename_formation(side, old, new);
    }
    let mut others = form::formations(scenario.side_file_mut(side));
    others.retain(|&name| Some(name) != unit.formation.as_deref());
    let items: Vec<_> = others.into_iter().map(|name| item(name, name)).collect();
    let button = ui.add_enabled(!items.is_empty(), Button::new("Join a formation"));
    if let Some(name) = form::menu(&button, &items) {
        unit.formation = Some(name.to_owned());
    }
}

/// Whether a unit that goes from `old` to `new` is all that there is of either, so that events and
/// zones should follow it.
fn is_renaming(side: &SideFile, old: &str, new: &str) -> bool {
    let names = side
        .units
        .iter()
        .filter_map(|unit| unit.formation.as_deref());
    old != new && names.filter(|&name| name == old || name == new).count() == 1
}

/// `inherited` holds the colours that the unit has while it gives none of its own.
pub fn look_fields(ui: &mut Ui, unit: &mut UnitFile, of_type: &UnitFile, inherited: SideColours) {
    form::colour(ui, "Counter", &mut unit.colour, inherited.card);
    form::colour(ui, "Accent", &mut unit.accent, inherited.badge);
    let symbols = items(&Symbol::ALL, Symbol::name, of_type.symbol, "None");
    form::pick(ui, "Symbol", &mut unit.symbol, &symbols);
    let echelons = items(&Echelon::ALL, Echelon::name, of_type.echelon, "Usual");
    form::pick(ui, "Echelon", &mut unit.echelon, &echelons);
}

fn items<T: Copy>(
    all: &[T],
    name: fn(T) -> &'static str,
    of_type: Option<T>,
    left_out: &str,
) -> Vec<Item<Option<T>>> {
    let mut items = vec![match of_type {
        Some(value) => item(None, format!("{} (its type's)", capitalised(name(value)))),
        None => item(None, left_out),
    }];
    for &value in all {
        items.push(item(Some(value), capitalised(name(value))));
    }
    items
}
