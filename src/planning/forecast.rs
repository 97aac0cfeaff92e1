//! When a side's units will get where, if the enemy stands still and every Hq is prompt.

use std::collections::BTreeMap;

use super::Router;
use crate::{
    knowledge::SideView,
    model::{Delay, Hex, Kind, Mode, Points, Route, Unit, UnitId},
    rules::{Bid, Pace, clear_traffic},
};

/// Arrival times further off than this are too uncertain to show.
const TURNS_AHEAD: u16 = 4;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct March {
    /// For each hex of the path that it reaches, the slices from the start of this turn.
    pub arrivals: Vec<u32>,
    /// The first full hex that holds it up this turn.
    pub jam: Option<Hex>,
    /// The slices that it loses to traffic this turn.
    pub held_for: u16,
}

pub type Forecast = BTreeMap<UnitId, March>;

struct Marcher<'a> {
    unit: &'a Unit,
    route: &'a Route,
    at: Hex,
    pace: Pace,
    march: March,
    stopped: bool,
}

impl Marcher<'_> {
    /// The next hex and its cost, if it can be paid for in this slice.
    fn propose(&mut self, router: &Router, slice: u16, slices: u16) -> Option<(Hex, u32)> {
        let next = *self
            .route
            .path
            .get(self.march.arrivals.len())
            .filter(|_| !self.stopped)?;
        let cost = self
            .at
            .dir_to(next)
            .and_then(|dir| router.step_cost(self.unit, self.route.mode, self.at, dir))?;
        self.stopped = self.unit.kind() == Kind::Recon
            && self.route.mode != Mode::Attack
            && router.in_enemy_zoc(next);
        (!self.stopped && self.pace.earn(cost, slice, slices)).then_some((next, cost))
    }
}

impl SideView {
    /// Plays the routes that the units now have against each other.
    pub fn forecast(&self) -> Forecast {
        let (setup, router) = (&self.setup, Router::new(self));
        let slices = setup.calendar.slices;
        let mut load = setup.map.terrain.filled(Points(0));
        let mut marchers = Vec::new();
        for (unit, at) in self.on_map() {
            load[at] = load[at] + unit.profile.size;
            if let Some(route) = unit.route() {
                let pace = Pace::new(
                    self.known_delay(unit, route.wait),
                    unit.allowance(&setup.tables),
                );
                marchers.push(Marcher {
                    unit,
                    route,
                    at,
                    pace,
                    march: March::default(),
                    stopped: false,
                });
            }
        }
        for turn in 0..TURNS_AHEAD {
            for slice in 1..=slices {
                let now = u32::from(turn) * u32::from(slices) + u32::from(slice);
                let (mut steps, mut bids) = (Vec::new(), Vec::new());
                for marcher in &mut marchers {
                    let Some((to, cost)) = marcher.propose(&router, slice, slices) else {
                        continue;
                    };
                    if router.holds_enemy(to) {
                        marcher.march.arrivals.push(now);
                        marcher.stopped = true;
                        continue;
                    }
                    let Pace {
                        held_for,
                        allowance,
                        ..
                    } = marcher.pace;
                    let (size, lot) = (marcher.unit.profile.size, marcher.unit.id.index() as u64);
                    bids.push(Bid {
                        from: marcher.at,
                        to,
                        size,
                        held_for,
                        allowance,
                        lot,
                    });
                    steps.push((marcher, cost));
                }
                let going = clear_traffic(&bids, setup.stacking, |hex| load[hex]);
                for (((marcher, cost), bid), goes) in steps.into_iter().zip(&bids).zip(going) {
                    if goes {
                        load[bid.from].0 -= bid.size.0;
                        load[bid.to].0 += bid.size.0;
                        marcher.pace.pay(cost, slices);
                        marcher.march.arrivals.push(now);
                        (marcher.at, marcher.stopped) = (bid.to, router.is_dangerous(bid.to));
                    } else {
                        marcher.pace.held_for += 1;
                        if turn == 0 {
                            marcher.march.jam.get_or_insert(bid.to);
                            marcher.march.held_for += 1;
                        }
                    }
                }
            }
            marchers.iter_mut().for_each(|marcher| {
                marcher.pace = Pace::new(Delay::default(), marcher.pace.allowance)
            });
        }
        marchers
            .into_iter()
            .map(|marcher| (marcher.unit.id, marcher.march))
            .collect()
    }
}
