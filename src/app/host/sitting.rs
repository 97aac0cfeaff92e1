//! One game at one screen: whose turn it is to sit down, and what they get to see.

use std::path::PathBuf;

use rand::SeedableRng;

use crate::{
    ai::{Player, Whim},
    app::{
        job::Job,
        seat::{Aftermath, Curtain, Notice, Seat, Thinking},
        states::Phase,
    },
    game::{Game, Refused, SaveError, Shelf},
    model::{
        Decision, Plan, Side, Stamp,
        reactive::{Deed, Go, LimitMode},
    },
    view::{Account, Film, Report, SideView},
};

pub struct Sitting {
    game: Game,
    /// `None` for a spectator, who changes nothing.
    autosave: Option<PathBuf>,
    seated: Option<Side>,
    /// The go, or the computer's plan, that is on its way to the referee.
    pending: Option<Decision>,
    /// The game before each of one side's decisions since a die last fell.
    take_backs: Vec<Game>,
    /// The computer's next decision, in the making or made.
    thought: Option<Job<Decision>>,
    decided: Option<Decision>,
}

impl Sitting {
    /// A named save stays as it is: play goes on in an autosave of its own.
    pub fn play(game: Game, origin: Option<PathBuf>, shelf: &Shelf) -> Self {
        let autosave =
            origin.filter(|path| shelf.is_autosave(path)).unwrap_or_else(|| shelf.new_autosave(&game.stage().name));
        Self { autosave: Some(autosave), ..Self::watch(game) }
    }

    pub fn trial(game: Game, shelf: &Shelf) -> Self {
        Self { autosave: Some(shelf.trial()), ..Self::watch(game) }
    }

    pub fn watch(game: Game) -> Self {
        Self { game, autosave: None, seated: None, pending: None, take_backs: Vec::new(), thought: None, decided: None }
    }

    fn is_watching(&self) -> bool {
        self.autosave.is_none()
    }

    pub fn is_seated(&self) -> bool {
        self.seated.is_some()
    }

    /// The side from which the open table of a Reactive game is seen.
    fn table_side(&self) -> Side {
        self.humans().next().unwrap_or(Side::First)
    }

    fn is_human(&self, side: Side) -> bool {
        self.game.desk(side).computer.is_none()
    }

    fn humans(&self) -> impl Iterator<Item = Side> {
        Side::BOTH.into_iter().filter(|&side| self.is_human(side))
    }

    /// Whoever has a plan to write or a film to see. Someone who only watches two computers has the first seat.
    fn next_player(&self) -> Option<Side> {
        let mut viewers = self.humans().chain(self.humans().next().is_none().then_some(Side::First));
        let to_plan = self.game.awaiting().into_iter().find(|&side| self.is_human(side));
        to_plan.or_else(|| viewers.find(|&side| self.game.has_unwatched_film(side)))
    }

    /// The one to seat with no curtain, since nobody else is at the screen.
    pub fn lone_player(&self) -> Option<Side> {
        self.next_player().filter(|_| !self.is_watching() && self.humans().count() < 2)
    }

    fn awaited_computer(&self) -> Option<(Side, Player)> {
        let mut awaited = self.game.awaiting().into_iter().filter(|_| !self.is_watching());
        awaited.find_map(|side| Some((side, self.game.desk(side).computer?.into())))
    }

    /// Sets the computer to its next decision, and says how far it has got, until that is made.
    pub fn think(&mut self) -> Option<Thinking> {
        let (side, player) = self.awaited_computer()?;
        let was_thinking = self.thought.is_some();
        self.decided = self.decided.take().or_else(|| Job::collect(&mut self.thought));
        if was_thinking && self.thought.is_none() {
            // A planner that has failed would fail again, so the side does the least that it may.
            self.decided.get_or_insert_with(|| Player::Idle.decide(&self.game.view(side), &mut Whim::seed_from_u64(0)));
        }
        if self.decided.is_some() {
            return None;
        }
        let job = self.thought.get_or_insert_with(|| {
            let (view, mut whim) = (self.game.view(side), Whim::seed_from_u64(self.game.whim(side)));
            Job::start(move |progress| player.think(&view, &mut whim, progress))
        });
        Some(Thinking { stage: self.game.stage().clone(), side, share: job.share() })
    }

    /// Whether nothing but the computer holds the game up.
    pub fn waits_for_computer(&self) -> bool {
        self.awaited_computer().is_some() && (self.game.is_reactive() || self.next_player().is_none())
    }

    /// Takes up the computer's decision for the next [`Self::submit`], if it is made and the game is waiting for it.
    pub fn take_up_computers_decision(&mut self) -> bool {
        if self.waits_for_computer() {
            self.pending = self.decided.take();
        }
        self.pending.is_some()
    }

    pub fn branch(&self, turn: u16) -> Result<Game, String> {
        let game =
            self.game.is_over().then(|| self.game.branch(turn)).ok_or("A game can be branched once it is over.")?;
        game.map_err(|mismatch| format!("This game cannot be branched, since {mismatch}."))
    }

    /// Empties the seat. Returns the curtain, or `None` if only the result is left to see.
    pub fn vacate(&mut self) -> Option<Curtain> {
        self.seated = None;
        let next = if self.is_watching() && !self.game.is_over() {
            self.game.is_reactive().then_some(Side::First)
        } else {
            Some(self.next_player().filter(|_| !self.is_watching())?)
        };
        Some(Curtain {
            stage: self.game.stage().clone(),
            turn: self.game.position().situation().turn,
            next,
            has_film: self.is_watching() || next.is_some_and(|side| self.game.has_unwatched_film(side)),
            is_over: self.game.is_over(),
        })
    }

    /// Seats a side, if it may sit down, and says what it does first.
    pub fn seat(&mut self, side: Side) -> Option<(Seat, Phase)> {
        let only_watches = self.is_watching() || self.game.is_over();
        if self.seated.is_some() || !(only_watches || self.next_player() == Some(side)) {
            return None;
        }
        self.seated = Some(side);
        let first = if only_watches || self.game.has_unwatched_film(side) { Phase::Replay } else { Phase::Plotting };
        let sees_all = self.humans().next().is_none() && !self.is_watching() && self.next_player().is_some();
        Some((self.seat_for((!sees_all).then_some(side), None), first))
    }

    /// A seat with the fog lifted, once the game is over.
    pub fn survey(&self) -> Option<Seat> {
        self.game.is_over().then(|| self.seat_for(None, None))
    }

    fn seat_for(&self, side: Option<Side>, news: Option<(SideView, Film)>) -> Seat {
        let (opening, films) = self.game.films(side);
        Seat {
            view: side.map_or_else(|| folded(&opening, &films), |side| self.game.view(side)),
            opening,
            films,
            draft: side.map(|side| self.game.desk(side).plan.clone()).unwrap_or_default(),
            plays_on: !self.is_watching() && !self.game.is_over(),
            news,
            can_take_back: !self.take_backs.is_empty(),
            awaits_computer: self.waits_for_computer(),
            is_history: self.game.is_over() && (self.is_watching() || self.next_player().is_none()),
        }
    }

    /// The one seat of a Reactive game in progress, which both players share since nothing is hidden.
    pub fn open_seat(&self) -> Option<Seat> {
        let is_open = self.game.is_reactive() && !self.is_watching() && !self.game.is_over();
        let at_the_start = self.game.history().iter().all(|record| record.decisions.is_empty());
        let news =
            at_the_start.then(|| (self.game.view_before(self.table_side(), 1), reports(&self.game).cloned().collect()));
        is_open.then(|| self.seat_for(Some(self.table_side()), news))
    }

    pub fn propose(&mut self, go: Go) {
        if !self.waits_for_computer() {
            self.pending = Some(Decision::Go(go));
        }
    }

    /// Plays the proposed go, or else commits the seated side's draft. After a go, returns the seat from which it is seen.
    pub fn submit(&mut self) -> Result<Option<Seat>, Refused> {
        let (go, side) = match (self.pending.take(), self.game.awaiting().first(), self.seated) {
            (Some(Decision::Go(go)), Some(&side), _) => (go, side),
            (Some(plan), Some(&side), _) => return self.game.submit(side, plan).map(|()| None),
            (None, _, Some(side)) => {
                self.game.submit(side, Decision::Plan(self.game.desk(side).plan.clone()))?;
                // A click that is already on its way must not draft or commit for the next turn.
                self.seated = None;
                return Ok(None);
            }
            _ => return Ok(self.open_seat()),
        };
        let before = self.game.clone();
        self.game.submit(side, Decision::Go(go))?;
        let news: Film = reports(&self.game).skip(reports(&before).count()).cloned().collect();
        let view = before.view(self.table_side());
        self.take_backs.retain(|earlier| earlier.awaiting() == [side]);
        self.take_backs.push(before);
        if self.tells_of_dice(&news) || !self.is_human(side) {
            self.take_backs.clear();
        }
        Ok(Some(Seat { is_history: false, ..self.seat_for(Some(self.table_side()), Some((view, news))) }))
    }

    /// A go that begins for a side that rolls for its goes tells how that roll fell.
    fn tells_of_dice(&self, news: &Film) -> bool {
        let rolls = |side: Side| {
            self.game
                .stage()
                .rules
                .reactive()
                .and_then(|rules| rules.limits[side].as_ref())
                .is_some_and(|limit| limit.mode == LimitMode::Dice)
        };
        news.iter().any(|(_, report)| match report {
            Report::Deed(Deed::GoBegan(side)) => rolls(*side),
            report => matches!(report, Report::Deed(Deed::Fought(_) | Deed::Initiative { .. })),
        })
    }

    pub fn take_back(&mut self) -> Option<Seat> {
        self.game = self.take_backs.pop()?;
        (self.thought, self.decided) = (None, None);
        self.open_seat()
    }

    pub fn finish_film(&mut self) -> Phase {
        self.seated.into_iter().for_each(|side| self.game.mark_watched(side));
        if self.is_watching() || self.game.is_over() || self.humans().next().is_none() {
            Phase::Handover
        } else if self.game.is_reactive() {
            Phase::Goes
        } else {
            Phase::Plotting
        }
    }

    pub fn keep_draft(&mut self, plan: Plan) {
        if let Some(side) = self.seated {
            self.game.keep_draft(side, plan);
        }
    }

    pub fn aftermath(&self) -> Option<Aftermath> {
        let Seat { view, opening, films, .. } = self.survey()?;
        Some(Aftermath { view, account: Account::of(&opening, &films), had_fog: self.game.stage().fog })
    }

    pub fn autosave(&self, shelf: &Shelf) -> Result<(), SaveError> {
        self.autosave.as_ref().map_or(Ok(()), |path| shelf.put(&self.game, path))
    }

    pub fn save_as(&self, shelf: &Shelf, name: &str, replace: bool) -> Notice {
        let path = shelf.path_for(name);
        if path.exists() && !replace {
            return Notice::Failed(format!(
                "{} already exists, so nothing was saved. Choose another name.",
                path.display()
            ));
        }
        match shelf.put(&self.game, &path) {
            Ok(()) => Notice::Done(format!("Saved as “{}”", name.trim())),
            Err(error) => Notice::Failed(format!("The game could not be saved.\n{error}")),
        }
    }
}

/// Every report of a Reactive game, which are the same for both sides.
fn reports(game: &Game) -> impl Iterator<Item = &(Stamp, Report)> {
    game.history().iter().flat_map(|record| &record.chronicle.films[Side::First])
}

fn folded(opening: &SideView, films: &[Film]) -> SideView {
    let mut view = opening.clone();
    films.iter().for_each(|film| view.fold(film));
    view
}
