//! The only door through which a player, human or not, looks at the game.

use std::sync::Arc;

use super::{Film, Knowledge, Party, Report};
use crate::{
    model::{
        Grid, Ground, Hex, MissionKind, PerSide, Points, Setup, Side, Stores, Unit, UnitId,
        Verdict, reactive::ReactiveTurn,
    },
    rules::reactive::Board,
};

/// One side's view: the fold of every report that it has had.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SideView {
    pub setup: Arc<Setup>,
    pub side: Side,
    pub turn: u16,
    /// The side's whole roster, by [`UnitId::index`].
    pub units: Vec<Unit>,
    /// The enemy's roster, where nothing is hidden: under the Reactive rules, or with the fog lifted.
    pub opponents: Vec<Unit>,
    pub round: ReactiveTurn,
    pub stores: Stores,
    pub knowledge: Knowledge,
    pub verdict: Option<Verdict>,
}

impl SideView {
    pub fn apply(&mut self, report: &Report) {
        self.knowledge.apply(report);
        match report {
            Report::Unit(id, change) if id.side() == self.side => {
                self.units[id.index()].apply(change)
            }
            Report::Unit(id, change) => self.opponents[id.index()].apply(change),
            Report::Reactive(reactive_event) => self.round.apply(reactive_event),
            Report::Stores(stores) => self.stores.clone_from(stores),
            Report::TurnBegan(turn) => {
                self.turn = *turn;
                self.stores.begin_turn();
                self.round.begin_turn();
                self.units
                    .iter_mut()
                    .chain(&mut self.opponents)
                    .for_each(Unit::begin_turn);
            }
            Report::GameOver(verdict) => self.verdict = Some(verdict.clone()),
            _ => {}
        }
    }

    /// The position for the Reactive rules, if those are the rules.
    pub fn reactive_board(&self) -> Option<Board<'_>> {
        let rosters = PerSide::from_fn(|side| {
            if side == self.side {
                &self.units
            } else {
                &self.opponents
            }
            .iter()
            .collect()
        });
        Board::new(
            &self.setup,
            &self.knowledge.features,
            &self.round,
            self.turn,
            rosters,
        )
    }

    pub fn fold(&mut self, film: &Film) {
        film.iter().for_each(|(_, report)| self.apply(report));
    }

    /// Whether the enemy's units are in view as they are: under open information, or with the fog lifted.
    pub fn shows_both_sides(&self) -> bool {
        !self.opponents.is_empty()
    }

    pub fn unit(&self, id: UnitId) -> &Unit {
        if id.side() == self.side {
            &self.units[id.index()]
        } else {
            &self.opponents[id.index()]
        }
    }

    pub fn unit_by_key(&self, key: &str) -> Option<&Unit> {
        // A roster is numbered in the order of its keys.
        self.units
            .binary_search_by(|unit| unit.profile.key.as_str().cmp(key))
            .ok()
            .map(|index| &self.units[index])
    }

    pub fn on_map(&self) -> impl Iterator<Item = (&Unit, Hex)> {
        self.units
            .iter()
            .filter_map(|unit| Some((unit, unit.at()?)))
    }

    pub fn units_at(&self, hex: Hex) -> impl Iterator<Item = &Unit> {
        self.units.iter().filter(move |unit| unit.at() == Some(hex))
    }

    pub fn load(&self, hex: Hex) -> Points {
        self.units_at(hex).map(|unit| unit.profile.size).sum()
    }

    /// The ground as this side believes it to be.
    pub fn ground(&self) -> Ground<'_> {
        Ground::new(&self.setup, &self.knowledge.features)
    }

    pub fn name_of(&self, party: Party) -> Option<String> {
        match party {
            Party::Unit(id) => Some(self.unit(id).name().to_owned()),
            Party::Contact(id) => self
                .knowledge
                .contacts
                .get(&id)
                .map(|contact| contact.name()),
            Party::Unknown => None,
        }
    }

    /// Whether a unit starts the turn beyond its Hq's range, or without a living Hq.
    pub fn is_out_of_command(&self, unit: &Unit) -> bool {
        unit.profile
            .hq
            .is_some_and(|hq| !self.unit(hq).commands(unit))
    }

    /// An Hq and everything under it that is on the map, through any number of lower Hqs.
    pub fn command_tree(&self, hq: UnitId) -> Vec<UnitId> {
        let is_under = |unit: &Unit| {
            std::iter::successors(Some(unit.id), |&id| self.unit(id).profile.hq).any(|id| id == hq)
        };
        self.on_map()
            .filter(|(unit, _)| is_under(unit))
            .map(|(unit, _)| unit.id)
            .collect()
    }

    /// The units that have orders to attack or fire on a hex, those on the ground first.
    pub fn engaged_at(&self, hex: Hex) -> Vec<UnitId> {
        let attackers = self
            .units
            .iter()
            .filter(|unit| unit.attack_target() == Some(hex));
        attackers
            .chain(
                self.units
                    .iter()
                    .filter(|unit| unit.fire_target() == Some(hex)),
            )
            .map(|unit| unit.id)
            .collect()
    }

    /// The hexes that this side's units and aircraft are watching.
    pub fn sight(&self) -> Grid<bool> {
        let setup = &self.setup;
        let mut seen = setup.map.terrain.filled(!setup.fog);
        for (unit, at) in self.on_map().filter(|_| setup.fog) {
            setup
                .field_of_view(unit.kind(), at, setup.calendar.is_night(self.turn))
                .for_each(|hex| seen[hex] = true);
        }
        for mission in self
            .knowledge
            .missions
            .iter()
            .filter(|mission| mission.is(self.side, MissionKind::Recon))
        {
            mission.area(setup).for_each(|hex| seen[hex] = true);
        }
        seen
    }

    /// The hexes in a known enemy zone of control.
    pub fn enemy_zoc(&self) -> Grid<bool> {
        let mut zoc = self.setup.map.terrain.filled(false);
        for contact in self
            .knowledge
            .contacts
            .values()
            .filter(|contact| contact.has_zoc())
        {
            self.ground()
                .open_neighbours(contact.at)
                .for_each(|hex| zoc[hex] = true);
        }
        zoc
    }
}
