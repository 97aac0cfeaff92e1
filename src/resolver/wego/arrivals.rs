//! Reinforcements, by land, sea and air.

use super::turn::WegoTurn;
use crate::{
    model::{Change, Harm, Hex, Landing, Points, TurnPhase, Unit, UnitId, Whereabouts},
    resolver::dice::Purpose,
};

pub fn bring_on_reinforcements(mut turn: WegoTurn) {
    let (setup, next) = (turn.shared_setup(), turn.coming_turn());
    let entry = |unit: &Unit| match unit.whereabouts {
        Whereabouts::Due { turn, at } if turn <= next && next <= setup.calendar.turns => Some(at),
        _ => None,
    };
    let mut due = turn.ids_where(|unit| entry(unit).is_some());
    turn.strongest_first(&mut due, Unit::defence_power);
    // Everyone tries its own hex before anyone spills over into another's.
    for spill in [0, setup.tables.upkeep.arrival_radius.into()] {
        for &id in &due {
            let Some(due_at) = entry(turn.unit(id)) else {
                continue;
            };
            if let Some(at) = turn.way_in(turn.unit(id), due_at, spill) {
                turn.arrive(id, at, due_at);
                turn.strike_any_mines(id, at);
            }
        }
    }
    for id in due {
        if let Some(at) = entry(turn.unit(id)) {
            turn.change(id, Change::ArrivalPutOff { at });
        }
    }
}

impl WegoTurn<'_, '_> {
    /// The turn that is plotted next: the first while the game is being set up.
    pub fn coming_turn(&self) -> u16 {
        self.situation().turn + u16::from(self.stamp().phase() == TurnPhase::Upkeep)
    }

    fn way_in(&self, unit: &Unit, due_at: Hex, spill: u32) -> Option<Hex> {
        let (setup, key) = (self.setup(), self.unit_key(Purpose::Arrival, unit.id));
        let scatter = if unit.profile.landing == Some(Landing::Air) {
            setup.tables.landing.scatter.into()
        } else {
            0
        };
        let is_passable = |hex| match unit.profile.landing {
            Some(Landing::Sea) => setup.map.is_inshore(hex),
            landing => {
                (hex == due_at && landing.is_none())
                    || setup.tables.terrain[&setup.map.terrain[hex]]
                        .cost(unit.profile.class)
                        .is_some()
            }
        };
        let near = setup.map.terrain.within(due_at, spill.max(scatter));
        let open = near.filter(|&hex| is_passable(hex) && self.has_room(unit, hex, Points(0)));
        open.min_by_key(|&hex| (hex.distance(due_at).max(scatter), key.at(hex).lot()))
    }

    fn arrive(&mut self, id: UnitId, at: Hex, due_at: Hex) {
        let (unit, landing) = (self.unit(id), &self.tables().landing);
        if unit.profile.landing != Some(Landing::Air) {
            return self.change(id, Change::Arrived { at, due_at });
        }
        let (readiness, loss) = (
            u16::from(unit.readiness).saturating_sub(landing.drop_readiness) as u8,
            landing.drop_strength,
        );
        self.change(
            id,
            Change::Dropped {
                at,
                due_at,
                readiness,
            },
        );
        self.harm(id, loss, Harm::Drop);
    }
}
