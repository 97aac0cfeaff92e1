//! The resolver: a private ECS world in which a position is loaded, played and taken out again.

use std::{cell::RefCell, sync::Arc};

use bevy_ecs::{
    prelude::*,
    schedule::{LogLevel, ScheduleBuildSettings, SingleThreadedExecutor},
    system::ScheduleSystem,
};

use super::{
    Event, EventLog, GameState, Position,
    battlefield::{BattleSetup, BattleStory, Piece, Recorder},
    reactive,
    sight::Spotting,
    unit_index::UnitIndex,
    wego,
};
use crate::model::{
    Deployment, PerSide, Placing, Plan, Replacements, RuleSet, Side, Stamped, Unit, Whereabouts,
    reactive::ReactiveDecision,
};

/// Each thread has one, and reuses it. It is not the window's world, where any system could read
/// hidden units.
#[derive(Default)]
pub struct Resolver {
    world: World,
    wego: wego::Schedules,
    reactive: reactive::Schedules,
    /// The last position's, with its stacks emptied. The next one reuses its entities.
    spare_index: UnitIndex,
}

thread_local! { static RESOLVER: RefCell<Resolver> = RefCell::default(); }

impl Resolver {
    /// Lends this thread's resolver.
    pub fn with<T>(work: impl FnOnce(&mut Self) -> T) -> T {
        RESOLVER.with_borrow_mut(work)
    }

    /// Starts a game, unless the sides are first to place their units.
    pub fn open(&mut self, deployment: &Deployment, seed: u64) -> Position {
        let deployed = Position::deployed(deployment, seed);
        if deployed.situation().is_deploying {
            return deployed;
        }
        self.set_up(deployed)
    }

    /// Starts a game from two legal placings, and the replacements that each side has given out.
    pub fn deploy(
        &mut self,
        position: &Position,
        placings: &PerSide<Placing>,
        replacements: &PerSide<Replacements>,
    ) -> Position {
        let mut deployed = position.clone();
        deployed.state.situation.is_deploying = false;
        for side in Side::BOTH {
            let roster = &mut deployed.state.rosters[side];
            for (id, &at) in &placings[side] {
                roster[id.index()].whereabouts = Whereabouts::At(at);
            }
            if let Some(carry_over) = deployed.state.situation.carry_over[side].take() {
                carry_over.set_strengths(roster, &replacements[side], &deployed.setup);
                Arc::make_mut(&mut deployed.story).orders_of_battle[side] =
                    deployed.setup.order_of_battle(roster);
            }
        }
        self.set_up(deployed)
    }

    /// Under WEGO, works out supply and lets both sides look around.
    fn set_up(&mut self, deployed: Position) -> Position {
        match deployed.setup.rules {
            RuleSet::Wego => {
                self.load(&deployed, Spotting::new(&deployed));
                self.wego.open(&mut self.world);
                let (position, _) = self.unload();
                position
            }
            RuleSet::Reactive(_) => deployed,
        }
    }

    /// Plays one WEGO turn from two legal plans.
    pub fn resolve(&mut self, position: &Position, plans: PerSide<Plan>) -> (Position, EventLog) {
        self.load(position, Spotting::new(position));
        self.wego.play_turn(&mut self.world, plans);
        self.unload()
    }

    /// Plays a WEGO turn without sight or reports, so that it is quick and makes no films. Scouts
    /// then know of every enemy beside them.
    pub fn try_out(
        &mut self,
        position: &Position,
        plans: PerSide<Plan>,
    ) -> (Position, Stamped<Event>) {
        self.load(position, Spotting::blind(position));
        self.world.resource_mut::<Recorder>().skips_reports = true;
        self.wego.play_turn(&mut self.world, plans);
        let (position, event_log) = self.unload();
        (position, event_log.events)
    }

    /// Opens a Reactive turn, up to its first go.
    pub fn begin_turn(&mut self, position: &Position) -> (Position, EventLog) {
        self.load(position, Spotting::blind(position));
        self.reactive.begin_turn(&mut self.world);
        self.unload()
    }

    /// Plays one legal Reactive decision.
    pub fn play(
        &mut self,
        position: &Position,
        decision: ReactiveDecision,
    ) -> (Position, EventLog) {
        self.load(position, Spotting::blind(position));
        self.reactive.play(&mut self.world, decision);
        self.unload()
    }

    fn load(&mut self, position: &Position, spotting: Spotting) {
        let Position {
            setup,
            story,
            state,
        } = position;
        let mut index = std::mem::take(&mut self.spare_index);
        index.fit(&setup.map);
        for side in Side::BOTH {
            self.put_in(&state.rosters[side], &mut index.entities[side]);
        }
        for unit in position.units() {
            if let Some(hex) = unit.at() {
                index.add(unit, hex);
            }
        }
        self.world.insert_resource(index);
        self.world.insert_resource(BattleSetup(setup.clone()));
        self.world.insert_resource(BattleStory(story.clone()));
        self.world.insert_resource(state.situation.clone());
        self.world.insert_resource(spotting);
        self.world.insert_resource(Recorder::default());
    }

    fn unload(&mut self) -> (Position, EventLog) {
        let BattleSetup(setup) = self.take();
        let BattleStory(story) = self.take();
        let situation = self.take();
        let mut index: UnitIndex = self.take();
        let Recorder { event_log, .. } = self.take();
        let rosters = PerSide::from_fn(|side| self.copy_out(&index.entities[side]));
        for unit in rosters.0.iter().flatten() {
            if let Some(hex) = unit.at() {
                index.remove(unit, hex);
            }
        }
        self.spare_index = index;
        // Removals are logged until the trackers are cleared, which only a running app does itself.
        self.world.clear_trackers();
        let state = GameState { rosters, situation };
        (
            Position {
                setup,
                story,
                state,
            },
            event_log,
        )
    }

    /// Leaves one entity in `entities` for each unit of the roster.
    fn put_in(&mut self, roster: &[Unit], entities: &mut Vec<Entity>) {
        for spare in entities.drain(roster.len().min(entities.len())..) {
            self.world.despawn(spare);
        }
        entities.resize_with(roster.len(), || self.world.spawn_empty().id());
        let pieces = roster.iter().cloned().map(Piece);
        self.world
            .insert_batch(entities.iter().copied().zip(pieces));
    }

    fn copy_out(&self, entities: &[Entity]) -> Vec<Unit> {
        let mut roster = Vec::with_capacity(entities.len());
        for &entity in entities {
            if let Some(Piece(unit)) = self.world.get(entity) {
                roster.push(unit.clone());
            }
        }
        roster
    }

    fn take<R: Resource>(&mut self) -> R {
        self.world
            .remove_resource()
            .expect("loading inserts every resource")
    }
}

/// A schedule that runs its systems one after another, and refuses to build if their order is open.
pub(super) fn chain<M>(systems: impl IntoScheduleConfigs<ScheduleSystem, M>) -> Schedule {
    let mut schedule = Schedule::default();
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.set_build_settings(ScheduleBuildSettings {
        ambiguity_detection: LogLevel::Error,
        ..Default::default()
    });
    schedule.add_systems(systems.chain());
    schedule
}
