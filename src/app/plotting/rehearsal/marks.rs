//! What a rehearsal draws over its film.

use std::collections::BTreeMap;

use super::{GOOD_CHANCE, LEAST_CHANCE_SHOWN, percent};
use crate::{
    ai::rehearsal::Outlook,
    app::plotting::marks::TAG_BELOW_COUNTER,
    art::{
        ArrowStyle, Layers,
        geometry::{Point, centre},
        palette::{ATTACK, GOOD, MARCH},
    },
    knowledge::{ContactId, SideView},
    model::Hex,
};

const SKETCH_ARROW: ArrowStyle = ArrowStyle {
    colour: ATTACK,
    width: 4.0,
    dash: Some((9.0, 6.0)),
};
/// How much is cut from the start of an arrow, and from its end.
const SKETCH_ARROW_TRIM: (f32, f32) = (0.0, 8.0);
const TAG_ABOVE_COUNTER: f32 = 34.0;

/// The enemy moves that the player has drawn, and the counter whose move comes next.
pub fn sketch(
    layers: &mut Layers,
    view: &SideView,
    moves: &BTreeMap<ContactId, Hex>,
    selected: Option<ContactId>,
) {
    let contacts = &view.knowledge.contacts;
    for (id, &goal) in moves {
        if let Some(contact) = contacts.get(id) {
            let line = vec![centre(contact.at), centre(goal)];
            layers.under.arrow(line, SKETCH_ARROW_TRIM, SKETCH_ARROW);
        }
    }
    if let Some(contact) = selected.and_then(|id| contacts.get(&id)) {
        layers.under.halo(centre(contact.at));
    }
}

/// The chances of taking each hex, and of each traffic jam.
pub fn outlook(layers: &mut Layers, outlook: &Outlook) {
    for (&hex, &share) in &outlook.takes {
        let at = centre(hex) + Point::Y * TAG_BELOW_COUNTER;
        let text = format!("Taken {}", percent(share));
        let colour = if share >= GOOD_CHANCE { GOOD } else { ATTACK };
        layers.over.tag(at, text, colour);
    }
    for (&hex, &share) in &outlook.jams {
        if share >= LEAST_CHANCE_SHOWN {
            let at = centre(hex) - Point::Y * TAG_ABOVE_COUNTER;
            let text = format!("Jam {}", percent(share));
            layers.over.tag(at, text, MARCH);
        }
    }
}
