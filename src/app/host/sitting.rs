//! One game at one screen: whose turn it is to sit down, and what they get to see.

use std::path::PathBuf;

use crate::{
    app::{
        seat::{Aftermath, Curtain, Notice, Seat},
        states::Phase,
    },
    game::{Game, Refused, SaveError, Shelf},
    model::{
        Decision, PerSide, Plan, Side, Stamp,
        reactive::{Deed, Go, LimitMode},
    },
    view::{Film, Report, SideView},
};

pub struct Sitting {
    game: Game,
    /// `None` for a spectator, who changes nothing.
    autosave: Option<PathBuf>,
    seated: Option<Side>,
    /// The go that is on its way to the referee.
    pending: Option<Go>,
    /// The game before each of one side's decisions since a die last fell.
    take_backs: Vec<Game>,
}

impl Sitting {
    /// A named save stays as it is: play goes on in an autosave of its own.
    pub fn play(game: Game, origin: Option<PathBuf>, shelf: &Shelf) -> Self {
        let autosave =
            origin.filter(|path| shelf.is_autosave(path)).unwrap_or_else(|| shelf.new_autosave(&game.stage().name));
        Self { autosave: Some(autosave), ..Self::watch(game) }
    }

    pub fn watch(game: Game) -> Self {
        Self { game, autosave: None, seated: None, pending: None, take_backs: Vec::new() }
    }

    fn is_watching(&self) -> bool {
        self.autosave.is_none()
    }

    fn next_player(&self) -> Option<Side> {
        let owed_a_film = || Side::BOTH.into_iter().find(|&side| self.game.has_unwatched_film(side));
        self.game.awaiting().first().copied().or_else(owed_a_film)
    }

    /// Empties the seat. Returns the curtain, or `None` if only the result is left to see.
    pub fn vacate(&mut self) -> Option<Curtain> {
        self.seated = None;
        let next =
            if self.is_watching() { self.game.is_reactive().then_some(Side::First) } else { Some(self.next_player()?) };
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
        Some((self.seat_for(side, None), first))
    }

    fn seat_for(&self, side: Side, news: Option<(SideView, Film)>) -> Seat {
        Seat {
            view: self.game.view(side),
            opening: self.game.view_before(side, 1),
            films: self.game.history().iter().map(|record| record.chronicle.films[side].clone()).collect(),
            draft: self.game.desk(side).plan.clone(),
            plays_on: !self.is_watching() && !self.game.is_over(),
            news,
            can_take_back: !self.take_backs.is_empty(),
        }
    }

    /// The one seat of a Reactive game in progress, which both players share since nothing is hidden.
    pub fn open_seat(&self) -> Option<Seat> {
        let is_open = self.game.is_reactive() && !self.is_watching() && !self.game.is_over();
        let at_the_start = self.game.history().iter().all(|record| record.decisions.is_empty());
        let news =
            at_the_start.then(|| (self.game.view_before(Side::First, 1), reports(&self.game).cloned().collect()));
        is_open.then(|| self.seat_for(Side::First, news))
    }

    pub fn propose(&mut self, go: Go) {
        self.pending = Some(go);
    }

    /// Plays the proposed go, or else commits the seated side's draft. Returns the open seat if play goes on there.
    pub fn submit(&mut self) -> Result<Option<Seat>, Refused> {
        let (go, side) = match (self.pending.take(), self.game.awaiting().first(), self.seated) {
            (Some(go), Some(&side), _) => (go, side),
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
        let view = before.view(Side::First);
        self.take_backs.retain(|earlier| earlier.awaiting() == [side]);
        self.take_backs.push(before);
        if self.tells_of_dice(&news) {
            self.take_backs.clear();
        }
        Ok(self.open_seat().map(|seat| Seat { news: Some((view, news)), ..seat }))
    }

    /// A go that begins for a side that rolls for its goes tells how that roll fell.
    fn tells_of_dice(&self, news: &Film) -> bool {
        let rolls = |side: Side| {
            self.game
                .stage()
                .rules
                .reactive()
                .and_then(|rules| rules.limits[side])
                .is_some_and(|limit| limit.mode == LimitMode::Dice)
        };
        news.iter().any(|(_, report)| match report {
            Report::Deed(Deed::GoBegan(side)) => rolls(*side),
            report => matches!(report, Report::Deed(Deed::Fought(_) | Deed::Initiative { .. })),
        })
    }

    pub fn take_back(&mut self) -> Option<Seat> {
        self.game = self.take_backs.pop()?;
        self.open_seat()
    }

    pub fn finish_film(&mut self) -> Phase {
        self.seated.into_iter().for_each(|side| self.game.mark_watched(side));
        if self.is_watching() || self.game.is_over() {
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
        self.game.is_over().then(|| Aftermath(PerSide::from_fn(|side| self.game.view(side))))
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
