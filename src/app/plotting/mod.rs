//! The Plotting phase: one side writes its orders.

mod commit;
mod draft;
mod forces;
mod map;
mod odds;
mod order_panel;
mod rehearsal;
mod selection;
mod tool;
mod unit_panel;

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, CentralPanel, Panel, ScrollArea, Ui},
};

use self::{draft::Draft, map::Proposal, rehearsal::Rehearsal, selection::Selection};
use super::{
    background::Job,
    context::{ScreenUi, UiContext},
    frame::FrameSet,
    host::{Library, Request, Seat},
    hud::{Hud, Huds, SIDE_PANEL},
    states::{Phase, Screen},
    widgets::{ClickGuard, side_panel},
};
use crate::{
    ai::rehearsal::Guess,
    model::{Plan, UnitId},
};

/// One side's work on one turn. It is thrown away at the curtain, with its selection and its undo history.
#[derive(Resource)]
pub struct PlottingScreen {
    draft: Draft,
    selection: Selection,
    /// What a click on the hex under the pointer would do.
    proposal: Option<Proposal>,
    /// Why the last thing asked for could not be done.
    objection: Option<String>,
    shows_warnings: bool,
    has_film: bool,
    rehearsal: Option<Rehearsal>,
    /// What the last rehearsal supposed.
    guess: Guess,
    /// The staff's work on the orders of some units.
    staff: Option<Job<(Vec<UnitId>, Plan)>>,
    guard: ClickGuard,
}

pub fn plugin(app: &mut App) {
    let discard = |mut commands: Commands| commands.remove_resource::<PlottingScreen>();
    app.add_systems(OnEnter(Phase::Plotting), open_screen)
        .add_systems(OnEnter(Phase::Handover), discard)
        .add_systems(OnExit(Screen::Game), discard)
        .add_systems(
            EguiPrimaryContextPass,
            show_plotting
                .run_if(in_state(Phase::Plotting))
                .in_set(FrameSet::DrawScreen),
        );
}

fn open_screen(seat: Res<Seat>, screen: Option<ResMut<PlottingScreen>>, mut commands: Commands) {
    match screen {
        Some(mut screen) => screen.guard = ClickGuard::default(),
        None => commands.insert_resource(PlottingScreen::new(&seat)),
    }
}

fn show_plotting(
    mut screen_ui: ScreenUi,
    mut screen: ResMut<PlottingScreen>,
    mut huds: ResMut<Huds>,
    library: Res<Library>,
) -> Result {
    let hud = &mut huds.0[screen.draft.view.side];
    screen_ui.draw(|ui, context| screen.show(ui, hud, &library, context))
}

impl PlottingScreen {
    pub fn new(seat: &Seat) -> Self {
        Self {
            draft: Draft::new(seat.view.clone(), seat.draft.clone()),
            selection: Selection::default(),
            proposal: None,
            objection: None,
            shows_warnings: false,
            has_film: seat.films.latest_turn > 0,
            rehearsal: None,
            guess: Guess::default(),
            staff: None,
            guard: ClickGuard::default(),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, hud: &mut Hud, library: &Library, context: &mut UiContext) {
        if let Some(rehearsal) = &mut self.rehearsal {
            if !rehearsal.show(ui, &self.draft, &mut self.guess, hud, library, context) {
                (self.rehearsal, self.guard) = (None, ClickGuard::default());
            }
            return;
        }
        let revision = self.draft.revision;
        hud.dialogs(ui, &self.draft.view, library, context);
        self.warnings_dialog(ui, hud, context);
        hud.top_bar(
            ui,
            &self.draft.view,
            self.draft.view.turn,
            "PLOTTING",
            true,
            context,
        );
        side_panel(Panel::right("orders"), SIDE_PANEL).show(ui, |ui| {
            Panel::bottom("commit")
                .show_separator_line(false)
                .frame(egui::Frame::NONE)
                .show(ui, |ui| self.commit_bar(ui, hud, context));
            ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| self.selection_panel(ui, hud, context));
        });
        if hud.shows_forces {
            side_panel(Panel::left("forces"), 270.0).show(ui, |ui| {
                ScrollArea::vertical()
                    .auto_shrink(false)
                    .show(ui, |ui| self.forces(ui, hud, context))
            });
        }
        CentralPanel::default()
            .frame(egui::Frame::NONE)
            .show(ui, |ui| self.map(ui, hud, context));
        hud.open_menu_on_escape(context);
        if self.draft.revision != revision {
            self.selection.retain_units_in_play(&self.draft.view);
            context
                .requests
                .push(Request::KeepDraft(self.draft.plan.clone()));
            ui.ctx().request_repaint();
        }
    }
}
