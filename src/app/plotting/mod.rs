//! The Plotting phase: one side writes its orders.
//!
//! # From a click to the plan
//!
//! 1. A click on a counter makes a [`Selection`]: some units, and the [`Tool`](tool::Tool) that
//!    says which kind of order they are to get. [`order_panel`] has a button for each tool.
//! 2. While the pointer is over a hex, [`map`] keeps a [`Proposal`]: the orders that a click there
//!    would give. [`click_orders`] works them out, and [`marks`] draws them faintly.
//! 3. The click passes those orders to [`Draft::edit`], which refuses an illegal plan. So does
//!    every other change, but for undo, redo and Plan the rest.
//! 4. The [`Draft`] adds the staff's orders for the formations that have [`intents`].
//! 5. The player's own plan goes to the host as [`Request::KeepDraft`] whenever it changes, and
//!    [`commit`] sends it with the staff's orders as [`Request::Commit`].
//!
//! # Adding a kind of order
//!
//! If it is given by pointing at a hex, add a variant to [`Tool`](tool::Tool) and offer it in
//! `Tool::for_kind`. If it needs no hex, as with digging in, add a `Command` to [`order_panel`] and
//! offer it in `command_choices`. Either way, the compiler then lists the matches to fill in.

mod absent;
mod activity;
mod adoption;
mod attachment;
mod box_selection;
mod chance_bar;
mod check_dialog;
mod checklist;
mod click_orders;
mod commands;
mod commit;
mod draft;
mod duties;
mod exits;
mod forces;
mod forces_filter;
mod intensity;
mod intents;
mod map;
mod marks;
mod next_unit;
mod odds;
mod order_options;
mod order_panel;
mod proposal;
mod refits;
mod regrouping;
mod rehearsal;
mod selection;
mod selection_panel;
mod situation;
mod staff;
mod stores;
mod support;
mod tool;
mod unit_details;

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, CentralPanel, Panel, ScrollArea, Ui},
};

use self::{
    check_dialog::CheckDialog,
    draft::Draft,
    forces_filter::ForcesFilter,
    intents::{Aiming, ProspectsWatch},
    next_unit::Round,
    proposal::Proposal,
    rehearsal::Rehearsal,
    selection::Selection,
    staff::RestOfPlan,
    support::Offers,
};
use super::{
    background::Job,
    board::RubberBand,
    context::{ScreenUi, UiContext},
    frame::FrameSet,
    host::{Library, Request, Seat},
    hud::{Hud, Huds, SIDE_PANEL},
    states::{Phase, Screen},
    widgets::{ClickGuard, side_panel},
};
use crate::{
    ai::rehearsal::Guess,
    film::{self, Message, TurnSummary},
    knowledge::Holdings,
    model::{Hex, Plan, UnitId},
};

const FORCES_PANEL_WIDTH: f32 = 270.0;

/// One side's work on one turn. It is thrown away at the handover, with its selection and its undo
/// history, so that the other side sees none of it.
#[derive(Resource)]
pub struct PlottingScreen {
    draft: Draft,
    selection: Selection,
    /// Who was selected when the side panel was last drawn, if it has been.
    last_shown: Option<Vec<UnitId>>,
    /// What a click on the hex under the pointer would do.
    proposal: Option<Proposal>,
    /// The selected formation's next intent, while it waits for its place or its line.
    aiming: Option<Aiming>,
    /// Why the last thing asked for could not be done.
    objection: Option<String>,
    /// The check before committing, while it is open.
    check: Option<CheckDialog>,
    /// The dialog that attaches the selection to another Hq is open.
    is_attaching: bool,
    rubber_band: RubberBand,
    /// The tick boxes of the attack card that was last shown.
    offers: Option<Offers>,
    /// Of the "Next unit" button.
    round: Round,
    /// The lone selected unit, once Forces has scrolled to it.
    shown_in_forces: Option<UnitId>,
    has_film: bool,
    /// Of the last turn, or of the landings before the first.
    summary: Option<TurnSummary>,
    /// The hex whose contents are in the panel.
    inspected: Option<Hex>,
    forces_filter: ForcesFilter,
    /// Where an order was given, while the pointer stays there.
    ordered_at: Option<Hex>,
    /// Those of the last turn's film.
    messages: Vec<Message>,
    /// While there is one, it takes the whole window.
    rehearsal: Option<Rehearsal>,
    /// What the last rehearsal supposed that the enemy would do.
    guess: Guess,
    staff_job: Option<Job<RestOfPlan>>,
    prospects: ProspectsWatch,
    commit_guard: ClickGuard,
}

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Phase::Plotting), open_screen)
        .add_systems(OnEnter(Phase::Handover), discard_screen)
        .add_systems(OnExit(Screen::Game), discard_screen)
        .add_systems(
            EguiPrimaryContextPass,
            show_plotting
                .run_if(in_state(Phase::Plotting))
                .in_set(FrameSet::DrawScreen),
        );
}

/// A player who comes back from watching the film again finds the screen as it was left.
fn open_screen(seat: Res<Seat>, screen: Option<ResMut<PlottingScreen>>, mut commands: Commands) {
    match screen {
        Some(mut screen) => screen.commit_guard = ClickGuard::default(),
        None => commands.insert_resource(PlottingScreen::new(&seat)),
    }
}

fn discard_screen(mut commands: Commands) {
    commands.remove_resource::<PlottingScreen>();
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
        let view = &seat.view;
        // A film that cannot be read says so when it is watched.
        let last_film = match seat.films.latest_turn {
            0 => None,
            turn => seat.films.timeline(turn).ok(),
        };
        let (held, summary, messages) = match &last_film {
            Some(last) => (
                last.ground.after.clone(),
                Some(TurnSummary::of(last)),
                film::messages(&last.film, &view.setup),
            ),
            None => (
                Holdings::opening(view),
                TurnSummary::of_the_opening(view),
                Vec::new(),
            ),
        };
        Self {
            draft: Draft::new(view.clone(), seat.draft.clone(), held),
            summary,
            inspected: None,
            forces_filter: ForcesFilter::default(),
            ordered_at: None,
            selection: Selection::default(),
            last_shown: None,
            proposal: None,
            aiming: None,
            objection: None,
            check: None,
            is_attaching: false,
            rubber_band: RubberBand::default(),
            offers: None,
            round: Round::default(),
            shown_in_forces: None,
            has_film: seat.films.latest_turn > 0,
            messages,
            rehearsal: None,
            guess: Guess::default(),
            staff_job: None,
            prospects: ProspectsWatch::default(),
            commit_guard: ClickGuard::default(),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, hud: &mut Hud, library: &Library, context: &mut UiContext) {
        if let Some(rehearsal) = &mut self.rehearsal {
            let stays_open =
                rehearsal.show(ui, &self.draft, &mut self.guess, hud, library, context);
            if !stays_open {
                self.rehearsal = None;
                self.commit_guard = ClickGuard::default();
            }
            return;
        }
        let revision = self.draft.revision;
        self.prospects.follow(ui, &self.draft, context.notices);
        hud.dialogs(ui, &self.draft.view, library, context);
        self.check_dialog(ui, hud, context);
        self.attachment_dialog(ui, context);
        self.panels(ui, hud, context);
        hud.open_menu_on_escape(context);
        if self.draft.revision != revision {
            self.selection.retain_units_in_play(&self.draft.view);
            let plan = self.draft.plan.clone();
            context.requests.push(Request::KeepDraft(plan));
            ui.ctx().request_repaint();
        }
    }

    fn panels(&mut self, ui: &mut Ui, hud: &mut Hud, context: &mut UiContext) {
        let view = &self.draft.view;
        let offers_forces = true;
        hud.top_bar(ui, view, view.turn, "PLOTTING", offers_forces, context);
        side_panel(Panel::right("orders"), SIDE_PANEL).show(ui, |ui| {
            panel_foot("commit").show(ui, |ui| self.commit_bar(ui, hud, context));
            // At the foot, its rows stay under the pointer whatever is shown above them.
            if self.shows_formation_list() {
                panel_foot("formations")
                    .exact_size(self.formation_list_height(ui))
                    .show(ui, |ui| self.formation_list(ui, hud));
            }
            self.selection_scroll()
                .show(ui, |ui| self.selection_panel(ui, hud, context));
        });
        hud.turn_track(ui, &self.draft.view);
        if hud.shows_forces {
            side_panel(Panel::left("forces"), FORCES_PANEL_WIDTH).show(ui, |ui| {
                self.forces_heading(ui);
                panel_scroll().show(ui, |ui| self.forces(ui, hud, context))
            });
        }
        CentralPanel::default()
            .frame(egui::Frame::NONE)
            .show(ui, |ui| self.map(ui, hud, context));
    }

    /// Each turn and each selection is read from the top.
    fn selection_scroll(&mut self) -> ScrollArea {
        if self.last_shown.as_ref() == Some(&self.selection.ids) {
            return panel_scroll();
        }
        self.last_shown = Some(self.selection.ids.clone());
        panel_scroll().vertical_scroll_offset(0.0)
    }

    /// Changes the plan, or notes why that cannot be done.
    fn edit(&mut self, change: impl FnOnce(&mut Plan)) {
        self.objection = self.draft.edit(change).err();
    }

    /// Changes an option of these units' orders. Any that the staff drafted become the player's.
    fn amend(&mut self, units: &[UnitId], change: impl FnOnce(&mut Plan)) {
        self.objection = self.draft.amend(units, change).err();
    }

    fn select(&mut self, units: impl IntoIterator<Item = UnitId>) {
        self.selection = Selection::of(&self.draft.view, units);
        self.inspected = None;
        self.aiming = None;
        self.objection = None;
    }

    /// Adds a unit to the selection, or removes it.
    fn toggle(&mut self, id: UnitId) {
        self.selection.toggle(&self.draft.view, id);
        self.aiming = None;
        self.objection = None;
    }

    /// Keeps the selected units, and puts the tool and its options back to what suits them.
    fn reset_tool(&mut self) {
        self.selection.reset_tool(&self.draft.view);
        self.aiming = None;
        self.objection = None;
    }
}

/// The part of a side panel that stays at its foot.
fn panel_foot(id: &'static str) -> Panel {
    Panel::bottom(id)
        .show_separator_line(false)
        .frame(egui::Frame::NONE)
}

/// The part of a side panel that scrolls.
fn panel_scroll() -> ScrollArea {
    ScrollArea::vertical().auto_shrink(false)
}
