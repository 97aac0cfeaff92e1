//! A line chart of one figure for each side, turn by turn.

use bevy_egui::egui::{Color32, Label, Ui};
use egui_plot::{GridMark, Line, LineStyle, Plot};

use crate::{
    app::{
        theme::{self, muted},
        widgets::section,
    },
    art::palette,
    model::{PerSide, Setup, Side},
};

/// The most steps of the grid, up and across.
const MOST_VALUE_STEPS: f64 = 5.0;
const MOST_TURN_STEPS: usize = 8;
/// Keeps the last grid line when rounding leaves it just beyond the end of its axis.
const ROUNDING_SLACK: f64 = 1e-6;

/// A series has a value for the start, and one after each turn.
pub fn show(ui: &mut Ui, title: &str, series: &PerSide<Vec<f64>>, setup: &Setup) {
    section(ui, title);
    ui.horizontal(|ui| legend(ui, setup));
    ui.add_space(5.0);
    let turns = Axis::of_turns(series);
    let values = Axis::of_values(series);
    Plot::new(title)
        .include_y(0.0)
        .include_y(values.end)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .show_background(false)
        .grid_color(theme::BUTTON)
        .x_grid_spacer(|_| turns.grid_marks())
        .y_grid_spacer(|_| values.grid_marks())
        .show(ui, |plot| {
            for side in Side::BOTH {
                plot.line(line(&series[side], setup, side));
            }
        });
}

/// It runs from zero to `end`, with a grid line at each `step`.
struct Axis {
    step: f64,
    end: f64,
}

impl Axis {
    fn of_turns(series: &PerSide<Vec<f64>>) -> Self {
        let turns = series[Side::First].len().saturating_sub(1).max(1);
        Self {
            step: (turns / MOST_TURN_STEPS + 1) as f64,
            end: turns as f64,
        }
    }

    /// Its step is a round number: 1, 2 or 5 times a power of ten.
    fn of_values(series: &PerSide<Vec<f64>>) -> Self {
        let highest = series.0.iter().flatten().copied().fold(1.0, f64::max);
        let power_of_ten = 10_f64.powf((highest / MOST_VALUE_STEPS).log10().floor());
        let step = [1.0, 2.0, 5.0, 10.0]
            .into_iter()
            .map(|multiple| multiple * power_of_ten)
            .find(|step| highest / step <= MOST_VALUE_STEPS)
            .unwrap_or(highest);
        Self {
            step,
            end: (highest / step).ceil() * step,
        }
    }

    fn grid_marks(&self) -> Vec<GridMark> {
        let steps = (self.end / self.step + ROUNDING_SLACK) as u32;
        (0..=steps)
            .map(|index| GridMark {
                value: f64::from(index) * self.step,
                step_size: self.end,
            })
            .collect()
    }
}

fn legend(ui: &mut Ui, setup: &Setup) {
    for side in Side::BOTH {
        let sample = match side {
            Side::First => "—",
            Side::Second => "- -",
        };
        let text = muted(format!("{sample} {}", setup.sides[side].name));
        ui.add(Label::new(text.color(colour(setup, side))).truncate());
    }
}

fn line(values: &[f64], setup: &Setup, side: Side) -> Line<'static> {
    let points: Vec<[f64; 2]> = values
        .iter()
        .enumerate()
        .map(|(turn, &value)| [turn as f64, value])
        .collect();
    let style = match side {
        Side::First => LineStyle::Solid,
        Side::Second => LineStyle::dashed_dense(),
    };
    Line::new(&setup.sides[side].name, points)
        .color(colour(setup, side))
        .width(2.4)
        .style(style)
}

fn colour(setup: &Setup, side: Side) -> Color32 {
    let badge = palette::livery(setup, side).badge;
    theme::colour(badge.mixed(palette::WHITE, 0.3))
}
