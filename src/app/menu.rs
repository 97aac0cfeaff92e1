//! The menu: continue, start a battle, or load one.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, CentralPanel, Panel, ScrollArea, Ui, text::LayoutJob},
};

use super::{
    board::Viewport,
    kit::{Kit, root},
    seat::{Intent, Library},
    states::Screen,
    table::Rulebook,
    theme::{self, DEEP, PANEL, muted},
    widgets::{Choice, choices, dialog, dialog_scroll, list_row, primary, section},
};
use crate::{
    art::Marks,
    model::{Dice, RuleSet, reactive::Losses},
    scenario::Scenario,
    view::narrate,
};

#[derive(Resource, Default)]
pub struct Menu {
    scenario: usize,
    dice: Dice,
    losses: Losses,
    is_loading: bool,
    rulebook: Option<Rulebook>,
}

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Menu), |mut commands: Commands| commands.insert_resource(Menu::default()))
        .add_systems(EguiPrimaryContextPass, show_menu.run_if(in_state(Screen::Menu)));
}

fn show_menu(
    mut contexts: EguiContexts,
    mut menu: ResMut<Menu>,
    library: Res<Library>,
    mut kit: ResMut<Kit>,
) -> Result {
    menu.show(&mut root(&mut contexts)?, &library, &mut kit);
    Ok(())
}

fn two_lines(title: &str, detail: &str, detail_colour: egui::Color32) -> LayoutJob {
    let mut job = LayoutJob::default();
    job.append(title, 0.0, egui::TextFormat::simple(theme::font("strong", 14.5), theme::BRIGHT));
    job.append(&format!("\n{detail}"), 0.0, egui::TextFormat::simple(egui::FontId::proportional(12.0), detail_colour));
    job
}

impl Menu {
    pub fn show(&mut self, ui: &mut Ui, library: &Library, kit: &mut Kit) {
        Panel::left("menu")
            .exact_size(320.0)
            .resizable(false)
            .frame(theme::panel(PANEL, 22, 20))
            .show(ui, |ui| self.side_bar(ui, library, kit));
        if let Some(scenario) = library.scenarios.get(self.scenario) {
            preview(ui, scenario, kit);
        }
        if self.is_loading {
            self.is_loading = dialog(ui, "Load a game", 520.0, |ui| list_saves(ui, library, kit));
        }
        self.rulebook.take_if(|rulebook| !rulebook.show(ui));
    }

    fn side_bar(&mut self, ui: &mut Ui, library: &Library, kit: &mut Kit) {
        let rules =
            library.scenarios.get(self.scenario).map_or(&RuleSet::Wego, |scenario| &scenario.deployed.stage.rules);
        ui.label(theme::serif("Hexreel", 52.0));
        ui.label(
            egui::RichText::new("Plot in secret. Then watch the film.")
                .font(theme::font("italic", 18.0))
                .color(theme::MUTED),
        );
        ui.add_space(14.0);
        if let Some((save, Ok(summary))) =
            library.saves.iter().find(|save| save.is_running).map(|save| (save, &save.summary))
        {
            let button = egui::Button::new((two_lines("Continue", summary, theme::TEXT), egui::Atom::grow())).wrap();
            if ui.add(button.min_size(egui::vec2(ui.available_width(), 48.0))).clicked() {
                kit.intents.push(Intent::Load(save.path.clone()));
            }
        }
        #[derive(Clone, Copy)]
        enum Door {
            Load,
            Rules,
            Quit,
        }
        let doors = [
            Choice::new(Door::Load, "Load", "Open a saved game")
                .barred(library.saves.is_empty().then_some("No game has been saved yet")),
            Choice::new(Door::Rules, "Rules", "Read the rulebook"),
            Choice::new(Door::Quit, "Quit", "Close the window"),
        ];
        match choices(ui, 3, doors) {
            Some(Door::Load) => self.is_loading = true,
            Some(Door::Rules) => self.rulebook = Some(Rulebook::of(rules)),
            Some(Door::Quit) => kit.intents.push(Intent::Quit),
            None => {}
        }
        Panel::bottom("start")
            .show_separator_line(false)
            .frame(egui::Frame::NONE)
            .show(ui, |ui| self.start(ui, rules, kit));
        ui.add_space(10.0);
        section(ui, "New battle");
        ScrollArea::vertical().show(ui, |ui| {
            for (index, scenario) in library.scenarios.iter().enumerate() {
                let stage = &scenario.deployed.stage;
                let turns = narrate::count(stage.calendar.turns.into(), "turn");
                let detail = format!("{}  ·  {turns}  ·  {} units", stage.rules.name(), scenario.unit_count());
                ui.spacing_mut().button_padding.y = 7.0;
                if list_row(ui, two_lines(&stage.name, &detail, theme::TEXT), index == self.scenario).clicked() {
                    self.scenario = index;
                }
            }
        });
    }

    fn start(&mut self, ui: &mut Ui, rules: &RuleSet, kit: &mut Kit) {
        if rules.reactive().is_some() {
            section(ui, "Losses");
            let losses = [
                (Losses::Proportional, "Proportional", "A loser gives up as much strength as the winner has"),
                (Losses::Classic, "All or nothing", "A loser gives up every unit in the fight"),
            ];
            let options =
                losses.map(|(losses, name, tip)| Choice::new(losses, name, tip).chosen(losses == self.losses));
            self.losses = choices(ui, 2, options).unwrap_or(self.losses);
        }
        section(ui, "Dice");
        let dice = [
            (Dice::Flat, "Flat", "One die: every result is as likely as any other"),
            (Dice::Average, "Average", "A bell curve: a 1 or a 6 comes once in 36 rolls"),
        ];
        self.dice =
            choices(ui, 2, dice.map(|(dice, name, tip)| Choice::new(dice, name, tip).chosen(dice == self.dice)))
                .unwrap_or(self.dice);
        ui.add_space(8.0);
        if primary(ui, &mut kit.keys, "Start a hot-seat game", true) {
            kit.intents.push(Intent::Start { scenario: self.scenario, dice: self.dice, losses: self.losses });
        }
    }
}

fn preview(ui: &mut Ui, scenario: &Scenario, kit: &mut Kit) {
    let stage = &scenario.deployed.stage;
    Panel::bottom("briefing")
        .exact_size(176.0)
        .resizable(false)
        .show_separator_line(false)
        .frame(theme::panel(DEEP, 28, 12))
        .show(ui, |ui| {
            let [first, second] = &stage.sides.0;
            ui.horizontal(|ui| {
                ui.label(theme::serif(&stage.name, 28.0));
                ui.add_space(8.0);
                ui.label(muted(format!(
                    "{} against {}  ·  {}",
                    first.name,
                    second.name,
                    stage.calendar.time(1, 0).strftime("%-d %B %Y")
                )));
            });
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| ui.label(&stage.briefing));
        });
    CentralPanel::default().frame(egui::Frame::NONE.inner_margin(14.0)).show(ui, |ui| {
        let marks = Marks::preview(stage, &scenario.deployed.situation().features);
        kit.show_board(&Viewport::fitted(ui, &stage.map), stage, None, None, &marks);
    });
}

fn list_saves(ui: &mut Ui, library: &Library, kit: &mut Kit) {
    dialog_scroll(ui, |ui| {
        for save in &library.saves {
            let (detail, colour) =
                save.summary.as_ref().map_or_else(|fault| (fault, theme::BAD), |summary| (summary, theme::MUTED));
            if list_row(ui, two_lines(&save.name, detail, colour), false).clicked() {
                kit.intents.push(Intent::Load(save.path.clone()));
            }
        }
    });
    ui.add_space(8.0);
    ui.label(muted(format!("Saves are kept in {}", library.folder.display())));
}
