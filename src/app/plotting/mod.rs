//! The Plotting phase: one side writes its orders.

mod commit;
mod draft;
mod forces;
mod hand;
mod map;
mod odds;
mod order_panel;
mod rehearsal;
mod tool;
mod unit_panel;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, CentralPanel, Panel, ScrollArea, Ui},
};

use self::{draft::Draft, hand::Hand, map::Aim, rehearsal::Rehearsal};
use super::{
    job::Job,
    kit::{Guard, Kit, root},
    seat::{Intent, Library, Seat},
    states::{Phase, Screen},
    table::{SIDE_PANEL, Table, Tables},
    widgets::side_panel,
};
use crate::{
    ai::rehearsal::Guess,
    model::{Plan, UnitId},
};

/// One side's work on one turn. It is thrown away at the curtain, with its selection and its undo history.
#[derive(Resource)]
pub struct Plotter {
    draft: Draft,
    hand: Hand,
    /// What a click on the hex under the pointer would do.
    aim: Option<Aim>,
    /// Why the last thing asked for could not be done.
    objection: Option<String>,
    shows_warnings: bool,
    has_film: bool,
    rehearsal: Option<Rehearsal>,
    /// What the last rehearsal supposed.
    guess: Guess,
    /// The staff's work on the orders of some units.
    staff: Option<Job<(Vec<UnitId>, Plan)>>,
    guard: Guard,
}

pub fn plugin(app: &mut App) {
    let discard = |mut commands: Commands| commands.remove_resource::<Plotter>();
    app.add_systems(OnEnter(Phase::Plotting), take_up_the_draft)
        .add_systems(OnEnter(Phase::Handover), discard)
        .add_systems(OnExit(Screen::Game), discard)
        .add_systems(
            EguiPrimaryContextPass,
            show_plotting.run_if(in_state(Phase::Plotting)),
        );
}

fn take_up_the_draft(seat: Res<Seat>, plotter: Option<ResMut<Plotter>>, mut commands: Commands) {
    match plotter {
        Some(mut plotter) => plotter.guard = Guard::default(),
        None => commands.insert_resource(Plotter::new(&seat)),
    }
}

fn show_plotting(
    mut contexts: EguiContexts,
    mut plotter: ResMut<Plotter>,
    mut tables: ResMut<Tables>,
    library: Res<Library>,
    mut kit: ResMut<Kit>,
) -> Result {
    let table = &mut tables.0[plotter.draft.view.side];
    plotter.show(&mut root(&mut contexts)?, table, &library, &mut kit);
    Ok(())
}

impl Plotter {
    pub fn new(seat: &Seat) -> Self {
        Self {
            draft: Draft::new(seat.view.clone(), seat.draft.clone()),
            hand: Hand::default(),
            aim: None,
            objection: None,
            shows_warnings: false,
            has_film: seat.films.latest_turn > 0,
            rehearsal: None,
            guess: Guess::default(),
            staff: None,
            guard: Guard::default(),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, table: &mut Table, library: &Library, kit: &mut Kit) {
        if let Some(rehearsal) = &mut self.rehearsal {
            if !rehearsal.show(ui, &self.draft, &mut self.guess, table, library, kit) {
                (self.rehearsal, self.guard) = (None, Guard::default());
            }
            return;
        }
        let revision = self.draft.revision;
        table.dialogs(ui, &self.draft.view, library, kit);
        self.warnings_dialog(ui, table, kit);
        table.top_bar(
            ui,
            &self.draft.view,
            self.draft.view.turn,
            "PLOTTING",
            true,
            kit,
        );
        side_panel(Panel::right("orders"), SIDE_PANEL).show(ui, |ui| {
            Panel::bottom("commit")
                .show_separator_line(false)
                .frame(egui::Frame::NONE)
                .show(ui, |ui| self.commit_bar(ui, table, kit));
            ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| self.selection_panel(ui, table, kit));
        });
        if table.shows_forces {
            side_panel(Panel::left("forces"), 270.0).show(ui, |ui| {
                ScrollArea::vertical()
                    .auto_shrink(false)
                    .show(ui, |ui| self.forces(ui, table, kit))
            });
        }
        CentralPanel::default()
            .frame(egui::Frame::NONE)
            .show(ui, |ui| self.map(ui, table, kit));
        table.open_menu_on_escape(kit);
        if self.draft.revision != revision {
            self.hand.drop_absentees(&self.draft.view);
            kit.intents.push(Intent::KeepDraft(self.draft.plan.clone()));
            ui.ctx().request_repaint();
        }
    }
}
