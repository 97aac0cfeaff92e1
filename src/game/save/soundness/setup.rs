//! The soundness of a battle's fixed data.

use std::collections::BTreeSet;

use super::Bounds;
use crate::{
    model::{Dice, Hex, Points, RuleSet, Side, SideInfo, Unit},
    scenario::{LARGEST_SIDE, MOST_HEIGHT, MOST_HOURS, MOST_MP, MOST_POINTS, tables_are_sound},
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
            && map
                .terrain
                .hexes()
                .all(|hex| map.height(hex) <= MOST_HEIGHT)
            && self.hexes(map.river_names.iter().map(|name| &name.at))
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
        let goals = setup.terms.iter().flat_map(|term| &term.goals);
        self.hexes(setup.map.places.iter().map(|place| &place.at))
            && self.hexes(setup.objectives.iter().map(|objective| &objective.at))
            && self.hexes(setup.sides.0.iter().flat_map(|side| &side.sources))
            && self.hexes(setup.prompts.iter().flat_map(|prompt| &prompt.at))
            && self.hexes(goals.map(|goal| &goal.at))
            && setup.sides.0.iter().all(|side| self.exits_and_zones(side))
    }

    fn exits_and_zones(&self, side: &SideInfo) -> bool {
        self.hexes(side.exits.iter().flat_map(|exit| &exit.at))
            && self.hexes(side.zones.iter().flatten())
    }

    /// Whether no placing can put enemies in one hex.
    pub(super) fn zones_are_apart(&self) -> bool {
        let [first, second] = Side::BOTH.map(|side| self.possible_hexes(side));
        first.is_disjoint(&second)
    }

    fn possible_hexes(&self, side: Side) -> BTreeSet<Hex> {
        let zones = self.setup.sides[side].zones.iter().flatten().copied();
        let occupied = self.opening.rosters[side].iter().filter_map(Unit::at);
        zones.chain(occupied).collect()
    }

    fn calendar(&self) -> bool {
        let calendar = &self.setup.calendar;
        (1..=MOST_MP).contains(&calendar.slices)
            && calendar.turns <= MOST_TURNS
            && calendar.turn_hours <= MOST_HOURS
            && calendar.turn_lengths.len() <= MOST_TURNS.into()
            && calendar.turn_lengths.iter().all(|&it| it <= MOST_HOURS)
    }
}
