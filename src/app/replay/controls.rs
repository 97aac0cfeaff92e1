//! The projector's controls: play, step, speed and the scrub bar.

use bevy_egui::egui::{self, Align, Align2, Color32, Layout, Sense, Shape, Ui, pos2, vec2};
use egui_phosphor::regular as icons;

use super::FilmPlayer;
use crate::{
    app::{
        context::UiContext,
        input::Action,
        settings::SPEEDS,
        theme::{self, ACCENT, BRIGHT, BUTTON, MUTED},
        widgets::{icon_button, side_panel},
    },
    film::Topic,
    model::TurnPhase,
};

pub fn topic_colour(topic: Topic) -> Color32 {
    match topic {
        Topic::Battle => Color32::from_rgb(0xe8, 0x5a, 0x50),
        Topic::Setback => theme::GOLD,
        Topic::Enemy => Color32::from_rgb(0xb7, 0x8a, 0xdb),
        Topic::Other => Color32::from_rgb(0x8d, 0xb6, 0xe8),
    }
}

impl FilmPlayer {
    pub fn control_bar(&mut self, ui: &mut Ui, context: &mut UiContext) {
        side_panel(egui::Panel::bottom("controls"), 72.0)
            .frame(theme::bar(14, 8))
            .show(ui, |ui| self.controls(ui, context));
    }

    fn controls(&mut self, ui: &mut Ui, context: &mut UiContext) {
        ui.horizontal_centered(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            self.transport(ui, context);
            ui.add_space(8.0);
            self.clock(ui);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                self.follows ^= icon_button(
                    ui,
                    icons::CROSSHAIR,
                    "Follow the action with the camera",
                    self.follows,
                );
                self.shows_plans ^=
                    icon_button(ui, icons::PATH, "Draw what was planned", self.shows_plans);
                if icon_button(
                    ui,
                    icons::STAR,
                    "Highlights: hurry over all but the greatest battles",
                    self.highlights.is_some(),
                ) {
                    self.highlights = self
                        .highlights
                        .is_none()
                        .then(|| self.timeline.highlights());
                }
                let place = SPEEDS
                    .iter()
                    .position(|&speed| speed == context.settings.film_speed)
                    .unwrap_or(1);
                let speed = ui
                    .add_sized(
                        [46.0, 30.0],
                        egui::Button::new(format!("{}×", context.settings.film_speed)),
                    )
                    .on_hover_text(context.keys.tip(Action::Faster, "Change the speed"));
                let place = match (
                    speed.clicked(),
                    context.keys.take(Action::Faster),
                    context.keys.take(Action::Slower),
                ) {
                    (true, ..) => (place + 1) % SPEEDS.len(),
                    (_, faster, slower) => (place + usize::from(faster))
                        .saturating_sub(slower.into())
                        .min(SPEEDS.len() - 1),
                };
                context.settings.film_speed = SPEEDS[place];
                self.scrub_bar(ui);
            });
        });
    }

    fn transport(&mut self, ui: &mut Ui, context: &mut UiContext) {
        let mut pressed = |ui: &mut Ui, icon, tip, action: Action, lit| {
            icon_button(ui, icon, &context.keys.tip(action, tip), lit) || context.keys.take(action)
        };
        let events = || {
            self.timeline
                .log
                .iter()
                .enumerate()
                .filter(|(_, entry)| entry.topic != Topic::Other)
        };
        let previous = events()
            .rfind(|(_, entry)| entry.best_moment() < self.time - 0.01)
            .map(|(index, _)| index);
        let next = events()
            .find(|(_, entry)| entry.best_moment() > self.time + 0.01)
            .map(|(index, _)| index);
        if icon_button(ui, icons::SKIP_BACK, "Go to the start", false) {
            self.pause_at(0.0);
        }
        if pressed(
            ui,
            icons::CARET_DOUBLE_LEFT,
            "Previous event",
            Action::PreviousEvent,
            false,
        ) {
            match previous {
                Some(index) => self.pick(index),
                None => self.pause_at(0.0),
            }
        }
        if pressed(ui, icons::CARET_LEFT, "Step back", Action::StepBack, false) {
            self.pause_at(
                self.timeline
                    .stops()
                    .filter(|&stop| stop < self.time - 0.01)
                    .fold(0.0, f32::max),
            );
        }
        let (icon, tip) = if self.is_playing {
            (icons::PAUSE, "Pause")
        } else {
            (icons::PLAY, "Play")
        };
        if pressed(ui, icon, tip, Action::Play, true) {
            self.is_playing ^= true;
            if self.is_playing && self.time >= self.timeline.length {
                self.seek(0.0);
            }
        }
        if pressed(ui, icons::CARET_RIGHT, "Step on", Action::StepOn, false) {
            self.pause_at(
                self.timeline
                    .stops()
                    .filter(|&stop| stop > self.time + 0.01)
                    .fold(self.timeline.length, f32::min),
            );
        }
        if pressed(
            ui,
            icons::CARET_DOUBLE_RIGHT,
            "Next event",
            Action::NextEvent,
            false,
        ) {
            match next {
                Some(index) => self.pick(index),
                None => self.pause_at(self.timeline.length),
            }
        }
        if icon_button(ui, icons::SKIP_FORWARD, "Go to the end", false) {
            self.pause_at(self.timeline.length);
        }
    }

    /// Stops at a line of the report, and explains it.
    pub(super) fn pick(&mut self, index: usize) {
        self.pause_at(self.timeline.log[index].best_moment());
        (self.focus, self.wanted) = (Some(index), self.timeline.log[index].at);
    }

    pub fn pause_at(&mut self, time: f32) {
        self.seek(time);
        self.is_playing = false;
    }

    fn clock(&self, ui: &mut Ui) {
        let phase = phase_name(self.timeline.stamp_at(self.time).phase());
        ui.allocate_ui_with_layout(vec2(70.0, 42.0), Layout::top_down(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.label(theme::strong(self.timeline.clock_at(self.time), 20.0));
            ui.label(theme::muted(phase).size(10.5));
        });
    }

    fn scrub_bar(&mut self, ui: &mut Ui) {
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::click_and_drag());
        let (track, middle, length) = (
            rect.x_range().shrink(18.0),
            rect.center().y,
            self.timeline.length,
        );
        let time_at = |x: f32| ((x - track.min) / track.span()).clamp(0.0, 1.0) * length;
        if let Some(pointer) = response.interact_pointer_pos() {
            self.pause_at(time_at(pointer.x));
        }
        let (painter, x) = (ui.painter(), |time: f32| {
            track.min + track.span() * time / length
        });
        let bar =
            |to: f32| egui::Rect::from_x_y_ranges(track.min..=to, middle - 3.0..=middle + 3.0);
        painter.rect_filled(bar(track.max), 3.0, BUTTON);
        painter.rect_filled(bar(x(self.time)), 3.0, ACCENT);
        for span in self.highlights.iter().flatten() {
            painter.rect_filled(
                bar(x(span.end.min(length))).with_min_x(x(span.start)),
                0.0,
                theme::GOLD,
            );
        }
        // The phases lie under the bar, each as long as it plays.
        let phase_of = |index: &usize| self.timeline.film[*index].0.phase();
        for reports in (0..self.timeline.film.len())
            .collect::<Vec<_>>()
            .chunk_by(|one, next| phase_of(one) == phase_of(next))
        {
            let (start, end) = (
                x(self.timeline.cues[reports[0]]),
                self.timeline
                    .cues
                    .get(reports[reports.len() - 1] + 1)
                    .map_or(track.max, |&cue| x(cue)),
            );
            painter.vline(start, middle - 6.0..=middle + 12.0, (1.0, MUTED));
            if end - start > 62.0 {
                painter.text(
                    pos2(start + 4.0, middle + 11.0),
                    Align2::LEFT_CENTER,
                    phase_name(phase_of(&reports[0])),
                    egui::FontId::proportional(9.5),
                    MUTED,
                );
            }
        }
        for battles in [false, true] {
            for entry in self
                .timeline
                .log
                .iter()
                .filter(|entry| (entry.topic == Topic::Battle) == battles)
            {
                let (at, size) = (
                    pos2(x(entry.cue), middle - 16.0),
                    if battles { 6.5 } else { 3.5 },
                );
                let diamond = [(0.0, -1.0), (0.8, 0.0), (0.0, 1.0), (-0.8, 0.0)]
                    .map(|(x, y)| at + vec2(x, y) * size);
                painter.add(Shape::convex_polygon(
                    diamond.to_vec(),
                    topic_colour(entry.topic),
                    (1.0, theme::DEEP),
                ));
            }
        }
        let mut last_label = f32::NEG_INFINITY;
        for quarter in (0..=4u8).filter(|_| self.timeline.before.setup.rules.has_slices()) {
            let time = self.timeline.time_of_slice(
                f32::from(self.timeline.before.setup.calendar.slices) * f32::from(quarter) / 4.0,
            );
            if x(time) - last_label > 38.0 {
                last_label = x(time);
                painter.text(
                    pos2(last_label, middle + 23.0),
                    Align2::CENTER_CENTER,
                    self.timeline.clock_at(time),
                    egui::FontId::proportional(11.0),
                    MUTED,
                );
            }
        }
        painter.circle_filled(pos2(x(self.time), middle), 7.5, BRIGHT);
        response.widget_info(|| egui::WidgetInfo::slider(true, self.time.into(), "Film position"));
    }
}

fn phase_name(phase: TurnPhase) -> &'static str {
    match phase {
        TurnPhase::Prepare => "Preparation",
        TurnPhase::SetPiece => "Set pieces",
        TurnPhase::Movement => "Movement",
        TurnPhase::Go => "Goes",
        TurnPhase::Upkeep => "End of turn",
    }
}
