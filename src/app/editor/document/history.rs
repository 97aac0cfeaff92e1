//! Undo and redo, by keeping whole copies of the scenario.

use std::mem;

use crate::scenario::EditableScenario;

const MOST_UNDO_STEPS: usize = 200;

pub struct History {
    /// The scenario as it was after the last finished change.
    latest: EditableScenario,
    undo: Vec<EditableScenario>,
    redo: Vec<EditableScenario>,
}

impl History {
    pub fn new(scenario: EditableScenario) -> Self {
        Self {
            latest: scenario,
            undo: Vec::new(),
            redo: Vec::new(),
        }
    }

    /// Makes one step of all that has changed since the last call.
    pub fn record(&mut self, scenario: &EditableScenario) {
        if *scenario == self.latest {
            return;
        }
        let before = mem::replace(&mut self.latest, scenario.clone());
        self.undo.push(before);
        let excess = self.undo.len().saturating_sub(MOST_UNDO_STEPS);
        self.undo.drain(..excess);
        self.redo.clear();
    }

    /// A change that is not recorded yet counts too.
    pub fn can_undo(&self, scenario: &EditableScenario) -> bool {
        !self.undo.is_empty() || *scenario != self.latest
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn undo(&mut self, scenario: &mut EditableScenario) {
        if let Some(earlier) = self.undo.pop() {
            self.latest.clone_from(&earlier);
            self.redo.push(mem::replace(scenario, earlier));
        }
    }

    pub fn redo(&mut self, scenario: &mut EditableScenario) {
        if let Some(later) = self.redo.pop() {
            self.latest.clone_from(&later);
            self.undo.push(mem::replace(scenario, later));
        }
    }
}
