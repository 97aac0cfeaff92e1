//! The resolver: a private ECS world in which a position is loaded, played and taken out again.

use std::cell::RefCell;

use bevy_ecs::{
    prelude::*,
    schedule::{LogLevel, ScheduleBuildSettings, SingleThreadedExecutor},
    system::ScheduleSystem,
};

use super::{
    Event, EventLog, GameState, Position,
    battlefield::{BattleSetup, BattleStory, Piece, Recorder},
    reactive,
    sight::{Sight, Spotting},
    unit_index::{Stack, UnitIndex},
    wego,
};
use crate::model::{
    Deployment, PerSide, Placing, Plan, RuleSet, Side, Stamped, Unit, Whereabouts,
    reactive::ReactiveDecision,
};

/// Each thread has one, and reuses it. It is not the window's world, where any system could read
/// hidden units.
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

    /// Starts a game, unless the sides are first to place their units.
    pub fn open(&mut self, deployment: &Deployment, seed: u64) -> Position {
        let deployed = Position::deployed(deployment, seed);
        if deployed.situation().is_deploying {
            return deployed;
        }
        self.set_up(deployed)
    }

    /// Starts a game from two legal placings.
    pub fn deploy(&mut self, position: &Position, placings: &PerSide<Placing>) -> Position {
        let mut deployed = position.clone();
        deployed.state.situation.is_deploying = false;
        for side in Side::BOTH {
            for (id, &at) in &placings[side] {
                deployed.state.rosters[side][id.index()].whereabouts = Whereabouts::At(at);
            }
        }
        self.set_up(deployed)
    }

    /// Under WEGO, works out supply and lets both sides look around.
    fn set_up(&mut self, deployed: Position) -> Position {
        match deployed.setup.rules {
            RuleSet::Wego => {
                self.load(&deployed);
                self.wego.open(&mut self.world);
                let (position, _) = self.unload();
                position
            }
            RuleSet::Reactive(_) => deployed,
        }
    }

    /// Plays one WEGO turn from two legal plans.
    pub fn resolve(&mut self, position: &Position, plans: PerSide<Plan>) -> (Position, EventLog) {
        self.load(position);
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
    pub fn play(
        &mut self,
        position: &Position,
        decision: ReactiveDecision,
    ) -> (Position, EventLog) {
        self.load(position);
        self.reactive.play(&mut self.world, decision);
        self.unload()
    }

    fn load(&mut self, position: &Position) {
        let Position {
            setup,
            story,
            state,
        } = position;
        let entities = PerSide::from_fn(|side| self.spawn(&state.rosters[side]));
        let mut stacks = setup.map.terrain.filled(Stack::default());
        for unit in position.units() {
            if let Some(hex) = unit.at() {
                stacks[hex].add(unit);
            }
        }
        self.world.insert_resource(UnitIndex { entities, stacks });
        self.world.insert_resource(BattleSetup(setup.clone()));
        self.world.insert_resource(BattleStory(story.clone()));
        self.world.insert_resource(state.situation.clone());
        self.world.insert_resource(Spotting::new(position));
        self.world.insert_resource(Recorder::default());
    }

    fn unload(&mut self) -> (Position, EventLog) {
        let BattleSetup(setup) = self.take();
        let BattleStory(story) = self.take();
        let situation = self.take();
        let UnitIndex { entities, .. } = self.take();
        let Recorder { event_log, .. } = self.take();
        let rosters = PerSide::from_fn(|side| self.despawn(&entities[side]));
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

    fn spawn(&mut self, roster: &[Unit]) -> Vec<Entity> {
        let mut entities = Vec::with_capacity(roster.len());
        for unit in roster {
            let entity = self.world.spawn((Piece(unit.clone()), Sight::default()));
            entities.push(entity.id());
        }
        entities
    }

    fn despawn(&mut self, entities: &[Entity]) -> Vec<Unit> {
        let mut roster = Vec::with_capacity(entities.len());
        for &entity in entities {
            if let Some(Piece(unit)) = self.world.get(entity) {
                roster.push(unit.clone());
            }
            self.world.despawn(entity);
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
