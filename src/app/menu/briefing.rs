//! The chosen scenario: its map, its story, and how it is to be played.

use bevy_egui::egui::{self, CentralPanel, Panel, ScrollArea, Ui};

use super::Menu;
use crate::{
    app::{
        board::Viewport,
        context::UiContext,
        host::{Listing, NewGameChoices, Request},
        theme::{self, DEEP, muted},
        widgets::{Choice, choices, primary, problems},
    },
    art::Marks,
    model::{Dice, Level, Setup, Side, reactive::Losses},
};

impl Menu {
    pub(super) fn briefing(&mut self, ui: &mut Ui, listing: &Listing, context: &mut UiContext) {
        let edit = || Request::Edit(Some(listing.source.clone()), listing.path.clone());
        let scenario = match &listing.scenario {
            Ok(scenario) => scenario,
            Err(faults) => {
                CentralPanel::default()
                    .frame(theme::panel(DEEP, 28, 24))
                    .show(ui, |ui| {
                        ui.label(theme::serif("This scenario cannot be played yet", 28.0));
                        context
                            .requests
                            .extend(ui.button("Open it in the editor").clicked().then(edit));
                        problems(ui, faults);
                    });
                return;
            }
        };
        let setup = &scenario.deployed.setup;
        Panel::bottom("briefing")
            .exact_size(232.0)
            .resizable(false)
            .show_separator_line(false)
            .frame(theme::panel(DEEP, 24, 12))
            .show(ui, |ui| {
                let frame = egui::Frame::NONE.inner_margin(egui::Margin {
                    left: 20,
                    top: 4,
                    ..Default::default()
                });
                Panel::right("setup")
                    .exact_size(380.0)
                    .resizable(false)
                    .show_separator_line(false)
                    .frame(frame)
                    .show(ui, |ui| {
                        let new_game = self
                            .new_game
                            .get_or_insert_with(|| NewGameChoices::usual(setup));
                        set_up(ui, new_game, setup);
                        ui.add_space(ui.available_height() - 50.0);
                        let labels = [
                            "Start a hot-seat game",
                            "Start against the computer",
                            "Watch the computer play",
                        ];
                        if primary(
                            ui,
                            context.keys,
                            labels[new_game.computers.0.iter().flatten().count()],
                            true,
                        ) {
                            context
                                .requests
                                .push(Request::Start(listing.source.clone(), *new_game));
                        }
                    });
                ui.add(egui::Label::new(theme::serif(&setup.name, 28.0)).truncate());
                ui.horizontal(|ui| {
                    ui.label(muted(
                        setup.calendar.time(1, 0).strftime("%-d %B %Y").to_string(),
                    ));
                    let link = |ui: &mut Ui, label, is_on| {
                        ui.add(
                            egui::Button::new(label)
                                .selected(is_on)
                                .frame_when_inactive(is_on),
                        )
                        .clicked()
                    };
                    self.shows_history ^=
                        !setup.history.is_empty() && link(ui, "History", self.shows_history);
                    context.requests.extend(link(ui, "Edit", false).then(edit));
                });
                ScrollArea::vertical()
                    .id_salt(&setup.name)
                    .auto_shrink(false)
                    .show(ui, |ui| {
                        ui.label(if self.shows_history {
                            &setup.history
                        } else {
                            &setup.briefing
                        });
                        problems(ui, &scenario.warnings);
                    });
            });
        CentralPanel::default()
            .frame(egui::Frame::NONE.inner_margin(14.0))
            .show(ui, |ui| {
                context.board.show(
                    &Viewport::fitted(ui, &setup.map),
                    setup,
                    None,
                    None,
                    &Marks::preview(setup, &scenario.deployed.features),
                );
            });
    }
}

fn set_up(ui: &mut Ui, new_game: &mut NewGameChoices, setup: &Setup) {
    for side in Side::BOTH {
        let levels = Level::ALL.map(|level| {
            (
                Some(level),
                level.name(),
                "The computer plays this side. It sees only what a player would",
            )
        });
        row(
            ui,
            &setup.sides[side].name,
            &mut new_game.computers[side],
            [(None, "Player", "Someone at this screen plays this side")]
                .into_iter()
                .chain(levels)
                .collect(),
        );
    }
    let fixed = matches!(setup.dice, Dice::Fixed(_)).then_some((
        setup.dice,
        "Fixed",
        "The scenario fixes every roll",
    ));
    let dice = [
        (
            Dice::Flat,
            "Flat",
            "One die: every result is as likely as any other",
        ),
        (
            Dice::Average,
            "Average",
            "A bell curve: a 1 or a 6 comes once in 36 rolls",
        ),
    ];
    row(
        ui,
        "Dice",
        &mut new_game.dice,
        dice.into_iter().chain(fixed).collect(),
    );
    if setup.rules.reactive().is_some() {
        let losses = vec![
            (
                Losses::Proportional,
                "Proportional",
                "A loser gives up as much strength as the winner has",
            ),
            (
                Losses::Classic,
                "All or nothing",
                "A loser gives up every unit in the fight",
            ),
        ];
        row(ui, "Losses", &mut new_game.losses, losses);
    }
}

fn row<T: Copy + PartialEq>(
    ui: &mut Ui,
    title: &str,
    value: &mut T,
    options: Vec<(T, &str, &str)>,
) {
    ui.horizontal_top(|ui| {
        ui.allocate_ui_with_layout(
            egui::vec2(112.0, 27.0),
            egui::Layout::left_to_right(egui::Align::Center),
            |ui| {
                ui.set_min_width(112.0);
                ui.add(egui::Label::new(title).truncate());
            },
        );
        ui.spacing_mut().item_spacing.x = 3.0;
        let picked = choices(
            ui,
            options.len(),
            options
                .into_iter()
                .map(|(it, label, tip)| Choice::new(it, label, tip).chosen(it == *value)),
        );
        *value = picked.unwrap_or(*value);
    });
}
