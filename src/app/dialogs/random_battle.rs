//! The form for a random battle.

use bevy_egui::egui::{DragValue, Ui};

use crate::{
    app::{
        context::UiContext,
        theme,
        widgets::{Choice, field, primary, radio_buttons},
    },
    english,
    scenario::{LARGEST_SIDE, Recipe, file::Rules},
};

/// The most that the form offers. A scenario file may have more.
const MOST_RANDOM_UNITS: usize = 2000;

pub struct RecipeForm {
    pub recipe: Recipe,
    objection: Option<String>,
}

impl Default for RecipeForm {
    fn default() -> Self {
        let seed = std::time::UNIX_EPOCH
            .elapsed()
            .map_or(0, |since| u64::from(since.subsec_micros()));
        Self {
            recipe: Recipe {
                width: 24,
                height: 16,
                units: 30,
                seed,
                rules: Rules::Wego,
            },
            objection: None,
        }
    }
}

impl RecipeForm {
    /// Returns the scenario's text once it is asked for.
    pub fn show(&mut self, ui: &mut Ui, button: &str, context: &mut UiContext) -> Option<String> {
        rule_set_buttons(ui, &mut self.recipe.rules);
        number_fields(ui, &mut self.recipe);
        if let Some(objection) = &self.objection {
            ui.colored_label(theme::BAD, english::capitalised(objection));
        }
        ui.add_space(6.0);
        if !primary(ui, context.keys, button, true) {
            return None;
        }
        match self.recipe.text() {
            Ok(text) => {
                self.objection = None;
                Some(text)
            }
            Err(objection) => {
                self.objection = Some(objection);
                None
            }
        }
    }
}

fn rule_set_buttons(ui: &mut Ui, rules: &mut Rules) {
    let buttons = [
        Choice::new(Rules::Wego, "WEGO", "Both sides plot in secret"),
        Choice::new(
            Rules::Reactive,
            "Reactive",
            "Brigades take turns in the open",
        ),
    ];
    radio_buttons(ui, rules, buttons.into());
}

fn number_fields(ui: &mut Ui, recipe: &mut Recipe) {
    count_field(ui, "Columns", &mut recipe.width, LARGEST_SIDE);
    count_field(ui, "Rows", &mut recipe.height, LARGEST_SIDE);
    count_field(ui, "Units in all", &mut recipe.units, MOST_RANDOM_UNITS);
    field(ui, "Seed", |ui| ui.add(DragValue::new(&mut recipe.seed)));
}

fn count_field(ui: &mut Ui, name: &str, count: &mut usize, most: usize) {
    let control = DragValue::new(count).range(2..=most).speed(0.2);
    field(ui, name, |ui| ui.add(control));
}
