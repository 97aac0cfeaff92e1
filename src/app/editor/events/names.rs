//! All that an event can name: sides, units, other events and places.

use std::collections::BTreeMap;

use crate::{
    app::editor::form::{self, Item, item},
    model::{Dir, Hex, Kind, Place},
    scenario::{
        EditableScenario,
        file::{Rules, SideFile},
    },
};

/// Each list holds ids, with the names that an author knows them by.
pub struct Names {
    pub rules: Rules,
    pub last_turn: u16,
    pub sides: Vec<Item<String>>,
    /// Units, assets and formations.
    pub units: Vec<Item<String>>,
    /// The ids of those that stay away until they are called.
    pub on_call: Vec<String>,
    pub fixed: Vec<String>,
    pub events: Vec<Item<String>>,
    /// Where a new condition or effect is, until the author picks its hex.
    pub usual_hex: Hex,
    pub first_bridge: Option<(Hex, Dir)>,
    /// Of each side that has one, by the side's id.
    pub first_sources: BTreeMap<String, Hex>,
    places: Vec<Place>,
}

impl Names {
    pub fn of(scenario: &EditableScenario, selected: Option<Hex>) -> Self {
        let first_objective = scenario.objectives.first().map(|objective| objective.at);
        let mut bridges = scenario.map.bridges.iter();
        let event_ids = scenario.events.iter().filter_map(|event| event.id.as_ref());
        let mut names = Self {
            rules: scenario.rules,
            last_turn: scenario.turns.max(1),
            sides: Vec::new(),
            units: Vec::new(),
            on_call: Vec::new(),
            fixed: Vec::new(),
            events: event_ids.map(|id| item(id.clone(), id)).collect(),
            usual_hex: selected.or(first_objective).unwrap_or_default(),
            first_bridge: bridges.find_map(|(hex, dirs)| Some((*hex, *dirs.first()?))),
            first_sources: BTreeMap::new(),
            places: scenario.map.places.clone(),
        };
        for side in &scenario.sides {
            names.add_side(side, scenario);
        }
        names
    }

    fn add_side(&mut self, side: &SideFile, scenario: &EditableScenario) {
        self.sides
            .push(item(side.id.clone(), form::side_name(side)));
        if let Some(&source) = side.sources.first() {
            self.first_sources.insert(side.id.clone(), source);
        }
        for formation in form::formations(side) {
            self.add_unit(formation, formation, side, ", a formation");
        }
        for unit in &side.units {
            let unit = unit.filled_from(&scenario.types);
            let remark = if unit.kind() == Kind::Hq {
                ", an Hq"
            } else {
                ""
            };
            self.add_unit(&unit.id, form::unit_name(&unit), side, remark);
            if unit.on_call == Some(true) {
                self.on_call.push(unit.id.clone());
            }
            if unit.fixed == Some(true) {
                self.fixed.push(unit.id);
            }
        }
        for asset in &side.assets {
            let name = asset.name.as_ref().unwrap_or(&asset.id);
            self.add_unit(&asset.id, name, side, ", off the map");
            if asset.on_call == Some(true) {
                self.on_call.push(asset.id.clone());
            }
        }
    }

    fn add_unit(&mut self, id: &str, name: &str, side: &SideFile, remark: &str) {
        let detail = format!("{}{remark}", form::side_name(side));
        self.units.push(item(id.to_owned(), name).detailed(detail));
    }

    pub fn first_side(&self) -> String {
        first_id(&self.sides)
    }

    pub fn first_unit(&self) -> String {
        first_id(&self.units)
    }

    pub fn side<'a>(&'a self, id: &'a String) -> &'a str {
        form::label_of(&self.sides, id).unwrap_or(id)
    }

    pub fn unit<'a>(&'a self, id: &'a String) -> &'a str {
        form::label_of(&self.units, id).unwrap_or(id)
    }

    pub fn hex(&self, hex: Hex) -> String {
        match self.places.iter().find(|place| place.at == hex) {
            Some(place) => place.name.clone(),
            None => hex.to_string(),
        }
    }

    pub fn hexside(&self, hex: Hex, dir: Dir) -> String {
        format!("{} of {}", dir.name(), self.hex(hex))
    }
}

pub fn first_id(items: &[Item<String>]) -> String {
    let first = items.first().map(|item| item.value.clone());
    first.unwrap_or_default()
}
