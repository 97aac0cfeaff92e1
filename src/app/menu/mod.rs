//! The menu: continue, choose a battle, load one, or make one.

mod briefing;

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Panel, ScrollArea, Ui, text::LayoutJob},
};
use egui_file_dialog::FileDialog;

use super::dialogs::RecipeForm;
use super::{
    context::{ScreenUi, UiContext},
    dialogs::{LoadDialog, Rulebook, SettingsDialog},
    frame::FrameSet,
    host::{Library, Listing, NewGameChoices, Request},
    states::Screen,
    theme::{self, PANEL},
    widgets::{Choice, choices, dialog, file_dialog, list_row, section, two_lines},
};
use crate::{english, model::RuleSet, ron_file::Source};

#[derive(Resource, Default)]
pub struct Menu {
    chosen: usize,
    /// As the players have changed it for the chosen scenario.
    new_game: Option<NewGameChoices>,
    shows_history: bool,
    door: Option<Door>,
}

#[derive(Clone, Copy)]
enum Button {
    Random,
    Open,
    Editor,
    Load,
    Rules,
    Settings,
    Quit,
}

/// A dialog that the menu has opened.
enum Door {
    Load(LoadDialog),
    Open(Box<FileDialog>),
    Random(RecipeForm),
    Rules(Rulebook),
    Settings(SettingsDialog),
}

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Menu), |mut commands: Commands| {
        commands.insert_resource(Menu::default())
    })
    .add_systems(
        EguiPrimaryContextPass,
        show_menu
            .run_if(in_state(Screen::Menu))
            .in_set(FrameSet::DrawScreen),
    );
}

fn show_menu(
    mut screen_ui: ScreenUi,
    mut menu: ResMut<Menu>,
    mut library: ResMut<Library>,
) -> Result {
    screen_ui.draw(|ui, context| menu.show(ui, &mut library, context))
}

impl Menu {
    pub fn show(&mut self, ui: &mut Ui, library: &mut Library, context: &mut UiContext) {
        self.dialog(ui, library, context);
        Panel::left("menu")
            .exact_size(320.0)
            .resizable(false)
            .frame(theme::panel(PANEL, 22, 16))
            .show(ui, |ui| self.side_bar(ui, library, context));
        if let Some(listing) = library.scenarios.get_mut(self.chosen) {
            listing.refresh();
            self.briefing(ui, listing, context);
        }
    }

    fn dialog(&mut self, ui: &Ui, library: &mut Library, context: &mut UiContext) {
        let Some(door) = &mut self.door else { return };
        let mut listing = None;
        let stays = match door {
            Door::Load(saves) => saves.show(ui, library, context),
            Door::Open(files) => {
                listing = files.update(ui.ctx()).picked().map(Listing::of_file);
                *files.state() == egui_file_dialog::DialogState::Open
            }
            Door::Random(form) => dialog(ui, "Random battle", 380.0, |ui| {
                listing = form
                    .show(ui, "Make it", context)
                    .map(|text| Listing::of_source(Source::new("random battle", &text)));
            }),
            Door::Rules(rulebook) => rulebook.show(ui),
            Door::Settings(settings) => settings.show(ui, context),
        };
        self.door.take_if(|_| !stays || listing.is_some());
        if let Some(listing) = listing {
            *self = Self::default();
            library.scenarios.insert(0, listing);
        }
        context.keys.take_all();
    }

    fn side_bar(&mut self, ui: &mut Ui, library: &Library, context: &mut UiContext) {
        ui.label(theme::serif("Hexreel", 48.0));
        ui.label(
            egui::RichText::new("Plot in secret. Then watch the film.")
                .font(theme::font("italic", 18.0))
                .color(theme::MUTED),
        );
        ui.add_space(8.0);
        if let Some((save, Ok(summary))) = library
            .saves
            .iter()
            .find(|save| save.is_running)
            .map(|save| (save, &save.summary))
        {
            let button = egui::Button::new((
                two_lines(
                    "Continue",
                    &format!("{}\n{}", summary.progress, summary.players),
                    theme::TEXT,
                ),
                egui::Atom::grow(),
            ))
            .wrap();
            if ui
                .add(button.min_size(egui::vec2(ui.available_width(), 48.0)))
                .clicked()
            {
                context.requests.push(Request::Load(save.path.clone()));
            }
        }
        Panel::bottom("doors")
            .show_separator_line(false)
            .frame(egui::Frame::NONE)
            .show(ui, |ui| self.doors(ui, library, context));
        section(ui, "New battle");
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (index, listing) in library.scenarios.iter().enumerate() {
                if list_row(
                    ui,
                    caption(listing, library.saves.is_empty()),
                    index == self.chosen,
                )
                .clicked()
                {
                    *self = Self {
                        chosen: index,
                        ..Self::default()
                    };
                }
            }
        });
    }

    fn doors(&mut self, ui: &mut Ui, library: &Library, context: &mut UiContext) {
        ui.add_space(8.0);
        let scenario = library
            .scenarios
            .get(self.chosen)
            .and_then(|listing| listing.scenario.as_ref().ok());
        let rules = scenario.map_or(&RuleSet::Wego, |scenario| &scenario.deployed.setup.rules);
        let making = [
            Choice::new(
                Button::Random,
                "Random battle",
                "Make up a map and two armies",
            ),
            Choice::new(
                Button::Open,
                "Open a scenario",
                "Play a scenario file from anywhere",
            ),
            Choice::new(Button::Editor, "Editor", "Make a scenario of your own"),
            Choice::new(Button::Load, "Load a game", "Open a saved game").barred(
                library
                    .saves
                    .is_empty()
                    .then_some("No game has been saved yet"),
            ),
        ];
        let others = [
            Choice::new(Button::Rules, "Rules", "Read the rulebook"),
            Choice::new(Button::Settings, "Settings", "Scale, sound and keys"),
            Choice::new(Button::Quit, "Quit", "Close the window"),
        ];
        let Some(button) = choices(ui, 2, making).or(choices(ui, 3, others)) else {
            return;
        };
        self.door = Some(match button {
            Button::Random => Door::Random(RecipeForm::default()),
            Button::Open => Door::Open(file_dialog("Open a scenario", &["ron"], None)),
            Button::Load => Door::Load(LoadDialog::default()),
            Button::Rules => Door::Rules(Rulebook::of(rules)),
            Button::Settings => Door::Settings(SettingsDialog::default()),
            Button::Editor => return context.requests.push(Request::Edit(None, None)),
            Button::Quit => return context.requests.push(Request::Quit),
        });
    }
}

fn caption(listing: &Listing, is_newcomer: bool) -> LayoutJob {
    let Ok(scenario) = &listing.scenario else {
        let file = listing
            .path
            .as_ref()
            .and_then(|path| path.file_name())
            .unwrap_or_default();
        return two_lines(&file.to_string_lossy(), "This file has errors", theme::BAD);
    };
    let setup = &scenario.deployed.setup;
    if is_newcomer && !setup.prompts.is_empty() {
        return two_lines(&setup.name, "New here? Start with this", theme::GOLD);
    }
    let turns = english::count(setup.calendar.turns.into(), "turn");
    let mut detail = format!(
        "{}  ·  {turns}  ·  {} units",
        setup.rules.name(),
        scenario.unit_count()
    );
    // Two of an author's files may well have one title.
    if let Some(file) = listing.path.as_ref().and_then(|path| path.file_name()) {
        detail += &format!("\n{}", file.display());
    }
    two_lines(&setup.name, &detail, theme::TEXT)
}
