//! Where a side's units will stand when the turn ends, by their orders and the forecast.

use super::Forecast;
use crate::{
    knowledge::SideView,
    model::{Hex, Mode, Order, Route, Unit},
};

/// How the turn ends for a unit that stays on the map.
#[derive(Clone, Copy)]
pub(super) struct Ending<'a> {
    pub unit: &'a Unit,
    /// Where it will be if it wins no battle.
    pub at: Hex,
    /// The hex that it enters if it wins its battle.
    pub advance: Option<Hex>,
}

impl Ending<'_> {
    /// Whether it is in the hex however its own attack goes.
    pub fn stays_in(&self, hex: Hex) -> bool {
        self.at == hex && self.advance.is_none()
    }

    pub fn is_troops(&self) -> bool {
        self.unit.kind().has_zoc()
    }
}

impl SideView {
    pub(super) fn endings(&self, forecast: &Forecast) -> Vec<Ending<'_>> {
        self.on_map()
            .filter_map(|(unit, at)| self.ending(unit, at, forecast))
            .collect()
    }

    /// `None` if it leaves the map.
    fn ending<'a>(&self, unit: &'a Unit, at: Hex, forecast: &Forecast) -> Option<Ending<'a>> {
        let mut ending = Ending {
            unit,
            at,
            advance: None,
        };
        match &unit.order {
            Some(Order::Move(route)) => return self.after_route(ending, route, forecast),
            Some(Order::Exit) => return None,
            Some(Order::Attack {
                target, advance, ..
            }) => ending.advance = advance.then_some(*target),
            Some(
                Order::Fire { .. }
                | Order::Mission { .. }
                | Order::DigIn
                | Order::Work(_)
                | Order::Refit,
            )
            | None => {}
        }
        Some(ending)
    }

    fn after_route<'a>(
        &self,
        mut ending: Ending<'a>,
        route: &Route,
        forecast: &Forecast,
    ) -> Option<Ending<'a>> {
        let steps = self.steps_this_turn(ending.unit, forecast);
        for &hex in route.path.iter().take(steps) {
            if self.knowledge.sees_enemy_at(hex) {
                let fights = route.mode == Mode::Attack && ending.is_troops();
                ending.advance = fights.then_some(hex);
                return Some(ending);
            }
            ending.at = hex;
        }
        let exits = route.exit && steps >= route.path.len();
        (!exits).then_some(ending)
    }

    /// The hexes of its route that a unit gets to this turn, counting one that the enemy bars.
    pub(super) fn steps_this_turn(&self, unit: &Unit, forecast: &Forecast) -> usize {
        let slices = u32::from(self.setup.calendar.slices);
        forecast.get(&unit.id).map_or(0, |march| {
            march.arrivals.partition_point(|&slice| slice <= slices)
        })
    }
}
