//! The page for the selected hex: its names, its objective and its units.

use bevy_egui::egui::Ui;

use super::{
    Editor, form,
    heights::ground_at,
    unit_card::{UnitIndex, unit_card},
    upgrade::has_format_2,
};
use crate::{
    app::{
        theme::{self, muted},
        widgets::{card, ledger, section},
    },
    model::{Deployment, Dir, Hex, Place, RiverName},
    scenario::{
        EditableScenario, MOST_POINTS,
        file::{ObjectiveFile, SideFile},
    },
};

impl Editor {
    pub(super) fn hex_page(&mut self, ui: &mut Ui) {
        if let Some(hex) = self.selected
            && let Some(deployment) = &self.document.deployment
            && deployment.setup.map.contains(hex)
        {
            let scenario = &mut self.document.scenario;
            let terrain = theme::strong(ground_at(&deployment.setup.map, hex), 14.0);
            ledger(ui, terrain, hex.to_string());
            place_name(ui, &mut scenario.map.places, hex);
            river_names(ui, &mut scenario.map.river_names, hex);
            objective_fields(ui, scenario, hex);
            unit_cards(ui, scenario, hex, deployment);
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

/// The names on any of the hex's sides, whichever hex the file gives them by.
fn river_names(ui: &mut Ui, names: &mut [RiverName], hex: Hex) {
    for name in names {
        let mut sides = Dir::ALL.into_iter();
        let beyond = sides.find(|&dir| hex.step(dir) == name.at && dir.opposite() == name.side);
        let own = (name.at == hex).then_some(name.side);
        if let Some(dir) = own.or(beyond) {
            form::text(ui, &format!("River, {dir:?}"), &mut name.name);
        }
    }
}

fn objective_fields(ui: &mut Ui, scenario: &mut EditableScenario, hex: Hex) {
    let has_format_2 = has_format_2(scenario);
    for objective in &mut scenario.objectives {
        if objective.at == hex {
            section(ui, "Objective");
            form::number(ui, "Points", &mut objective.points, 1, 0..=999);
            let holders = form::side_items(&scenario.sides, "Nobody");
            form::pick(ui, "Held by", &mut objective.held_by, &holders);
            if has_format_2 {
                story_fields(ui, objective, &scenario.sides, scenario.turns);
            }
        }
    }
}

fn story_fields(ui: &mut Ui, objective: &mut ObjectiveFile, sides: &[SideFile], last_turn: u16) {
    let before = objective.each_turn;
    form::number(
        ui,
        "Points each turn",
        &mut objective.each_turn,
        0,
        0..=MOST_POINTS,
    );
    if before.is_some() && objective.each_turn.is_none() {
        objective.turns = None;
    }
    if objective.each_turn.is_some() || objective.turns.is_some() {
        form::span(ui, "Paid in turns", &mut objective.turns, last_turn);
    }
    let scorers = form::side_items(sides, "Either side");
    form::pick(ui, "Scores for", &mut objective.side, &scorers);
}

fn unit_cards(ui: &mut Ui, scenario: &mut EditableScenario, hex: Hex, deployment: &Deployment) {
    for index in units_in(scenario, hex) {
        let shown = ui.push_id(index, |ui| {
            card(ui, |ui| unit_card(ui, scenario, index, deployment))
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
