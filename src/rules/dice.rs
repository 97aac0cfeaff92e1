//! How dice are read: flat, fixed, or as the average roll.
//!
//! Rulebook: "Dice" in docs/rules-wego.md and docs/rules-reactive.md.

use std::cmp::Ordering;

use crate::model::Dice;

const AVERAGING_DIE: [u8; 6] = [2, 3, 3, 4, 4, 5];

impl Dice {
    /// The result of two plain dice under this rule; only the average roll looks at the second.
    pub fn read(self, first: u8, second: u8) -> u8 {
        match self {
            Self::Flat => first,
            Self::Fixed(face) => face,
            Self::Average => {
                let face = Self::average_face(first);
                match second.cmp(&face) {
                    Ordering::Less => face - 1,
                    Ordering::Equal => face,
                    Ordering::Greater => face + 1,
                }
            }
        }
    }

    /// What the averaging die shows where a plain one would show `face`.
    pub fn average_face(face: u8) -> u8 {
        AVERAGING_DIE[usize::from(face) - 1]
    }

    /// How often in 36 each result from 1 to 6 comes.
    pub fn chances(self) -> [u32; 6] {
        let mut times = [0; 6];
        for first in 1..=6 {
            for second in 1..=6 {
                let result = self.read(first, second);
                times[usize::from(result) - 1] += 1;
            }
        }
        times
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_average_roll_is_bell_shaped_over_all_36_outcomes() {
        assert_eq!(Dice::Average.chances(), [1, 5, 12, 12, 5, 1]);
        assert_eq!(Dice::Flat.chances(), [6; 6]);
    }
}
