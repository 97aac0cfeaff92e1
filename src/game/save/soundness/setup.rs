//! The soundness of a battle's fixed data.

use super::Bounds;
use crate::{
    model::{Dice, Hex, Points, RuleSet},
    scenario::{LARGEST_SIDE, MOST_HOURS, MOST_MP, MOST_POINTS, tables_are_sound},
};

/// Leaves room to count on to the turn after the last.
const MOST_TURNS: u16 = u16::MAX - 2;

impl Bounds<'_> {
    pub(super) fn setup(&self) -> bool {
        let setup = self.setup;
        self.map()
            && tables_are_sound(setup)
            && !(setup.fog && setup.rules.has_open_information())
            && self.named_hexes()
            && self.calendar()
            && setup.stacking <= Points::whole(MOST_POINTS)
            && !matches!(setup.dice, Dice::Fixed(0 | 7..))
    }

    fn map(&self) -> bool {
        let map = &self.setup.map;
        let lengths = 1..=LARGEST_SIDE as i32;
        lengths.contains(&map.terrain.width())
            && lengths.contains(&map.terrain.height())
            && map.is_whole()
            && map.terrain.hexes().all(|hex| self.has_terrain_row(hex))
    }

    fn has_terrain_row(&self, hex: Hex) -> bool {
        let terrain = &self.setup.map.terrain[hex];
        match &self.setup.rules {
            RuleSet::Wego => self.setup.tables.terrain.get(terrain).is_some(),
            RuleSet::Reactive(rules) => rules.tables.terrain.get(terrain).is_some(),
        }
    }

    fn named_hexes(&self) -> bool {
        let setup = self.setup;
        self.hexes(setup.map.places.iter().map(|place| &place.at))
            && self.hexes(setup.objectives.iter().map(|objective| &objective.at))
            && self.hexes(setup.sides.0.iter().flat_map(|side| &side.sources))
            && self.hexes(setup.prompts.iter().flat_map(|prompt| &prompt.at))
    }

    fn calendar(&self) -> bool {
        let calendar = &self.setup.calendar;
        (1..=MOST_MP).contains(&calendar.slices)
            && calendar.turns <= MOST_TURNS
            && calendar.turn_hours <= MOST_HOURS
    }
}
