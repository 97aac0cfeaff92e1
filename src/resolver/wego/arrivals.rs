//! Reinforcements, by land, sea and air.
//!
//! Rulebook: "Upkeep" and "Landings" in docs/rules-wego.md.

use super::turn::WegoTurn;
use crate::{
    model::{Change, Harm, Hex, Landing, Points, TurnPhase, Unit, UnitId, Whereabouts},
    resolver::dice::Purpose,
};

pub fn bring_on_reinforcements(mut turn: WegoTurn) {
    let mut due = turn.ids_where(|unit| turn.due_at(unit).is_some());
    turn.strongest_first(&mut due, Unit::defence_power);
    // Everyone tries its own hex before anyone spills over into another's.
    let arrival_radius = turn.tables().upkeep.arrival_radius.into();
    for radius in [0, arrival_radius] {
        for &id in &due {
            let unit = turn.unit(id);
            if let Some(due_at) = turn.due_at(unit)
                && !turn.waits_for_weather(unit)
                && let Some(at) = turn.arrival_hex(unit, due_at, radius)
            {
                turn.arrive(id, at, due_at);
                turn.strike_any_mines(id, at);
            }
        }
    }
    for id in due {
        if let Some(at) = turn.due_at(turn.unit(id)) {
            turn.change(id, Change::ArrivalPutOff { at });
        }
    }
}

pub fn make_assets_available(mut turn: WegoTurn) {
    let is_due = |unit: &Unit| matches!(unit.whereabouts, Whereabouts::AssetDue(first) if turn.has_come(first));
    for id in turn.ids_where(is_due) {
        turn.change(id, Change::Available);
    }
}

impl WegoTurn<'_, '_> {
    /// The turn that is plotted next: the first while the game is being set up.
    pub fn coming_turn(&self) -> u16 {
        match self.stamp().phase() {
            TurnPhase::Upkeep => self.situation().turn + 1,
            _ => self.situation().turn,
        }
    }

    /// Where a unit is due, if it should be on the map for the coming turn.
    fn due_at(&self, unit: &Unit) -> Option<Hex> {
        let Whereabouts::Due { turn, at } = unit.whereabouts else {
            return None;
        };
        self.has_come(turn).then_some(at)
    }

    /// Whether what is due for this turn should be there for the coming one.
    fn has_come(&self, turn: u16) -> bool {
        (turn..=self.setup().calendar.turns).contains(&self.coming_turn())
    }

    fn waits_for_weather(&self, unit: &Unit) -> bool {
        unit.profile.landing == Some(Landing::Air)
            && self.tables().landing.waits_for_weather
            && self.is_storm(self.coming_turn())
    }

    /// The nearest hex with room within `radius`. All hexes in a drop's scatter count as equally
    /// near, so the lot picks among them.
    fn arrival_hex(&self, unit: &Unit, due_at: Hex, radius: u32) -> Option<Hex> {
        let scatter = match unit.profile.landing {
            Some(Landing::Air) => self.tables().landing.scatter.into(),
            Some(Landing::Sea) | None => 0,
        };
        let key = self.unit_key(Purpose::Arrival, unit.id);
        let near = self.setup().map.terrain.within(due_at, radius.max(scatter));
        near.filter(|&hex| self.can_arrive_in(unit, hex, due_at))
            .min_by_key(|&hex| (hex.distance(due_at).max(scatter), key.at(hex).lot()))
    }

    fn can_arrive_in(&self, unit: &Unit, hex: Hex, due_at: Hex) -> bool {
        let map = &self.setup().map;
        let is_passable = match unit.profile.landing {
            Some(Landing::Sea) => map.is_inshore(hex),
            None if hex == due_at => true,
            Some(Landing::Air) | None => {
                let terrain = self.ground().terrain(hex);
                terrain.is_some_and(|terrain| terrain.cost(unit.profile.class).is_some())
            }
        };
        is_passable && self.has_room(unit, hex, Points(0))
    }

    /// A drop that an event has called, or that has waited, counts its stores from another turn
    /// than the scenario gave it.
    fn revised_end_of_own_supply(&self, unit: &Unit) -> Option<u16> {
        let landing = &self.tables().landing;
        let first = match unit.whereabouts {
            Whereabouts::Due { turn, .. } if !landing.waits_for_weather => turn,
            _ => self.coming_turn(),
        };
        let last = first.saturating_add(landing.own_supply).saturating_sub(1);
        (last != unit.profile.supplied_until).then_some(last)
    }

    fn arrive(&mut self, id: UnitId, at: Hex, due_at: Hex) {
        let unit = self.unit(id);
        if unit.profile.landing != Some(Landing::Air) {
            self.change(id, Change::Arrived { at, due_at });
            return;
        }
        let landing = &self.tables().landing;
        let loss = landing.drop_strength;
        let dropped = Change::Dropped {
            at,
            due_at,
            readiness: u16::from(unit.readiness).saturating_sub(landing.drop_readiness) as u8,
            supplied_until: self.revised_end_of_own_supply(unit),
        };
        self.change(id, dropped);
        self.harm(id, loss, Harm::Drop);
    }
}
