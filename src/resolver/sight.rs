//! Sight: who can see which hex, and what a look around turns up.
//!
//! Rulebook: "Fog of war" in docs/rules-wego.md.

use std::{collections::BTreeSet, mem};

use bevy_ecs::prelude::*;

use super::{Position, battlefield::Battlefield, ghosts::GhostIndex};
use crate::{
    knowledge::Report,
    model::{Feature, Grid, Hex, Kind, Mission, MissionKind, PerSide, Setup, Side, Step, UnitId},
    rules::{Spot, add_field_of_view},
};

/// How a unit sees and is seen.
#[derive(Clone, Default)]
pub struct Sight {
    /// The viewpoint whose field of view is counted for this unit in [`Spotting`].
    viewpoint: Option<Viewpoint>,
    /// That field of view.
    seen: Vec<Hex>,
    pub exposure: Exposure,
    pub last_step: Option<LastStep>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Viewpoint {
    at: Hex,
    is_night: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Exposure {
    #[default]
    Quiet,
    /// It has moved or fired this turn, so cover does not hide it.
    Exposed,
}

#[derive(Clone, Copy)]
pub struct LastStep {
    pub from: Hex,
    pub why: Step,
}

/// How many of a side's units can see a hex.
#[derive(Clone, Copy, Default)]
pub struct Spotters {
    pub any: i32,
    pub scouts: i32,
    /// Those next to it or overhead.
    pub close: i32,
}

impl Spotters {
    /// Adds to the counts. Returns whether the side now sees the hex any better or worse.
    fn add(&mut self, change: i32, is_scout: bool, is_close: bool) -> bool {
        let begins_or_ends = |count: &mut i32| {
            let was_none = *count == 0;
            *count += change;
            was_none | (*count == 0)
        };
        let mut has_changed = begins_or_ends(&mut self.any);
        if is_scout {
            has_changed |= begins_or_ends(&mut self.scouts);
        }
        if is_close {
            has_changed |= begins_or_ends(&mut self.close);
        }
        has_changed
    }
}

/// What each side can see. It is kept up to date unit by unit, so that a look is cheap.
#[derive(Resource, Default)]
pub struct Spotting {
    /// In the order of each roster.
    sights: PerSide<Vec<Sight>>,
    spots: Grid<Spot>,
    spotters: PerSide<Grid<Spotters>>,
    /// The units of which there may be news: they have changed, or how well their hex is seen.
    /// A look checks no others.
    dirty: Vec<UnitId>,
    /// Whether the last look was by night. With `None`, the next one checks every unit.
    was_night: Option<bool>,
    /// The features that a side may be wrong about. A look checks no others.
    unconfirmed: PerSide<BTreeSet<Feature>>,
    pub(super) ghosts: PerSide<GhostIndex>,
}

impl Spotting {
    /// It has no map, and is for play in which nobody looks.
    pub fn blind(position: &Position) -> Self {
        let rosters = &position.state.rosters;
        Self {
            sights: PerSide::from_fn(|side| vec![Sight::default(); rosters[side].len()]),
            ..Self::default()
        }
    }

    pub fn new(position: &Position) -> Self {
        let Position { setup, state, .. } = position;
        let mut everywhere = Spotters::default();
        if !setup.fog {
            everywhere.any = 1;
            everywhere.close = 1;
        }
        let terrain = &setup.map.terrain;
        let truth = &state.situation.features;
        let unconfirmed = |side: Side| {
            let intel = &state.situation.intel[side];
            let known = &intel.knowledge.features;
            truth.symmetric_difference(known).copied().collect()
        };
        Self {
            spotters: PerSide::from_fn(|_| terrain.filled(everywhere)),
            spots: Grid::from_fn(terrain.width(), terrain.height(), |hex| setup.spot(hex)),
            unconfirmed: PerSide::from_fn(unconfirmed),
            ghosts: PerSide::from_fn(|side| GhostIndex::of(&state.situation.intel[side])),
            ..Self::blind(position)
        }
    }

    pub(super) fn spotters_of(&self, side: Side, hex: Hex) -> Spotters {
        self.spotters[side][hex]
    }

    fn sees(&self, side: Side, hex: Hex) -> bool {
        let spotters = self.spotters[side].get(hex);
        spotters.is_some_and(|spotters| spotters.any > 0)
    }

    pub(super) fn mark_dirty(&mut self, units: &[UnitId]) {
        self.dirty.extend(units);
    }

    pub(super) fn note_change_of(&mut self, feature: Feature) {
        for side in Side::BOTH {
            self.unconfirmed[side].insert(feature);
        }
    }

    /// Counts a reconnaissance flight among the spotters of its area.
    pub fn fly_over(&mut self, setup: &Setup, mission: &Mission) {
        self.was_night = None;
        for hex in mission.area(setup) {
            let spotters = &mut self.spotters[mission.side][hex];
            spotters.any += 1;
            spotters.close += 1;
        }
    }
}

impl Battlefield<'_, '_> {
    #[inline]
    pub(super) fn sight_mut(&mut self, id: UnitId) -> &mut Sight {
        &mut self.spotting.sights[id.side()][id.index()]
    }

    #[inline]
    pub(super) fn sight(&self, id: UnitId) -> &Sight {
        &self.spotting.sights[id.side()][id.index()]
    }

    /// Whether a side would see troops in a hex.
    pub(super) fn can_see_troops(&self, side: Side, hex: Hex, exposure: Exposure) -> bool {
        let spotters = self.spotting.spotters_of(side, hex);
        if spotters.close > 0 {
            return true;
        }
        spotters.any > 0 && (exposure == Exposure::Exposed || !self.has_cover(hex))
    }

    fn has_cover(&self, hex: Hex) -> bool {
        self.ground().terrain(hex).is_some_and(|row| row.cover)
    }

    pub fn expose(&mut self, id: UnitId) {
        self.sight_mut(id).exposure = Exposure::Exposed;
        self.spotting.mark_dirty(&[id]);
    }

    /// Brings both sides' knowledge up to date. Call it between any two steps of one unit.
    pub fn look(&mut self) {
        self.look_as_in_turn(self.situation().turn);
    }

    /// Looks by day or by night, whichever it is in that turn.
    pub fn look_as_in_turn(&mut self, turn: u16) {
        if self.skips_reports() {
            return;
        }
        let is_night = self.setup().calendar.is_night(turn);
        if self.spotting.was_night != Some(is_night) {
            self.spotting.was_night = Some(is_night);
            self.spotting.dirty = self.units().map(|unit| unit.id).collect();
        }
        if self.setup().fog {
            self.move_viewpoints(is_night);
        }
        let mut dirty = mem::take(&mut self.spotting.dirty);
        dirty.sort_unstable();
        dirty.dedup();
        for side in Side::BOTH {
            self.look_for_enemies(side, &dirty);
            self.look_for_features(side);
            self.look_at_objectives(side);
            self.look_for_missions(side);
        }
    }

    fn move_viewpoints(&mut self, is_night: bool) {
        let setup = self.shared_setup();
        let mut spare = Vec::new();
        for id in self.spotting.dirty.clone() {
            let unit = self.unit(id);
            let kind = unit.kind();
            let now = unit.at().map(|at| Viewpoint { at, is_night });
            let sight = self.sight_mut(id);
            let before = mem::replace(&mut sight.viewpoint, now);
            if before == now {
                continue;
            }
            let seen_before = mem::take(&mut sight.seen);
            let mut seen = mem::take(&mut spare);
            seen.clear();
            // The new field comes first, so that a hex in both is never out of sight.
            if let Some(Viewpoint { at, .. }) = now {
                let spot = |hex| self.spotting.spots.get(hex).copied();
                add_field_of_view(at, setup.sight_range(kind, at, is_night), spot, &mut seen);
                self.count_spotter(id.side(), kind, at, &seen, 1);
            }
            if let Some(Viewpoint { at, .. }) = before {
                self.count_spotter(id.side(), kind, at, &seen_before, -1);
            }
            self.sight_mut(id).seen = seen;
            spare = seen_before;
        }
    }

    /// Adds `change` to the spotters of each hex that a unit sees from `at`.
    fn count_spotter(&mut self, side: Side, kind: Kind, at: Hex, seen: &[Hex], change: i32) {
        let is_scout = kind == Kind::Recon;
        let Spotting {
            spotters, dirty, ..
        } = &mut *self.spotting;
        let spotters = &mut spotters[side];
        // The nearest come first.
        let close = seen.iter().take_while(|hex| hex.distance(at) <= 1).count();
        for (place, &hex) in seen.iter().enumerate() {
            if spotters[hex].add(change, is_scout, place < close) {
                let units = self.index.stacks[hex].units().iter();
                dirty.extend(units.filter(|other| other.side() != side));
            }
        }
    }

    fn look_for_features(&mut self, side: Side) {
        let mut seen = Vec::new();
        for &feature in &self.spotting.unconfirmed[side] {
            let mut hexes = feature.hexes().into_iter();
            if hexes.any(|hex| self.spotting.sees(side, hex)) {
                seen.push(feature);
            }
        }
        for feature in seen {
            self.spotting.unconfirmed[side].remove(&feature);
            let stands = self.ground().has(feature);
            let known = &self.situation().intel[side].knowledge.features;
            if known.contains(&feature) != stands {
                self.report(side, Report::Feature { feature, stands });
            }
        }
    }

    fn look_at_objectives(&mut self, side: Side) {
        for index in 0..self.setup().objectives.len() {
            let known = &self.situation().intel[side].knowledge.scoreboard;
            if let Some(holder) = self.situation().scoreboard.holders[index]
                && known.holders[index] != Some(holder)
                && self.spotting.sees(side, self.setup().objectives[index].at)
            {
                self.report(side, Report::Objective { index, holder });
            }
        }
    }

    /// Troops notice the aircraft and raiders that are harassing them, but not who they are.
    fn look_for_missions(&mut self, side: Side) {
        let known = &self.situation().intel[side].knowledge.missions;
        let mut noticed = Vec::new();
        for &mission in &self.situation().missions {
            let harasses = mission.is(side.enemy(), MissionKind::Interdict)
                || mission.is(side.enemy(), MissionKind::Raid);
            let anonymous = Mission {
                asset: None,
                ..mission
            };
            if harasses && !known.contains(&anonymous) && self.notices(side, &mission) {
                noticed.push(anonymous);
            }
        }
        noticed.sort_by_key(|mission| (mission.at, mission.kind));
        noticed.dedup();
        for mission in noticed {
            self.report(side, Report::Mission(mission));
        }
    }

    fn notices(&self, side: Side, mission: &Mission) -> bool {
        let setup = self.setup();
        !setup.fog
            || mission
                .area(setup)
                .any(|hex| self.holder(hex) == Some(side))
    }
}
