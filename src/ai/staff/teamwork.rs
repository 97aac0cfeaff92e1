//! What attackers gain by fighting together: infantry with tanks, and from several sides.

use super::drafting::Staff;
use crate::{
    ai::{lookups::approach_factor, ranking::best},
    model::{Hex, Kind, Line, Modifier, Unit, UnitId},
};

/// A bonus lifts the whole attack, so it counts this many times for the unit that earns it.
const UNITS_THAT_GAIN: f32 = 3.0;

impl<'a> Staff<'a> {
    /// Those with the most attack for their size come first, since losses go by size. A unit is
    /// moved up if it brings another arm or another side to those before it.
    pub fn in_order_of_use(&self, mut spare: Vec<&'a Unit>, target: Hex) -> Vec<&'a Unit> {
        let mut team = Vec::new();
        loop {
            let uses = spare.iter().map(|unit| self.use_in(&team, unit, target));
            // Reversed, the first of equals wins.
            let Some((_, next)) = best(uses.zip(0..spare.len()).rev()) else {
                return team;
            };
            team.push(spare.remove(next));
        }
    }

    fn use_in(&self, team: &[&Unit], unit: &Unit, target: Hex) -> f32 {
        let combat = &self.view.setup.tables.combat;
        let mut bonus_percent = 0.0;
        if team.iter().all(|member| member.at() != unit.at()) {
            bonus_percent += f32::from(combat.each_further_side);
        }
        let has = |arm| team.iter().any(|member| Arm::of(member) == Some(arm));
        if Arm::of(unit).is_some_and(|arm| !has(arm) && has(arm.partner())) {
            bonus_percent += f32::from(combat.combined_arms.saturating_sub(100));
        }
        let mut factor = 1.0 + UNITS_THAT_GAIN * bonus_percent / 100.0;
        if let Some(at) = unit.at()
            && let Some(dir) = at.dir_to(target)
        {
            factor *= approach_factor(&self.view.setup, at, dir);
        }
        let figures = self.figures(unit);
        figures.attack / figures.size * factor
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Arm {
    Infantry,
    Tanks,
}

impl Arm {
    fn of(unit: &Unit) -> Option<Self> {
        match unit.kind() {
            Kind::Infantry | Kind::Motorised => Some(Self::Infantry),
            Kind::Armour => Some(Self::Tanks),
            _ => None,
        }
    }

    fn partner(self) -> Self {
        match self {
            Self::Infantry => Self::Tanks,
            Self::Tanks => Self::Infantry,
        }
    }
}

/// Whether a modifier depends on who else attacks.
pub fn is_teamwork(modifier: Modifier) -> bool {
    matches!(modifier, Modifier::CombinedArms | Modifier::SeveralSides)
}

/// What the others in an attack multiply one unit's power by.
pub fn teamwork_factor(line: &Line<UnitId>) -> f32 {
    let modifiers = line.modifiers.iter();
    modifiers
        .filter(|&&(modifier, _)| is_teamwork(modifier))
        .map(|&(_, percent)| f32::from(percent) / 100.0)
        .product()
}
