//! The "when" of an event: a condition, which may hold others.

use std::{mem, slice};

use bevy_egui::egui::Ui;

use super::{
    names::first_id,
    sentence::{self, Sentence, clause, cross},
};
use crate::{
    app::editor::form::{self, Item, item},
    model::{Condition, Hex, Weather},
    scenario::{
        FURTHEST_NEAR,
        file::{ConditionFile, Rules},
    },
};

const NEW_DISTANCE: u16 = 2;
const NEW_PERCENTAGE: u16 = 50;
/// In points. It is small, so that the deepest condition still has room.
const INDENT: f32 = 10.0;

/// Where a condition lies in its event.
#[derive(Clone, Copy)]
struct Nesting {
    /// How many conditions hold it.
    depth: usize,
    /// It is one of several in a list.
    can_be_removed: bool,
}

impl Sentence<'_> {
    pub fn condition(&mut self, ui: &mut Ui, condition: &mut ConditionFile) {
        ui.spacing_mut().indent = INDENT;
        let outermost = Nesting {
            depth: 0,
            can_be_removed: false,
        };
        self.nested_condition(ui, condition, outermost);
    }

    /// Returns whether it is to be removed.
    fn nested_condition(
        &mut self,
        ui: &mut Ui,
        condition: &mut ConditionFile,
        nesting: Nesting,
    ) -> bool {
        let kinds = self.kinds_in_place_of(condition, nesting.depth);
        let is_removed = clause(ui, |ui| {
            if let Some(other) = self.condition_words(ui, condition, &kinds) {
                *condition = other;
            }
            nesting.can_be_removed && cross(ui, "Remove this condition")
        });
        let depth = nesting.depth + 1;
        if let ConditionFile::All(parts) | ConditionFile::Any(parts) = condition {
            ui.indent("parts", |ui| self.condition_list(ui, parts, depth));
        } else if let ConditionFile::Not(part) = condition {
            let inside = Nesting {
                depth,
                can_be_removed: false,
            };
            ui.indent("parts", |ui| self.nested_condition(ui, part, inside));
        }
        is_removed
    }

    fn condition_list(&mut self, ui: &mut Ui, parts: &mut Vec<ConditionFile>, depth: usize) {
        let nesting = Nesting {
            depth,
            can_be_removed: parts.len() > 1,
        };
        let mut removed = None;
        for (index, part) in parts.iter_mut().enumerate() {
            let shown = ui.push_id(index, |ui| self.nested_condition(ui, part, nesting));
            if shown.inner {
                removed = Some(index);
            }
        }
        if let Some(index) = removed {
            parts.remove(index);
        }
        let kinds = self.kinds_in_place_of(&ConditionFile::Turn(1), depth);
        parts.extend(form::menu(&ui.small_button("+ condition"), &kinds));
    }

    /// Returns the condition that is chosen in its place.
    fn condition_words(
        &mut self,
        ui: &mut Ui,
        condition: &mut ConditionFile,
        kinds: &[Item<ConditionFile>],
    ) -> Option<ConditionFile> {
        let mut chosen = None;
        let mut verb = |ui: &mut Ui, words| chosen = sentence::verb(ui, words, kinds);
        match condition {
            ConditionFile::Turn(turn) => {
                verb(ui, "turn");
                sentence::number(ui, turn, 1..=self.names.last_turn);
                ui.label("or a later one ends");
            }
            ConditionFile::Holds(side, hex) => {
                self.hex(ui, hex);
                verb(ui, "is held by");
                self.side(ui, side);
            }
            ConditionFile::Near(side, hex, distance) => {
                ui.label("a unit of");
                self.side(ui, side);
                verb(ui, "is within");
                sentence::number(ui, distance, 0..=FURTHEST_NEAR);
                ui.label("of");
                self.hex(ui, hex);
            }
            ConditionFile::Destroyed(unit) => {
                self.unit(ui, unit);
                verb(ui, "is destroyed");
            }
            ConditionFile::Supplied(unit) => {
                self.unit(ui, unit);
                verb(ui, "is in supply");
            }
            ConditionFile::Losses(side, share) => {
                verb(ui, "the losses of");
                self.side(ui, side);
                ui.label("reach");
                sentence::percent(ui, share);
            }
            ConditionFile::Fired(event) => {
                self.event(ui, event);
                verb(ui, "has fired");
            }
            ConditionFile::Chance(chance) => {
                verb(ui, "a chance of");
                sentence::percent(ui, chance);
                ui.label("comes up");
            }
            ConditionFile::Weather(weather) => {
                verb(ui, "the weather is");
                sentence::weather(ui, weather);
            }
            ConditionFile::All(_) => verb(ui, "all of"),
            ConditionFile::Any(_) => verb(ui, "any of"),
            ConditionFile::Not(_) => verb(ui, "it is not so that"),
        }
        chosen
    }

    /// A condition of each kind, which keeps what it can of `old`.
    fn kinds_in_place_of(&self, old: &ConditionFile, depth: usize) -> Vec<Item<ConditionFile>> {
        let mut kinds = self.simple_kinds(old);
        let has_room = depth + levels(old) < Condition::DEEPEST;
        let grouped = match old {
            ConditionFile::All(parts) | ConditionFile::Any(parts) => Some(parts.clone()),
            _ => has_room.then(|| vec![old.clone()]),
        };
        if let Some(parts) = grouped {
            kinds.push(item(ConditionFile::All(parts.clone()), "All of several"));
            kinds.push(item(ConditionFile::Any(parts), "Any of several"));
        }
        if has_room {
            let denied = ConditionFile::Not(Box::new(old.clone()));
            kinds.push(item(denied, "Not so"));
        }
        // Choosing the kind that it already is must not throw away what has been filled in.
        for kind in &mut kinds {
            if mem::discriminant(&kind.value) == mem::discriminant(old) {
                kind.value = old.clone();
            }
        }
        if let [only] = parts(old) {
            kinds.push(item(only.clone(), "Only what is inside it"));
        }
        kinds
    }

    fn simple_kinds(&self, old: &ConditionFile) -> Vec<Item<ConditionFile>> {
        let names = self.names;
        let side = side_in(old).cloned().unwrap_or_else(|| names.first_side());
        let unit = unit_in(old).cloned().unwrap_or_else(|| names.first_unit());
        let hex = hex_in(old).unwrap_or(names.usual_hex);
        let near = ConditionFile::Near(side.clone(), hex, NEW_DISTANCE);
        let mut kinds = vec![
            item(ConditionFile::Turn(1), "A turn ends"),
            item(
                ConditionFile::Holds(side.clone(), hex),
                "A side holds a hex",
            ),
            item(near, "A side is near a hex"),
            item(
                ConditionFile::Losses(side, NEW_PERCENTAGE),
                "A side has losses",
            ),
            item(
                ConditionFile::Destroyed(unit.clone()),
                "A unit is destroyed",
            ),
        ];
        match names.rules {
            Rules::Wego => kinds.push(item(ConditionFile::Supplied(unit), "A unit is in supply")),
            Rules::Reactive => {}
        }
        let events = self.other_events();
        if !events.is_empty() {
            let fired = ConditionFile::Fired(first_id(&events));
            kinds.push(item(fired, "Another event has fired"));
        }
        kinds.push(item(ConditionFile::Chance(NEW_PERCENTAGE), "By chance"));
        kinds.push(item(ConditionFile::Weather(Weather::Storm), "The weather"));
        kinds
    }
}

/// The conditions that lie directly inside one.
pub fn parts(condition: &ConditionFile) -> &[ConditionFile] {
    match condition {
        ConditionFile::All(parts) | ConditionFile::Any(parts) => parts,
        ConditionFile::Not(part) => slice::from_ref(part),
        _ => &[],
    }
}

/// How deep the conditions inside one go.
fn levels(condition: &ConditionFile) -> usize {
    let depths = parts(condition).iter().map(|part| 1 + levels(part));
    depths.max().unwrap_or(0)
}

fn side_in(condition: &ConditionFile) -> Option<&String> {
    match condition {
        ConditionFile::Holds(side, _)
        | ConditionFile::Near(side, ..)
        | ConditionFile::Losses(side, _) => Some(side),
        _ => None,
    }
}

fn unit_in(condition: &ConditionFile) -> Option<&String> {
    match condition {
        ConditionFile::Destroyed(unit) | ConditionFile::Supplied(unit) => Some(unit),
        _ => None,
    }
}

fn hex_in(condition: &ConditionFile) -> Option<Hex> {
    match condition {
        ConditionFile::Holds(_, hex) | ConditionFile::Near(_, hex, _) => Some(*hex),
        _ => None,
    }
}
