//! A teaching scenario's prompts, one at a time over the map.

use std::collections::BTreeSet;

use bevy_egui::egui::{self, Align2, Ui, vec2};

use super::Hud;
use crate::{
    app::theme,
    art::{
        Marks,
        geometry::{centre, circle},
        palette::{GOLD, INK},
    },
    knowledge::SideView,
    model::{During, Side, Until},
};

/// The prompts that have been done or skipped.
#[derive(Default)]
pub struct Lesson {
    passed: BTreeSet<usize>,
    shown: Option<usize>,
}

impl Hud {
    /// Shows this moment's first prompt that `is_done` does not pass, and marks the hex that it points at.
    pub fn prompt(
        &mut self,
        ui: &Ui,
        view: &SideView,
        during: During,
        marks: &mut Marks,
        is_done: impl Fn(&Until) -> bool,
    ) {
        let (lesson, prompts) = (&mut self.lesson, view.setup.prompts.iter().enumerate());
        let mut due = prompts.filter(|(_, prompt)| {
            view.side == Side::First
                && !view.shows_both_sides()
                && prompt.turn == view.turn
                && prompt.during == during
        });
        let Some((index, prompt)) = due.find(|(index, _)| !lesson.passed.contains(index)) else {
            return;
        };
        // A player who has run ahead is not held back by what was only to be read, or by selecting what has its order.
        let is_overtaken = matches!(prompt.until, Until::Read | Until::Selects(_))
            && due
                .find(|(_, next)| !matches!(next.until, Until::Read | Until::Selects(_)))
                .is_some_and(|(_, next)| is_done(&next.until));
        if let Some(hex) = prompt.at {
            marks.outline(circle(centre(hex), 41.0), 7.0, INK.faded(0.6));
            marks.outline(circle(centre(hex), 41.0), 4.5, GOLD);
            if lesson.shown != Some(index) {
                self.camera.show(hex);
            }
        }
        lesson.shown = Some(index);
        let card = egui::Area::new(egui::Id::new(("prompt", index)))
            .pivot(Align2::LEFT_TOP)
            .fixed_pos(ui.available_rect_before_wrap().left_top() + vec2(7.0, 44.0));
        let pressed = card.show(ui.ctx(), |ui| {
            theme::panel(theme::PANEL, 14, 10)
                .corner_radius(8.0)
                .stroke((1.5, theme::GOLD))
                .show(ui, |ui| {
                    ui.set_width(330.0);
                    ui.label(
                        egui::RichText::new(&prompt.text)
                            .size(14.0)
                            .color(theme::BRIGHT),
                    );
                    match prompt.until {
                        Until::Read => ui.button("Next").clicked(),
                        _ => ui
                            .add(
                                egui::Button::new(theme::muted("Skip this step"))
                                    .frame_when_inactive(false),
                            )
                            .clicked(),
                    }
                })
        });
        if pressed.inner.inner || is_done(&prompt.until) || is_overtaken {
            lesson.passed.insert(index);
            ui.ctx().request_repaint();
        }
    }
}
