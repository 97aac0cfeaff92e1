//! The resolver's world as its systems see it, and the one path by which they change it.

use std::{collections::BTreeMap, sync::Arc};

use bevy_ecs::{prelude::*, system::SystemParam};

use super::{
    Event, EventLog, Situation,
    dice::{Key, Purpose},
    sight::{Sight, Spotting},
};
use crate::model::{Change, Grid, Ground, Hex, PerSide, Points, Setup, Side, Stamp, Unit, UnitId};

#[derive(Component)]
pub struct Piece(pub Unit);

#[derive(Resource)]
pub struct BattleSetup(pub Arc<Setup>);

/// Finds units by id and by hex.
#[derive(Resource)]
pub struct UnitIndex {
    pub entities: PerSide<Vec<Entity>>,
    pub stacks: Grid<Stack>,
}

#[derive(Clone, Default)]
pub struct Stack {
    /// In id order.
    pub(super) units: Vec<UnitId>,
    load: Points,
    with_zoc: u16,
}

impl Stack {
    pub fn add(&mut self, unit: &Unit) {
        self.units
            .insert(self.units.partition_point(|&id| id < unit.id), unit.id);
        self.load.0 += unit.profile.size.0;
        self.with_zoc += u16::from(unit.kind().has_zoc());
    }

    fn remove(&mut self, unit: &Unit) {
        self.units.retain(|&id| id != unit.id);
        self.load.0 -= unit.profile.size.0;
        self.with_zoc -= u16::from(unit.kind().has_zoc());
    }
}

#[derive(Resource, Default)]
pub struct Recorder {
    pub stamp: Stamp,
    pub event_log: EventLog,
    /// Neither side is told anything.
    pub skips_reports: bool,
    /// How often each die has been rolled, so that a second battle in one place gets a new roll.
    occurrences: BTreeMap<Key, u64>,
}

#[derive(SystemParam)]
pub struct Battlefield<'w, 's> {
    pieces: Query<'w, 's, &'static mut Piece>,
    pub(super) sights: Query<'w, 's, &'static mut Sight>,
    pub(super) index: ResMut<'w, UnitIndex>,
    setup: Res<'w, BattleSetup>,
    pub(super) situation: ResMut<'w, Situation>,
    pub(super) spotting: ResMut<'w, Spotting>,
    pub(super) recorder: ResMut<'w, Recorder>,
}

impl Battlefield<'_, '_> {
    pub fn setup(&self) -> &Setup {
        &self.setup.0
    }

    /// The setup, for use while the field is being changed.
    pub fn shared_setup(&self) -> Arc<Setup> {
        self.setup.0.clone()
    }

    pub fn situation(&self) -> &Situation {
        &self.situation
    }

    pub fn ground(&self) -> Ground<'_> {
        Ground::new(self.setup(), &self.situation().features)
    }

    #[inline]
    pub fn entity(&self, id: UnitId) -> Entity {
        self.index.entities[id.side()][id.index()]
    }

    #[inline]
    pub fn unit(&self, id: UnitId) -> &Unit {
        &self
            .pieces
            .get(self.entity(id))
            .expect("every id has its entity")
            .0
    }

    pub fn roster(&self, side: Side) -> impl Iterator<Item = &Unit> {
        (0..self.index.entities[side].len()).map(move |index| self.unit(UnitId::new(side, index)))
    }

    /// Every unit and asset, side by side in id order. That order is not fair: decide nothing by it.
    pub fn units(&self) -> impl Iterator<Item = &Unit> {
        Side::BOTH.into_iter().flat_map(|side| self.roster(side))
    }

    pub fn on_map(&self) -> impl Iterator<Item = (&Unit, Hex)> {
        self.units().filter_map(|unit| Some((unit, unit.at()?)))
    }

    pub fn ids_where(&self, keep: impl Fn(&Unit) -> bool) -> Vec<UnitId> {
        self.units()
            .filter(|unit| keep(unit))
            .map(|unit| unit.id)
            .collect()
    }

    pub fn stack(&self, hex: Hex) -> &[UnitId] {
        &self.index.stacks[hex].units
    }

    pub fn holder(&self, hex: Hex) -> Option<Side> {
        self.stack(hex).first().map(|id| id.side())
    }

    pub fn load(&self, hex: Hex) -> Points {
        self.index.stacks[hex].load
    }

    /// Whether the unit fits in the hex beside `reserved` points of other newcomers, and meets no enemy there.
    pub fn has_room(&self, unit: &Unit, hex: Hex, reserved: Points) -> bool {
        self.holder(hex) != Some(unit.side().enemy())
            && self.load(hex) + reserved + unit.profile.size <= self.setup().stacking
    }

    /// Whether `side` is in an enemy zone of control in this hex.
    pub fn in_enemy_zoc(&self, side: Side, hex: Hex) -> bool {
        self.setup().map.neighbours(hex).any(|(dir, next)| {
            self.index.stacks[next].with_zoc > 0
                && self.holder(next) != Some(side)
                && self.ground().is_open(hex, dir)
        })
    }

    pub fn skips_reports(&self) -> bool {
        self.recorder.skips_reports
    }

    pub fn stamp(&self) -> Stamp {
        self.recorder.stamp
    }

    pub fn key(&self, purpose: Purpose) -> Key {
        Key::new(
            self.situation().seed,
            self.situation().turn,
            self.stamp().slice(),
            purpose,
        )
    }

    pub fn unit_key(&self, purpose: Purpose, id: UnitId) -> Key {
        self.key(purpose).named(&self.unit(id).profile.key)
    }

    /// A combat or engineering die.
    pub fn roll(&mut self, key: Key) -> u8 {
        let occurrence = *self
            .recorder
            .occurrences
            .entry(key)
            .and_modify(|times| *times += 1)
            .or_default();
        key.with(occurrence).roll(self.setup().dice)
    }

    pub fn change(&mut self, id: UnitId, change: Change) {
        self.emit(Event::Unit(id, change));
    }

    /// Tells each side what it may know of an event, applies it, and records it.
    pub fn emit(&mut self, event: Event) {
        if self.recorder.skips_reports {
            self.apply(&event);
        } else if self.setup().rules.has_open_information() {
            self.apply(&event);
            self.report_in_the_open(&event);
        } else {
            self.report_event(&event);
            self.apply(&event);
        }
        let stamp = self.stamp();
        self.recorder.event_log.events.push((stamp, event));
    }

    fn apply(&mut self, event: &Event) {
        let situation = &mut *self.situation;
        match event {
            Event::Unit(id, change) => self.apply_change(*id, change),
            Event::Feature { feature, stands } => feature.set(&mut situation.features, *stands),
            Event::Mission(mission) => situation.missions.push(*mission),
            Event::Stores(side, stores) => situation.stores[*side].clone_from(stores),
            Event::Objective { index, holder } => {
                situation.scoreboard.holders[*index] = Some(*holder)
            }
            Event::TurnBegan(turn) => {
                situation.turn = *turn;
                situation.missions.clear();
                situation.round.begin_turn();
                situation
                    .stores
                    .0
                    .iter_mut()
                    .for_each(|stores| stores.begin_turn());
                self.pieces
                    .iter_mut()
                    .for_each(|mut piece| piece.0.begin_turn());
            }
            Event::Reactive(reactive_event) => situation.round.apply(reactive_event),
            Event::GameOver(verdict) => situation.verdict = Some(verdict.clone()),
            Event::Battle(_) | Event::Fired { .. } => {}
        }
    }

    fn apply_change(&mut self, id: UnitId, change: &Change) {
        if let Change::Moved { from, why, .. } = *change {
            let mut sight = self.sight_mut(id);
            (sight.last_step, sight.exposed) = (Some((from, why)), true);
        }
        let unit = &mut self
            .pieces
            .get_mut(self.entity(id))
            .expect("every id has its entity")
            .0;
        let (before, lost) = (unit.at(), strength_lost(unit, change));
        let worth = self.setup.0.worth(unit, lost);
        self.situation.scoreboard.destroyed[id.side().enemy()].0 += worth.0;
        unit.apply(change);
        self.spotting.mark_dirty(&[id]);
        if unit.at() != before {
            before
                .into_iter()
                .for_each(|hex| self.index.stacks[hex].remove(unit));
            before
                .into_iter()
                .for_each(|hex| self.spotting.mark_dirty(&self.index.stacks[hex].units));
            unit.at()
                .into_iter()
                .for_each(|hex| self.index.stacks[hex].add(unit));
        }
    }
}

/// The strength that a change, not yet applied, takes from a unit.
pub fn strength_lost(unit: &Unit, change: &Change) -> u8 {
    match *change {
        Change::Hit { lost, .. } => lost,
        Change::Eliminated { .. } => unit.strength,
        _ => 0,
    }
}
