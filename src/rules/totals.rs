//! Adding up a battle's lines exactly, with the cap on fire support.
//!
//! Rulebook: "The odds" in docs/rules-wego.md.

use crate::model::{Fraction, Line, Odds, OddsBreakdown, Power, Role};

/// The fire on one side of a battle, with its modifiers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FireSupport {
    pub offered: Power,
    /// As much of it as the cap lets into the odds.
    pub counted: Power,
}

impl<Who> Line<Who> {
    /// The power with its modifiers, for reports.
    pub fn modified(&self) -> Power {
        let scale = Scale(self.modifiers.len() as u32);
        scale.power_of(scale.numerator_of(self))
    }
}

impl<Who> OddsBreakdown<Who> {
    pub fn odds(&self) -> Odds {
        let scale = self.scale();
        let attack = self.total(&self.attack, scale);
        let defence = self.total(&self.defence, scale);
        weighed(attack.counted(), defence.counted(), self.quality)
    }

    pub fn attack_fire(&self) -> FireSupport {
        self.fire_among(&self.attack)
    }

    pub fn defence_fire(&self) -> FireSupport {
        self.fire_among(&self.defence)
    }

    fn fire_among(&self, lines: &[Line<Who>]) -> FireSupport {
        let scale = self.scale();
        let total = self.total(lines, scale);
        FireSupport {
            offered: scale.power_of(total.offered_fire),
            counted: scale.power_of(total.counted_fire),
        }
    }

    /// The cap is one more percentage of the troops' power, and needs room as a modifier does.
    fn scale(&self) -> Scale {
        let modifiers = self.lines().map(|line| line.modifiers.len() as u32).max();
        Scale(modifiers.unwrap_or(0) + u32::from(self.support_cap.is_some()))
    }

    fn total(&self, lines: &[Line<Who>], scale: Scale) -> Total {
        let mut troops: Option<u128> = None;
        let mut fire: u128 = 0;
        for line in lines {
            let sum = match line.role {
                Role::Troops => troops.get_or_insert(0),
                Role::Guns | Role::Aircraft | Role::Ships => &mut fire,
            };
            *sum = sum.saturating_add(scale.numerator_of(line));
        }
        let counted_fire = match (troops, self.support_cap) {
            (Some(troops), Some(cap)) => fire.min((troops / 100).saturating_mul(cap.into())),
            _ => fire,
        };
        Total {
            troops: troops.unwrap_or(0),
            offered_fire: fire,
            counted_fire,
        }
    }
}

/// One side's power, in numerators.
struct Total {
    troops: u128,
    offered_fire: u128,
    counted_fire: u128,
}

impl Total {
    fn counted(&self) -> u128 {
        self.troops.saturating_add(self.counted_fire)
    }
}

/// The denominator that a battle's lines share, as a power of 100.
#[derive(Clone, Copy)]
struct Scale(u32);

impl Scale {
    /// A line's power with its modifiers, and nothing rounded.
    fn numerator_of<Who>(self, line: &Line<Who>) -> u128 {
        let unused = 100u128.saturating_pow(self.0 - line.modifiers.len() as u32);
        let mut numerator = unused.saturating_mul(line.power.0.into());
        for &(_, percent) in &line.modifiers {
            numerator = numerator.saturating_mul(percent.into());
        }
        numerator
    }

    fn power_of(self, numerator: u128) -> Power {
        let power = numerator / 100u128.saturating_pow(self.0);
        Power(u64::try_from(power).unwrap_or(u64::MAX))
    }
}

/// The odds after quality. If a scenario's numbers leave no room for that, both totals lose low
/// bits alike.
fn weighed(attack: u128, defence: u128, quality: Fraction) -> Odds {
    let room = (attack | defence).leading_zeros();
    let needed = u64::BITS - (quality.numerator | quality.denominator).leading_zeros();
    let excess = needed.saturating_sub(room);
    Odds::new(
        (attack >> excess) * u128::from(quality.numerator),
        (defence >> excess) * u128::from(quality.denominator),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Modifier, Points};

    fn line(role: Role, points: u16, percentages: &[u16]) -> Line<()> {
        Line {
            who: (),
            role,
            from: None,
            power: Power::new(Points::whole(points), 100, 100, 100),
            modifiers: percentages
                .iter()
                .map(|&percent| (Modifier::Shock, percent))
                .collect(),
        }
    }

    #[test]
    fn eight_modifiers_and_a_cap_leave_the_odds_exact() {
        let breakdown = OddsBreakdown {
            attack: vec![
                line(Role::Troops, 999, &[101; 8]),
                line(Role::Guns, 999, &[]),
            ],
            defence: vec![line(Role::Troops, 999, &[])],
            quality: Fraction::new(1015, 1000),
            support_cap: Some(33),
        };
        let attack = 101u128.pow(8) * 133 * 1015;
        assert_eq!(breakdown.odds(), Odds::new(attack, 100u128.pow(9) * 1000));
    }

    #[test]
    fn huge_totals_keep_their_odds_through_quality() {
        let breakdown = OddsBreakdown {
            attack: vec![line(Role::Troops, 900, &[1000; 8])],
            defence: vec![line(Role::Troops, 300, &[1000; 8])],
            quality: Fraction::new(1_150_000, 1_000_000),
            support_cap: Some(100),
        };
        assert!(breakdown.odds().millionths().abs_diff(3_450_000) <= 1);
    }

    #[test]
    fn fire_is_capped_only_where_there_are_troops() {
        let guns = line(Role::Guns, 10, &[]);
        let breakdown = OddsBreakdown {
            attack: vec![guns.clone()],
            defence: vec![line(Role::Troops, 4, &[150]), guns],
            quality: Fraction::ONE,
            support_cap: Some(50),
        };
        assert_eq!(breakdown.attack_fire().counted.as_f64(), 10.0);
        assert_eq!(breakdown.defence_fire().offered.as_f64(), 10.0);
        assert_eq!(breakdown.defence_fire().counted.as_f64(), 3.0);
        assert_eq!(breakdown.odds(), Odds::new(10, 9));
    }
}
