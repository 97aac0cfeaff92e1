//! The resolver's world as its systems see it.
//!
//! Units, features, stores and the score change only through [`Battlefield::emit`], and a side's
//! knowledge only through [`Battlefield::report`]. The rest of [`super::Intel`] is the referee's
//! notes, which `reports.rs` and `ghosts.rs` write directly, with no event.

use std::{collections::BTreeMap, sync::Arc};

use bevy_ecs::{prelude::*, system::SystemParam};

use super::{
    Event, EventLog, Situation,
    dice::{Key, Purpose},
    sight::{Exposure, LastStep, Spotting},
    unit_index::UnitIndex,
    victory::Claim,
};
use crate::model::{Change, Ground, Hex, PerSide, Points, Setup, Side, Stamp, Story, Unit, UnitId};

/// A unit or asset, as an entity's component.
#[derive(Component)]
pub struct Piece(pub Unit);

#[derive(Resource)]
pub struct BattleSetup(pub Arc<Setup>);

#[derive(Resource)]
pub struct BattleStory(pub Arc<Story>);

/// What has happened since the position was loaded.
#[derive(Resource, Default)]
pub struct Recorder {
    /// The phase and slice now being played.
    pub stamp: Stamp,
    pub event_log: EventLog,
    /// Nobody looks around, and neither side is told anything.
    pub skips_reports: bool,
    /// The best victory that events have given each side as this turn ends.
    pub(super) claims: PerSide<Option<Claim>>,
    /// How often each die has been rolled, so that a second battle in one place gets a new roll.
    times_rolled: BTreeMap<Key, u64>,
}

impl Recorder {
    /// For a turn of so many units. A log that grew by itself would be copied many times.
    pub fn make_room_for(&mut self, units: usize) {
        const USUAL_EVENTS_A_UNIT: usize = 7;
        self.event_log.events.reserve(USUAL_EVENTS_A_UNIT * units);
        if !self.skips_reports {
            for film in &mut self.event_log.films.0 {
                film.reserve(USUAL_EVENTS_A_UNIT * units);
            }
        }
    }
}

/// The parameter through which every system reads and changes the game.
#[derive(SystemParam)]
pub struct Battlefield<'w, 's> {
    pieces: Query<'w, 's, &'static mut Piece>,
    pub(super) index: ResMut<'w, UnitIndex>,
    setup: Res<'w, BattleSetup>,
    story: Res<'w, BattleStory>,
    pub(super) situation: ResMut<'w, Situation>,
    pub(super) spotting: ResMut<'w, Spotting>,
    pub(super) recorder: ResMut<'w, Recorder>,
}

impl Battlefield<'_, '_> {
    pub fn setup(&self) -> &Setup {
        &self.setup.0
    }

    /// The setup, for use while the battlefield is being changed.
    pub fn shared_setup(&self) -> Arc<Setup> {
        self.setup.0.clone()
    }

    pub(super) fn story(&self) -> &Story {
        &self.story.0
    }

    pub(super) fn shared_story(&self) -> Arc<Story> {
        self.story.0.clone()
    }

    pub fn is_storm(&self, turn: u16) -> bool {
        let calendar = &self.setup().calendar;
        calendar.is_storm(&self.situation().weather, turn)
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
        let piece = self.pieces.get(self.entity(id));
        &piece.expect("every id has its entity").0
    }

    pub fn roster(&self, side: Side) -> impl Iterator<Item = &Unit> {
        let pieces = self.pieces.iter_many(&self.index.entities[side]);
        pieces.map(|piece| &piece.0)
    }

    /// Every unit and asset, in id order. That order is not fair: decide nothing by it.
    pub fn units(&self) -> impl Iterator<Item = &Unit> {
        Side::BOTH.into_iter().flat_map(|side| self.roster(side))
    }

    pub fn ids_where(&self, keep: impl Fn(&Unit) -> bool) -> Vec<UnitId> {
        self.units()
            .filter(|unit| keep(unit))
            .map(|unit| unit.id)
            .collect()
    }

    pub fn stack(&self, hex: Hex) -> &[UnitId] {
        self.index.stacks[hex].units()
    }

    pub fn holder(&self, hex: Hex) -> Option<Side> {
        self.stack(hex).first().map(|id| id.side())
    }

    pub fn load(&self, hex: Hex) -> Points {
        self.index.stacks[hex].load()
    }

    /// Whether the unit fits in the hex beside `reserved` points of other newcomers, and meets no
    /// enemy there.
    pub fn has_room(&self, unit: &Unit, hex: Hex, reserved: Points) -> bool {
        self.holder(hex) != Some(unit.side().enemy())
            && self.load(hex) + reserved + unit.profile.size <= self.setup().stacking
    }

    /// Whether `side` is in an enemy zone of control in this hex.
    pub fn in_enemy_zoc(&self, side: Side, hex: Hex) -> bool {
        if !self.index.has_zoc_unit_beside(side.enemy(), hex) {
            return false;
        }
        self.setup().map.neighbours(hex).any(|(dir, next)| {
            self.index.stacks[next].has_zoc()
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
        let Situation { seed, turn, .. } = *self.situation();
        Key::new(seed, turn, self.stamp().slice(), purpose)
    }

    pub fn unit_key(&self, purpose: Purpose, id: UnitId) -> Key {
        self.key(purpose).named(&self.unit(id).profile.key)
    }

    /// A combat or engineering die.
    pub fn roll(&mut self, key: Key) -> u8 {
        let times_rolled = self.recorder.times_rolled.entry(key).or_default();
        let key = key.with(*times_rolled);
        *times_rolled += 1;
        key.roll(self.setup().dice)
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
            Event::Feature { feature, stands } => {
                feature.set(&mut situation.features, *stands);
                self.spotting.note_change_of(*feature);
            }
            Event::Mission(mission) => situation.missions.push(*mission),
            Event::Stores(side, stores) => situation.stores[*side].clone_from(stores),
            Event::Objective { index, holder } => {
                situation.scoreboard.holders[*index] = Some(*holder)
            }
            Event::TurnBegan(turn) => self.begin_turn(*turn),
            Event::Reactive(reactive_event) => situation.round.apply(reactive_event),
            Event::GameOver(verdict) => situation.verdict = Some(verdict.clone()),
            Event::Scored {
                side,
                points,
                award,
            } => situation.scoreboard.award(*side, *points, *award),
            Event::Weather { turns, weather } => weather.settle(&mut situation.weather, *turns),
            Event::StoryFired(index) => {
                situation.fired.insert(*index);
            }
            Event::Battle(_) | Event::Fired { .. } | Event::Message { .. } => {}
        }
    }

    fn begin_turn(&mut self, turn: u16) {
        self.situation.turn = turn;
        self.situation.missions.clear();
        self.situation.round.begin_turn();
        for stores in &mut self.situation.stores.0 {
            stores.begin_turn();
        }
        for mut piece in &mut self.pieces {
            piece.0.begin_turn();
        }
    }

    fn apply_change(&mut self, id: UnitId, change: &Change) {
        if let Change::Moved { from, why, .. } = *change {
            let sight = self.sight_mut(id);
            sight.last_step = Some(LastStep { from, why });
            sight.exposure = Exposure::Exposed;
        }
        let piece = self.pieces.get_mut(self.entity(id));
        let unit = &mut piece.expect("every id has its entity").into_inner().0;

        let worth = self.setup.0.worth(unit, strength_lost(unit, change));
        self.situation.scoreboard.destroyed[id.side().enemy()].0 += worth.0;

        let was_at = unit.at();
        unit.apply(change);
        self.spotting.mark_dirty(&[id]);
        if unit.at() == was_at {
            return;
        }
        if let Some(hex) = was_at {
            self.index.remove(unit, hex);
            self.spotting.mark_dirty(self.index.stacks[hex].units());
        }
        if let Some(hex) = unit.at() {
            self.index.add(unit, hex);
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
