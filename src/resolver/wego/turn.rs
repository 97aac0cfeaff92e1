//! What the WEGO rules remember within one turn, and the actions that many of them share:
//! stepping, halting and taking losses.

use std::{
    cmp::Reverse,
    collections::BTreeMap,
    ops::{Deref, DerefMut},
};

use bevy_ecs::{prelude::*, system::SystemParam};

use super::battle_queue::BattleQueue;
use crate::{
    model::{
        Change, Feature, Grid, Halt, Harm, Hex, Mode, Order, PerSide, Plan, Power, Route, Side,
        Step, Tables, Unit, UnitId,
    },
    resolver::{battlefield::Battlefield, dice::Purpose},
    rules::{Pace, SliceOutcome, step_cost},
};

/// A unit's turn so far. It is forgotten when the turn ends.
#[derive(Clone, Default)]
pub struct TurnStatus {
    pub pace: Pace,
    /// It began the turn with an Attack order.
    pub attacking: bool,
    /// It began the turn with an Attack order or an Attack-mode route.
    pub aggressive: bool,
    /// Its Fire order is for a hex that friends held as the turn began.
    pub defensive_fire: bool,
    /// It began the turn beyond its Hq's range.
    pub out_of_range: bool,
    pub has_faced_flak: bool,
    /// As this slice began, its delay was over and its route unfinished.
    pub moving: bool,
    /// As this slice began, it had an unfinished Road route.
    pub marching: bool,
    pub moved: bool,
    pub fought_or_fired: bool,
    /// It has been the defender in a battle or a bombardment, at whatever odds.
    pub was_attacked: bool,
    /// Guns, aircraft or warships took part in one of those.
    pub was_shelled: bool,
    /// The readiness that battles have cost it.
    pub fatigue: u16,
}

/// What one system leaves for the next.
#[derive(Resource, Default)]
pub struct TurnScratch {
    pub plans: PerSide<Plan>,
    /// In the order of each roster. Every slice reads them often, too often for a query.
    pub statuses: PerSide<Vec<TurnStatus>>,
    /// The MP that enemy missions add to each side's steps.
    pub interdiction: PerSide<Grid<u16>>,
    pub no_battle_left: bool,
    /// Fire on hexes where nobody was seen. It is reported once the battles are over, and its
    /// firers keep their orders, since any earlier word would tell their side that it had hit.
    pub blind_fire: BTreeMap<(Hex, Side), Vec<UnitId>>,
    /// Who began the turn with orders to fire in defence of each hex.
    pub defensive_fire: BTreeMap<(Hex, Side), Vec<UnitId>>,
    /// Who began the turn with orders to attack or fire on each hex.
    pub engaged: BTreeMap<(Hex, Side), Vec<UnitId>>,
    pub set_pieces: BattleQueue<Side>,
    /// The units that may yet move or leave the map, so that a slice spends no time on the rest.
    /// Nobody is given such an order once the slices have begun.
    pub on_the_move: Vec<UnitId>,
    /// Every unit of that kind, for the same reason.
    pub scouts: Vec<UnitId>,
    /// The steps of the present slice.
    pub steps: SliceOutcome,
}

/// The parameter of every WEGO system: the [`Battlefield`], and what is remembered of this turn.
#[derive(SystemParam)]
pub struct WegoTurn<'w, 's> {
    field: Battlefield<'w, 's>,
    pub scratch: ResMut<'w, TurnScratch>,
}

impl<'w, 's> Deref for WegoTurn<'w, 's> {
    type Target = Battlefield<'w, 's>;

    fn deref(&self) -> &Self::Target {
        &self.field
    }
}

impl DerefMut for WegoTurn<'_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.field
    }
}

impl WegoTurn<'_, '_> {
    pub fn tables(&self) -> &Tables {
        &self.setup().tables
    }

    #[inline]
    pub fn status(&self, id: UnitId) -> &TurnStatus {
        &self.scratch.statuses[id.side()][id.index()]
    }

    #[inline]
    pub fn status_mut(&mut self, id: UnitId) -> &mut TurnStatus {
        &mut self.scratch.bypass_change_detection().statuses[id.side()][id.index()]
    }

    /// Ranks units that want the same room: the strongest first, then by lot.
    pub fn strongest_first(&self, units: &mut [UnitId], power: fn(&Unit, &Tables) -> Power) {
        units.sort_by_cached_key(|&id| {
            let power = power(self.unit(id), self.tables());
            let lot = self.unit_key(Purpose::Room, id).lot();
            (Reverse(power), lot)
        });
    }

    /// By contact number, so that the order of an enemy's losses does not show that of its roster.
    pub fn in_film_order(&self, units: &[UnitId]) -> Vec<UnitId> {
        let mut units = units.to_vec();
        units.sort_by_key(|&id| self.contact_number(id));
        units
    }

    pub fn units_of(&self, ids: &[UnitId]) -> Vec<&Unit> {
        ids.iter().map(|&id| self.unit(id)).collect()
    }

    /// The true MP for a step, or `None` if it is closed.
    pub fn step_cost(&self, unit: &Unit, mode: Mode, from: Hex, to: Hex) -> Option<u32> {
        let side = unit.side();
        let dir = from.dir_to(to)?;
        let in_enemy_zoc = |hex| self.in_enemy_zoc(side, hex);
        let interdiction = |hex| u32::from(self.scratch.interdiction[side][hex]);
        step_cost(
            self.ground(),
            unit,
            mode,
            from,
            dir,
            in_enemy_zoc,
            interdiction,
        )
    }

    /// Makes a unit try its step again next slice.
    pub fn hold_up(&mut self, id: UnitId) {
        self.status_mut(id).pace.hold_up();
    }

    pub fn pay(&mut self, id: UnitId, cost: u32) {
        let slices = self.setup().calendar.slices;
        self.status_mut(id).pace.pay(cost, slices);
    }

    /// Moves a unit one hex, with all that follows from leaving and entering.
    pub fn step(&mut self, id: UnitId, to: Hex, why: Step) {
        let Some(from) = self.unit(id).at() else {
            return;
        };
        self.lift_pontoons(id);
        self.change(id, Change::Moved { from, to, why });
        let status = self.status_mut(id);
        status.moved = true;
        status.pace.has_stepped = true;
        self.strike_any_mines(id, to);
    }

    pub fn strike_any_mines(&mut self, id: UnitId, at: Hex) {
        if self.ground().has(Feature::Mines(at, id.side().enemy())) {
            self.halt(id, Halt::Mines);
            self.harm(id, self.tables().losses.mines, Harm::Mines);
        }
    }

    /// Ends the unit's order early, if it has one.
    pub fn halt(&mut self, id: UnitId, why: Halt) {
        let unit = self.unit(id);
        if unit.order.is_none() {
            return;
        }
        let at = unit.at();
        if why != Halt::Eliminated
            && let Some(march) = self.march_to_keep(unit)
        {
            self.change(id, Change::MarchKept(march));
        }
        self.change(id, Change::Halted { at, why });
    }

    /// The step into a hex that an attack found empty is no march. One that the staff drafted is
    /// not kept, since it drafts another.
    fn march_to_keep(&self, unit: &Unit) -> Option<Route> {
        if !self.tables().movement.resumes || self.status(unit.id).attacking {
            return None;
        }
        match &unit.order {
            Some(Order::Move(route)) if route.drafted => None,
            Some(Order::Move(route)) => Some(Route {
                wait: 0,
                ..route.clone()
            }),
            Some(Order::Exit) => Some(Route {
                path: vec![unit.at()?],
                exit: true,
                ..Route::default()
            }),
            _ => None,
        }
    }

    pub fn survives(&self, id: UnitId, loss: u16) -> bool {
        let left = u16::from(self.unit(id).strength).saturating_sub(loss);
        left >= self.tables().losses.eliminated_below.max(1)
    }

    pub fn harm(&mut self, id: UnitId, loss: u16, why: Harm) {
        let unit = self.unit(id);
        if loss == 0 || !unit.is_in_play() {
            return;
        }
        let survives = self.survives(id, loss);
        let lost = loss.min(unit.strength.into()) as u8;
        let hit = Change::Hit {
            strength: unit.strength - lost,
            lost,
            why,
        };
        self.change(id, hit);
        if !survives {
            self.eliminate(id, why);
        }
    }

    pub fn eliminate(&mut self, id: UnitId, why: Harm) {
        self.halt(id, Halt::Eliminated);
        self.lift_pontoons(id);
        let at = self.unit(id).at();
        self.change(id, Change::Eliminated { at, why });
    }
}
