//! Taking worn units out of the line to receive replacements.

use super::{drafting::Staff, reasons::Reason};
use crate::{
    ai::{
        lookups::{is_last_turn, turns_left},
        ranking::best,
    },
    model::{Hex, Intensity, Mode, Order, Supply, Unit},
};

/// A unit no stronger than this is worth more refitted than in the line.
const STRENGTH_TO_RELIEVE: u8 = 55;
/// One that is behind the line already goes on refitting up to this.
const STRENGTH_TO_RETURN: u8 = 70;
/// It takes a turn to fall back and one to refit, and there must be one left to fight.
const TURNS_TO_RELIEVE: f32 = 3.0;
/// This many hexes from the enemy, a unit is behind the line.
const BEHIND_THE_LINE: u32 = 3;
/// The strength that a point of replacements gives to a point of size.
const STRENGTH_PER_REPLACEMENT: f32 = 10.0;

impl Staff<'_> {
    /// The weakest first, and no more of them than the pool can serve.
    pub fn relieve_worn_units(&mut self) {
        let mut pool = f32::from(self.view.stores.replacements.unwrap_or(0));
        if !self.survey.skills.is_trained || turns_left(self.view) < TURNS_TO_RELIEVE {
            return;
        }
        let rate = f32::from(self.view.setup.tables.upkeep.replacement_rate);
        let mut worn = self
            .free_units(|unit| unit.strength < STRENGTH_TO_RETURN && unit.standing.duty.is_none());
        worn.sort_by_key(|unit| unit.strength);
        for unit in worn {
            let cost = (self.figures(unit).size * rate / STRENGTH_PER_REPLACEMENT).ceil();
            if (1.0..=pool).contains(&cost)
                && let Some(at) = unit.at()
                && let Some(order) = self.relief(unit, at)
            {
                pool -= cost;
                self.assign(unit, Some(order), Reason::Refits);
            }
        }
    }

    /// A garrison is never pulled out.
    fn relief(&self, unit: &Unit, at: Hex) -> Option<Order> {
        if self.is_behind_the_line(at) {
            return self.refitting(unit, at);
        }
        if unit.strength > STRENGTH_TO_RELIEVE || self.assignment.places[at].is_some() {
            return None;
        }
        let reach = self.assignment.reach(unit).iter().copied();
        let havens = reach.filter(|&hex| self.is_behind_the_line(hex) && self.has_room(unit, hex));
        let (_, haven) = best(havens.map(|hex| (-(hex.distance(at) as f32), hex)))?;
        let route = self.route(unit, Mode::Normal, haven, Intensity::Assault)?;
        Some(Order::Move(route))
    }

    fn is_behind_the_line(&self, hex: Hex) -> bool {
        let survey = self.survey;
        survey.clearance[hex] >= BEHIND_THE_LINE
            && survey.supply[hex] == Supply::Supplied
            && !survey.router.is_dangerous(hex)
    }

    /// The order to refit where it stands, if that could gain a unit anything.
    pub fn refitting(&self, unit: &Unit, at: Hex) -> Option<Order> {
        let would_gain = self.view.stores.replacements.is_some_and(|left| left > 0)
            && !unit.is_at_full_strength()
            && unit.supply == Supply::Supplied
            && !self.survey.router.in_enemy_zoc(at)
            && !is_last_turn(self.view);
        (would_gain && self.view.check_order(unit, &Order::Refit).is_ok()).then_some(Order::Refit)
    }
}
