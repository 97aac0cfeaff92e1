//! What a plan does to a side's own units before the enemy has any say.

use crate::model::{Change, Dirs, Halt, Mode, Muster, Plan, Stores, Unit, UnitId};

/// The changes that put a legal plan into effect, in order: splits, combinations, stances, orders, fuel.
pub fn plan_changes(roster: &[Unit], stores: &Stores, plan: &Plan) -> Vec<(UnitId, Change)> {
    let mut changes = Vec::new();
    for whole in plan.split.iter().map(|id| &roster[id.index()]) {
        let Some(muster) = muster_of(whole) else {
            continue;
        };
        changes.push((whole.id, Change::Folded));
        for (number, &part) in whole.profile.parts.iter().enumerate() {
            let pontoons = if number == 0 {
                muster.pontoons
            } else {
                Dirs::default()
            };
            changes.push((part, Change::Formed(Muster { pontoons, ..muster })));
            if whole.order.is_some() && !plan.orders.contains_key(&part) {
                changes.push((part, Change::Ordered(whole.order.clone())));
            }
        }
    }
    for whole in plan.combine.iter().map(|id| &roster[id.index()]) {
        let Some(muster) = combined(roster, whole) else {
            continue;
        };
        for part in whole.profile.parts.iter().map(|id| &roster[id.index()]) {
            changes.extend(part.order.is_some().then_some((
                part.id,
                Change::Halted {
                    at: part.at(),
                    why: Halt::Combined,
                },
            )));
            changes.push((part.id, Change::Folded));
        }
        changes.push((whole.id, Change::Formed(muster)));
    }
    changes.extend(
        plan.stances
            .iter()
            .map(|(&id, &stance)| (id, Change::Stance(stance))),
    );
    changes.extend(
        plan.orders
            .iter()
            .map(|(&id, order)| (id, Change::Ordered(order.standing()))),
    );

    let mut ordered = roster.to_vec();
    changes
        .iter()
        .for_each(|(id, change)| ordered[id.index()].apply(change));
    let stores = stores.after(plan);
    let dry = ordered
        .iter()
        .filter(|unit| unit.moves_in(Mode::Road) && !stores.can_march(unit));
    changes.extend(dry.map(|unit| (unit.id, Change::OutOfFuel)));
    changes
}

fn muster_of(unit: &Unit) -> Option<Muster> {
    let Unit {
        strength,
        readiness,
        supply,
        dug_in,
        stance,
        pontoons,
        ..
    } = *unit;
    Some(Muster {
        at: unit.at()?,
        strength,
        readiness,
        supply,
        dug_in,
        stance,
        pontoons,
    })
}

/// What the parts of `whole` would make, if its living parts share a hex.
pub fn combined(roster: &[Unit], whole: &Unit) -> Option<Muster> {
    let count = whole.profile.parts.len() as u32;
    let living: Vec<Muster> = whole
        .profile
        .parts
        .iter()
        .filter_map(|part| muster_of(&roster[part.index()]))
        .collect();
    let first = *living.first()?;
    let strength: u32 = living.iter().map(|part| u32::from(part.strength)).sum();
    living
        .iter()
        .all(|part| part.at == first.at)
        .then_some(Muster {
            strength: ((strength * 2 + count) / (count * 2)) as u8,
            readiness: living.iter().map(|part| part.readiness).min()?,
            supply: living.iter().map(|part| part.supply).max()?,
            dug_in: living.iter().all(|part| part.dug_in),
            pontoons: living
                .iter()
                .flat_map(|part| part.pontoons.iter())
                .collect(),
            ..first
        })
}
