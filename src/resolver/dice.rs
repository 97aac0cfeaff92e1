//! Keyed dice: a roll is a function of what it is for, so nothing elsewhere can change it.
//!
//! Rulebook: "Dice" in docs/rules-wego.md and docs/rules-reactive.md.

use rand::{Rng, RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::model::{Dice, Hex};

/// Saved games are verified by rolling again, so these numbers must not change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Purpose {
    Battle = 1,
    Flak = 2,
    Ambush = 3,
    Work = 4,
    Command = 5,
    BattleOrder = 6,
    Room = 7,
    Retreat = 8,
    Traffic = 9,
    FirstBlow = 10,
    Arrival = 11,
    Initiative = 12,
    Activation = 13,
    Story = 14,
    Weather = 15,
}

/// A hash of all that a roll is for. It seeds the generator of that one roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key(u64);

impl Key {
    pub fn new(seed: u64, turn: u16, slice: u16, purpose: Purpose) -> Self {
        let occasion = u64::from(turn) << 32 | u64::from(slice) << 16 | purpose as u64;
        Self(0).with(seed).with(occasion)
    }

    /// Mixes one more number into the key.
    pub fn with(self, word: u64) -> Self {
        let mixed = Self(self.0 ^ word);
        Self(mixed.generator().next_u64())
    }

    pub fn at(self, hex: Hex) -> Self {
        let column = u64::from(hex.column.cast_unsigned());
        let row = u64::from(hex.row.cast_unsigned());
        self.with(column << 32 | row)
    }

    /// Keyed by an id from the scenario, which unlike an index does not depend on the file's order.
    pub fn named(self, id: &str) -> Self {
        self.with(crc32fast::hash(id.as_bytes()).into())
    }

    /// The last tie-break.
    pub fn lot(self) -> u64 {
        self.0
    }

    fn pair(self) -> [u8; 2] {
        let mut generator = self.generator();
        [plain_die(&mut generator), plain_die(&mut generator)]
    }

    pub fn roll(self, dice: Dice) -> u8 {
        let [first, second] = self.pair();
        dice.read(first, second)
    }

    /// The faces on the table after [`Self::roll`].
    pub fn faces(self, dice: Dice) -> Vec<u8> {
        let [first, second] = self.pair();
        if dice == Dice::Average {
            vec![Dice::average_face(first), second]
        } else {
            vec![dice.read(first, second)]
        }
    }

    /// Initiative and activation always use plain dice.
    pub fn sum_of(self, count: u8) -> u8 {
        let mut generator = self.generator();
        (0..count).map(|_| plain_die(&mut generator)).sum()
    }

    pub fn passes(self, percent: u8) -> bool {
        self.generator().random_range(0..100) < percent
    }

    fn generator(self) -> Xoshiro256PlusPlus {
        Xoshiro256PlusPlus::seed_from_u64(self.0)
    }
}

fn plain_die(generator: &mut Xoshiro256PlusPlus) -> u8 {
    generator.random_range(1..=6)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Nothing else would notice if a new version of `rand` drew its numbers differently.
    #[test]
    fn the_dice_fall_as_they_did_in_the_first_release() {
        let keys: Vec<Key> = (0..16)
            .map(|column| Key::new(1944, 3, 7, Purpose::Battle).at(Hex::new(column, 5)))
            .collect();
        let each = |roll: fn(Key) -> u8| keys.iter().map(|&key| roll(key)).collect::<Vec<u8>>();
        assert_eq!(
            each(|key| key.roll(Dice::Flat)),
            [3, 2, 3, 3, 3, 2, 4, 4, 2, 3, 2, 3, 6, 1, 5, 1]
        );
        assert_eq!(
            each(|key| key.roll(Dice::Average)),
            [4, 4, 3, 2, 3, 4, 5, 3, 4, 4, 2, 4, 5, 3, 3, 1]
        );
        assert_eq!(
            each(|key| key.sum_of(3)),
            [12, 11, 10, 10, 10, 12, 10, 12, 9, 13, 7, 12, 15, 6, 12, 5]
        );
        assert_eq!(
            each(|key| key.passes(50).into()),
            [1, 1, 1, 1, 1, 1, 0, 0, 1, 1, 1, 1, 0, 1, 0, 1]
        );
        assert_eq!(keys[0].named("501").lot(), 7_441_475_021_215_806_165);
    }

    #[test]
    fn each_purpose_keeps_its_number() {
        use Purpose::*;
        let purposes = [
            Battle,
            Flak,
            Ambush,
            Work,
            Command,
            BattleOrder,
            Room,
            Retreat,
            Traffic,
            FirstBlow,
            Arrival,
            Initiative,
            Activation,
            Story,
            Weather,
        ];
        assert_eq!(
            purposes.map(|purpose| purpose as u8),
            [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]
        );
    }
}
