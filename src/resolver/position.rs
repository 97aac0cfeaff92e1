//! The whole truth of a game between two decisions.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use bevy_ecs::prelude::Resource;
use serde::{Deserialize, Serialize};

use crate::{
    knowledge::{BusyContacts, ContactId, Knowledge, SideView},
    model::{
        CarryOver, Deployment, Features, Mission, PerSide, Score, Scoreboard, SettledWeather,
        Setup, Side, Stores, Story, Unit, UnitId, Verdict, reactive::ReactiveTurn,
    },
    rules::reactive::{Board, TurnConditions},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub setup: Arc<Setup>,
    pub story: Arc<Story>,
    pub state: GameState,
}

/// The part of a position that changes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct GameState {
    pub rosters: PerSide<Vec<Unit>>,
    pub situation: Situation,
}

/// All that changes but the units.
#[derive(Resource, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Situation {
    pub seed: u64,
    pub turn: u16,
    pub features: Features,
    #[serde(rename = "standing")]
    pub scoreboard: Scoreboard,
    pub stores: PerSide<Stores>,
    pub missions: Vec<Mission>,
    pub round: ReactiveTurn,
    pub intel: PerSide<Intel>,
    pub verdict: Option<Verdict>,
    #[serde(default)]
    pub weather: SettledWeather,
    /// The story's events that have fired, by their index.
    #[serde(default)]
    pub fired: BTreeSet<usize>,
    /// The sides that have zones have yet to place their units, and nobody has looked around.
    #[serde(default)]
    pub is_deploying: bool,
    /// In a campaign, what each side has to spend as it deploys. It goes once both have.
    #[serde(default)]
    pub carry_over: PerSide<Option<CarryOver>>,
}

impl Situation {
    pub fn conditions(&self, setup: &Setup) -> TurnConditions {
        TurnConditions {
            turn: self.turn,
            is_storm: setup.calendar.is_storm(&self.weather, self.turn),
        }
    }
}

/// A side's knowledge, with the referee's notes that tie it to the truth.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Intel {
    pub knowledge: Knowledge,
    /// The contact that stands for each enemy unit. The side is never told this.
    pub contact_of: BTreeMap<UnitId, ContactId>,
    pub contacts_made: u32,
    /// The enemy losses that this side has seen.
    pub witnessed: Score,
}

impl Intel {
    /// Before anyone has looked around, a side knows every feature but the enemy's own.
    fn opening(side: Side, features: &Features, scoreboard: &Scoreboard) -> Self {
        let known_features = features
            .iter()
            .copied()
            .filter(|feature| feature.owner() != Some(side.enemy()))
            .collect();
        Self {
            knowledge: Knowledge {
                contacts: BTreeMap::new(),
                features: known_features,
                scoreboard: scoreboard.clone(),
                missions: Vec::new(),
                weather: SettledWeather::new(),
                busy: Some(BusyContacts::default()),
            },
            contact_of: BTreeMap::new(),
            contacts_made: 0,
            witnessed: Score(0),
        }
    }
}

impl Position {
    /// The forces as deployed, before [`super::Resolver::open`] has let anyone look around.
    pub(super) fn deployed(deployment: &Deployment, seed: u64) -> Self {
        let Deployment {
            setup,
            story,
            rosters,
            features,
            stores,
            deploys_only_in_campaigns,
            carry_over,
        } = deployment.clone();
        let scoreboard = Scoreboard::opening(&setup);
        let intel = PerSide::from_fn(|side| Intel::opening(side, &features, &scoreboard));
        let has_zones = setup.sides.0.iter().any(|side| !side.zones.is_empty());
        let situation = Situation {
            seed,
            turn: 1,
            features,
            scoreboard,
            stores,
            missions: Vec::new(),
            round: ReactiveTurn::default(),
            intel,
            verdict: None,
            weather: SettledWeather::new(),
            fired: BTreeSet::new(),
            is_deploying: (has_zones && !deploys_only_in_campaigns)
                || carry_over.0.iter().any(Option::is_some),
            carry_over,
        };
        Self {
            setup,
            story,
            state: GameState { rosters, situation },
        }
    }

    /// The same battle in another state.
    pub fn with_state(&self, state: GameState) -> Self {
        Self {
            setup: self.setup.clone(),
            story: self.story.clone(),
            state,
        }
    }

    pub fn situation(&self) -> &Situation {
        &self.state.situation
    }

    pub fn unit(&self, id: UnitId) -> &Unit {
        &self.state.rosters[id.side()][id.index()]
    }

    pub fn units(&self) -> impl Iterator<Item = &Unit> {
        self.state.rosters.0.iter().flatten()
    }

    /// The position for the Reactive rules, if those are the rules.
    pub fn reactive_board(&self) -> Option<Board<'_>> {
        let situation = self.situation();
        let rosters = PerSide::from_fn(|side| self.state.rosters[side].iter().collect());
        Board::new(
            &self.setup,
            &situation.features,
            &situation.round,
            situation.conditions(&self.setup),
            rosters,
        )
    }

    pub fn view(&self, side: Side) -> SideView {
        let situation = self.situation();
        let opponents = if self.setup.rules.has_open_information() {
            self.state.rosters[side.enemy()].clone()
        } else {
            Vec::new()
        };
        let mut knowledge = situation.intel[side].knowledge.clone();
        // A resignation tells the true score in the films alone.
        if let Some(verdict) = &situation.verdict {
            knowledge.scoreboard.clone_from(&verdict.scoreboard);
        }
        SideView {
            setup: self.setup.clone(),
            side,
            turn: situation.turn,
            units: self.state.rosters[side].clone(),
            opponents,
            round: situation.round.clone(),
            stores: situation.stores[side].clone(),
            knowledge,
            verdict: situation.verdict.clone(),
            is_deploying: situation.is_deploying,
            carry_over: situation.carry_over[side].clone(),
        }
    }
}
