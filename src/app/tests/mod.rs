//! The panels, driven by label and by clicks on hexes, without a window.

mod clicker;
mod menus;
mod reactive;
mod wego;

use bevy_egui::egui::{Event, Modifiers, PointerButton, Pos2, Ui, accesskit::Role};
use egui_kittest::{Harness, kittest::Queryable};

use super::{
    background::Job,
    board::BoardPainter,
    context::UiContext,
    host::{Films, Request, Seat},
    hud::Hud,
    input::Keys,
    notices::{Notice, Notices},
    settings::Settings,
    theme::{self, Typefaces},
};
use crate::{
    art::geometry::centre,
    film::Sound,
    fonts,
    game::Game,
    model::{Hex, Plan, Side},
};

type Screen = Box<dyn FnMut(&mut Ui, &mut Hud, &mut UiContext)>;

/// A screen, with the services that Bevy would own.
struct Bench {
    screen: Screen,
    hud: Hud,
    services: Services,
    has_fonts: bool,
}

#[derive(Default)]
struct Services {
    keys: Keys,
    settings: Settings,
    board: BoardPainter,
    notices: Notices,
    requests: Vec<Request>,
    sounds: Vec<Sound>,
    export: Option<Job<Notice>>,
}

impl Bench {
    /// New fonts take effect in the frame after they are installed.
    fn frame(&mut self, ui: &mut Ui) {
        if !self.has_fonts {
            self.has_fonts = true;
            return theme::install(ui.ctx(), typefaces());
        }
        let services = &mut self.services;
        let mut context = UiContext {
            keys: &mut services.keys,
            settings: &mut services.settings,
            board: &mut services.board,
            notices: &mut services.notices,
            requests: &mut services.requests,
            sounds: &mut services.sounds,
            export: &mut services.export,
        };
        (self.screen)(ui, &mut self.hud, &mut context);
    }
}

fn typefaces() -> Typefaces {
    let [text, strong, serif, italic] = fonts::INTERFACE.map(|font| font.bytes.to_vec());
    let icons = egui_phosphor::Variant::Regular.font_bytes().to_vec();
    Typefaces {
        text,
        strong,
        serif,
        italic,
        icons,
    }
}

pub struct Player(Harness<'static, Bench>);

impl Player {
    pub fn at(screen: impl FnMut(&mut Ui, &mut Hud, &mut UiContext) + 'static) -> Self {
        let bench = Bench {
            screen: Box::new(screen),
            hud: Hud::default(),
            services: Services::default(),
            has_fonts: false,
        };
        let harness = Harness::builder()
            .with_size([1900.0, 1100.0])
            .with_step_dt(0.05);
        Self(harness.build_ui_state(|ui, bench: &mut Bench| bench.frame(ui), bench))
    }

    pub fn wait(mut self, seconds: f32) -> Self {
        self.0.run_steps((seconds / 0.05) as usize);
        self
    }

    pub fn press(mut self, label: &str) -> Self {
        let exact = self.0.query_all_by_label(label).next();
        exact
            .unwrap_or_else(|| self.0.get_all_by_label_contains(label).next().unwrap())
            .click();
        self.0.run_steps(4);
        self
    }

    /// For a label that some text has too.
    pub fn press_button(mut self, label: &str) -> Self {
        self.0.get_by_role_and_label(Role::Button, label).click();
        self.0.run_steps(4);
        self
    }

    fn on_screen(&self, hex: Hex) -> Pos2 {
        self.0
            .state()
            .services
            .board
            .frame
            .as_ref()
            .unwrap()
            .on_screen(centre(hex))
            .to_array()
            .into()
    }

    fn pointer(self, (column, row): (i32, i32), button: PointerButton) -> Self {
        let at = self.on_screen(Hex::new(column, row));
        self.click_at(at, button).wait(0.7)
    }

    fn click_at(mut self, pos: Pos2, button: PointerButton) -> Self {
        self.0.hover_at(pos);
        self.0.run_steps(2);
        for pressed in [true, false] {
            self.0.event(Event::PointerButton {
                pos,
                button,
                pressed,
                modifiers: Modifiers::NONE,
            });
        }
        self.wait(0.06)
    }

    pub fn click(self, hex: (i32, i32)) -> Self {
        self.pointer(hex, PointerButton::Primary)
    }

    pub fn right_click(self, hex: (i32, i32)) -> Self {
        self.pointer(hex, PointerButton::Secondary)
    }

    pub fn drag(mut self, from: (i32, i32), to: (i32, i32)) -> Self {
        for ((column, row), pressed) in [(from, true), (to, false)] {
            let pos = self.on_screen(Hex::new(column, row));
            self.0.hover_at(pos);
            self.0.run_steps(2);
            self.0.event(Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed,
                modifiers: Modifiers::NONE,
            });
            self.0.run_steps(2);
        }
        self
    }

    /// Waits for work on another thread.
    pub fn until(mut self, text: &str) -> Self {
        let began = std::time::Instant::now();
        while !self.shows(text) {
            assert!(
                began.elapsed().as_secs() < 120,
                "gave up waiting for {text}"
            );
            self.0.step();
        }
        self
    }

    pub fn shows(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    pub fn requests(&self) -> &[Request] {
        &self.0.state().services.requests
    }
}

pub fn seat(game: &Game) -> Seat {
    let side = Side::First;
    let filmed = game.clone();
    Seat {
        view: game.view(side),
        films: Films::new(game.latest_turn(), move |turn| {
            Ok(filmed.film(Some(side), turn).unwrap())
        }),
        draft: Plan::default(),
        plays_on: true,
        plots_next: !game.alternates(),
        news: None,
        can_take_back: false,
        awaits_computer: false,
        is_history: false,
    }
}
