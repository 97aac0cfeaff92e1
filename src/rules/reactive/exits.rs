//! Leaving the map.
//!
//! Rulebook: "Exits" in docs/rules-reactive.md.

use std::collections::BTreeMap;

use super::{Board, artillery::must_limber, objection::UnitObjection, reach::path_of_move};
use crate::{
    model::{Flood, Hex, Score, Unit, reactive::Move},
    rules::require,
};

impl Board<'_> {
    /// Whether a unit whose move has come to a hex may leave the map from it.
    pub(super) fn check_exit(&self, unit: &Unit, from: Hex) -> Result<(), UnitObjection> {
        require(!unit.fixed, UnitObjection::Fixed)?;
        let exit = self.setup.sides[unit.side()].exit_at(from);
        require(exit.is_some(), UnitObjection::NoExit(from))?;
        // A shaken unit can be in contact only where it began, and may disengage from there.
        let is_stopped = self.in_enemy_zoc(unit.side(), from) && !self.is_shaken(unit);
        require(!is_stopped, UnitObjection::MustStop(from))
    }

    /// The quickest legal move off the map by each hex that a unit can leave from.
    pub fn exit_moves(&self, unit: &Unit) -> BTreeMap<Hex, Move> {
        let exits = &self.setup.sides[unit.side()].exits;
        if exits.is_empty() {
            return BTreeMap::new();
        }
        let unlimber = false;
        let Some(reach) = self.reach(unit, unlimber) else {
            return BTreeMap::new();
        };
        exits
            .iter()
            .flat_map(|exit| &exit.at)
            .filter_map(|&from| Some((from, self.exit_move(unit, &reach, from)?)))
            .collect()
    }

    fn exit_move(&self, unit: &Unit, reach: &Flood, from: Hex) -> Option<Move> {
        let order = Move {
            limber: must_limber(unit),
            exit: true,
            ..Move::along(unit.id, path_of_move(unit, reach.path_to(from)?))
        };
        self.check_move(&order).ok()?;
        Some(order)
    }

    /// What a unit would score by leaving the map from a hex.
    pub fn exit_score(&self, unit: &Unit, from: Hex) -> Score {
        let exit = self.setup.sides[unit.side()].exit_at(from);
        let points = exit.map_or(0, |exit| exit.points);
        Score(self.setup.worth(unit, 100).0 * u64::from(points))
    }
}
