//! An event's effects, with their names looked up. One that could do nothing is reported.

use super::StoryBuilder;
use crate::{
    model::{Dir, Edge, Effect, Feature, Hex, RuleSet, Side, Unit, UnitId, Whereabouts},
    ron_file::FieldPath,
    scenario::{MOST_EFFECTS, MOST_MESSAGE, MOST_TURNS, file::EffectFile},
};

impl StoryBuilder<'_> {
    /// Those that have a fault, or that the rules lack, are left out.
    pub(super) fn effects(&mut self, written: &[EffectFile], path: &FieldPath) -> Vec<Effect> {
        let mut effects = Vec::new();
        let what = "effects in this event";
        if self.reader.at_most(path, what, written.len(), MOST_EFFECTS) {
            for (index, effect) in written.iter().enumerate() {
                effects.extend(self.effect(effect, &path.then(index)));
            }
        }
        effects
    }

    fn effect(&mut self, written: &EffectFile, path: &FieldPath) -> Option<Effect> {
        let rules = &self.battle.setup.rules;
        if let Some(word) = word_that_rules_lack(written, rules) {
            let message = format!("`{word}` means nothing under the {} rules", rules.name());
            self.reader.warn(path, message, "remove it");
            return None;
        }
        Some(match written {
            EffectFile::Tell(side, text) => {
                let text = self.message(text, &path.then(1));
                Effect::Tell(Some(self.side(side, path)?), text)
            }
            EffectFile::TellBoth(text) => Effect::Tell(None, self.message(text, &path.then(0))),
            EffectFile::Score(side, points) => Effect::Score {
                points: self.reader.in_range(path, "Score", *points, 1..=u16::MAX),
                side: self.side(side, path)?,
                term: self.next_term(),
            },
            EffectFile::Win(side, grade) => Effect::Win {
                side: self.side(side, path)?,
                grade: *grade,
                term: self.next_term(),
            },
            EffectFile::Arrive(name) => self.arrive(name, path)?,
            EffectFile::Release(name) => self.release(name, path)?,
            EffectFile::Withdraw(name) => Effect::Withdraw(self.formation(name, path)?),
            EffectFile::Blow(at, dir) => self.blow(*at, *dir, path)?,
            EffectFile::OpenSource(side, at) => self.open_source(side, *at, path)?,
            EffectFile::CloseSource(side, at) => self.close_source(side, *at, path)?,
            EffectFile::Fuel(side, points) => self.fuel(side, *points, path)?,
            EffectFile::Ammunition(side, points) => {
                Effect::Ammunition(self.side(side, path)?, *points)
            }
            EffectFile::Replacements(side, points) => {
                Effect::Replacements(self.side(side, path)?, *points)
            }
            EffectFile::Weather(weather, turns) => {
                let turns = self
                    .reader
                    .in_range(path, "Weather", *turns, 1..=MOST_TURNS);
                Effect::Weather(*weather, turns)
            }
            EffectFile::Limit(side, units) => self.limit(side, *units, path)?,
        })
    }

    fn next_term(&mut self) -> usize {
        self.terms += 1;
        self.terms - 1
    }

    fn message(&mut self, written: &str, path: &FieldPath) -> String {
        let text = self.reader.prose(path, written);
        if text.trim().is_empty() {
            self.reader
                .error(path, "this message is empty", "write it, or remove it");
        }
        let what = "characters in this message";
        self.reader
            .at_most(path, what, text.chars().count(), MOST_MESSAGE);
        text
    }

    /// The units that a name stands for, with all those under an Hq.
    fn formation(&mut self, name: &str, owner: &FieldPath) -> Option<Vec<UnitId>> {
        let meaning = self.names.find(name, None, &owner.then(0), self.reader)?;
        Some(self.names.with_subordinates(meaning))
    }

    fn arrive(&mut self, name: &str, path: &FieldPath) -> Option<Effect> {
        let units = self.formation(name, path)?;
        if !units.iter().any(|&id| is_awaited(self.names.unit(id))) {
            self.reader.warn(
                path,
                format!("{name:?} is there from the start, and cannot arrive"),
                "give it `on_call: true`, or remove this",
            );
        }
        Some(Effect::Arrive(units))
    }

    fn release(&mut self, name: &str, path: &FieldPath) -> Option<Effect> {
        let units = self.formation(name, path)?;
        if !units.iter().any(|&id| self.names.unit(id).fixed) {
            self.reader.warn(
                path,
                format!("{name:?} is not fixed, and needs no release"),
                "give it `fixed: true`, or remove this",
            );
        }
        Some(Effect::Release(units))
    }

    fn blow(&mut self, at: Hex, dir: Dir, path: &FieldPath) -> Option<Effect> {
        let map = &self.battle.setup.map;
        if !self.reader.on_map(map, &path.then(0), "the bridge", at) {
            return None;
        }
        let features = self.battle.features;
        let has_bridge = |dir| features.contains(&Feature::Bridge(Edge::new(at, dir)));
        let edge = Edge::new(at, dir);
        let side = dir.name();
        if features.contains(&Feature::BlownBridge(edge)) {
            self.reader.warn(
                path,
                format!("the bridge on the {side} side of {at} is blown from the start"),
                "list it under `bridges`, or remove this",
            );
        } else if !has_bridge(dir) {
            let help = match Dir::ALL.into_iter().find(|&other| has_bridge(other)) {
                Some(meant) => format!("did you mean `{meant:?}`?"),
                None => "name a hexside that is in `bridges`".to_owned(),
            };
            let message = format!("there is no bridge on the {side} side of {at}");
            self.reader.error(path, message, help);
            return None;
        }
        Some(Effect::Blow(edge))
    }

    fn open_source(&mut self, id: &str, at: Hex, path: &FieldPath) -> Option<Effect> {
        let setup = self.battle.setup;
        let is_on_land = self
            .reader
            .on_land(&setup.map, &path.then(1), "a supply source", at);
        let side = self.side(id, path)?;
        let info = &setup.sides[side];
        if info.sources.is_empty() && !info.is_supplied_by_air {
            self.reader.warn(
                path,
                format!("{id:?} begins with no sources or drop zones, and so is always supplied"),
                "give it some, or remove this",
            );
            return None;
        }
        is_on_land.then_some(Effect::OpenSource(side, at))
    }

    fn close_source(&mut self, id: &str, at: Hex, path: &FieldPath) -> Option<Effect> {
        let side = self.side(id, path)?;
        if !self.may_have_source(side, id, at) {
            self.reader.error(
                &path.then(1),
                format!("{id:?} has no source at {at}"),
                "name one of its `sources`, or one that an event opens",
            );
            return None;
        }
        Some(Effect::CloseSource(side, at))
    }

    fn may_have_source(&self, side: Side, id: &str, at: Hex) -> bool {
        let setup = self.battle.setup;
        let opening = EffectFile::OpenSource(id.to_owned(), at);
        let is_opened = || {
            self.events
                .iter()
                .any(|event| event.then.contains(&opening))
        };
        setup.sides[side].sources.contains(&at) || is_opened()
    }

    fn fuel(&mut self, id: &str, points: u16, path: &FieldPath) -> Option<Effect> {
        let side = self.side(id, path)?;
        if self.sides[side.place_in_file()].fuel.is_none() {
            self.reader.warn(
                path,
                format!("the fuel of {id:?} is not rationed, so it needs no more"),
                "give the side `fuel`, or remove this",
            );
            return None;
        }
        Some(Effect::Fuel(side, points))
    }

    fn limit(&mut self, id: &str, units: u16, path: &FieldPath) -> Option<Effect> {
        let side = self.side(id, path)?;
        if self.sides[side.place_in_file()].limit.is_none() {
            self.reader.error(
                path,
                format!("the side {id:?} has no `limit` to change"),
                "give it one, like `limit: (units: 7, mode: Pass)`",
            );
            return None;
        }
        Some(Effect::Limit(side, units))
    }
}

fn is_awaited(unit: &Unit) -> bool {
    matches!(
        unit.whereabouts,
        Whereabouts::OnCall(_) | Whereabouts::Due { .. } | Whereabouts::AssetDue(_)
    )
}

/// The effect's name, if the rules have no use for it.
fn word_that_rules_lack(effect: &EffectFile, rules: &RuleSet) -> Option<&'static str> {
    match (rules, effect) {
        (RuleSet::Wego, EffectFile::Limit(..)) => Some("Limit"),
        (RuleSet::Reactive(_), EffectFile::OpenSource(..)) => Some("OpenSource"),
        (RuleSet::Reactive(_), EffectFile::CloseSource(..)) => Some("CloseSource"),
        (RuleSet::Reactive(_), EffectFile::Fuel(..)) => Some("Fuel"),
        (RuleSet::Reactive(_), EffectFile::Ammunition(..)) => Some("Ammunition"),
        (RuleSet::Reactive(_), EffectFile::Replacements(..)) => Some("Replacements"),
        (RuleSet::Wego | RuleSet::Reactive(_), _) => None,
    }
}
