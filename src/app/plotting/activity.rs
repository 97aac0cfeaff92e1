//! What a unit is doing, in a few words for a list.

use bevy_egui::egui::Color32;

use super::commands::halted_march_text;
use crate::{
    app::theme::{self, GOLD, MUTED},
    film::narrate,
    knowledge::SideView,
    model::{Duty, Kind, Unit},
};

/// Its duty, and its order or the reason that it needs none.
pub fn activity_text(view: &SideView, unit: &Unit) -> String {
    let duty = unit.standing.duty.map(duty_text);
    match (duty, this_turn_text(view, unit)) {
        (Some(duty), Some(this_turn)) => format!("{duty}. {this_turn}"),
        (Some(duty), None) => duty.to_owned(),
        (None, Some(this_turn)) => this_turn,
        (None, None) => "Stands by for its formation".to_owned(),
    }
}

fn duty_text(duty: Duty) -> &'static str {
    match duty {
        Duty::Support => "Standing support",
        Duty::StayPut => "Stays put",
    }
}

fn this_turn_text(view: &SideView, unit: &Unit) -> Option<String> {
    let text = match &unit.order {
        Some(order) => narrate::order(order, &view.setup),
        None if unit.fixed => "Fixed".to_owned(),
        None if view.is_idle(unit) => {
            halted_march_text(view, unit).unwrap_or_else(|| "No order".to_owned())
        }
        None if unit.kind() == Kind::Air && !view.can_fly() => "Grounded".to_owned(),
        None if unit.dug_in => "Dug in".to_owned(),
        None if !unit.pontoons.is_empty() => "Tends a pontoon".to_owned(),
        None => return None,
    };
    Some(text)
}

pub fn activity_colour(view: &SideView, unit: &Unit) -> Color32 {
    match unit.order {
        Some(_) => theme::TEXT,
        None if view.is_idle(unit) => GOLD,
        None => MUTED,
    }
}
