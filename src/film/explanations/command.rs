//! What follows from an intent, and from an attachment.

use crate::model::{Intent, Unit};

pub fn of_intent(intent: Option<&Intent>) -> &'static str {
    match intent {
        Some(Intent::Manual) => {
            "The staff drafts no orders for its units, whatever intent its superior has."
        }
        Some(_) => {
            "Each turn the staff drafts its units' orders from this, until it is changed. A unit's \
             own order or duty comes first."
        }
        None => "Without an intent of its own, an Hq follows its superior's, if there is one.",
    }
}

pub fn of_attachment(unit: &Unit, hq: &Unit) -> String {
    let again = if unit.own_hq() == Some(hq.id) {
        " again"
    } else {
        ""
    };
    format!(
        "From the start of this turn its command, supply, fuel and ammunition come from {}{again}.",
        hq.name()
    )
}
