//! The page for the selected hex: its name, its objective and its units.

use bevy_egui::egui::Ui;

use super::{
    Editor, form,
    unit_card::{UnitIndex, unit_card},
};
use crate::{
    app::{
        theme::{self, muted},
        widgets::{card, ledger, section},
    },
    model::{Hex, Place, Setup},
    scenario::EditableScenario,
};

impl Editor {
    pub(super) fn hex_page(&mut self, ui: &mut Ui) {
        if let Some(hex) = self.selected
            && let Some(setup) = self.document.setup()
            && setup.map.contains(hex)
        {
            let scenario = &mut self.document.scenario;
            let terrain = theme::strong(setup.map.terrain[hex].name(), 14.0);
            ledger(ui, terrain, hex.to_string());
            place_name(ui, &mut scenario.map.places, hex);
            objective_fields(ui, scenario, hex);
            unit_cards(ui, scenario, hex, &setup);
        } else {
            ui.label(muted("Click a hex with the Select tool."));
        }
    }
}

/// Typing a name makes the place, and clearing it removes the place.
fn place_name(ui: &mut Ui, places: &mut Vec<Place>, hex: Hex) {
    let index = places.iter().position(|place| place.at == hex);
    let mut name = match index {
        Some(index) => places[index].name.clone(),
        None => String::new(),
    };
    if !form::text(ui, "Place name", &mut name) {
        return;
    }
    match index {
        Some(index) if name.is_empty() => {
            places.remove(index);
        }
        Some(index) => places[index].name = name,
        None => places.push(Place { at: hex, name }),
    }
}

fn objective_fields(ui: &mut Ui, scenario: &mut EditableScenario, hex: Hex) {
    for objective in &mut scenario.objectives {
        if objective.at == hex {
            section(ui, "Objective");
            form::number(ui, "Points", &mut objective.points, 1, 0..=999);
            let holders = form::side_items(&scenario.sides, "Nobody");
            form::pick(ui, "Held by", &mut objective.held_by, &holders);
        }
    }
}

fn unit_cards(ui: &mut Ui, scenario: &mut EditableScenario, hex: Hex, setup: &Setup) {
    for index in units_in(scenario, hex) {
        let shown = ui.push_id(index, |ui| {
            card(ui, |ui| unit_card(ui, scenario, index, setup))
        });
        let is_removed = shown.inner;
        if is_removed {
            let unit = scenario.sides[index.side].units[index.unit].clone();
            scenario.remove_units(|other| *other == unit);
            // The other indices are no longer true.
            return;
        }
    }
}

fn units_in(scenario: &EditableScenario, hex: Hex) -> Vec<UnitIndex> {
    let mut indices = Vec::new();
    for (side, side_file) in scenario.sides.iter().enumerate() {
        for (unit, unit_file) in side_file.units.iter().enumerate() {
            if unit_file.at == hex {
                indices.push(UnitIndex { side, unit });
            }
        }
    }
    indices
}
