//! The board of a Reactive game: who stands where, and what they touch.
//!
//! Rulebook: "The map" and "Zones of control" in docs/rules-reactive.md.

use std::collections::{BTreeMap, BTreeSet};

use crate::model::{
    Dir, Edge, Feature, Features, Grid, Hex, PerSide, Setup, Side, Unit, UnitId, Way,
    reactive::{GoingRow, ReactiveRules, ReactiveTurn},
};

/// Which turn it is, and its weather.
#[derive(Clone, Copy)]
pub struct TurnConditions {
    pub turn: u16,
    pub is_storm: bool,
}

/// A Reactive position, indexed for asking questions of it.
pub struct Board<'a> {
    pub setup: &'a Setup,
    pub rules: &'a ReactiveRules,
    pub round: &'a ReactiveTurn,
    pub turn: u16,
    pub is_storm: bool,
    features: &'a Features,
    pub(super) rosters: PerSide<Vec<&'a Unit>>,
    stacks: BTreeMap<Hex, Vec<&'a Unit>>,
    /// Where each side is in an enemy zone of control.
    enemy_zoc: PerSide<Grid<bool>>,
    /// The units of the formations that are shaken.
    pub(super) shaken: BTreeSet<UnitId>,
}

impl<'a> Board<'a> {
    /// `None` unless the game is played under the Reactive rules.
    pub fn new(
        setup: &'a Setup,
        features: &'a Features,
        round: &'a ReactiveTurn,
        conditions: TurnConditions,
        rosters: PerSide<Vec<&'a Unit>>,
    ) -> Option<Self> {
        let mut board = Self {
            setup,
            rules: setup.rules.reactive()?,
            round,
            turn: conditions.turn,
            is_storm: conditions.is_storm,
            features,
            rosters,
            stacks: BTreeMap::new(),
            enemy_zoc: PerSide::default(),
            shaken: BTreeSet::new(),
        };
        board.stacks = board.find_stacks();
        board.enemy_zoc = PerSide::from_fn(|side| board.find_zoc(side.enemy()));
        board.shaken = board.find_shaken();
        Some(board)
    }

    fn find_stacks(&self) -> BTreeMap<Hex, Vec<&'a Unit>> {
        let mut stacks: BTreeMap<Hex, Vec<&Unit>> = BTreeMap::new();
        for unit in self.units() {
            if let Some(at) = unit.at() {
                stacks.entry(at).or_default().push(unit);
            }
        }
        stacks
    }

    fn find_zoc(&self, side: Side) -> Grid<bool> {
        let mut zoc = self.setup.map.terrain.filled(false);
        for at in self.roster(side).filter_map(Unit::at) {
            for hex in self.touching(at) {
                zoc[hex] = true;
            }
        }
        zoc
    }

    pub fn unit(&self, id: UnitId) -> &'a Unit {
        self.rosters[id.side()][id.index()]
    }

    pub fn roster(&self, side: Side) -> impl Iterator<Item = &'a Unit> {
        self.rosters[side].iter().copied()
    }

    pub fn units(&self) -> impl Iterator<Item = &'a Unit> {
        self.rosters.0.iter().flatten().copied()
    }

    pub fn stack(&self, hex: Hex) -> &[&'a Unit] {
        self.stacks.get(&hex).map_or(&[], Vec::as_slice)
    }

    pub fn holder(&self, hex: Hex) -> Option<Side> {
        self.stack(hex).first().map(|unit| unit.side())
    }

    /// How many more units can stop in a hex.
    pub fn room(&self, hex: Hex) -> usize {
        let limit = self.setup.stacking.rounded_down() as usize;
        limit.saturating_sub(self.stack(hex).len())
    }

    /// The numbers of a hex's terrain, if the hex is on the map.
    pub(super) fn terrain(&self, hex: Hex) -> Option<&'a GoingRow> {
        self.rules.tables.terrain_at(&self.setup.map, hex)
    }

    pub fn is_night(&self) -> bool {
        self.setup.calendar.is_night(self.turn)
    }

    pub fn in_enemy_zoc(&self, side: Side, hex: Hex) -> bool {
        self.enemy_zoc[side][hex]
    }

    pub fn is_in_contact(&self, unit: &Unit) -> bool {
        unit.at()
            .is_some_and(|at| self.in_enemy_zoc(unit.side(), at))
    }

    pub(super) fn is_bridged(&self, hex: Hex, dir: Dir) -> bool {
        self.features
            .contains(&Feature::Bridge(Edge::new(hex, dir)))
    }

    /// Whether a bridge or ford lies on this hexside.
    pub fn is_crossing(&self, hex: Hex, dir: Dir) -> bool {
        self.setup.map.has(Way::Ford, hex, dir) || self.is_bridged(hex, dir)
    }

    /// Whether no river cuts a hex off from its neighbour. A ferry does not open a hexside.
    pub fn is_open(&self, hex: Hex, dir: Dir) -> bool {
        !self.setup.map.has(Way::River, hex, dir) || self.is_crossing(hex, dir)
    }

    /// The neighbours of a hex that no river cuts off from it.
    pub fn touching(&self, hex: Hex) -> impl Iterator<Item = Hex> {
        self.setup
            .map
            .neighbours(hex)
            .filter(move |&(dir, _)| self.is_open(hex, dir))
            .map(|(_, next)| next)
    }

    pub fn touches(&self, unit: &Unit, hex: Hex) -> bool {
        unit.at()
            .is_some_and(|at| self.touching(at).any(|next| next == hex))
    }

    /// The enemy hexes that a unit touches.
    pub fn foes_of(&self, unit: &'a Unit) -> impl Iterator<Item = Hex> {
        unit.at()
            .into_iter()
            .flat_map(|at| self.touching(at))
            .filter(|&hex| self.holder(hex) == Some(unit.side().enemy()))
    }

    /// The side whose decision is wanted.
    pub fn awaited(&self) -> Side {
        match self.question() {
            Some(question) => question.side,
            None => self.round.to_act,
        }
    }
}
