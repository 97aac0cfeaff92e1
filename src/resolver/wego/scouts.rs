//! Scouts pull back from the enemy.
//!
//! Rulebook: "Scouts" in docs/rules-wego.md.

use super::{retreat::ReservedRoom, turn::WegoTurn};
use crate::model::{Ground, Halt, Hex, Kind, Mode, Order, Side, Stance, Step, Unit, UnitId};

pub fn list_scouts(mut turn: WegoTurn) {
    turn.scratch.scouts = turn.ids_where(|unit| unit.kind() == Kind::Recon);
}

/// Before any battle. Scouts that pull back along their route keep it.
pub fn pull_back_for_free(mut turn: WegoTurn) {
    for (id, to) in choose_hexes(&turn, |_, _| true) {
        if next_on_route(turn.unit(id)) != Some(to) {
            turn.halt(id, Halt::PulledBack);
        }
        turn.step(id, to, Step::PullBack);
    }
}

/// At the start of a slice. The step is paid for out of what is left of the turn's MP.
pub fn pull_back_at_a_price(mut turn: WegoTurn) {
    let can_afford = |unit: &Unit, to| {
        let left = turn.status(unit.id).pace.left();
        pull_back_cost(&turn, unit, to).is_some_and(|cost| cost <= left)
    };
    // Each is priced before any moves, since a move can change the zones of control.
    let mut pull_backs = Vec::new();
    for (id, to) in choose_hexes(&turn, can_afford) {
        if let Some(cost) = pull_back_cost(&turn, turn.unit(id), to) {
            pull_backs.push(PullBack { id, to, cost });
        }
    }
    if pull_backs.is_empty() {
        return;
    }
    for PullBack { id, to, cost } in pull_backs {
        turn.halt(id, Halt::PulledBack);
        turn.status_mut(id).marching = false;
        turn.pay(id, cost);
        turn.step(id, to, Step::PullBack);
    }
    turn.look();
}

struct PullBack {
    id: UnitId,
    to: Hex,
    cost: u32,
}

fn pull_back_cost(turn: &WegoTurn, unit: &Unit, to: Hex) -> Option<u32> {
    turn.step_cost(unit, Mode::Normal, unit.at()?, to)
}

fn next_on_route(unit: &Unit) -> Option<Hex> {
    unit.route()?.path.first().copied()
}

/// Every threatened scout picks a hex before any moves. Enemies that pick the same one both stay.
fn choose_hexes(turn: &WegoTurn, can_afford: impl Fn(&Unit, Hex) -> bool) -> Vec<(UnitId, Hex)> {
    let mut scouts = turn.scratch.scouts.clone();
    scouts.retain(|&id| wants_to_pull_back(turn, turn.unit(id)));
    turn.strongest_first(&mut scouts, Unit::defence_power);
    let mut reserved_room = ReservedRoom::default();
    let mut chosen = Vec::new();
    for id in scouts {
        let unit = turn.unit(id);
        let mut safe = turn.ways_out(unit, &reserved_room);
        safe.retain(|&hex| !turn.in_known_enemy_zoc(id.side(), hex) && can_afford(unit, hex));
        if let Some(to) = choose_hex(turn, unit, &safe) {
            reserved_room.reserve(unit, to);
            chosen.push((id, to));
        }
    }
    chosen.retain(|&(id, to)| reserved_room.taken(to, id.side().enemy()).0 == 0);
    chosen
}

/// Whoever can make a ground attack on a hex also has a zone of control over it, so one test covers
/// both threats.
fn wants_to_pull_back(turn: &WegoTurn, unit: &Unit) -> bool {
    unit.stance != Stance::Hold
        && !unit.fixed
        && !matches!(unit.order, Some(Order::Exit))
        && !turn.status(unit.id).aggressive
        && unit
            .at()
            .is_some_and(|at| turn.in_enemy_zoc(unit.side(), at))
}

/// The next hex of the scout's route if that is safe, and otherwise as for a retreat.
fn choose_hex(turn: &WegoTurn, unit: &Unit, safe: &[Hex]) -> Option<Hex> {
    if let Some(hex) = next_on_route(unit)
        && safe.contains(&hex)
    {
        return Some(hex);
    }
    let threats: Vec<Hex> = turn
        .ground()
        .open_neighbours(unit.at()?)
        .filter(|&hex| turn.holder(hex) == Some(unit.side().enemy()))
        .collect();
    turn.best_way_out(unit, safe, &threats, |_| false)
}

impl WegoTurn<'_, '_> {
    /// Where no reports are made, a side is taken to know every zone of control.
    pub fn in_known_enemy_zoc(&self, side: Side, hex: Hex) -> bool {
        if self.skips_reports() {
            return self.in_enemy_zoc(side, hex);
        }
        let known_features = &self.situation().intel[side].knowledge.features;
        for next in Ground::new(self.setup(), known_features).open_neighbours(hex) {
            for &id in self.stack(next) {
                if id.side() != side
                    && let Some((_, contact)) = self.contact_of(id)
                    && contact.has_zoc()
                {
                    return true;
                }
            }
        }
        false
    }
}
