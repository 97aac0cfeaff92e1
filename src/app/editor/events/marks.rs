//! The ground that the open event is about, shown on the map.

use super::conditions::parts;
use crate::{
    app::editor::Editor,
    art::{
        Marks,
        geometry::side_ends,
        palette::{ATTACK, FIRE, WORK},
    },
    model::{Hex, Map},
    scenario::file::{ConditionFile, EffectFile},
};

const TINT: f32 = 0.25;

impl Editor {
    pub(in crate::app::editor) fn mark_open_event(&self, map: &Map, marks: &mut Marks) {
        let events = &self.document.scenario.events;
        let Some(event) = self.open_event.and_then(|index| events.get(index)) else {
            return;
        };
        mark_condition(&event.when, map, marks);
        for effect in &event.then {
            mark_effect(effect, map, marks);
        }
    }
}

fn mark_condition(condition: &ConditionFile, map: &Map, marks: &mut Marks) {
    if let ConditionFile::Holds(_, hex) = *condition {
        marks.region(around(hex, 0, map), FIRE, TINT);
    } else if let ConditionFile::Near(_, hex, distance) = *condition {
        marks.region(around(hex, distance, map), FIRE, TINT);
    }
    for part in parts(condition) {
        mark_condition(part, map, marks);
    }
}

fn mark_effect(effect: &EffectFile, map: &Map, marks: &mut Marks) {
    if let EffectFile::Blow(hex, dir) = *effect
        && map.contains(hex)
    {
        marks.line(side_ends(hex, dir).to_vec(), 7.0, ATTACK);
    } else if let EffectFile::OpenSource(_, hex) | EffectFile::CloseSource(_, hex) = *effect {
        marks.region(around(hex, 0, map), WORK, TINT);
    }
}

/// A file may give any hex and any distance, so neither is trusted to be near the map.
fn around(centre: Hex, distance: u16, map: &Map) -> Vec<Hex> {
    if !map.contains(centre) {
        return Vec::new();
    }
    let across = map.terrain.width() + map.terrain.height();
    let radius = u32::from(distance).min(across.unsigned_abs());
    map.terrain.within(centre, radius).collect()
}
