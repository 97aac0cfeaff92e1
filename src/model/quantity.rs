//! Exact whole-number quantities: printed points, combat power and odds.

use std::{cmp::Ordering, fmt, iter::Sum, ops::Add};

use serde::{Deserialize, Serialize};

/// Attack, defence or size, in sixtieths, so that a unit divides evenly into up to six parts.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Points(pub u32);

impl Points {
    pub const ONE: Self = Self(60);

    pub fn whole(points: u16) -> Self {
        Self(u32::from(points) * Self::ONE.0)
    }

    pub fn rounded_down(self) -> u32 {
        self.0 / Self::ONE.0
    }

    pub fn as_f64(self) -> f64 {
        f64::from(self.0) / f64::from(Self::ONE.0)
    }
}

impl Add for Points {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Self>>(points: I) -> Self {
        points.fold(Self(0), Add::add)
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&decimal(self.as_f64(), 1))
    }
}

/// Points after strength, readiness and supply, with nothing rounded away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Power(pub u64);

impl Power {
    /// One point at full strength, readiness and supply.
    const PER_POINT: u64 = Points::ONE.0 as u64 * 100 * 200 * 100;

    /// Strength and supply count in full, and readiness by half. All three are percentages.
    pub fn new(points: Points, strength: u8, readiness: u8, supply: u16) -> Self {
        let readiness = 100 + u64::from(readiness);
        Self(u64::from(points.0) * u64::from(strength) * readiness * u64::from(supply))
    }

    pub fn as_f64(self) -> f64 {
        self.0 as f64 / Self::PER_POINT as f64
    }
}

/// Attack over defence as an exact fraction. Against no defence, odds exceed every number.
#[derive(Clone, Copy, Debug)]
pub struct Odds {
    attack: u128,
    defence: u128,
}

impl Odds {
    pub const EVEN: Self = Self::new(1, 1);
    /// What odds against no defence are reported as.
    pub const OVERWHELMING: u64 = 9999;

    pub const fn new(attack: u128, defence: u128) -> Self {
        Self { attack, defence }
    }

    pub fn of_column((attack, defence): (u16, u16)) -> Self {
        Self::new(attack.into(), defence.into())
    }

    /// The highest column of a table that these odds reach, or the first.
    pub fn column_among(self, columns: &[(u16, u16)]) -> usize {
        columns
            .iter()
            .rposition(|&column| self >= Self::of_column(column))
            .unwrap_or(0)
    }

    /// The odds for reports, in millionths.
    pub fn millionths(self) -> u64 {
        if self >= Self::new(Self::OVERWHELMING.into(), 1) {
            return Self::OVERWHELMING * 1_000_000;
        }
        // Low bits are dropped from both terms if there is no room to multiply by a million.
        const BITS_IN_A_MILLION: u32 = 20;
        let excess = BITS_IN_A_MILLION.saturating_sub(self.attack.leading_zeros());
        let attack = self.attack >> excess;
        let defence = self.defence >> excess;
        (attack * 1_000_000 / defence) as u64
    }

    fn whole_part(self) -> u128 {
        self.attack / self.defence
    }

    /// One over what is left after the whole part.
    fn inverted_remainder(self) -> Self {
        Self::new(self.defence, self.attack % self.defence)
    }
}

impl Ord for Odds {
    /// Compares continued fractions, since cross-multiplying could overflow.
    fn cmp(&self, other: &Self) -> Ordering {
        if self.defence == 0 || other.defence == 0 {
            return (self.defence == 0).cmp(&(other.defence == 0));
        }
        match self.whole_part().cmp(&other.whole_part()) {
            // Inverting two fractions reverses their order.
            Ordering::Equal => other.inverted_remainder().cmp(&self.inverted_remainder()),
            unequal => unequal,
        }
    }
}

impl PartialOrd for Odds {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Odds {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Odds {}

/// `value` times each percentage, rounded half up once at the end.
pub fn scaled(value: u16, percentages: &[u16]) -> u16 {
    let mut product = u128::from(value);
    let mut divisor = 1;
    for &percent in percentages {
        product *= u128::from(percent);
        divisor *= 100;
    }
    u16::try_from((product + divisor / 2) / divisor).unwrap_or(u16::MAX)
}

/// A number for people: at most `places` decimals, and no trailing zeros.
pub fn decimal(value: f64, places: usize) -> String {
    let text = format!("{value:.places$}");
    if text.contains('.') {
        text.trim_end_matches('0').trim_end_matches('.').to_owned()
    } else {
        text
    }
}

/// An exact factor. It is saved as a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "(u64, u64)", into = "(u64, u64)")]
pub struct Fraction {
    pub numerator: u64,
    pub denominator: u64,
}

impl Fraction {
    pub const ONE: Self = Self::new(1, 1);

    pub const fn new(numerator: u64, denominator: u64) -> Self {
        Self {
            numerator,
            denominator,
        }
    }
}

impl From<(u64, u64)> for Fraction {
    fn from((numerator, denominator): (u64, u64)) -> Self {
        Self::new(numerator, denominator)
    }
}

impl From<Fraction> for (u64, u64) {
    fn from(fraction: Fraction) -> Self {
        (fraction.numerator, fraction.denominator)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn odds_compare_as_fractions(
            a in 0..60u128,
            b in 1..60u128,
            c in 0..60u128,
            d in 1..60u128,
        ) {
            let huge = u128::MAX / 60;
            let left = Odds::new(a * huge, b * huge);
            let right = Odds::new(c, d);
            prop_assert_eq!(left.cmp(&right), (a * d).cmp(&(c * b)));
        }
    }

    #[test]
    fn losses_round_half_up_once() {
        assert_eq!(scaled(6, &[25]), 2);
        assert_eq!(scaled(6, &[25, 200]), 3);
        assert_eq!(scaled(10, &[25, 50]), 1);
    }
}
