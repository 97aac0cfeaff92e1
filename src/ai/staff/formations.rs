//! The formations that have intents, and the task that each intent makes.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    merging::has_own_order,
    stations::FRONTAGE,
    task::{Purpose, Task},
};
use crate::{
    knowledge::SideView,
    model::{Hex, Intent, Plan, Unit, UnitId},
};

/// What a player's intent is taken to be worth, in victory points for each of its troops. It is
/// enough for them to accept the losses of a fair attack.
const WORTH_PER_UNIT: f32 = 1.5;
const LEAST_WORTH: f32 = 6.0;

pub struct Formation<'a> {
    pub hq: UnitId,
    pub intent: &'a Intent,
    /// Those on the map that are under the intent, and on no duty.
    pub units: Vec<&'a Unit>,
}

/// One for each Hq that has an intent, in the order of the roster.
pub fn formations(view: &SideView) -> Vec<Formation<'_>> {
    let mut formations = BTreeMap::new();
    for unit in &view.units {
        if let Some(intent) = &unit.standing.intent
            && *intent != Intent::Manual
        {
            formations.insert(
                unit.id,
                Formation {
                    hq: unit.id,
                    intent,
                    units: Vec::new(),
                },
            );
        }
    }
    for (unit, _) in view
        .on_map()
        .filter(|(unit, _)| unit.standing.duty.is_none())
    {
        if let Some((hq, _)) = view.intent_over(unit)
            && let Some(formation) = formations.get_mut(&hq)
        {
            formation.units.push(unit);
        }
    }
    formations.into_values().collect()
}

impl<'a> Formation<'a> {
    pub fn troops(&self) -> impl Iterator<Item = &'a Unit> + Clone {
        self.units
            .iter()
            .copied()
            .filter(|unit| unit.kind().has_zoc())
    }

    /// The hexes of the place or the line that are on the map, of which there is at least one.
    pub fn hexes(&self, view: &SideView) -> Vec<Hex> {
        let map = &view.setup.map;
        let mut hexes = self.intent.hexes();
        hexes.retain(|&hex| map.contains(hex));
        if hexes.iter().any(|&hex| !map.is_water(hex)) {
            hexes.retain(|&hex| !map.is_water(hex));
        }
        if hexes.is_empty() {
            hexes.push(Hex::default());
        }
        hexes
    }

    /// A place that has been taken is then held all round.
    pub fn task(&self, view: &SideView) -> Task {
        let purpose = match *self.intent {
            Intent::Take { at, .. } if view.units_at(at).all(|unit| !unit.kind().has_zoc()) => {
                Purpose::Take
            }
            Intent::Take { .. } | Intent::Hold { .. } | Intent::Manual => Purpose::Hold,
            Intent::Screen { .. } => Purpose::Screen,
            Intent::FallBack { .. } => Purpose::FallBack,
            Intent::Reserve { .. } => Purpose::Reserve,
        };
        Task {
            purpose,
            hexes: self.hexes(view),
            worth: LEAST_WORTH + WORTH_PER_UNIT * self.troops().count() as f32,
            units: self.units.iter().map(|unit| unit.id).collect(),
            is_strict: true,
        }
    }
}

/// The largest units of a formation split until it has enough to cover its line.
pub fn units_to_split(planned: &SideView, own: &Plan) -> BTreeSet<UnitId> {
    let mut split = BTreeSet::new();
    for formation in formations(planned) {
        let wanted = formation.hexes(planned).len().div_ceil(FRONTAGE);
        let mut count = formation.troops().count();
        let mut divisible: Vec<&Unit> = formation.troops().collect();
        divisible.retain(|unit| {
            let is_named = own.combine.contains(&unit.id)
                || own.stances.contains_key(&unit.id)
                || own.attach.contains_key(&unit.id)
                || own.duties.contains_key(&unit.id)
                || own.declined.contains_key(&unit.id);
            planned.check_split(unit).is_ok() && !has_own_order(own, unit) && !is_named
        });
        divisible.sort_by_key(|unit| unit.profile.size);
        while count < wanted
            && let Some(unit) = divisible.pop()
        {
            count += unit.profile.parts.len() - 1;
            split.insert(unit.id);
        }
    }
    split
}
