//! The bar across the top: where and when we are, and the ways to the dialogs.

use bevy_egui::egui::{self, Align, Button, Layout, Panel, Ui};

use super::{Hud, dialogs::Dialog};
use crate::{
    app::{
        context::UiContext,
        dialogs::Rulebook,
        input::Action,
        theme::{self, ACCENT},
    },
    knowledge::SideView,
};

impl Hud {
    /// `phase` is the word on the badge. The order of battle is offered only while plotting.
    pub fn top_bar(
        &mut self,
        ui: &mut Ui,
        view: &SideView,
        turn: u16,
        phase: &str,
        offers_forces: bool,
        context: &mut UiContext,
    ) {
        let (setup, scoreboard) = (&view.setup, &view.knowledge.scoreboard);
        let bar = Panel::top("top bar")
            .exact_size(42.0)
            .resizable(false)
            .show_separator_line(false);
        bar.frame(theme::bar(14, 0)).show(ui, |ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let mut link = |label: &str, tip: &str, action: Action, is_on: bool| {
                    let button = Button::new(label)
                        .selected(is_on)
                        .frame_when_inactive(is_on);
                    ui.add(button)
                        .on_hover_text(context.keys.tip(action, tip))
                        .clicked()
                        || (action != Action::Back && context.keys.take(action))
                };
                if link(
                    "Menu",
                    "Save, look up the keys, or leave",
                    Action::Back,
                    false,
                ) {
                    self.dialog = Some(Dialog::Menu);
                }
                if link("Rules", "Read the rulebook", Action::Rules, false) {
                    self.dialog = Some(Dialog::Rules(Rulebook::of(&setup.rules)));
                }
                if offers_forces
                    && link(
                        "Forces",
                        "The order of battle, support and reinforcements",
                        Action::Forces,
                        self.shows_forces,
                    )
                {
                    self.shows_forces ^= true;
                }
                let score = format!(
                    "Victory {} : {}",
                    scoreboard.score(setup, view.side),
                    scoreboard.score(setup, view.side.enemy())
                );
                let meaning = format!(
                    "Points for {} and for {}",
                    setup.sides[view.side].name,
                    setup.sides[view.side.enemy()].name
                );
                if link(&score, &meaning, Action::Victory, false) {
                    self.dialog = Some(Dialog::Victory);
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(egui::Label::new(theme::serif(&setup.name, 21.0)).truncate());
                    ui.add_space(6.0);
                    let badge = Button::new(theme::strong(phase, 11.0))
                        .fill(ACCENT)
                        .corner_radius(11.0)
                        .sense(egui::Sense::hover());
                    ui.add(badge);
                    ui.add_space(6.0);
                    let calendar = &setup.calendar;
                    let facts = [
                        &setup.sides[view.side].name,
                        &format!("Turn {turn} of {}", calendar.turns),
                        &calendar.span(turn),
                        calendar.weather(turn),
                    ];
                    let is_shared = view.shows_both_sides();
                    ui.add(
                        egui::Label::new(facts[usize::from(is_shared)..].join("  ·  ")).truncate(),
                    );
                });
            });
        });
    }
}
