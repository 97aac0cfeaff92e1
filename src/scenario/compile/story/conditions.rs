//! An event's condition, with its names looked up and its numbers held to their ranges.

use super::StoryBuilder;
use crate::{
    model::{Condition, Hex, RuleSet, UnitId},
    ron_file::{FieldPath, suggest},
    scenario::{FURTHEST_NEAR, MOST_CLAUSES, file::ConditionFile},
};

impl StoryBuilder<'_> {
    /// `None` if it has a fault.
    pub(super) fn whole_condition(
        &mut self,
        written: &ConditionFile,
        path: &FieldPath,
    ) -> Option<Condition> {
        let depth = depth(written);
        if depth > Condition::DEEPEST {
            self.reader.error(
                path,
                format!("`All`, `Any` and `Not` are nested {depth} deep"),
                format!(
                    "the limit is {}; make a part of it an event, and ask if that has `Fired`",
                    Condition::DEEPEST
                ),
            );
            return None;
        }
        let what = "conditions in this event";
        if !self
            .reader
            .at_most(path, what, count(written), MOST_CLAUSES)
        {
            return None;
        }
        self.condition(written, path)
    }

    fn condition(&mut self, written: &ConditionFile, path: &FieldPath) -> Option<Condition> {
        Some(match written {
            ConditionFile::Turn(turn) => {
                Condition::Turn(self.reader.in_range(path, "Turn", *turn, 1..=u16::MAX))
            }
            ConditionFile::Holds(side, at) => self.holds(side, *at, path)?,
            ConditionFile::Near(side, at, hexes) => self.near(side, *at, *hexes, path)?,
            ConditionFile::Destroyed(name) => Condition::Destroyed(self.units(name, path)?),
            ConditionFile::Supplied(name) => self.supplied(name, path)?,
            ConditionFile::Losses(side, share) => {
                let share = self.reader.in_range(path, "Losses", *share, 1..=100);
                Condition::Losses(self.side(side, path)?, share as u8)
            }
            ConditionFile::Fired(id) => self.fired(id, path)?,
            ConditionFile::Chance(chance) => {
                Condition::Chance(self.reader.in_range(path, "Chance", *chance, 0..=100) as u8)
            }
            ConditionFile::Weather(weather) => Condition::Weather(*weather),
            ConditionFile::All(list) => Condition::All(self.list("All", list, path)?),
            ConditionFile::Any(list) => Condition::Any(self.list("Any", list, path)?),
            ConditionFile::Not(inner) => {
                Condition::Not(Box::new(self.condition(inner, &path.then(0))?))
            }
        })
    }

    fn holds(&mut self, side: &str, at: Hex, path: &FieldPath) -> Option<Condition> {
        let map = &self.battle.setup.map;
        let is_on_land = self
            .reader
            .on_land(map, &path.then(1), "the ground to hold", at);
        let side = self.side(side, path)?;
        is_on_land.then_some(Condition::Holds(side, at))
    }

    fn near(&mut self, side: &str, at: Hex, hexes: u16, path: &FieldPath) -> Option<Condition> {
        let map = &self.battle.setup.map;
        let is_on_map = self
            .reader
            .on_map(map, &path.then(1), "the hex to be near", at);
        let hexes = self.reader.in_range(path, "Near", hexes, 0..=FURTHEST_NEAR);
        let side = self.side(side, path)?;
        is_on_map.then_some(Condition::Near(side, at, hexes))
    }

    fn units(&mut self, name: &str, owner: &FieldPath) -> Option<Vec<UnitId>> {
        let meaning = self.names.find(name, None, &owner.then(0), self.reader)?;
        Some(meaning.units())
    }

    fn supplied(&mut self, name: &str, path: &FieldPath) -> Option<Condition> {
        let units = self.units(name, path)?;
        if units
            .iter()
            .any(|&id| self.names.unit(id).kind().is_asset())
        {
            self.reader.error(
                &path.then(0),
                format!("{name:?} is an asset, and has no line of supply"),
                "name a unit",
            );
            return None;
        }
        match self.battle.setup.rules {
            RuleSet::Wego => {}
            RuleSet::Reactive(_) => self.reader.warn(
                path,
                format!(
                    "the Reactive rules have no supply, so this holds while {name:?} is on the map"
                ),
                "use `Not(Destroyed(..))`, `Holds` or `Near`",
            ),
        }
        Some(Condition::Supplied(units))
    }

    fn fired(&mut self, id: &str, path: &FieldPath) -> Option<Condition> {
        if let Some(&index) = self.ids.get(id) {
            return Some(Condition::Fired(index));
        }
        let message = format!("no event has the id {id:?}");
        if self.ids.is_empty() {
            let help = format!("give the event that you mean `id: {id:?}`");
            self.reader.error(&path.then(0), message, help);
        } else {
            let help = suggest(id, self.ids.keys().copied());
            self.reader.error(&path.then(0), message, help);
        }
        None
    }

    fn list(
        &mut self,
        word: &str,
        written: &[ConditionFile],
        owner: &FieldPath,
    ) -> Option<Vec<Condition>> {
        if written.is_empty() {
            self.reader.error(
                owner,
                format!("`{word}` has no conditions"),
                "list at least one",
            );
            return None;
        }
        // Every one is looked at, so that a fault in one does not hide those after it.
        let mut list = Vec::new();
        for (index, condition) in written.iter().enumerate() {
            list.extend(self.condition(condition, &owner.then(0).then(index)));
        }
        (list.len() == written.len()).then_some(list)
    }
}

/// How deep `All`, `Any` and `Not` nest in it.
fn depth(condition: &ConditionFile) -> usize {
    let depths = condition.parts().iter().map(|part| 1 + depth(part));
    depths.max().unwrap_or(0)
}

/// Its conditions, other than those that only join or deny others.
fn count(condition: &ConditionFile) -> usize {
    condition.parts().iter().map(count).sum::<usize>().max(1)
}
