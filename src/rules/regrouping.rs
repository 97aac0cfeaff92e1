//! What a plan does to a side's own units before the enemy has any say.
//!
//! Rulebook: "Splitting and combining" and "Orders" in docs/rules-wego.md.

use super::standing::standing_changes;
use crate::model::{Change, Dirs, Halt, Mode, Muster, Order, Plan, Stores, Tables, Unit, UnitId};

pub(super) type Changes = Vec<(UnitId, Change)>;

/// The changes that put a legal plan into effect, in order: splits, combinations, attachments,
/// standing orders, stances, orders, fuel and fatigue.
pub fn plan_changes(roster: &[Unit], stores: &Stores, tables: &Tables, plan: &Plan) -> Changes {
    let mut changes = Vec::new();
    for id in &plan.split {
        split(&roster[id.index()], plan, &mut changes);
    }
    for id in &plan.combine {
        combine(roster, &roster[id.index()], &mut changes);
    }
    let mut changed = roster.to_vec();
    apply(&changes, &mut changed);
    changes.extend(standing_changes(&mut changed, plan));

    let applied = changes.len();
    for (&id, &stance) in &plan.stances {
        changes.push((id, Change::Stance(stance)));
    }
    for (&id, order) in &plan.orders {
        changes.push((id, Change::Ordered(order.in_effect())));
    }
    apply(&changes[applied..], &mut changed);
    curb_routes(&changed, &stores.after(plan), tables, &mut changes);
    changes
}

fn apply(changes: &[(UnitId, Change)], roster: &mut [Unit]) {
    for (id, change) in changes {
        roster[id.index()].apply(change);
    }
}

/// The first part keeps the pontoons, and each keeps the route unless it has an order of its own.
fn split(whole: &Unit, plan: &Plan, changes: &mut Changes) {
    let Some(mut muster) = muster_of(whole) else {
        return;
    };
    changes.push((whole.id, Change::Folded));
    for &part in &whole.profile.parts {
        changes.push((part, Change::Formed(muster)));
        muster.pontoons = Dirs::default();
        if plan.orders.contains_key(&part) {
            continue;
        }
        if whole.order.is_some() {
            changes.push((part, Change::Ordered(whole.order.clone())));
        } else if let Some(march) = &whole.halted_march {
            changes.push((part, Change::MarchKept(march.clone())));
        }
    }
}

fn combine(roster: &[Unit], whole: &Unit, changes: &mut Changes) {
    let Some(muster) = combined(roster, whole) else {
        return;
    };
    for id in &whole.profile.parts {
        let part = &roster[id.index()];
        if part.order.is_some() {
            let halt = Change::Halted {
                at: part.at(),
                why: Halt::Combined,
            };
            changes.push((part.id, halt));
        }
        changes.push((part.id, Change::Folded));
    }
    changes.push((whole.id, Change::Formed(muster)));
}

/// Takes out of Road mode every unit that would march without fuel, and eases the route of every
/// unit that has grown too tired for it.
fn curb_routes(roster: &[Unit], stores: &Stores, tables: &Tables, changes: &mut Changes) {
    for unit in roster {
        if unit.moves_in(Mode::Road) && !stores.can_march(unit) {
            changes.push((unit.id, Change::OutOfFuel));
        }
        if let Some(route) = unit.route()
            && route.mode == Mode::Attack
            && !unit.is_fit_for(route.intensity, tables)
        {
            let eased = Order::Move(unit.eased(route.clone(), tables));
            changes.push((unit.id, Change::Ordered(Some(eased))));
        }
    }
}

fn muster_of(unit: &Unit) -> Option<Muster> {
    Some(Muster {
        at: unit.at()?,
        strength: unit.strength,
        readiness: unit.readiness,
        supply: unit.supply,
        dug_in: unit.dug_in,
        stance: unit.stance,
        pontoons: unit.pontoons,
        turns_cut_off: unit.turns_cut_off,
        supplied_until: unit.supplied_until,
        duty: unit.standing.duty,
        attached_to: unit.attached_to(),
    })
}

/// What the parts of `whole` would make, if its living parts share a hex.
pub fn combined(roster: &[Unit], whole: &Unit) -> Option<Muster> {
    let parts = &whole.profile.parts;
    let living: Vec<Muster> = parts
        .iter()
        .filter_map(|part| muster_of(&roster[part.index()]))
        .collect();
    let first = *living.first()?;
    if living.iter().any(|part| part.at != first.at) {
        return None;
    }
    // A lost part counts as 0, and a half rounds up.
    let total_strength: u32 = living.iter().map(|part| u32::from(part.strength)).sum();
    let count = parts.len() as u32;
    let mean_strength = (total_strength * 2 + count) / (count * 2);
    Some(Muster {
        at: first.at,
        strength: mean_strength as u8,
        readiness: living.iter().map(|part| part.readiness).min()?,
        supply: living.iter().map(|part| part.supply).max()?,
        dug_in: living.iter().all(|part| part.dug_in),
        stance: first.stance,
        pontoons: living
            .iter()
            .flat_map(|part| part.pontoons.iter())
            .collect(),
        turns_cut_off: living.iter().map(|part| part.turns_cut_off).max()?,
        supplied_until: first.supplied_until,
        duty: first.duty,
        attached_to: first.attached_to,
    })
}
