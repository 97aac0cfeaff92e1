//! The resolver: a private ECS world in which a position is loaded, played and taken out again.

use std::cell::RefCell;

use bevy_ecs::{
    prelude::*,
    schedule::{LogLevel, ScheduleBuildSettings, SingleThreadedExecutor},
    system::ScheduleSystem,
};

use super::{
    Event, EventLog, GameState, Position,
    battlefield::{BattleSetup, Piece, Recorder, Stack, UnitIndex},
    reactive,
    sight::{Sight, Spotting},
    wego,
};
use crate::model::{Deployment, PerSide, Plan, Stamped, reactive::ReactiveDecision};

/// Each thread has one, and reuses it. It is not the window's world, where any system could read hidden units.
#[derive(Default)]
pub struct Resolver {
    world: World,
    wego: wego::Schedules,
    reactive: reactive::Schedules,
}

thread_local! { static RESOLVER: RefCell<Resolver> = RefCell::default(); }

impl Resolver {
    /// Lends this thread's resolver.
    pub fn with<T>(work: impl FnOnce(&mut Self) -> T) -> T {
        RESOLVER.with_borrow_mut(work)
    }

    /// Starts a game: under WEGO, that works out supply and lets both sides look around.
    pub fn open(&mut self, deployment: &Deployment, seed: u64) -> Position {
        let seeded = Position::deployed(deployment, seed);
        if seeded.setup.rules.has_open_information() {
            return seeded;
        }
        self.load(&seeded);
        self.wego.open(&mut self.world);
        self.unload().0
    }

    /// Plays one WEGO turn from two legal plans.
    pub fn resolve(&mut self, position: &Position, plans: PerSide<Plan>) -> (Position, EventLog) {
        self.load(position);
        self.wego.play_turn(&mut self.world, plans);
        self.unload()
    }

    /// Plays a WEGO turn in which nobody keeps watch, so that it is quick and makes no films. Scouts then know of
    /// every enemy beside them.
    pub fn try_out(
        &mut self,
        position: &Position,
        plans: PerSide<Plan>,
    ) -> (Position, Stamped<Event>) {
        self.load(position);
        self.world.resource_mut::<Recorder>().skips_reports = true;
        self.wego.play_turn(&mut self.world, plans);
        let (position, event_log) = self.unload();
        (position, event_log.events)
    }

    /// Opens a Reactive turn, up to its first go.
    pub fn begin_turn(&mut self, position: &Position) -> (Position, EventLog) {
        self.load(position);
        self.reactive.begin_turn(&mut self.world);
        self.unload()
    }

    /// Plays one legal Reactive decision.
    pub fn play(&mut self, position: &Position, go: ReactiveDecision) -> (Position, EventLog) {
        self.load(position);
        self.reactive.play(&mut self.world, go);
        self.unload()
    }

    fn load(&mut self, position: &Position) {
        let Position { setup, state } = position;
        let mut stacks = setup.map.terrain.filled(Stack::default());
        let entities = PerSide::from_fn(|side| {
            let spawned = state.rosters[side].iter().map(|unit| {
                unit.at().into_iter().for_each(|hex| stacks[hex].add(unit));
                self.world
                    .spawn((Piece(unit.clone()), Sight::default()))
                    .id()
            });
            spawned.collect()
        });
        self.world.insert_resource(UnitIndex { entities, stacks });
        self.world.insert_resource(BattleSetup(setup.clone()));
        self.world.insert_resource(state.situation.clone());
        self.world.insert_resource(Spotting::new(position));
        self.world.insert_resource(Recorder::default());
    }

    fn unload(&mut self) -> (Position, EventLog) {
        let BattleSetup(setup) = self.take();
        let situation = self.take();
        let (UnitIndex { entities, .. }, Recorder { event_log, .. }) = (self.take(), self.take());
        let rosters = PerSide::from_fn(|side| {
            let units = entities[side].iter().filter_map(|&entity| {
                let entity = self.world.entity_mut(entity);
                let unit = entity.get::<Piece>().map(|piece| piece.0.clone());
                entity.despawn();
                unit
            });
            units.collect()
        });
        // Removals are logged until the trackers are cleared, which only a running app does by itself.
        self.world.clear_trackers();
        (
            Position {
                setup,
                state: GameState { rosters, situation },
            },
            event_log,
        )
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
