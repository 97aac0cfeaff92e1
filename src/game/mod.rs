//! The referee: whose decision is awaited, what was decided, and what came of it.

mod campaign;
mod chronicle;
mod deployment;
mod films;
mod history;
pub mod mail;
mod milestones;
mod order_file;
mod save;
mod shared_text;
mod verification;

use std::{fmt::Display, sync::Arc, time::UNIX_EPOCH};

use rand::{TryRng, rngs::SysRng};
use serde::{Deserialize, Serialize};

#[cfg(any(test, feature = "harness"))]
pub use self::save::read_unsigned;
use self::{campaign::CampaignState, history::History, mail::Correspondence};
pub use self::{
    campaign::NoNextBattle,
    chronicle::Chronicle,
    history::TurnRecord,
    order_file::{read_decision, write_decision},
    save::{
        Autosave, Diverted, Fault, Header, LettersLine, Origin, Player, SaveFile, SaveFolder,
        TurnError, Waiting,
    },
};
use crate::{
    knowledge::SideView,
    model::{
        Controller, Decision, Dice, PerSide, Placing, Plan, Replacements, RuleSet, Setup, Side,
        SuddenEnd,
        reactive::{Approached, Losses, ReactiveDecision, ReactiveRules},
    },
    planning::{PlacingRefusal, Refusal},
    resolver::{Position, Resolver},
    rules::reactive::ReactiveObjection,
    scenario::Scenario,
};

/// What the players choose as they start a game, in place of what the scenario says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Options {
    pub dice: Option<Dice>,
    /// This and the rest are for the Reactive rules only.
    pub losses: Option<Losses>,
    pub approached: Option<Approached>,
    pub spare_rolls: Option<bool>,
    pub initiative_every: Option<u16>,
}

impl Options {
    fn are_sound(self) -> bool {
        !matches!(self.dice, Some(Dice::Fixed(0 | 7..))) && self.initiative_every != Some(0)
    }

    fn apply_to(self, rules: &mut ReactiveRules) {
        rules.losses = self.losses.unwrap_or(rules.losses);
        let tables = &mut rules.tables;
        tables.approached = self.approached.unwrap_or(tables.approached);
        tables.spare_rolls = self.spare_rolls.unwrap_or(tables.spare_rolls);
        tables.initiative_every = self.initiative_every.unwrap_or(tables.initiative_every);
    }
}

/// Where one player has got to.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct PlayerSlot {
    /// The plan being plotted, or the one committed.
    pub plan: Plan,
    /// The same for the deployment, before the first turn.
    #[serde(default)]
    pub placing: Placing,
    #[serde(default)]
    pub replacements: Replacements,
    pub committed: bool,
    /// The last turn whose film this player has seen.
    pub watched: u16,
    /// Who decides for this side in the window.
    #[serde(rename = "computer")]
    #[cfg_attr(test, schemars(with = "Option<crate::model::Level>"))]
    pub controller: Controller,
}

/// A clone shares the history, so it costs the same on any turn.
#[derive(Clone, Debug)]
pub struct Game {
    opening: Arc<Position>,
    position: Position,
    slots: PerSide<PlayerSlot>,
    history: History,
    campaign: Option<Arc<CampaignState>>,
    /// In a game by letter.
    mail: Option<Arc<Correspondence>>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refused {
    #[error("the game is over")]
    Over,
    #[error("{0} has already committed its orders for this turn")]
    Committed(String),
    #[error("the decision is for {0} to make")]
    OutOfTurn(String),
    #[error("that is not a decision of the {0} rules")]
    OtherRules(&'static str),
    #[error("{}", one_to_a_line(.0))]
    Plan(Vec<Refusal>),
    #[error("the sides must deploy before the first turn")]
    Deploying,
    #[error("there is no deployment to make")]
    NotDeploying,
    #[error("{0} has no units to deploy, and must wait for the other side to place its own")]
    NothingToDeploy(String),
    #[error("{}", one_to_a_line(.0))]
    Placing(Vec<PlacingRefusal>),
    #[error("a letter from {0} is awaited first")]
    AwaitsLetter(String),
    #[error("the orders of {0} come by letter")]
    PlaysByLetter(String),
    #[error(transparent)]
    NoSecret(#[from] mail::NoSecret),
    #[error(transparent)]
    Go(#[from] ReactiveObjection),
}

fn one_to_a_line(refusals: &[impl Display]) -> String {
    let lines: Vec<String> = refusals.iter().map(ToString::to_string).collect();
    lines.join("\n")
}

impl Game {
    pub fn new(scenario: &Scenario, seed: u64, options: Options) -> Self {
        let mut deployed = scenario.deployed.clone();
        let setup = Arc::make_mut(&mut deployed.setup);
        setup.dice = options.dice.unwrap_or(setup.dice);
        match &mut setup.rules {
            RuleSet::Wego => {}
            RuleSet::Reactive(rules) => options.apply_to(rules),
        }
        let opening = Resolver::with(|resolver| resolver.open(&deployed, seed));
        let mut game = Self::from_opening(Arc::new(opening));
        for side in Side::BOTH {
            game.slots[side].controller = deployed.setup.usual_controller(side);
        }
        game
    }

    fn from_opening(opening: Arc<Position>) -> Self {
        Self::at_start_of_turn(Position::clone(&opening), opening, History::default())
    }

    fn at_start_of_turn(position: Position, opening: Arc<Position>, history: History) -> Self {
        let mut game = Self {
            opening,
            position,
            slots: PerSide::default(),
            history,
            campaign: None,
            mail: None,
        };
        if game.alternates() && !game.is_deploying() {
            game.begin_reactive_turn();
        }
        game
    }

    /// See [`RuleSet::alternates`].
    pub fn alternates(&self) -> bool {
        self.setup().rules.alternates()
    }

    pub fn setup(&self) -> &Arc<Setup> {
        &self.position.setup
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The last turn that has a record, or 0. Under the Reactive rules that is the one being
    /// played.
    pub fn latest_turn(&self) -> u16 {
        self.history.len() as u16
    }

    /// The goes so far in a Reactive turn. Under WEGO it is 2 once any turn has a record.
    pub fn latest_decisions(&self) -> usize {
        match &self.history.current {
            Some(record) => record.decisions.len(),
            None if self.latest_turn() == 0 => 0,
            None => Side::BOTH.len(),
        }
    }

    pub fn slot(&self, side: Side) -> &PlayerSlot {
        &self.slots[side]
    }

    pub fn set_controller(&mut self, side: Side, controller: Controller) {
        self.slots[side].controller = controller;
    }

    /// A seed for the computer's next decision. It follows from the game's, but tells nothing of
    /// the dice.
    pub fn computer_seed(&self, side: Side) -> u64 {
        let situation = self.position.situation();
        let decisions = self.latest_decisions() as u64;
        let moment = [
            situation.seed,
            situation.turn.into(),
            decisions,
            side as u64,
        ]
        .map(u64::to_le_bytes);
        crc32fast::hash(moment.as_flattened()).into()
    }

    pub fn is_over(&self) -> bool {
        self.position.situation().verdict.is_some()
    }

    /// The sides whose decision is wanted, in the scenario's order. In a game by letter, that is only
    /// ever the side that is played here.
    pub fn awaiting(&self) -> Vec<Side> {
        let mut sides = self.undecided();
        if let Some(mail) = &self.mail {
            sides.retain(|&side| side == mail.side() && mail.is_our_move());
        }
        sides
    }

    fn undecided(&self) -> Vec<Side> {
        if self.is_over() {
            return Vec::new();
        }
        if self.is_deploying() {
            let sides = Side::BOTH.into_iter();
            return sides.filter(|&side| self.has_to_deploy(side)).collect();
        }
        match self.position.reactive_board() {
            Some(board) => vec![board.awaited()],
            None => Side::BOTH
                .into_iter()
                .filter(|&side| !self.slots[side].committed)
                .collect(),
        }
    }

    pub fn view(&self, side: Side) -> SideView {
        self.position.view(side)
    }

    /// Keeps a half-plotted plan, so that it is saved with the game.
    pub fn keep_draft(&mut self, side: Side, draft: Plan) -> Result<(), Refused> {
        self.check_awaited(side)?;
        self.check_plan(side, &draft)?;
        self.slots[side].plan = draft;
        Ok(())
    }

    /// Takes back a commit that still waits for the other side's, and leaves a draft in its place.
    pub fn withdraw(&mut self, side: Side, draft: Plan) -> Result<(), Refused> {
        self.check_plan(side, &draft)?;
        self.slots[side].committed = false;
        self.slots[side].plan = draft;
        Ok(())
    }

    /// The last turn that has anything to see. A resignation has a record, but no film worth the name.
    pub fn latest_film(&self) -> u16 {
        let end = self
            .position
            .situation()
            .verdict
            .as_ref()
            .and_then(|verdict| verdict.sudden_end);
        self.latest_turn()
            .saturating_sub(matches!(end, Some(SuddenEnd::Resigned(_))).into())
    }

    pub fn has_unwatched_film(&self, side: Side) -> bool {
        !self.alternates() && self.latest_film() > self.slots[side].watched
    }

    pub fn mark_watched(&mut self, side: Side) {
        self.slots[side].watched = self.latest_turn();
    }

    pub fn check_awaited(&self, side: Side) -> Result<(), Refused> {
        let sides = &self.setup().sides;
        if self.is_over() {
            Err(Refused::Over)
        } else if self.awaiting().contains(&side) {
            Ok(())
        } else if let Some(mail) = &self.mail {
            let opponent = self.setup().name_in_a_sentence(mail.side().enemy());
            Err(if side == mail.side() {
                Refused::AwaitsLetter(opponent)
            } else {
                Refused::PlaysByLetter(opponent)
            })
        } else if self.slots[side].committed {
            Err(Refused::Committed(sides[side].name.clone()))
        } else if self.is_deploying() {
            Err(Refused::NothingToDeploy(sides[side].name.clone()))
        } else {
            Err(Refused::OutOfTurn(sides[side.enemy()].name.clone()))
        }
    }

    /// Commits a decision, and resolves if it was the last one awaited. A refusal changes nothing.
    pub fn submit(&mut self, side: Side, decision: Decision) -> Result<(), Refused> {
        self.check_awaited(side)?;
        if self.mail.is_some() {
            return self.commit_by_letter(decision);
        }
        match (decision, self.position.reactive_board()) {
            (Decision::Deploy(placing, replacements), _) => {
                self.commit_placing(side, placing, replacements)
            }
            (Decision::Resign, None) => {
                self.resign(side);
                Ok(())
            }
            _ if self.is_deploying() => Err(Refused::Deploying),
            (Decision::Plan(plan), None) => self.commit_plan(side, plan),
            (Decision::Go(go), Some(board)) => {
                board.check(&go)?;
                self.play_go(side, go);
                Ok(())
            }
            _ => Err(Refused::OtherRules(self.setup().rules.name())),
        }
    }

    fn resign(&mut self, side: Side) {
        if self.is_deploying() {
            self.deploy_as_the_author_did();
        }
        let start = self.position.state.clone();
        let event_log = self.position.resign(side);
        self.history.push(Arc::new(TurnRecord {
            turn: start.situation.turn,
            start: Some(start),
            decisions: vec![(side, Decision::Resign)],
            event_log,
        }));
        for slot in &mut self.slots.0 {
            slot.committed = false;
        }
    }

    fn play_go(&mut self, side: Side, go: ReactiveDecision) {
        let turn = self.position.situation().turn;
        let (position, event_log) =
            Resolver::with(|resolver| resolver.play(&self.position, go.clone()));
        self.position = position;
        if let Some(record) = &mut self.history.current {
            let record = Arc::make_mut(record);
            record.decisions.push((side, Decision::Go(go)));
            record.event_log.append(event_log);
        }
        if self.position.situation().turn != turn {
            self.begin_reactive_turn();
        }
    }

    fn begin_reactive_turn(&mut self) {
        let (position, event_log) = Resolver::with(|resolver| resolver.begin_turn(&self.position));
        let start = std::mem::replace(&mut self.position, position).state;
        let record = TurnRecord {
            turn: start.situation.turn,
            start: Some(start),
            decisions: Vec::new(),
            event_log,
        };
        if let Some(finished) = self.history.current.replace(Arc::new(record)) {
            self.history.push(finished);
        }
    }

    fn check_plan(&self, side: Side, plan: &Plan) -> Result<(), Refused> {
        if self.is_deploying() {
            return Err(Refused::Deploying);
        }
        if self.alternates() {
            return Err(Refused::OtherRules(self.setup().rules.name()));
        }
        let refusals = self.view(side).refusals(plan);
        if refusals.is_empty() {
            Ok(())
        } else {
            Err(Refused::Plan(refusals))
        }
    }

    fn commit_plan(&mut self, side: Side, plan: Plan) -> Result<(), Refused> {
        self.check_plan(side, &plan)?;
        self.slots[side].plan = plan;
        self.slots[side].committed = true;
        if self.awaiting().is_empty() {
            self.resolve();
        }
        Ok(())
    }

    fn resolve(&mut self) {
        let mut plans: PerSide<Plan> = PerSide::default();
        let mut decisions = Vec::new();
        for side in Side::BOTH {
            self.slots[side].committed = false;
            plans[side] = std::mem::take(&mut self.slots[side].plan);
            decisions.push((side, Decision::Plan(plans[side].clone())));
        }
        let (position, event_log) =
            Resolver::with(|resolver| resolver.resolve(&self.position, plans));
        let start = std::mem::replace(&mut self.position, position).state;
        self.history.push(Arc::new(TurnRecord {
            turn: start.situation.turn,
            start: Some(start),
            decisions,
            event_log,
        }));
    }
}

/// A seed that nobody can foresee.
pub fn fresh_seed() -> u64 {
    match SysRng.try_next_u64() {
        Ok(seed) => seed,
        Err(_) => UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as u64,
    }
}
