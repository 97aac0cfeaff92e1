//! The fields for a battle's clock, its nights and its weather.

use bevy_egui::egui::{Button, Ui};

use super::{form, upgrade::has_format_2};
use crate::{
    app::widgets::field,
    scenario::{
        EditableScenario, MOST_HOURS, MOST_TURNS,
        file::{Rules, WeatherFile},
    },
};

const NEW_DUSK: u16 = 20;
const NEW_DAWN: u16 = 6;
const LAST_HOUR: u16 = 23;
const NEW_STORM_CHANCE: u16 = 20;

pub fn clock_fields(ui: &mut Ui, scenario: &mut EditableScenario) {
    form::required_number(ui, "Turns", &mut scenario.turns, 1..=MOST_TURNS);
    let usual_start = scenario.rules.usual_start().strftime("%F %R").to_string();
    form::optional_text(ui, "Start", &mut scenario.start, &usual_start);
    let usual_hours = scenario.rules.usual_hours();
    if scenario.turn_lengths.is_empty() {
        let hours = &mut scenario.turn_hours;
        form::number(ui, "Hours a turn", hours, usual_hours, 1..=MOST_HOURS);
    }
    if has_format_2(scenario) {
        turn_length_fields(ui, scenario, usual_hours);
    }
}

fn turn_length_fields(ui: &mut Ui, scenario: &mut EditableScenario, usual_hours: u16) {
    let lengths = &mut scenario.turn_lengths;
    let mut differ = !lengths.is_empty();
    if ui.checkbox(&mut differ, "Turns differ in length").changed() {
        if differ {
            *lengths = vec![scenario.turn_hours.take().unwrap_or(usual_hours); 2];
        } else {
            scenario.turn_hours = Some(lengths[0]).filter(|&hours| hours != usual_hours);
            lengths.clear();
        }
    }
    let Some(&last) = lengths.last() else { return };
    ui.horizontal_wrapped(|ui| {
        for hours in lengths.iter_mut() {
            ui.add(form::drag(hours, 1..=MOST_HOURS).suffix(" h"))
                .on_hover_text("The hours of each turn from the first, over and over");
        }
        let has_room = lengths.len() < usize::from(scenario.turns);
        if ui.add_enabled(has_room, Button::new("+ turn")).clicked() {
            lengths.push(last);
        }
        if ui
            .add_enabled(lengths.len() > 1, Button::new("− turn"))
            .clicked()
        {
            lengths.pop();
        }
    });
}

pub fn night_fields(ui: &mut Ui, scenario: &mut EditableScenario) {
    form::turns(ui, "Nights", &mut scenario.nights, scenario.turns);
    if !has_format_2(scenario) {
        return;
    }
    let hours = &mut scenario.night_hours;
    let mut is_by_the_clock = hours.is_some();
    if ui
        .checkbox(&mut is_by_the_clock, "Night falls by the clock")
        .changed()
    {
        *hours = is_by_the_clock.then_some((NEW_DUSK, NEW_DAWN));
    }
    if let Some((dusk, dawn)) = hours {
        // A field is laid out from right to left.
        field(ui, "Dusk, dawn", |ui| {
            ui.add(form::drag(dawn, 0..=LAST_HOUR).suffix(":00"));
            ui.add(form::drag(dusk, 0..=LAST_HOUR).suffix(":00"));
        });
    }
}

pub fn weather_fields(ui: &mut Ui, scenario: &mut EditableScenario) {
    let has_storms = match scenario.rules {
        Rules::Wego => true,
        Rules::Reactive => has_format_2(scenario),
    };
    if has_storms {
        form::turns(ui, "Storms", &mut scenario.storms, scenario.turns);
    }
    if has_format_2(scenario) {
        ui.push_id("weather", |ui| {
            storm_risk_cards(ui, &mut scenario.weather, scenario.turns)
        });
    }
}

fn storm_risk_cards(ui: &mut Ui, risks: &mut Vec<WeatherFile>, last_turn: u16) {
    let removed = form::cards(ui, risks, |ui, risk| {
        form::required_number(ui, "Chance of a storm, %", &mut risk.storm, 0..=100);
        let name = "After a stormy turn, %";
        form::number(ui, name, &mut risk.persists, risk.storm, 0..=100);
        form::span(ui, "In turns", &mut risk.turns, last_turn);
    });
    if let Some(index) = removed {
        risks.remove(index);
    }
    let tip = "The weather of each turn is rolled, and both sides get a forecast";
    if form::button(ui, "Add a chance of storms", tip) {
        // It takes up where the last one ends, if that leaves it any turns.
        let covered = risks.last().and_then(|risk| risk.turns);
        let rest = covered.filter(|&(_, end)| end < last_turn);
        risks.push(WeatherFile {
            storm: NEW_STORM_CHANCE,
            persists: None,
            turns: rest.map(|(_, end)| (end + 1, last_turn)),
        });
    }
}
