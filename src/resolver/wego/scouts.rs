//! Scouts pull back from the enemy.

use super::{retreat::ReservedRoom, turn::WegoTurn};
use crate::model::{Ground, Halt, Hex, Kind, Mode, Side, Stance, Step, Unit, UnitId};

pub fn pull_back_for_free(mut turn: WegoTurn) {
    for (id, to) in choose_hexes(&turn, |_, _| true) {
        if turn.unit(id).route().and_then(|route| route.path.first()) != Some(&to) {
            turn.halt(id, Halt::PulledBack);
        }
        turn.step(id, to, Step::PullBack);
    }
}

pub fn pull_back_at_a_price(mut turn: WegoTurn) {
    let price = |turn: &WegoTurn, unit: &Unit, to| {
        unit.at()
            .and_then(|from| turn.step_cost(unit, Mode::Normal, from, to))
    };
    let chosen = choose_hexes(&turn, |unit, to| {
        price(&turn, unit, to).is_some_and(|cost| cost <= turn.status(unit.id).pace.left())
    });
    let priced: Vec<_> = chosen
        .into_iter()
        .filter_map(|(id, to)| Some((id, to, price(&turn, turn.unit(id), to)?)))
        .collect();
    for &(id, to, cost) in &priced {
        turn.halt(id, Halt::PulledBack);
        turn.status_mut(id).marching = false;
        turn.pay(id, cost);
        turn.step(id, to, Step::PullBack);
    }
    if !priced.is_empty() {
        turn.look();
    }
}

impl WegoTurn<'_, '_> {
    pub fn in_known_enemy_zoc(&self, side: Side, hex: Hex) -> bool {
        if self.skips_reports() {
            return self.in_enemy_zoc(side, hex);
        }
        let known = Ground::new(
            self.setup(),
            &self.situation().intel[side].knowledge.features,
        );
        let enemies = known
            .open_neighbours(hex)
            .flat_map(|next| self.stack(next))
            .filter(|id| id.side() != side);
        enemies
            .filter_map(|&id| self.contact_of(id))
            .any(|(_, contact)| contact.has_zoc())
    }
}

/// Every threatened scout picks a hex on the same frozen position.
fn choose_hexes(turn: &WegoTurn, can_afford: impl Fn(&Unit, Hex) -> bool) -> Vec<(UnitId, Hex)> {
    // Whoever can make a ground attack on a hex also has a zone of control over it, so one test covers both.
    let mut scouts = turn.ids_where(|unit| {
        unit.kind() == Kind::Recon
            && unit.stance != Stance::Hold
            && !turn.status(unit.id).aggressive
            && unit
                .at()
                .is_some_and(|at| turn.in_enemy_zoc(unit.side(), at))
    });
    turn.strongest_first(&mut scouts, Unit::defence_power);
    let (mut reserved_room, mut chosen) = (ReservedRoom::default(), Vec::new());
    for unit in scouts.into_iter().map(|id| turn.unit(id)) {
        let mut safe = turn.ways_out(unit, &reserved_room);
        safe.retain(|&hex| !turn.in_known_enemy_zoc(unit.side(), hex) && can_afford(unit, hex));
        let around = unit
            .at()
            .into_iter()
            .flat_map(|at| turn.ground().open_neighbours(at));
        let threats: Vec<Hex> = around
            .filter(|&hex| turn.holder(hex) == Some(unit.side().enemy()))
            .collect();
        let on_route = unit
            .route()
            .and_then(|route| route.path.first().copied())
            .filter(|hex| safe.contains(hex));
        if let Some(to) = on_route.or_else(|| turn.best_way_out(unit, &safe, &threats, |_| false)) {
            reserved_room.reserve(unit, to);
            chosen.push((unit.id, to));
        }
    }
    chosen.retain(|&(id, to)| reserved_room.taken(to, id.side().enemy()).0 == 0);
    chosen
}
