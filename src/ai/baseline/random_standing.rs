//! Random legal standing orders and attachments, for the random player.

use rand::{RngExt, seq::IteratorRandom};

use crate::{
    knowledge::SideView,
    model::{Boldness, Duty, Hex, Intent, Kind, Mode, Order, Plan, Unit, UnitId},
    rng::Rng,
};

/// The most hexes that a line is drawn through.
const LINE_POINTS: usize = 3;
/// How far from a friendly unit the hexes of an intent lie.
const INTENT_RADIUS: u32 = 4;

/// Adds some to a legal plan. `view` has the plan's splits and combinations in effect.
pub fn add_to(plan: &mut Plan, mut view: SideView, rng: &mut Rng) {
    add_attachments(plan, &mut view, rng);
    for unit in &view.units {
        if unit.kind() == Kind::Hq && rng.random_ratio(1, 3) {
            let intent = random_intent(&view, rng);
            if view.check_intent(unit, intent.as_ref()).is_ok() {
                plan.intents.insert(unit.id, intent);
            }
        }
        if unit.is_in_play() && rng.random_ratio(1, 8) {
            let duties = [Duty::Support, Duty::StayPut].map(Some);
            let duty = duties.into_iter().chain([None]).choose(rng).flatten();
            if view.check_duty(unit, duty).is_ok() {
                plan.duties.insert(unit.id, duty);
            }
        }
        if let Some(at) = unit.at()
            && rng.random_ratio(1, 12)
            && let Some((_, target)) = view.setup.map.neighbours(at).choose(rng)
            && let Some(declined) = view.declining(unit, target)
        {
            plan.declined.insert(unit.id, declined);
        }
    }
}

fn add_attachments(plan: &mut Plan, view: &mut SideView, rng: &mut Rng) {
    let hqs: Vec<UnitId> = view
        .on_map()
        .filter(|(unit, _)| unit.kind() == Kind::Hq)
        .map(|(unit, _)| unit.id)
        .collect();
    for index in 0..view.units.len() {
        let unit = &view.units[index];
        if rng.random_ratio(1, 4)
            && !is_sent_by_road(unit, plan)
            && let Some(&hq) = hqs.iter().choose(rng)
            && view.check_attachment(unit, hq).is_ok()
        {
            plan.attach.insert(unit.id, hq);
            view.units[index].put_under(Some(hq));
        }
    }
}

/// Under another Hq it might have no fuel for that.
fn is_sent_by_road(unit: &Unit, plan: &Plan) -> bool {
    matches!(plan.orders.get(&unit.id), Some(Order::Move(route)) if route.mode == Mode::Road)
}

/// `None` takes the Hq's intent away.
fn random_intent(view: &SideView, rng: &mut Rng) -> Option<Intent> {
    let (_, near) = view.on_map().choose(rng)?;
    let count = rng.random_range(1..=LINE_POINTS);
    let terrain = &view.setup.map.terrain;
    let line: Vec<Hex> = (0..count)
        .filter_map(|_| terrain.within(near, INTENT_RADIUS).choose(rng))
        .collect();
    let at = *line.first()?;
    let boldness = Boldness::ALL.into_iter().choose(rng)?;
    match rng.random_range(0..7) {
        0 => Some(Intent::Take { at, boldness }),
        1 => Some(Intent::Hold { line, boldness }),
        2 => Some(Intent::Screen { line, boldness }),
        3 => Some(Intent::FallBack { line, boldness }),
        4 => Some(Intent::Reserve { at, boldness }),
        5 => Some(Intent::Manual),
        _ => None,
    }
}
