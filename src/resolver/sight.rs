//! Sight: who watches which hex, and what a look around turns up.

use bevy_ecs::prelude::*;

use super::{Position, battlefield::Battlefield, ghosts::GhostIndex};
use crate::{
    knowledge::Report,
    model::{
        Feature, Grid, Hex, Kind, Mission, MissionKind, PerSide, Setup, Side, Step, Unit, UnitId,
    },
};

#[derive(Component, Default)]
pub struct Sight {
    /// The hex whose field of view this unit has entered in the [`Spotting`], and whether that was by night.
    post: Option<(Hex, bool)>,
    /// It has moved or fired this turn, so cover does not hide it.
    pub exposed: bool,
    pub last_step: Option<(Hex, Step)>,
}

/// How many of a side's units watch a hex: at all, with a scout's eye, and from next to it or overhead.
#[derive(Clone, Copy, Default)]
pub struct Spotters {
    pub any: i32,
    pub scouts: i32,
    pub close: i32,
}

#[derive(Resource)]
pub struct Spotting {
    spotters: PerSide<Grid<Spotters>>,
    /// The units of which there may be news: they have changed, or so has what watches their hex. A look asks after no
    /// others.
    dirty: Vec<UnitId>,
    /// Whether the last look was by night. With none, the next asks after everyone.
    light: Option<bool>,
    pub(super) ghosts: PerSide<GhostIndex>,
}

impl Spotting {
    pub fn new(Position { setup, state }: &Position) -> Self {
        let everywhere = i32::from(!setup.fog);
        let spotters = PerSide::from_fn(|_| {
            setup.map.terrain.filled(Spotters {
                any: everywhere,
                scouts: 0,
                close: everywhere,
            })
        });
        let ghosts = PerSide::from_fn(|side| GhostIndex::of(&state.situation.intel[side]));
        Self {
            spotters,
            dirty: Vec::new(),
            light: None,
            ghosts,
        }
    }

    pub(super) fn spotters_of(&self, side: Side, hex: Hex) -> Spotters {
        self.spotters[side][hex]
    }

    fn sees(&self, side: Side, hex: Hex) -> bool {
        self.spotters[side]
            .get(hex)
            .is_some_and(|spotters| spotters.any > 0)
    }

    pub(super) fn mark_dirty(&mut self, units: &[UnitId]) {
        self.dirty.extend(units);
    }

    pub fn fly_over(&mut self, setup: &Setup, mission: &Mission) {
        self.light = None;
        for hex in mission.area(setup) {
            self.spotters[mission.side][hex].any += 1;
            self.spotters[mission.side][hex].close += 1;
        }
    }
}

impl Battlefield<'_, '_> {
    pub(super) fn sight_mut(&mut self, id: UnitId) -> Mut<'_, Sight> {
        self.sights
            .get_mut(self.entity(id))
            .expect("every id has its entity")
    }

    pub(super) fn sight(&self, id: UnitId) -> &Sight {
        self.sights
            .get(self.entity(id))
            .expect("every id has its entity")
    }

    /// Whether a side would see troops in a hex. Those that have moved or fired this turn are exposed.
    pub(super) fn can_see_troops(&self, side: Side, hex: Hex, are_exposed: bool) -> bool {
        let spotters = self.spotting.spotters_of(side, hex);
        let has_cover = || self.setup().tables.terrain[&self.setup().map.terrain[hex]].cover;
        spotters.close > 0 || (spotters.any > 0 && (are_exposed || !has_cover()))
    }

    pub fn expose(&mut self, id: UnitId) {
        self.sight_mut(id).exposed = true;
        self.spotting.mark_dirty(&[id]);
    }

    /// Brings both sides' knowledge up to date. Call it between any two steps of one unit.
    pub fn look(&mut self) {
        self.look_as_in_turn(self.situation().turn);
    }

    pub fn look_as_in_turn(&mut self, turn: u16) {
        if self.skips_reports() {
            return;
        }
        let is_night = self.setup().calendar.is_night(turn);
        if self.spotting.light.replace(is_night) != Some(is_night) {
            self.spotting.dirty = self.ids_where(|_| true);
        }
        self.move_viewpoints(is_night);
        let mut dirty = std::mem::take(&mut self.spotting.dirty);
        dirty.sort_unstable();
        dirty.dedup();
        for side in Side::BOTH {
            self.look_for_enemies(side, &dirty);
            self.look_at_the_ground(side);
            self.look_at_the_sky(side);
        }
    }

    fn move_viewpoints(&mut self, is_night: bool) {
        let (setup, post_of) = (self.shared_setup(), |unit: &Unit| {
            unit.at().map(|at| (at, is_night))
        });
        for id in self
            .spotting
            .dirty
            .clone()
            .into_iter()
            .filter(|_| setup.fog)
        {
            let (kind, now) = (self.unit(id).kind(), post_of(self.unit(id)));
            let before = std::mem::replace(&mut self.sight_mut(id).post, now);
            let Spotting {
                spotters, dirty, ..
            } = &mut *self.spotting;
            let watch = &mut spotters[id.side()];
            for (post, change) in [(before, -1), (now, 1)]
                .into_iter()
                .filter(|_| before != now)
            {
                let Some((post, is_night)) = post else {
                    continue;
                };
                for hex in setup.field_of_view(kind, post, is_night) {
                    watch[hex].any += change;
                    dirty.extend(
                        self.index.stacks[hex]
                            .units
                            .iter()
                            .filter(|other| other.side() != id.side()),
                    );
                    watch[hex].scouts += change * i32::from(kind == Kind::Recon);
                    watch[hex].close += change * i32::from(hex.distance(post) <= 1);
                }
            }
        }
    }

    fn look_at_the_ground(&mut self, side: Side) {
        let (situation, setup) = (self.situation(), self.setup());
        let known = &situation.intel[side].knowledge;
        let in_sight = |feature: &&Feature| {
            feature
                .hexes()
                .into_iter()
                .any(|hex| self.spotting.sees(side, hex))
        };
        let changed = situation
            .features
            .symmetric_difference(&known.features)
            .filter(in_sight);
        let features = changed.map(|&feature| Report::Feature {
            feature,
            stands: situation.features.contains(&feature),
        });
        let objectives = setup
            .objectives
            .iter()
            .enumerate()
            .filter_map(|(index, objective)| {
                let holder = situation.scoreboard.holders[index]?;
                let is_news = known.scoreboard.holders[index] != Some(holder)
                    && self.spotting.sees(side, objective.at);
                is_news.then_some(Report::Objective { index, holder })
            });
        let reports: Vec<Report> = features.chain(objectives).collect();
        reports
            .into_iter()
            .for_each(|report| self.report(side, report));
    }

    /// Troops notice the aircraft and raiders that are harassing them.
    fn look_at_the_sky(&mut self, side: Side) {
        let (situation, setup) = (self.situation(), self.setup());
        let harasses = |mission: &&Mission| {
            mission.is(side.enemy(), MissionKind::Interdict)
                || mission.is(side.enemy(), MissionKind::Raid)
        };
        let overhead = |mission: &Mission| {
            !setup.fog
                || mission
                    .area(setup)
                    .any(|hex| self.holder(hex) == Some(side))
        };
        let anonymous = situation
            .missions
            .iter()
            .filter(harasses)
            .map(|&mission| Mission {
                asset: None,
                ..mission
            });
        let mut noticed: Vec<Mission> = anonymous
            .filter(|mission| {
                !situation.intel[side].knowledge.missions.contains(mission) && overhead(mission)
            })
            .collect();
        noticed.sort_by_key(|mission| (mission.at, mission.kind));
        noticed.dedup();
        noticed
            .into_iter()
            .for_each(|mission| self.report(side, Report::Mission(mission)));
    }
}
