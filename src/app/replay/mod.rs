//! The Replay phase: one side watches its film. It only folds reports, and never runs the rules.

mod controls;
mod export;
mod report;
mod why;

use std::ops::Range;

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, CentralPanel, Panel, Ui},
};

use super::{
    board::{describe, tooltip},
    context::{ScreenUi, UiContext},
    frame::FrameSet,
    host::{Library, Request, Seat},
    hud::{Hud, Huds, SIDE_PANEL},
    notices::{Notice, Notices},
    states::Phase,
    widgets::{Choice, ClickGuard, choices, primary, side_panel},
};
use crate::{
    art::{Layers, Placed},
    film::{Timeline, Topic},
    knowledge::{Party, SideView},
    model::{During, Hex, Until},
};

/// A film longer than this many seconds starts in its highlights cut.
const LONG_FILM: f32 = 75.0;
/// How much faster the cut runs between its highlights.
const HURRY: f32 = 12.0;

#[derive(Resource)]
pub struct FilmPlayer {
    pub timeline: Timeline,
    /// Seconds into the film.
    pub time: f32,
    /// The furthest that it has been played. The report gives away nothing beyond that.
    furthest: f32,
    is_playing: bool,

    follows: bool,
    shows_plans: bool,
    /// The spans to play, if the rest is to be hurried over.
    highlights: Option<Vec<Range<f32>>>,
    /// The line of the report that is being explained.
    focus: Option<usize>,
    scrolled_to: Option<(usize, egui::Vec2)>,
    /// A hex to bring into view.
    wanted: Option<Hex>,
    guard: ClickGuard,
}

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Phase::Replay), start_the_film)
        .add_systems(OnExit(Phase::Replay), |mut commands: Commands| {
            commands.remove_resource::<FilmPlayer>()
        })
        .add_systems(
            EguiPrimaryContextPass,
            show_replay
                .run_if(in_state(Phase::Replay))
                .in_set(FrameSet::DrawScreen),
        );
}

fn start_the_film(seat: Res<Seat>, mut notices: ResMut<Notices>, mut commands: Commands) {
    let film_player = FilmPlayer::new(&seat).unwrap_or_else(|notice| {
        notices.push(notice);
        FilmPlayer::of_timeline(Timeline::new(seat.view.clone(), Vec::new()))
    });
    commands.insert_resource(film_player);
}

fn show_replay(
    mut screen_ui: ScreenUi,
    mut film_player: ResMut<FilmPlayer>,
    seat: Res<Seat>,
    mut huds: ResMut<Huds>,
    library: Res<Library>,
) -> Result {
    screen_ui.draw(|ui, context| {
        film_player.show(ui, &seat, &mut huds.0[seat.view.side], &library, context)
    })
}

impl FilmPlayer {
    /// Starts on the latest turn's film, the first of a finished battle, or the go that ended a Reactive one.
    pub fn new(seat: &Seat) -> Result<Self, Notice> {
        let film = match &seat.news {
            Some(news) if !seat.plays_on => news.clone(),
            _ if seat.is_history => seat.films.open(1)?,
            _ => seat.films.open(seat.films.latest_turn)?,
        };
        Ok(Self::of_timeline(Timeline::of_turn(film)))
    }

    pub fn of_timeline(timeline: Timeline) -> Self {
        Self {
            time: 0.0,
            furthest: 0.0,
            is_playing: true,
            follows: true,
            shows_plans: timeline.before.shows_both_sides(),
            highlights: (timeline.length > LONG_FILM).then(|| timeline.highlights()),

            focus: None,
            scrolled_to: None,
            wanted: None,
            guard: ClickGuard::default(),
            timeline,
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        seat: &Seat,
        hud: &mut Hud,
        library: &Library,
        context: &mut UiContext,
    ) {
        let has_just_ended = self.roll(ui, hud, context);
        let view = self.timeline.view_at(self.time);
        hud.dialogs(ui, &view, library, context);
        hud.top_bar(ui, &view, self.timeline.turn(), "FILM", false, context);
        let mut other_turn = Some(self.timeline.turn() + 1)
            .filter(|&next| has_just_ended && seat.is_history && next <= seat.films.latest_turn);
        // In a narrow window the controls go under the report too, to leave the scrub bar its room.
        let is_narrow = ui.available_width() < 1200.0;
        if is_narrow {
            self.control_bar(ui, context);
        }
        side_panel(Panel::right("report"), SIDE_PANEL).show(ui, |ui| {
            Panel::bottom("onward")
                .show_separator_line(false)
                .frame(egui::Frame::NONE)
                .show(ui, |ui| {
                    other_turn = self.onward(ui, seat, context).or(other_turn)
                });
            self.report(ui);
        });
        if !is_narrow {
            self.control_bar(ui, context);
        }
        CentralPanel::default()
            .frame(egui::Frame::NONE)
            .show(ui, |ui| {
                let mut extra = Layers::default();
                hud.prompt(
                    ui,
                    &self.timeline.before,
                    During::Film,
                    &mut extra.over,
                    |until| match until {
                        Until::FilmEnds => self.time >= self.timeline.length,
                        until => *until == Until::AsksWhy && self.focus.is_some(),
                    },
                );
                if let Some((hex, counter)) = self.screen(ui, hud, context, extra) {
                    self.ask_why(hex, counter.map(|counter| counter.who));
                }
            });
        hud.open_menu_on_escape(context);
        match other_turn.map(|turn| seat.films.open(turn)) {
            Some(Ok(film)) => self.change_film(Timeline::of_turn(film)),
            Some(Err(notice)) => context.notices.push(notice),
            None => {}
        }
    }

    fn change_film(&mut self, timeline: Timeline) {
        let guard = std::mem::take(&mut self.guard);
        *self = Self {
            follows: self.follows,
            shows_plans: self.shows_plans,
            guard,
            ..Self::of_timeline(timeline)
        };
    }

    /// Plays on for a frame. Returns whether that brought the film to its end.
    pub fn roll(&mut self, ui: &Ui, hud: &mut Hud, context: &mut UiContext) -> bool {
        if !self.is_playing {
            return false;
        }
        let (before, step) = (
            self.time,
            ui.input(|input| input.unstable_dt).min(0.2) * context.settings.film_speed,
        );
        let next = self.highlights.as_ref().map(|spans| {
            spans
                .iter()
                .find(|span| span.end > before)
                .map_or(f32::MAX, |span| span.start)
        });
        match next.filter(|&start| start > before) {
            Some(start) => {
                self.seek((before + step * HURRY.max(self.timeline.length / 12.0)).min(start))
            }
            None => {
                self.seek(before + step);
                context
                    .sounds
                    .extend(self.timeline.sounds(before..self.time));
                self.timeline
                    .camera_target(before..self.time)
                    .filter(|_| self.follows)
                    .into_iter()
                    .for_each(|hex| hud.camera.show(hex));
            }
        }
        self.is_playing = self.time < self.timeline.length;
        ui.ctx().request_repaint();
        !self.is_playing
    }

    fn seek(&mut self, time: f32) {
        self.time = time.clamp(0.0, self.timeline.length);
        self.furthest = self.furthest.max(self.time);
        self.focus = None;
    }

    /// The board at this moment, with some more marks. Returns the hex and counter that were clicked.
    pub fn screen(
        &mut self,
        ui: &mut Ui,
        hud: &mut Hud,
        context: &mut UiContext,
        extra: Layers,
    ) -> Option<(Hex, Option<Placed>)> {
        let view: &SideView = &self.timeline.view_at(self.time);

        self.wanted
            .take()
            .into_iter()
            .for_each(|hex| hud.camera.show(hex));
        let (viewport, mut layers) = (hud.map(ui, view, context), hud.overlays(view));
        self.follows &= !hud.camera.was_pulled;
        let counter = hud.spread.follow(&viewport, view, !self.is_playing);
        if self.shows_plans {
            self.timeline.draw_plans(&mut layers.under);
        }
        layers.under.append(&extra.under);
        layers.over.append(&extra.over);
        let is_lit = |who| {
            self.focus
                .is_some_and(|index| self.timeline.log[index].parties.contains(&who))
        };
        let (marks, _) = self
            .timeline
            .scene(self.time, view, hud.spread.0, &layers, is_lit);
        context.board.show(
            &viewport,
            &view.setup,
            Some(self.timeline.fog(self.time)),
            Some(self.timeline.turn()),
            &marks,
        );
        let hex = counter
            .as_ref()
            .map(|counter| counter.hex)
            .or(viewport.hovered_hex(&view.setup.map))?;
        if !self.is_playing {
            tooltip(&viewport, |ui| {
                describe(ui, view, hex, counter.as_ref().map(|counter| counter.who))
            });
        }
        (viewport.response.clicked() || viewport.response.secondary_clicked())
            .then_some((hex, counter))
    }

    /// Explains the last thing that befell a counter, or else the last that happened in a hex.
    fn ask_why(&mut self, hex: Hex, who: Option<Party>) {
        let so_far = &self.timeline.log[..self
            .timeline
            .log
            .partition_point(|entry| entry.cue <= self.time)];
        let about_it = who.and_then(|who| {
            so_far
                .iter()
                .rposition(|entry| entry.topic != Topic::Other && entry.parties.contains(&who))
        });
        self.focus = about_it.or_else(|| so_far.iter().rposition(|entry| entry.at == Some(hex)));
        self.is_playing &= self.focus.is_none();
    }

    /// Returns another turn to show.
    fn onward(&mut self, ui: &mut Ui, seat: &Seat, context: &mut UiContext) -> Option<u16> {
        let turn = self.timeline.turn();
        ui.add_space(6.0);
        let neighbours = [
            Choice::new(turn - 1, "Earlier turn", "Watch the turn before this one")
                .barred((turn == 1).then_some("This is the first turn")),
            Choice::new(turn + 1, "Later turn", "Watch the turn after this one")
                .barred((turn >= seat.films.latest_turn).then_some("This is the latest turn")),
        ];
        let other = choices(ui, 2, neighbours);
        self.export_row(ui, seat, context);
        let label = match (seat.plays_on, seat.view.setup.rules.reactive()) {
            (true, None) if seat.plots_next => format!("Plot turn {}", seat.view.turn),
            (true, None) => format!("Play turn {}", seat.view.turn),
            (true, Some(_)) => "Back to the table".to_owned(),
            (false, _) if seat.news.is_some() => "See the result".to_owned(),
            (false, _) => "Done".to_owned(),
        };
        let is_ready = self.guard.has_passed(ui, 0.6);
        if primary(ui, context.keys, &label, is_ready) {
            context.requests.push(Request::FinishFilm);
        }
        other
    }
}
