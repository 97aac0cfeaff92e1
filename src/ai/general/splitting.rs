//! Which units split and which combine. A unit is in parts only while they have different things
//! to do, since every counter more makes the film harder to read.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    allotment::{Allotment, Allotter},
    needs::Need,
};
use crate::{
    ai::{
        lookups::turns_left,
        staff::{Purpose, Survey},
    },
    model::{Plan, Unit, UnitId},
};

/// In the last few turns, every place wants someone in it.
const CLOSING_TURNS: f32 = 3.0;
/// Parts whose readiness differs by more do not combine.
const ALIKE_READINESS: u8 = 10;

/// A plan of splits and combinations, and the allotment of the troops as it leaves them.
pub fn regrouped(
    survey: &Survey,
    needs: &[Need],
    may_regroup: impl Fn(&Unit) -> bool,
) -> (Plan, Allotment) {
    let view = survey.view;
    let allotter = Allotter::new(survey, needs);
    let mut allotment = allotter.allot(view);
    let mut plan = Plan {
        split: units_with_a_surplus(survey, needs, &allotment),
        ..Plan::default()
    };
    plan.split.retain(|&id| may_regroup(view.unit(id)));
    if !plan.split.is_empty() {
        allotment = allotter.allot(&view.with_plan(&plan));
    }
    for (need, troops) in needs.iter().zip(&mut allotment.troops) {
        let is_a_sector = need.hexes.len() > 1;
        for whole in wholes_among(survey, troops) {
            if is_a_sector || !may_regroup(whole) {
                continue;
            }
            if !plan.split.remove(&whole.id) {
                if !should_combine(survey, whole) {
                    continue;
                }
                plan.combine.insert(whole.id);
            }
            troops.retain(|id| !whole.profile.parts.contains(id));
            troops.push(whole.id);
        }
    }
    (plan, allotment)
}

/// The units of which every part is among some troops.
fn wholes_among<'a>(survey: &Survey<'a>, troops: &[UnitId]) -> Vec<&'a Unit> {
    let view = survey.view;
    let mut parts: BTreeMap<UnitId, usize> = BTreeMap::new();
    for whole in troops.iter().filter_map(|&id| view.unit(id).profile.whole) {
        *parts.entry(whole).or_default() += 1;
    }
    parts.retain(|&whole, count| *count == view.unit(whole).profile.parts.len());
    parts.into_keys().map(|whole| view.unit(whole)).collect()
}

/// The whole would have the trenches and the readiness of its worst part.
fn should_combine(survey: &Survey, whole: &Unit) -> bool {
    let view = survey.view;
    let parts: Vec<&Unit> = whole
        .profile
        .parts
        .iter()
        .map(|&id| view.unit(id))
        .collect();
    let are_alike = parts.array_windows().all(|[one, other]| {
        one.dug_in == other.dug_in && one.readiness.abs_diff(other.readiness) <= ALIKE_READINESS
    });
    are_alike && view.check_combine(whole, &Plan::default()).is_ok()
}

/// A unit splits where its task has much more than it needs, or a sector has too few to cover it.
fn units_with_a_surplus(
    survey: &Survey,
    needs: &[Need],
    allotment: &Allotment,
) -> BTreeSet<UnitId> {
    let view = survey.view;
    let weights = survey.weights;
    let mut split = BTreeSet::new();
    for (index, need) in needs.iter().enumerate() {
        let troops = &allotment.troops[index];
        let mut surplus = allotment.power[index] / need.power;
        if turns_left(view) <= CLOSING_TURNS {
            surplus *= weights.splitting_at_the_end;
        }
        let enough = match need.purpose {
            Purpose::Hold if need.hexes.len() > 1 => weights.surplus_to_split_a_front,
            Purpose::Hold => weights.surplus_to_split_a_guard,
            Purpose::Take if need.is_opposed => weights.surplus_to_split_an_attack,
            Purpose::Take => weights.surplus_to_split_a_march,
            Purpose::Screen | Purpose::FallBack | Purpose::Reserve | Purpose::Leave => continue,
        };
        let units = troops.iter().map(|&id| view.unit(id));
        let mut divisible = units.filter(|unit| view.check_split(unit).is_ok());
        if surplus / troops.len() as f32 > enough {
            split.extend(divisible.next().map(|unit| unit.id));
        }
    }
    split
}
