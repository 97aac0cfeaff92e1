//! The whole truth of a game between two decisions.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::{
    knowledge::{ContactId, Knowledge, SideView},
    model::{
        Deployment, Features, Mission, PerSide, Score, Side, Stage, Standing, Stores, Unit, UnitId, Verdict,
        reactive::Round,
    },
    rules::reactive::Contest,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub stage: Arc<Stage>,
    pub state: State,
}

/// The part of a position that changes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct State {
    pub rosters: PerSide<Vec<Unit>>,
    pub situation: Situation,
}

/// All that changes but the units.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Situation {
    pub seed: u64,
    pub turn: u16,
    pub features: Features,
    pub standing: Standing,
    pub stores: PerSide<Stores>,
    pub missions: Vec<Mission>,
    pub round: Round,
    pub intel: PerSide<Intel>,
    pub verdict: Option<Verdict>,
}

/// A side's knowledge, with the umpire's notes that tie it to the truth.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Intel {
    pub knowledge: Knowledge,
    pub contact_of: BTreeMap<UnitId, ContactId>,
    pub contacts_made: u32,
    /// The enemy losses that this side has seen.
    pub witnessed: Score,
}

impl Position {
    /// The forces as deployed, before [`super::Resolver::open`] has let anyone look around.
    pub(super) fn deployed(deployment: &Deployment, seed: u64) -> Self {
        let Deployment { stage, rosters, features, stores } = deployment.clone();
        let standing = Standing::opening(&stage);
        let intel = PerSide::from_fn(|side| Intel {
            knowledge: Knowledge {
                contacts: BTreeMap::new(),
                features: features.iter().copied().filter(|feature| feature.owner() != Some(side.enemy())).collect(),
                standing: standing.clone(),
                missions: Vec::new(),
            },
            contact_of: BTreeMap::new(),
            contacts_made: 0,
            witnessed: Score(0),
        });
        let situation = Situation {
            seed,
            turn: 1,
            features,
            standing,
            stores,
            missions: Vec::new(),
            round: Round::default(),
            intel,
            verdict: None,
        };
        Self { stage, state: State { rosters, situation } }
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
    pub fn contest(&self) -> Option<Contest<'_>> {
        let (situation, rosters) =
            (self.situation(), PerSide::from_fn(|side| self.state.rosters[side].iter().collect()));
        Contest::new(&self.stage, &situation.features, &situation.round, situation.turn, rosters)
    }

    pub fn view(&self, side: Side) -> SideView {
        let situation = self.situation();
        SideView {
            stage: self.stage.clone(),
            side,
            turn: situation.turn,
            units: self.state.rosters[side].clone(),
            opponents: self
                .stage
                .rules
                .reactive()
                .map(|_| self.state.rosters[side.enemy()].clone())
                .unwrap_or_default(),
            round: situation.round.clone(),
            stores: situation.stores[side].clone(),
            knowledge: situation.intel[side].knowledge.clone(),
            verdict: situation.verdict.clone(),
        }
    }
}
