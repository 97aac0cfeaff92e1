//! One game at one screen: who sits down, what they may do, and what they get to see.

use std::{path::Path, sync::Arc};

use super::{
    BattleResult, Handover, Seat, Thinking,
    autosave::Autosaver,
    next_phase::{Facts, next_phase},
    opponent::Opponent,
    seat::Films,
};
use crate::{
    ai::Player,
    app::{notices::Notice, states::Phase},
    film::BattleSummary,
    game::{Autosave, Game, SaveFolder},
    knowledge::{Film, Report, TurnFilm},
    model::{
        Controller, Decision, Plan, RuleSet, Side,
        reactive::{LimitMode, ReactiveDecision, ReactiveEvent},
    },
};

pub struct Session {
    game: Game,
    /// `None` for a spectator, who changes nothing.
    autosaver: Option<Autosaver>,
    is_new: bool,
    seated: Option<Side>,
    is_showing_film: bool,
    /// On its way to the referee.
    pending: Option<(Side, Decision)>,
    /// The game before each of one side's decisions since a die last fell.
    take_backs: Vec<Game>,
    pub(super) opponent: Opponent,
    /// The last Reactive go has been shown, so the computer may make its own.
    is_ready_for_computer: bool,
    /// For the host to publish.
    pub(super) new_seat: Option<Seat>,
    pub(super) notices: Vec<Notice>,
}

impl Session {
    pub fn play(game: Game, autosave: Autosave) -> Self {
        let mut session = Self::watch(game);
        session.autosaver = Some(Autosaver::new(autosave));
        session
    }

    pub fn watch(game: Game) -> Self {
        Self {
            game,
            autosaver: None,
            is_new: true,
            seated: None,
            is_showing_film: false,
            pending: None,
            take_backs: Vec::new(),
            opponent: Opponent::default(),
            is_ready_for_computer: false,
            new_seat: None,
            notices: Vec::new(),
        }
    }

    pub fn phase(&self) -> Phase {
        next_phase(Facts {
            is_new: self.is_new,
            has_decision_to_submit: self.pending.is_some(),
            is_showing_film: self.is_showing_film,
            has_open_board: self.has_open_board(),
            may_plot: self.seated.is_some_and(|side| self.may_plot(side)),
            has_someone_to_seat: if self.is_spectating() {
                !self.game.is_over()
            } else {
                self.next_player().is_some()
            },
            awaits_computer: self.awaited_computer().is_some(),
        })
    }

    fn is_spectating(&self) -> bool {
        self.autosaver.is_none()
    }

    fn plays_on(&self) -> bool {
        !self.is_spectating() && !self.game.is_over()
    }

    fn has_open_board(&self) -> bool {
        self.game.alternates() && self.plays_on()
    }

    fn may_plot(&self, side: Side) -> bool {
        self.plays_on() && self.is_human(side) && self.game.awaiting().contains(&side)
    }

    /// The side from which the open board of a Reactive game is seen.
    fn board_side(&self) -> Side {
        self.humans().first().copied().unwrap_or(Side::First)
    }

    fn is_human(&self, side: Side) -> bool {
        self.game.slot(side).controller == Controller::Person
    }

    fn humans(&self) -> Vec<Side> {
        Side::BOTH
            .into_iter()
            .filter(|&side| self.is_human(side))
            .collect()
    }

    /// Whoever has a plan to write or a film to see. Someone who only watches two computers has the
    /// first seat.
    fn next_player(&self) -> Option<Side> {
        let mut viewers = self.humans();
        if viewers.is_empty() {
            viewers.push(Side::First);
        }
        if let Some(&side) = viewers.iter().find(|&&side| self.may_plot(side)) {
            return Some(side);
        }
        viewers
            .into_iter()
            .find(|&side| self.game.has_unwatched_film(side))
    }

    fn awaited_computer(&self) -> Option<(Side, Player)> {
        if self.is_spectating() {
            return None;
        }
        for side in self.game.awaiting() {
            match self.game.slot(side).controller {
                Controller::Person => {}
                Controller::Computer(level) => return Some((side, level.into())),
            }
        }
        None
    }

    /// The Handover phase. Returns what its screen shows, unless nobody need change places.
    pub fn hand_over(&mut self) -> Option<Handover> {
        if std::mem::take(&mut self.is_new) && self.has_open_board() {
            self.offer_seat(Some(self.board_side()), self.opening_news());
        }
        if self.phase() != Phase::Handover {
            return None;
        }
        let next = if self.is_spectating() {
            let has_open_information = self.game.setup().rules.has_open_information();
            has_open_information.then_some(Side::First)
        } else {
            self.next_player()
        };
        // Nobody else is at the screen to look away.
        let is_alone = !self.is_spectating() && self.humans().len() < 2;
        if is_alone && let Some(side) = next {
            self.sit(side);
            return None;
        }
        Some(Handover {
            setup: self.game.setup().clone(),
            turn: self.game.position().situation().turn,
            next,
            has_film: self.is_spectating()
                || next.is_some_and(|side| self.game.has_unwatched_film(side)),
            is_over: self.game.is_over(),
        })
    }

    /// The roll for the initiative, in a Reactive game in which nobody has yet had a go.
    fn opening_news(&self) -> Option<TurnFilm> {
        if self.game.latest_turn() != 1 || self.game.latest_decisions() > 0 {
            return None;
        }
        self.game.film(Some(self.board_side()), 1).ok()
    }

    /// Seats a side, if it may sit down.
    pub fn sit(&mut self, side: Side) {
        let is_its_turn = self.next_player() == Some(side);
        let may_sit = match self.phase() {
            Phase::Handover => is_its_turn || self.is_spectating(),
            Phase::Debrief => true,
            _ => false,
        };
        if !may_sit {
            return;
        }
        self.seated = Some(side);
        self.is_showing_film = !self.plays_on() || self.game.has_unwatched_film(side);
        let watches_two_computers =
            self.humans().is_empty() && !self.is_spectating() && is_its_turn;
        self.offer_seat((!watches_two_computers).then_some(side), None);
    }

    /// Shows a finished game with the fog lifted.
    pub fn watch_without_fog(&mut self) {
        if self.phase() == Phase::Debrief {
            self.is_showing_film = true;
            self.offer_seat(None, None);
        }
    }

    fn offer_seat(&mut self, viewer: Option<Side>, news: Option<TurnFilm>) {
        let game = Arc::new(self.game.clone());
        let is_history = game.is_over()
            && news.is_none()
            && (self.is_spectating() || self.next_player().is_none());
        let draft = viewer
            .filter(|&side| self.may_plot(side))
            .map(|side| self.legal_draft(side));
        self.new_seat = Some(Seat {
            view: game.view_for(viewer),
            films: Films::new(game.latest_turn(), move |turn| {
                game.film(viewer, turn).map_err(|error| error.to_string())
            }),
            draft: draft.unwrap_or_default(),
            plays_on: self.plays_on(),
            plots_next: self.seated.is_some_and(|side| self.may_plot(side)),
            news,
            can_take_back: !self.take_backs.is_empty(),
            awaits_computer: self.awaited_computer().is_some(),
            is_history,
        });
    }

    /// A saved plan may hold orders that this version refuses. Only its own player is told which.
    fn legal_draft(&mut self, side: Side) -> Plan {
        let mut draft = self.game.slot(side).plan.clone();
        let dropped = self.game.view(side).drop_refused_orders(&mut draft);
        if !dropped.is_empty() {
            let reasons: String = dropped
                .iter()
                .map(|refusal| format!("\n{refusal}."))
                .collect();
            self.notices.push(Notice::Secret(format!(
                "The rules refuse some of your saved orders, so they are taken out:{reasons}"
            )));
        }
        draft
    }

    pub fn rewatch(&mut self) {
        self.is_showing_film |= matches!(self.phase(), Phase::Plotting | Phase::Reactive);
    }

    pub fn finish_film(&mut self) {
        if !std::mem::take(&mut self.is_showing_film) {
            return;
        }
        if let Some(side) = self.seated
            && self.game.has_unwatched_film(side)
        {
            self.game.mark_watched(side);
            // Looking at a save is no reason to make a copy of it.
            if self.autosave_file().is_some() {
                self.save_soon();
            }
        }
        self.seated = self.seated.filter(|&side| self.may_plot(side));
    }

    pub fn keep_draft(&mut self, plan: Plan) {
        let Some(side) = self.seated.filter(|&side| self.may_plot(side)) else {
            return;
        };
        match self.game.keep_draft(side, plan) {
            Ok(()) => self.save_soon(),
            Err(refused) => self.notices.push(Notice::Secret(format!(
                "That plan could not be kept.\n{refused}"
            ))),
        }
    }

    /// A click that was already on its way when the phase changed does nothing.
    pub fn commit(&mut self, plan: Plan) {
        if self.phase() == Phase::Plotting
            && let Some(side) = self.seated
        {
            self.pending = Some((side, Decision::Plan(plan)));
        }
    }

    pub fn propose(&mut self, go: ReactiveDecision) {
        if self.phase() == Phase::Reactive
            && self.awaited_computer().is_none()
            && let Some(&side) = self.game.awaiting().first()
        {
            self.pending = Some((side, Decision::Go(go)));
        }
    }

    pub fn let_computer_go(&mut self) {
        self.is_ready_for_computer = true;
    }

    /// The computer plans while a player plots, and its decision goes in once nobody else's is
    /// wanted first. Returns how far it has got, if it is holding the game up.
    pub fn let_computer_think(&mut self) -> Option<Thinking> {
        if self.pending.is_some() {
            return None;
        }
        let (side, player) = self.awaited_computer()?;
        if let Err(failed) = self.opponent.think(&self.game, side, player) {
            self.report_computer_fault(side, &failed.to_string());
        }
        let is_wanted = match self.phase() {
            Phase::Waiting => true,
            Phase::Reactive => self.is_ready_for_computer,
            _ => false,
        };
        if !is_wanted {
            return None;
        }
        if let Some(decision) = self.opponent.take_decision() {
            self.pending = Some((side, decision));
        }
        Some(Thinking {
            setup: self.game.setup().clone(),
            side,
            share: self.opponent.progress()?,
        })
    }

    fn report_computer_fault(&mut self, side: Side, cause: &str) {
        let name = &self.game.setup().sides[side].name;
        let text = format!(
            "The computer could not decide for {name}, so that side does the least that it may.\n{cause}"
        );
        self.notices.push(Notice::Failed(text));
    }

    /// The Resolution phase: hands the pending decision to the referee.
    pub fn submit(&mut self) {
        let Some((side, decision)) = self.pending.take() else {
            return;
        };
        let before = self.game.clone();
        match self.game.submit(side, decision) {
            Ok(()) if self.game.alternates() => self.show_go(side, before),
            Ok(()) => {
                self.seated = None;
                self.save();
            }
            Err(refused) if self.is_human(side) => {
                self.notices
                    .push(Notice::Secret(format!("That was refused.\n{refused}")));
                self.offer_seat(Some(self.seated.unwrap_or(self.board_side())), None);
            }
            // The reason would tell of its secret plan.
            Err(_) => {
                self.report_computer_fault(side, "The referee refused its decision.");
                self.opponent.give_up(&self.game, side);
            }
        }
    }

    fn show_go(&mut self, side: Side, before: Game) {
        let viewer = self.board_side();
        let film = match self.game.news_since(&before, viewer) {
            Ok(film) => film,
            Err(error) => {
                self.notices.push(Notice::Failed(error.to_string()));
                Film::new()
            }
        };
        let news = TurnFilm {
            before: before.view(viewer),
            film,
        };
        self.take_backs
            .retain(|earlier| earlier.awaiting() == [side]);
        self.take_backs.push(before);
        let mut reports = news.film.iter();
        let has_rolled = reports.any(|(_, report)| self.tells_of_dice(report));
        if has_rolled || !self.is_human(side) {
            self.take_backs.clear();
        }
        self.is_ready_for_computer = false;
        self.is_showing_film = self.game.is_over();
        self.offer_seat(Some(viewer), Some(news));
        // The computer's goes come too fast for each to be written out, and it would make the same
        // ones again.
        if self.is_human(side) || self.game.is_over() {
            self.save()
        } else {
            self.save_soon()
        }
    }

    /// A go that begins for a side that rolls for its goes tells how that roll fell.
    fn tells_of_dice(&self, report: &Report) -> bool {
        match report {
            Report::Reactive(ReactiveEvent::GoBegan(side)) => self.rolls_for_goes(*side),
            Report::Reactive(ReactiveEvent::Fought(_) | ReactiveEvent::Initiative { .. }) => true,
            _ => false,
        }
    }

    fn rolls_for_goes(&self, side: Side) -> bool {
        match &self.game.setup().rules {
            RuleSet::Wego => false,
            RuleSet::Reactive(rules) => {
                let limit = rules.limits[side].as_ref();
                limit.is_some_and(|limit| limit.mode == LimitMode::Dice)
            }
        }
    }

    pub fn take_back(&mut self) {
        if self.phase() != Phase::Reactive {
            return;
        }
        let Some(earlier) = self.take_backs.pop() else {
            return;
        };
        self.game = earlier;
        self.opponent = Opponent::default();
        self.is_ready_for_computer = false;
        self.offer_seat(Some(self.board_side()), None);
        self.save();
    }

    pub fn branch(&self, turn: u16) -> Result<Game, String> {
        if !self.game.is_over() {
            return Err("A game can be branched once it is over.".to_owned());
        }
        self.game
            .branch(turn)
            .map_err(|mismatch| format!("This game cannot be branched, since {mismatch}."))
    }

    /// The Debrief phase. If the films cannot be read, the result is shown with no account of how
    /// it came about.
    pub fn battle_result(&mut self) -> BattleResult {
        let view = self.game.view_for(None);
        let summary = match self.game.films(None) {
            Ok((opening, films)) => BattleSummary::of(&opening, &films),
            Err(error) => {
                self.notices.push(Notice::Failed(format!(
                    "The course of the battle cannot be shown: {error}"
                )));
                BattleSummary::of(&view, &[])
            }
        };
        BattleResult {
            view,
            summary,
            had_fog: self.game.setup().fog,
        }
    }

    pub fn autosave_file(&self) -> Option<&Path> {
        self.autosaver.as_ref()?.file()
    }

    pub fn save(&mut self) {
        if let Some(autosaver) = &mut self.autosaver {
            self.notices.extend(autosaver.save(&self.game));
        }
    }

    fn save_soon(&mut self) {
        if let Some(autosaver) = &mut self.autosaver {
            autosaver.save_soon();
        }
    }

    pub fn save_when_due(&mut self) {
        if let Some(autosaver) = &mut self.autosaver {
            self.notices.extend(autosaver.save_when_due(&self.game));
        }
    }

    /// See [`Autosaver::save_to_leave`].
    pub fn save_to_leave(&mut self) -> Result<Option<Notice>, Notice> {
        self.submit();
        match &mut self.autosaver {
            Some(autosaver) => autosaver.save_to_leave(&self.game),
            None => Ok(None),
        }
    }

    pub fn save_as(&self, save_folder: &SaveFolder, name: &str, replace: bool) -> Notice {
        match save_folder.save_as(&self.game, name, replace) {
            Ok(()) => Notice::Done(format!("Saved as “{}”", name.trim())),
            Err(error) => Notice::Failed(format!("The game could not be saved.\n{error}")),
        }
    }
}

/// A signal, a lost graphics device or a panic ends the window with no frame left to save in.
impl Drop for Session {
    fn drop(&mut self) {
        if let Some(autosaver) = &mut self.autosaver
            && let Some(notice) = autosaver.save_if_needed(&self.game)
        {
            bevy::log::error!("{}", notice.text());
        }
    }
}
