//! The menu: continue, choose a battle, load one, or make one.

mod briefing;
mod campaign;
mod list;
mod new_game;

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Panel, ScrollArea, Ui},
};
use egui_file_dialog::{DialogState, FileDialog};

use super::{
    context::{ScreenUi, UiContext},
    dialogs::{LoadDialog, RecipeForm, Rulebook, SettingsDialog},
    frame::FrameSet,
    host::{LetterSource, Library, Listing, NewGameChoices, Request},
    states::Screen,
    theme::{self, PANEL},
    widgets::{Choice, choices, dialog, file_dialog, letter_dialog, two_lines},
};
use crate::{model::RuleSet, ron_file::Source};

#[derive(Resource, Default)]
pub struct Menu {
    /// A place in the library's scenarios.
    chosen: usize,
    /// As the players have changed it for the chosen scenario.
    new_game: Option<NewGameChoices>,
    shows_history: bool,
    /// The chosen row is yet to be brought into view.
    scrolls_to_choice: bool,
    dialog: Option<Dialog>,
}

#[derive(Clone, Copy)]
enum Button {
    Letter,
    DataFolder,
    Random,
    Open,
    Editor,
    Load,
    Rules,
    Settings,
    Quit,
}

enum Dialog {
    Load(LoadDialog),
    Open(Box<FileDialog>),
    Letter(Box<FileDialog>),
    Random(RecipeForm),
    Rules(Rulebook),
    Settings(SettingsDialog),
}

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Menu), open_menu)
        .add_systems(
            EguiPrimaryContextPass,
            show_menu
                .run_if(in_state(Screen::Menu))
                .in_set(FrameSet::DrawScreen),
        );
}

fn open_menu(mut commands: Commands) {
    commands.insert_resource(Menu::default());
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
        self.show_dialog(ui, library, context);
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

    /// Shows the open dialog, which then keeps the shortcuts from everything under it.
    fn show_dialog(&mut self, ui: &Ui, library: &mut Library, context: &mut UiContext) {
        let Some(open) = &mut self.dialog else { return };
        let mut new_listing = None;
        let stays = match open {
            Dialog::Load(saves) => saves.show(ui, library, context),
            Dialog::Open(files) => {
                new_listing = files.update(ui.ctx()).picked().map(Listing::of_file);
                *files.state() == DialogState::Open
            }
            Dialog::Letter(files) => {
                let picked = files
                    .update(ui.ctx())
                    .picked()
                    .map(|path| LetterSource::File(path.to_owned()));
                context.requests.extend(picked.map(Request::OpenLetter));
                *files.state() == DialogState::Open
            }
            Dialog::Random(form) => dialog(ui, "Random battle", 380.0, |ui| {
                new_listing = random_battle(ui, form, context);
            }),
            Dialog::Rules(rulebook) => rulebook.show(ui),
            Dialog::Settings(settings) => settings.show(ui, context),
        };
        if let Some(listing) = new_listing {
            library.scenarios.insert(0, listing);
            self.choose(0);
            self.scrolls_to_choice = true;
        } else if !stays {
            self.dialog = None;
        }
        context.keys.take_all();
    }

    /// Also closes any dialog, and forgets what was set for the last scenario.
    fn choose(&mut self, index: usize) {
        *self = Self {
            chosen: index,
            ..Self::default()
        };
    }

    fn side_bar(&mut self, ui: &mut Ui, library: &Library, context: &mut UiContext) {
        ui.label(theme::serif("Hexreel", 48.0));
        ui.label(
            egui::RichText::new("Plot in secret. Then watch the film.")
                .font(theme::font("italic", 18.0))
                .color(theme::MUTED),
        );
        ui.add_space(8.0);
        continue_button(ui, library, context);
        Panel::bottom("menu buttons")
            .show_separator_line(false)
            .frame(egui::Frame::NONE)
            .show(ui, |ui| {
                if let Some(button) = buttons(ui, library) {
                    self.press(button, library, context);
                }
            });

        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            list::games_by_letter(ui, library, context);
            self.scenario_list(ui, library);
        });
    }

    fn press(&mut self, button: Button, library: &Library, context: &mut UiContext) {
        match button {
            Button::Random => self.dialog = Some(Dialog::Random(RecipeForm::default())),
            Button::Open => {
                let files = file_dialog("Open a scenario", &["ron"], None);
                self.dialog = Some(Dialog::Open(files));
            }
            Button::Letter => self.dialog = Some(Dialog::Letter(letter_dialog())),
            Button::DataFolder => context.requests.push(Request::OpenDataFolder),
            Button::Editor => context.requests.push(Request::Edit(None, None)),
            Button::Load => self.dialog = Some(Dialog::Load(LoadDialog::default())),
            Button::Rules => self.dialog = Some(Dialog::Rules(self.rulebook(library))),
            Button::Settings => self.dialog = Some(Dialog::Settings(SettingsDialog::default())),
            Button::Quit => context.requests.push(Request::Quit),
        }
    }

    /// It opens at the chosen scenario's rules.
    fn rulebook(&self, library: &Library) -> Rulebook {
        if let Some(listing) = library.scenarios.get(self.chosen)
            && let Ok(playable) = &listing.playable
        {
            return Rulebook::of(&playable.opening().deployed.setup.rules);
        }
        Rulebook::of(&RuleSet::Wego)
    }
}

fn random_battle(ui: &mut Ui, form: &mut RecipeForm, context: &mut UiContext) -> Option<Listing> {
    let text = form.show(ui, "Make it", context)?;
    Some(Listing::of_source(Source::new("random battle", &text)))
}

/// Resumes the latest game that is not over.
fn continue_button(ui: &mut Ui, library: &Library, context: &mut UiContext) {
    let Some(save) = library.saves.iter().find(|save| save.is_running) else {
        return;
    };
    let Ok(summary) = &save.summary else { return };
    let detail = format!("{}\n{}", summary.progress, summary.players);
    let text = two_lines("Continue", &detail, theme::TEXT);
    let button = egui::Button::new((text, egui::Atom::grow()))
        .wrap()
        .min_size(egui::vec2(ui.available_width(), 48.0));
    if ui.add(button).clicked() {
        context.requests.push(Request::Load(save.path.clone()));
    }
}

fn buttons(ui: &mut Ui, library: &Library) -> Option<Button> {
    ui.add_space(8.0);
    let has_no_saves = library.saves.is_empty();
    let games = [
        Choice::new(
            Button::Random,
            "Random battle",
            "Make up a map and two armies",
        ),
        Choice::new(
            Button::Open,
            "Open a scenario",
            "Play a scenario or a campaign from any file",
        ),
        Choice::new(Button::Editor, "Editor", "Make a scenario of your own"),
        Choice::new(Button::Load, "Load a game", "Open a saved game")
            .barred(has_no_saves.then_some("No game has been saved yet")),
    ];
    let others = [
        Choice::new(Button::Rules, "Rules", "Read the rulebook"),
        Choice::new(Button::Settings, "Settings", "Scale, sound and keys"),
        Choice::new(Button::Quit, "Quit", "Close the window"),
    ];
    let tip = "From an opponent by letter. You can also paste its text, or drop its file here (not on Wayland)";
    let files = [
        Choice::new(Button::Letter, "Open a letter", tip),
        Choice::new(
            Button::DataFolder,
            "Data folder",
            "Show your saves, scenarios and films in the file manager",
        ),
    ];
    let file = choices(ui, 2, files);
    let game = choices(ui, 2, games);
    let other = choices(ui, 3, others);
    file.or(game).or(other)
}
