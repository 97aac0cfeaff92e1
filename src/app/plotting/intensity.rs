//! The buttons for how hard an attack is pressed: what each is for, and who is too tired for it.

use bevy_egui::egui::Ui;

use super::PlottingScreen;
use crate::{
    app::widgets::{Choice, choices},
    english,
    model::{Intensity, Mode, Order, Tables, Unit, UnitId},
};

impl PlottingScreen {
    pub(super) fn intensity_buttons(&mut self, ui: &mut Ui, current: Intensity, units: &[UnitId]) {
        let tables = &self.draft.view.setup.tables;
        let options = Intensity::ORDERABLE.map(|intensity| {
            Choice::new(intensity, intensity.name(), tip(intensity, tables))
                .chosen(intensity == current)
                .barred(self.why_too_tired(intensity, units))
        });
        if let Some(chosen) = choices(ui, 3, options) {
            self.selection.intensity = chosen;
            self.amend_orders(units, |order| set_intensity(order, chosen));
        }
    }

    fn why_too_tired(&self, intensity: Intensity, units: &[UnitId]) -> Option<String> {
        let view = &self.draft.view;
        let needed = view.setup.tables.intensities[&intensity].needs_readiness;
        let mut units = units.iter().map(|&id| view.unit(id));
        let tired = units.find(|unit| is_attacking(unit) && u16::from(unit.readiness) < needed)?;
        Some(format!(
            "{} needs fresh troops, with {needed}% readiness. {} has {}%",
            intensity.name(),
            tired.name(),
            tired.readiness
        ))
    }
}

fn is_attacking(unit: &Unit) -> bool {
    unit.attack_target().is_some() || unit.moves_in(Mode::Attack)
}

fn tip(intensity: Intensity, tables: &Tables) -> String {
    let row = &tables.intensities[&intensity];
    let purpose = match intensity {
        Intensity::Skirmish | Intensity::Probe => "To feel out the enemy cheaply",
        Intensity::Assault => "To take ground and be fit to go on",
        Intensity::AllOut => "For the blow that must succeed",
    };
    let mut tip = format!(
        "{purpose}. Attack at {}%, and both sides take {}% of the losses",
        row.attack, row.losses
    );
    if row.reconnoitres > 0 {
        let radius = match row.reconnoitres {
            1 => "1 hex".to_owned(),
            hexes => format!("{hexes} hexes"),
        };
        tip += &format!(". It learns all about every enemy within {radius} of the target");
    }
    if row.needs_readiness > 0 {
        tip += &format!(". It needs {}% readiness", row.needs_readiness);
    }
    if row.fatigue > 0 {
        let cost = english::count(row.fatigue.into(), "more point");
        tip += &format!(". It costs the attackers {cost} of readiness");
    }
    tip
}

fn set_intensity(order: &mut Order, chosen: Intensity) {
    match order {
        Order::Attack { intensity, .. } => *intensity = chosen,
        Order::Move(route) if route.mode == Mode::Attack => route.intensity = chosen,
        Order::Move(_)
        | Order::Fire { .. }
        | Order::Mission { .. }
        | Order::DigIn
        | Order::Work(_)
        | Order::Exit
        | Order::Refit => {}
    }
}
