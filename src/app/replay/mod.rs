//! The Replay phase: one side watches its film. It only folds reports, and never runs the rules.

mod controls;
mod report;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, CentralPanel, Panel, Ui},
};

use super::{
    board::{describe, tooltip},
    kit::{Guard, Kit, root},
    seat::{Intent, Library, Seat},
    states::Phase,
    table::{SIDE_PANEL, Table, Tables},
    theme::{self, DEEP},
    widgets::{Choice, choices, primary, side_panel},
};
use crate::{
    art::{Reel, Topic},
    view::SideView,
};

#[derive(Resource)]
pub struct Projector {
    reel: Reel,
    /// Seconds into the film.
    time: f32,
    /// The furthest that it has been played. The report gives away nothing beyond that.
    furthest: f32,
    is_playing: bool,
    speed: f32,
    follows: bool,
    /// The line of the report that is being explained.
    focus: Option<usize>,
    scrolled_to: Option<usize>,
    guard: Guard,
}

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Phase::Replay), |seat: Res<Seat>, mut commands: Commands| {
        commands.insert_resource(Projector::new(&seat))
    })
    .add_systems(OnExit(Phase::Replay), |mut commands: Commands| commands.remove_resource::<Projector>())
    .add_systems(EguiPrimaryContextPass, show_replay.run_if(in_state(Phase::Replay)));
}

fn show_replay(
    mut contexts: EguiContexts,
    mut projector: ResMut<Projector>,
    seat: Res<Seat>,
    mut tables: ResMut<Tables>,
    library: Res<Library>,
    mut kit: ResMut<Kit>,
) -> Result {
    projector.show(&mut root(&mut contexts)?, &seat, &mut tables.0[seat.view.side], &library, &mut kit);
    Ok(())
}

impl Projector {
    /// Threaded with the latest turn's film.
    pub fn new(seat: &Seat) -> Self {
        Self::of_turn(seat, seat.films.len() as u16)
    }

    fn of_turn(seat: &Seat, turn: u16) -> Self {
        let (before, film) = seat.film(turn);
        Self {
            reel: Reel::new(before, film),
            time: 0.0,
            furthest: 0.0,
            is_playing: true,
            speed: 1.0,
            follows: true,
            focus: None,
            scrolled_to: None,
            guard: Guard::default(),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, seat: &Seat, table: &mut Table, library: &Library, kit: &mut Kit) {
        self.roll(ui, table);
        let view = self.reel.view_at(self.time);
        table.dialogs(ui, &view, library, kit);
        table.top_bar(ui, &view, self.reel.turn(), "FILM", false, kit);
        let mut other_turn = None;
        side_panel(Panel::right("report"), SIDE_PANEL).show(ui, |ui| {
            Panel::bottom("onward")
                .show_separator_line(false)
                .frame(egui::Frame::NONE)
                .show(ui, |ui| other_turn = self.onward(ui, seat, kit));
            self.report(ui, table);
        });
        side_panel(Panel::bottom("controls"), 72.0)
            .frame(theme::panel(DEEP, 14, 8))
            .show(ui, |ui| self.controls(ui, kit));
        CentralPanel::default().frame(egui::Frame::NONE).show(ui, |ui| self.screen(ui, table, kit));
        table.open_menu_on_escape(kit);
        if let Some(turn) = other_turn {
            *self = Self { speed: self.speed, follows: self.follows, ..Self::of_turn(seat, turn) };
        }
    }

    fn roll(&mut self, ui: &Ui, table: &mut Table) {
        if !self.is_playing {
            return;
        }
        let before = self.time;
        self.seek(before + ui.input(|input| input.unstable_dt).min(0.2) * self.speed);
        self.is_playing = self.time < self.reel.length;
        let mut new = self
            .reel
            .log
            .iter()
            .filter(|entry| before < entry.cue && entry.cue <= self.time && entry.topic == Topic::Battle);
        if let Some(hex) = new.find_map(|entry| entry.at).filter(|_| self.follows) {
            table.lens.show(hex);
        }
        ui.ctx().request_repaint();
    }

    fn seek(&mut self, time: f32) {
        self.time = time.clamp(0.0, self.reel.length);
        self.furthest = self.furthest.max(self.time);
        self.focus = None;
    }

    fn screen(&mut self, ui: &mut Ui, table: &mut Table, kit: &mut Kit) {
        let view: &SideView = &self.reel.view_at(self.time);
        let viewport = table.map(ui, &self.reel.before, kit);
        self.follows &= !viewport.response.dragged();
        let counter = table.fan.follow(&viewport, view, !self.is_playing);
        let (marks, _) = self.reel.scene(self.time, view, table.fan.0, &table.overlays(view), |_| false);
        kit.show_board(&viewport, &view.stage, Some(self.reel.fog(self.time)), Some(self.reel.turn()), &marks);
        let Some(hex) = counter.as_ref().map(|counter| counter.hex).or(viewport.hovered_hex(&view.stage.map)) else {
            return;
        };
        if !self.is_playing {
            tooltip(&viewport, |ui| describe(ui, view, hex, counter.map(|counter| counter.who)));
        }
        if viewport.response.clicked() {
            self.focus = self.reel.log.iter().rposition(|entry| entry.at == Some(hex) && entry.cue <= self.time);
            self.is_playing &= self.focus.is_none();
        }
    }

    /// Returns another turn to show.
    fn onward(&mut self, ui: &mut Ui, seat: &Seat, kit: &mut Kit) -> Option<u16> {
        let turn = self.reel.turn();
        ui.add_space(6.0);
        let neighbours = [
            Choice::new(turn - 1, "Earlier turn", "Watch the turn before this one")
                .barred((turn == 1).then_some("This is the first turn")),
            Choice::new(turn + 1, "Later turn", "Watch the turn after this one")
                .barred((usize::from(turn) >= seat.films.len()).then_some("This is the latest turn")),
        ];
        let other = choices(ui, 2, neighbours);
        let label = match (seat.plays_on, seat.view.stage.rules.reactive()) {
            (true, None) => format!("Plot turn {}", seat.view.turn),
            (true, Some(_)) => "Back to the table".to_owned(),
            (false, _) => "Done".to_owned(),
        };
        let is_ready = self.guard.has_passed(ui, 0.6);
        if primary(ui, &mut kit.keys, &label, is_ready) {
            kit.intents.push(Intent::FinishFilm);
        }
        other
    }
}
