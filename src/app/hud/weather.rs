//! The weather in the top bar, with its forecast.

use bevy_egui::egui::{RichText, Ui};

use crate::{
    app::theme,
    knowledge::SideView,
    model::{RuleSet, Setup},
};

pub fn weather(ui: &mut Ui, view: &SideView, turn: u16) {
    let calendar = &view.setup.calendar;
    let settled = &view.knowledge.weather;
    let is_storm = calendar.is_storm(settled, turn);
    let chance = (turn < calendar.turns).then(|| calendar.forecast(settled, turn));
    let mut text = calendar.conditions(settled, turn).to_owned();
    match chance {
        Some(0) if is_storm => text.push_str(", clearing"),
        Some(0) | None => {}
        Some(100) => text.push_str(", storm next turn"),
        Some(chance) => text += &format!(", {chance}% storm next turn"),
    }
    let colour = if is_storm { theme::GOLD } else { theme::TEXT };
    let label = ui.label(RichText::new(text).color(colour));
    if is_storm || chance.is_some_and(|chance| chance > 0) {
        label.on_hover_text(what_a_storm_does(&view.setup));
    }
}

fn what_a_storm_does(setup: &Setup) -> String {
    match &setup.rules {
        RuleSet::Wego if setup.tables.landing.waits_for_weather => {
            "A storm grounds aircraft, stops supply by air and puts off drops".to_owned()
        }
        RuleSet::Wego => "A storm grounds aircraft".to_owned(),
        RuleSet::Reactive(rules) => format!(
            "In a storm units have {}% of their MP, and guns a range of {}",
            rules.tables.storm.movement, rules.tables.storm.gun_range
        ),
    }
}
