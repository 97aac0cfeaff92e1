//! The scenario editor.

mod bar;
mod battle_page;
mod canvas;
mod dialogs;
mod document;
mod form;
mod hex_page;
mod palette;
mod recovery;
mod recovery_offer;
#[cfg(test)]
mod tests;
mod trials;
mod underlay;
mod watcher;

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, CentralPanel, Panel, ScrollArea, Ui},
};

use self::{
    canvas::Stroke,
    dialogs::{Dialog, Exit},
    document::Document,
    palette::Tool,
    recovery_offer::RecoveryOffer,
    underlay::Underlay,
};
use super::{
    background::Job,
    board::MapCamera,
    context::{ScreenUi, UiContext},
    frame::FrameSet,
    host::{AskToSaveAndQuit, Balance, OpenEditor, Request},
    states::Screen,
    theme,
    widgets::{Choice, choices, problems, side_panel},
};
use crate::{
    model::{Hex, Side, Terrain},
    ron_file::Source,
    scenario::file::Rules,
};

/// It outlasts a game that is started from it.
#[derive(Resource)]
pub struct Editor {
    document: Document,
    camera: MapCamera,
    tool: Tool,
    /// What the brush and the fill lay down, and how far the brush reaches.
    terrain: Terrain,
    radius: u32,
    /// Whose units and works are placed.
    side: Side,
    stroke: Option<Stroke>,
    selected: Option<Hex>,
    page: Page,
    /// The map's size, while it is being changed.
    new_size: Option<[i32; 2]>,
    underlay: Option<Underlay>,
    dialog: Option<Dialog>,
    balancing: Option<Job<Balance>>,
    balance: Option<Balance>,
    closed_by: Option<Exit>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Page {
    Hex,
    Sides,
    Battle,
}

pub fn plugin(app: &mut App) {
    let is_editing = in_state(Screen::Editor).and_then(resource_exists::<Editor>);
    app.add_plugins((watcher::plugin, recovery::plugin, recovery_offer::plugin))
        .add_systems(
            Update,
            (open_on_request, ask_to_save_on_quit).in_set(FrameSet::Update),
        )
        .add_systems(
            EguiPrimaryContextPass,
            show_editor.run_if(is_editing).in_set(FrameSet::DrawScreen),
        )
        .add_systems(Last, tell_the_host.in_set(FrameSet::Persist));
}

fn open_on_request(
    mut requests: MessageReader<Request>,
    screen: Res<State<Screen>>,
    mut next_screen: ResMut<NextState<Screen>>,
    mut commands: Commands,
) {
    for request in requests.read() {
        if let Request::Edit(source, path) = request
            && *screen == Screen::Menu
        {
            commands.insert_resource(Editor::open(source.clone(), path.clone()));
            next_screen.set(Screen::Editor);
        }
    }
}

fn ask_to_save_on_quit(
    mut questions: MessageReader<AskToSaveAndQuit>,
    editor: Option<ResMut<Editor>>,
) {
    if questions.read().count() > 0
        && let Some(mut editor) = editor
    {
        editor.ask_to_save_and_quit();
    }
}

fn tell_the_host(editor: Option<Res<Editor>>, mut commands: Commands) {
    match editor {
        Some(editor) => commands.insert_resource(OpenEditor {
            has_unsaved_work: editor.document.is_unsaved(),
        }),
        None => commands.remove_resource::<OpenEditor>(),
    }
}

fn show_editor(
    mut screen_ui: ScreenUi,
    mut editor: ResMut<Editor>,
    offer: Res<RecoveryOffer>,
    mut next_screen: ResMut<NextState<Screen>>,
    mut exit: MessageWriter<AppExit>,
    mut commands: Commands,
) -> Result {
    // One dialog at a time.
    let waiting = editor.dialog.take_if(|_| offer.is_open());
    screen_ui.draw(|ui, context| editor.show(ui, context))?;
    editor.dialog = editor.dialog.take().or(waiting);
    let Some(closed_by) = editor.closed_by else {
        return Ok(());
    };
    commands.remove_resource::<Editor>();
    if closed_by == Exit::Quit {
        exit.write(AppExit::Success);
    } else {
        next_screen.set(Screen::Menu);
    }
    Ok(())
}

impl Editor {
    pub fn open(source: Option<Source>, path: Option<PathBuf>) -> Self {
        let dialog = source.is_none().then(|| Dialog::New(Default::default()));
        Self {
            dialog,
            ..Self::of(source.map_or_else(
                || Document::blank(Rules::Wego, 16, 12),
                |source| Document::open(source, path),
            ))
        }
    }

    fn of(document: Document) -> Self {
        let (camera, stroke, selected, new_size, underlay, dialog, balancing, balance) =
            Default::default();
        let terrain = if document.file.rules == Rules::Wego {
            Terrain::Woods
        } else {
            Terrain::Forest
        };
        Self {
            document,
            camera,
            tool: Tool::Select,
            terrain,
            radius: 0,
            side: Side::First,
            stroke,
            selected,
            page: Page::Battle,
            new_size,
            underlay,
            dialog,
            balancing,
            balance,
            closed_by: None,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, context: &mut UiContext) {
        self.dialogs(ui, context);
        self.bar(ui, context);
        if let Some(fault) = self
            .document
            .disk_fault
            .as_ref()
            .filter(|_| !self.document.is_read)
        {
            CentralPanel::default()
                .frame(theme::panel(theme::PANEL, 28, 24))
                .show(ui, |ui| {
                    ui.label(theme::serif("This file cannot be read yet", 28.0));
                    ui.label(
                        "Mend it in a text editor. Its map will appear here when you save it.",
                    );
                    problems(ui, fault);
                });
            return;
        }
        side_panel(Panel::left("palette"), 256.0).show(ui, |ui| {
            ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| self.palette(ui))
        });
        side_panel(Panel::right("inspector"), 300.0).show(ui, |ui| {
            Panel::bottom("try")
                .show_separator_line(false)
                .frame(egui::Frame::NONE)
                .show(ui, |ui| self.trials(ui, context));
            let pages = [
                (Page::Hex, "Hex", "What is in the selected hex"),
                (Page::Sides, "Sides", "Names, colours, stores and support"),
                (Page::Battle, "Battle", "The scenario's own settings"),
            ];
            self.page = choices(
                ui,
                3,
                pages.map(|(page, label, tip)| {
                    Choice::new(page, label, tip).chosen(page == self.page)
                }),
            )
            .unwrap_or(self.page);
            ScrollArea::vertical()
                .id_salt(self.page as u8)
                .auto_shrink(false)
                .show(ui, |ui| match self.page {
                    Page::Hex => self.hex_page(ui),
                    Page::Sides => self.sides_page(ui),
                    Page::Battle => self.battle_page(ui),
                });
        });
        self.checks(ui);
        CentralPanel::default()
            .frame(egui::Frame::NONE)
            .show(ui, |ui| self.canvas(ui, context));
        let is_in_gesture =
            ui.input(|input| input.pointer.any_down()) || ui.ctx().text_edit_focused();
        if self.document.keep_up(is_in_gesture) {
            (self.balance, self.balancing) = (None, None);
            ui.ctx().request_repaint();
        }
    }

    #[cfg(test)]
    pub fn source(&self) -> Source {
        self.document.source()
    }

    /// Always there and of one height, so that the map does not shift under the brush as problems come and go.
    fn checks(&mut self, ui: &mut Ui) {
        side_panel(Panel::bottom("checks"), 124.0).frame(theme::bar(12, 6)).show(ui, |ui| {
            let document = &mut self.document;
            if let Some(rival) = document.rival.clone() {
                ui.colored_label(theme::GOLD, "The file was changed elsewhere, and there are unsaved changes here.");
                let ways = [
                    Choice::new(true, "Load the file", "Undo brings your changes back"),
                    Choice::new(false, "Keep mine", "Saving will keep a copy of the other"),
                ];
                match choices(ui, 2, ways) {
                    Some(true) => document.take_up(rival),
                    Some(false) => document.overruled = document.rival.take(),
                    None => {}
                }
            } else if let Some(fault) =
                document.disk_fault.as_ref().filter(|_| !document.problems.has_errors() || !document.is_changed())
            {
                ui.colored_label(
                    theme::GOLD,
                    "The file on the disk has errors. The map stays as it was until they are mended.",
                );
                problems(ui, fault);
            } else if document.problems.list.is_empty() {
                ui.colored_label(theme::GOOD, "No problems.");
                ui.label(theme::muted(self.tool.hint()));
            } else {
                problems(ui, &document.problems);
            }
        });
    }
}
