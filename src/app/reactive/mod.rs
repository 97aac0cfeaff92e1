//! The Goes phase: Reactive play, with both players at the table and no curtain between them.

mod choice;
mod fight;
mod map;
mod panel;

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, CentralPanel, Panel, ScrollArea, Ui},
};

use super::{
    context::{ScreenUi, UiContext},
    frame::FrameSet,
    host::{Library, Request, Seat},
    hud::{Hud, Huds, SIDE_PANEL},
    states::{Phase, Screen},
    widgets::{ClickGuard, side_panel},
};
use crate::{
    film::Timeline,
    knowledge::{Report, SideView, TurnFilm},
    model::{
        Hex, Kind, UnitId,
        reactive::{Attack, Combat, Move, ReactiveDecision, ReactiveEvent},
    },
    rules::reactive::{Board, ReactiveObjection},
};

/// One decision in the making. It is made anew each time the host has played one.
#[derive(Resource)]
pub struct ReactiveScreen {
    view: SideView,
    /// What the last decision led to, as a short film, and the seconds of it that have been shown.
    timeline: Timeline,
    time: f32,
    last_combat: Option<Combat>,
    can_take_back: bool,
    hand: Hand,
    guard: ClickGuard,
    /// The decision has gone to the host.
    has_decided: bool,
    awaits_computer: bool,
}

/// What the player has picked up so far.
#[derive(Default)]
struct Hand {
    unit: Option<UnitId>,
    unlimbers: bool,
    charges: bool,
    moves: BTreeMap<Hex, Move>,
    attack: Option<Attack>,
    /// The units that could still come up to the attack's targets.
    helpers: BTreeSet<UnitId>,
    /// The target that may be declared Building, or why none may.
    build: Option<Result<Hex, ReactiveObjection>>,
    losses: BTreeSet<UnitId>,
    objection: Option<String>,
}

pub fn plugin(app: &mut App) {
    // The board stays up through Resolution, so that it does not blink between goes.
    let is_shown = (in_state(Phase::Goes).or_else(in_state(Phase::Resolution)))
        .and_then(resource_exists::<ReactiveScreen>);
    let discard = |mut commands: Commands| commands.remove_resource::<ReactiveScreen>();
    app.add_systems(
        Update,
        take_command
            .run_if(resource_exists_and_changed::<Seat>)
            .in_set(FrameSet::Update),
    )
    .add_systems(OnExit(Screen::Game), discard)
    .add_systems(OnEnter(Phase::Handover), discard)
    .add_systems(
        EguiPrimaryContextPass,
        show_goes.run_if(is_shown).in_set(FrameSet::DrawScreen),
    );
}

fn take_command(seat: Res<Seat>, mut commands: Commands) {
    if seat.plays_on && seat.view.reactive_board().is_some() {
        commands.insert_resource(ReactiveScreen::new(&seat));
    }
}

fn show_goes(
    mut screen_ui: ScreenUi,
    mut screen: ResMut<ReactiveScreen>,
    mut huds: ResMut<Huds>,
    library: Res<Library>,
) -> Result {
    let hud = &mut huds.0[screen.view.side];
    screen_ui.draw(|ui, context| screen.show(ui, hud, &library, context))
}

impl ReactiveScreen {
    pub fn new(seat: &Seat) -> Self {
        let news = seat.news.clone().unwrap_or_else(|| TurnFilm {
            before: seat.view.clone(),
            film: Vec::new(),
        });
        let this_turn = seat
            .films
            .open(seat.films.latest_turn)
            .map(|turn| turn.film)
            .unwrap_or_default();
        let last_combat = this_turn.iter().rev().find_map(|(_, report)| match report {
            Report::Reactive(ReactiveEvent::Fought(combat)) => Some(Combat::clone(combat)),
            _ => None,
        });
        Self {
            hand: seat
                .view
                .reactive_board()
                .map(|board| Hand::dealt(&board))
                .unwrap_or_default(),
            view: seat.view.clone(),
            timeline: Timeline::of_turn(news),
            time: 0.0,
            last_combat,
            can_take_back: seat.can_take_back,
            guard: ClickGuard::default(),
            has_decided: false,
            awaits_computer: seat.awaits_computer,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, hud: &mut Hud, library: &Library, context: &mut UiContext) {
        if self.time < self.timeline.length {
            let before = self.time;
            self.time +=
                ui.input(|input| input.unstable_dt).min(0.1) * context.settings.film_speed.max(1.0);
            context
                .sounds
                .extend(self.timeline.sounds(before..self.time));
            self.timeline
                .camera_target(before..self.time)
                .or(self
                    .timeline
                    .log
                    .last()
                    .and_then(|entry| entry.at)
                    .filter(|_| before == 0.0))
                .into_iter()
                .for_each(|hex| hud.camera.show(hex));
            ui.ctx().request_repaint();
        }
        let (view, shown) = (self.view.clone(), self.timeline.view_at(self.time));
        let Some(board) = view.reactive_board() else {
            return;
        };
        hud.dialogs(ui, &view, library, context);
        hud.top_bar(ui, &shown, shown.turn, "REACTIVE", false, context);
        let mut decided = None;
        side_panel(Panel::right("go"), SIDE_PANEL).show(ui, |ui| {
            let foot = Panel::bottom("go buttons")
                .show_separator_line(false)
                .frame(egui::Frame::NONE);
            decided = foot
                .show(ui, |ui| self.buttons(ui, &board, hud, context))
                .inner;
            let chosen = ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| self.panel(ui, &board, &shown, hud, context))
                .inner;
            decided = decided.take().or(chosen);
        });
        let pointed = CentralPanel::default()
            .frame(egui::Frame::NONE)
            .show(ui, |ui| self.map(ui, &board, &shown, hud, context))
            .inner;
        hud.open_menu_on_escape(context);
        let has_been_seen = self.is_up_to_date()
            && self
                .timeline
                .log
                .iter()
                .all(|entry| !entry.is_combat() || entry.outcome_cue() + 1.0 <= self.time);
        if self.awaits_computer
            && has_been_seen
            && !hud.has_dialog()
            && !std::mem::replace(&mut self.has_decided, true)
        {
            context.requests.push(Request::LetComputerGo);
        }
        if let Some(go) = decided
            .or(pointed)
            .filter(|_| !self.has_decided && !self.awaits_computer)
        {
            self.hand.objection = board
                .check(&go)
                .err()
                .map(|objection| objection.to_string());
            self.has_decided = self.hand.objection.is_none();
            context
                .requests
                .extend(self.has_decided.then_some(Request::Play(go)));
        }
    }

    /// Whether the short film has caught up with the game, so that the next decision can be offered.
    fn is_up_to_date(&self) -> bool {
        self.timeline.shown(self.time) == self.timeline.film.len()
            && self
                .timeline
                .log
                .last()
                .is_none_or(|entry| entry.outcome_cue() <= self.time)
    }
}

impl Hand {
    /// What is put into the player's hand: the suggested answer, or the fight that is due.
    fn dealt(board: &Board) -> Self {
        let mut hand = Self::default();
        match board.least_go() {
            ReactiveDecision::Lose(units) => hand.losses = units,
            ReactiveDecision::Retreat { unit, .. } | ReactiveDecision::Advance { unit, .. } => {
                hand.unit = Some(unit)
            }
            ReactiveDecision::Attack(attack) if !board.due(board.round.to_act).is_empty() => {
                hand.plan(board, attack)
            }
            _ => {}
        }
        hand
    }

    fn pick_up(&mut self, board: &Board, id: UnitId) {
        let unit = board.unit(id);
        *self = Self {
            unit: Some(id),
            unlimbers: unit.kind() == Kind::Artillery,
            ..Self::default()
        };
        self.find_moves(board);
        if let Some(attack) = board.strongest_fight(unit, None) {
            self.plan(board, attack);
        } else if self.moves.is_empty() {
            self.objection = board
                .check_free(unit)
                .err()
                .map(|objection| format!("{} {objection}", unit.name()));
        }
    }

    /// Where the unit in hand can go. It unlimbers or charges, if asked to, wherever it can.
    fn find_moves(&mut self, board: &Board) {
        let Some(unit) = self
            .unit
            .map(|id| board.unit(id))
            .filter(|_| board.due(board.round.to_act).is_empty())
        else {
            return;
        };
        self.moves = board.moves(unit, false, false);
        if self.unlimbers || self.charges {
            self.moves
                .extend(board.moves(unit, self.unlimbers, self.charges));
        }
    }

    fn plan(&mut self, board: &Board, attack: Attack) {
        let targets = || {
            attack
                .targets
                .iter()
                .copied()
                .filter(|_| !attack.is_bombardment())
        };
        self.helpers = targets()
            .flat_map(|hex| board.helpers(board.round.to_act, hex))
            .map(|unit| unit.id)
            .collect();
        self.build = targets()
            .map(|hex| board.check(&ReactiveDecision::Build(hex)).map(|()| hex))
            .reduce(Result::or);
        self.attack = Some(attack);
    }
}
