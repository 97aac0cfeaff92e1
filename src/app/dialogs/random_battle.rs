//! The form for a random battle.

use bevy_egui::egui::{DragValue, Ui};

use crate::{
    app::{
        context::UiContext,
        theme,
        widgets::{Choice, choices, field, primary},
    },
    english,
    scenario::{LARGEST_SIDE, Recipe, file::Rules},
};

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
        let Recipe {
            width,
            height,
            units,
            seed,
            rules,
        } = &mut self.recipe;
        let rule_sets = [
            (Rules::Wego, "WEGO", "Both sides plot in secret"),
            (
                Rules::Reactive,
                "Reactive",
                "Brigades take turns in the open",
            ),
        ];
        *rules = choices(
            ui,
            2,
            rule_sets.map(|(it, label, tip)| Choice::new(it, label, tip).chosen(it == *rules)),
        )
        .unwrap_or(*rules);
        field(ui, "Columns", |ui| {
            ui.add(DragValue::new(width).range(2..=LARGEST_SIDE).speed(0.2))
        });
        field(ui, "Rows", |ui| {
            ui.add(DragValue::new(height).range(2..=LARGEST_SIDE).speed(0.2))
        });
        field(ui, "Units in all", |ui| {
            ui.add(DragValue::new(units).range(2..=2000).speed(0.2))
        });
        field(ui, "Seed", |ui| ui.add(DragValue::new(seed)));
        if let Some(objection) = &self.objection {
            ui.colored_label(theme::BAD, english::capitalised(objection));
        }
        ui.add_space(6.0);
        let made = primary(ui, context.keys, button, true).then(|| self.recipe.text())?;
        self.objection = made.clone().err();
        made.ok()
    }
}
