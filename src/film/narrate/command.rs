//! Words for standing orders.

use crate::model::{Boldness, Duty, Hex, Intent, Setup};

/// "Take Caen", or "Hold the line from Bayeux to Caen, boldly".
pub fn intent(intent: &Intent, setup: &Setup) -> String {
    let place = |hex: &Hex| setup.map.name_of(*hex);
    let ground = match intent.points() {
        [] => String::new(),
        [only] => place(only),
        [first, .., last] => format!("the line from {} to {}", place(first), place(last)),
    };
    let task = match intent {
        Intent::Take { .. } => "Take",
        Intent::Hold { .. } => "Hold",
        Intent::Screen { .. } => "Screen",
        Intent::FallBack { .. } => "Fall back to",
        Intent::Reserve { .. } => "Stand in reserve at",
        Intent::Manual => return "Manual orders".to_owned(),
    };
    let manner = match intent.boldness() {
        Boldness::Careful => ", carefully",
        Boldness::Steady => "",
        Boldness::Bold => ", boldly",
    };
    format!("{task} {ground}{manner}")
}

/// As a phrase to follow the Hq's name.
pub(super) fn intent_given(given: Option<&Intent>, setup: &Setup) -> String {
    match given {
        Some(Intent::Manual) => "is put under manual orders".to_owned(),
        Some(given) => format!("has a new intent: {}", intent(given, setup)),
        None => "no longer has an intent of its own".to_owned(),
    }
}

/// As a phrase to follow the unit's name.
pub fn duty(duty: Option<Duty>) -> &'static str {
    match duty {
        Some(Duty::Support) => "is on standing support",
        Some(Duty::StayPut) => "is to stay put",
        None => "is free of its duty",
    }
}
