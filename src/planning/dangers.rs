//! Legal orders that may cost a side dearly: known mines, poor odds, Hqs and guns with no escort,
//! and troops left afloat.

use std::collections::BTreeSet;

use super::{Concern, Forecast, Preview, Warning, endings::Ending};
use crate::{
    knowledge::SideView,
    model::{Feature, Hex, Odds, Order, Points, Route, Unit, Work},
};

impl SideView {
    pub(super) fn dangers(&self, forecast: &Forecast) -> Vec<Warning> {
        let endings = self.endings(forecast);
        let mut warnings = self.objectives_left_empty(&endings);
        warnings.extend(self.poor_set_pieces());
        for (unit, _) in self.on_map() {
            if let Some(mines) = self.mines_entered_by(unit, forecast) {
                warnings.push(Concern::IntoMines(mines).about(unit));
            }
        }
        for ending in &endings {
            if let Some(target) = self.poor_attack_off_the_march(ending) {
                warnings.push(Concern::PoorOdds(target).about(ending.unit));
            }
            if self.is_unescorted(ending, &endings) {
                warnings.push(Concern::Unescorted(ending.at).about(ending.unit));
            }
            if self.is_left_afloat(ending, &endings) {
                warnings.push(Concern::LeftAfloat.about(ending.unit));
            }
        }
        warnings
    }

    pub fn knows_of_enemy_mines(&self, hex: Hex) -> bool {
        self.ground().has(Feature::Mines(hex, self.side.enemy()))
    }

    /// The first known mines on a unit's route, or those that it would advance into.
    fn mines_entered_by(&self, unit: &Unit, forecast: &Forecast) -> Option<Hex> {
        if let Some(Order::Attack {
            target, advance, ..
        }) = unit.order
        {
            return (advance && self.knows_of_enemy_mines(target)).then_some(target);
        }
        let steps_this_turn = self.steps_this_turn(unit, forecast);
        for (step, &hex) in unit.route()?.path.iter().enumerate() {
            // A breach is made as the turn ends, so it serves only those who come later.
            let comes_later = step >= steps_this_turn;
            if self.knows_of_enemy_mines(hex) && !(comes_later && self.is_being_breached(hex)) {
                return Some(hex);
            }
        }
        None
    }

    fn is_being_breached(&self, hex: Hex) -> bool {
        let breach = Some(Order::Work(Work::Breach(hex)));
        self.units.iter().any(|unit| unit.order == breach)
    }

    /// One warning for each battle, in the name of its strongest attacker.
    fn poor_set_pieces(&self) -> Vec<Warning> {
        let targets: BTreeSet<Hex> = self.units.iter().filter_map(Unit::attack_target).collect();
        let mut warnings = Vec::new();
        for at in targets {
            let attackers = self.ordered_to_attack(at);
            let strongest = attackers.max_by_key(|unit| unit.attack_power(&self.setup.tables));
            if let Some(unit) = strongest
                && self.preview(at).is_some_and(has_poor_odds)
            {
                warnings.push(Concern::PoorOdds(at).about(unit));
            }
        }
        warnings
    }

    /// Only one that is fought this turn, since the enemy may be gone by the next.
    fn poor_attack_off_the_march(&self, ending: &Ending) -> Option<Hex> {
        let target = ending.advance?;
        let preview = self.preview_on_the_move(ending.unit)?;
        has_poor_odds(preview).then_some(target)
    }

    /// Whether an Hq, guns or flak will end where known enemy troops can attack them, with no
    /// troops in their hex.
    fn is_unescorted(&self, ending: &Ending, endings: &[Ending]) -> bool {
        if ending.is_troops() || ending.unit.fixed || self.setup.map.is_water(ending.at) {
            return false;
        }
        let mut threats = self
            .ground()
            .open_neighbours(ending.at)
            .filter(|&hex| self.sees_enemy_troops_at(hex));
        // An escort that advances is gone only if the enemy that it attacks has gone too.
        let is_covered_against = |threat: Hex| {
            endings.iter().any(|escort| {
                escort.is_troops()
                    && escort.at == ending.at
                    && escort.advance.is_none_or(|target| target == threat)
            })
        };
        !threats.all(is_covered_against)
    }

    fn sees_enemy_troops_at(&self, hex: Hex) -> bool {
        let mut contacts = self.knowledge.contacts_at(hex);
        contacts.any(|(_, contact)| contact.has_zoc())
    }

    /// The staff may have good cause to keep a unit afloat, but not troops that could walk ashore.
    fn is_left_afloat(&self, ending: &Ending, endings: &[Ending]) -> bool {
        let unit = ending.unit;
        if !self.setup.map.is_water(ending.at) || unit.order.is_some() {
            return false;
        }
        if self.is_idle(unit) {
            return true;
        }
        let mut beaches = self.setup.map.neighbours(ending.at);
        ending.is_troops()
            && unit.standing.duty.is_none()
            && beaches.any(|(_, beach)| self.can_land_unopposed(unit, beach, endings))
    }

    fn can_land_unopposed(&self, unit: &Unit, beach: Hex, endings: &[Ending]) -> bool {
        let landing = Order::Move(Route {
            path: vec![beach],
            ..Route::default()
        });
        let load: Points = endings
            .iter()
            .filter(|other| other.at == beach || other.advance == Some(beach))
            .map(|other| other.unit.profile.size)
            .sum();
        self.check_order(unit, &landing).is_ok()
            && !self.knowledge.sees_enemy_at(beach)
            && !self.knows_of_enemy_mines(beach)
            && load + unit.profile.size <= self.setup.stacking
    }
}

fn has_poor_odds(preview: Preview) -> bool {
    preview.has_target && preview.likely().odds() < Odds::EVEN
}
