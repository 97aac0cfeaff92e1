//! What an id in an event or a zone stands for: a unit, an asset, or a Reactive formation.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    model::{PerSide, Side, Unit, UnitId},
    ron_file::{FieldPath, Reader, suggest},
};

/// Whole units and assets, by every name that a file may call them.
pub struct Names<'a> {
    rosters: &'a PerSide<Vec<Unit>>,
    /// A name may have several meanings, since a formation's need not be unique.
    meanings: BTreeMap<&'a str, Vec<Meaning<'a>>>,
    subordinates: BTreeMap<UnitId, Vec<UnitId>>,
}

#[derive(Clone)]
pub enum Meaning<'a> {
    Unit(&'a Unit),
    Formation { side: Side, units: Vec<UnitId> },
}

impl Meaning<'_> {
    pub fn side(&self) -> Side {
        match self {
            Self::Unit(unit) => unit.side(),
            Self::Formation { side, .. } => *side,
        }
    }

    /// An Hq stands for itself alone.
    pub fn units(&self) -> Vec<UnitId> {
        match self {
            Self::Unit(unit) => vec![unit.id],
            Self::Formation { units, .. } => units.clone(),
        }
    }
}

impl<'a> Names<'a> {
    pub fn new(rosters: &'a PerSide<Vec<Unit>>) -> Self {
        let mut names = Self {
            rosters,
            meanings: BTreeMap::new(),
            subordinates: BTreeMap::new(),
        };
        for side in Side::BOTH {
            names.add_side(side);
        }
        names
    }

    fn add_side(&mut self, side: Side) {
        let rosters = self.rosters;
        let mut formations: BTreeMap<&str, Vec<UnitId>> = BTreeMap::new();
        for unit in &rosters[side] {
            let profile = &unit.profile;
            self.add(&profile.key, Meaning::Unit(unit));
            if let Some(name) = &profile.formation {
                formations.entry(name).or_default().push(unit.id);
            }
            if let Some(hq) = profile.hq
                && profile.whole.is_none()
            {
                self.subordinates.entry(hq).or_default().push(unit.id);
            }
        }
        for (name, units) in formations {
            self.add(name, Meaning::Formation { side, units });
        }
    }

    fn add(&mut self, name: &'a str, meaning: Meaning<'a>) {
        self.meanings.entry(name).or_default().push(meaning);
    }

    pub fn unit(&self, id: UnitId) -> &'a Unit {
        &self.rosters[id.side()][id.index()]
    }

    /// The one thing that a name at `path` means, on one side or on either.
    pub fn find(
        &self,
        name: &str,
        side: Option<Side>,
        path: &FieldPath,
        reader: &mut Reader,
    ) -> Option<&Meaning<'a>> {
        let meanings = self.meanings.get(name).map_or(&[][..], Vec::as_slice);
        let mut fitting = meanings.iter().filter(|meaning| fits(meaning, side));
        let Some(meaning) = fitting.next() else {
            self.report_unknown(name, side, path, reader);
            return None;
        };
        if fitting.next().is_some() {
            reader.error(
                path,
                format!("more than one unit or formation is called {name:?}"),
                "rename one of them",
            );
            return None;
        }
        if let Meaning::Unit(unit) = meaning
            && let Some(whole) = unit.profile.whole
        {
            reader.error(
                path,
                format!("{name:?} is only a part of a unit"),
                format!("name the whole, {:?}", self.unit(whole).profile.key),
            );
            return None;
        }
        Some(meaning)
    }

    fn report_unknown(
        &self,
        name: &str,
        side: Option<Side>,
        path: &FieldPath,
        reader: &mut Reader,
    ) {
        let message = match side {
            Some(_) => format!("this side has no unit or formation {name:?}"),
            None => format!("there is no unit, asset or formation {name:?}"),
        };
        let known = self
            .meanings
            .iter()
            .filter(|(_, meanings)| meanings.iter().any(|meaning| fits(meaning, side)))
            .map(|(known, _)| *known);
        reader.error(path, message, suggest(name, known));
    }

    /// Its units, with all that are under an Hq among them, however far down.
    pub fn with_subordinates(&self, meaning: &Meaning) -> Vec<UnitId> {
        let mut found = BTreeSet::new();
        let mut waiting = meaning.units();
        while let Some(id) = waiting.pop() {
            if found.insert(id) {
                waiting.extend(self.subordinates.get(&id).into_iter().flatten());
            }
        }
        found.into_iter().collect()
    }
}

fn fits(meaning: &Meaning, side: Option<Side>) -> bool {
    side.is_none_or(|side| meaning.side() == side)
}
