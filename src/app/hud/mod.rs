//! What surrounds a seated player whether plotting or watching: the top bar, the map's tools and the dialogs.

mod dialogs;
mod lesson;
mod top_bar;
mod victory;

use std::collections::BTreeSet;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Ui};
use egui_phosphor::regular as icons;

pub use self::victory::score_sheet;
use self::{dialogs::Dialog, lesson::Lesson};
use super::{
    board::{MapCamera, StackSpread, Viewport},
    context::UiContext,
    frame::FrameSet,
    host::GameOpened,
    input::{Action, Keys},
    states::Phase,
    theme,
    widgets::icon_button,
};
use crate::{
    art::{Layers, Overlay},
    knowledge::SideView,
    model::{Hex, PerSide, RuleSet, Side},
};

pub const SIDE_PANEL: f32 = 316.0;

/// One player's way of looking at the game. The other player has another, so none of it shows through the curtain.
#[derive(Default)]
pub struct Hud {
    pub camera: MapCamera,
    pub spread: StackSpread,
    pub shows_forces: bool,
    overlays: BTreeSet<Overlay>,
    dialog: Option<Dialog>,
    pub lesson: Lesson,
}

#[derive(Resource, Default)]
pub struct Huds(pub PerSide<Hud>);

pub fn plugin(app: &mut App) {
    let forget = forget_the_last_game.run_if(on_message::<GameOpened>);
    app.init_resource::<Huds>()
        .add_systems(Update, forget.in_set(FrameSet::Update))
        .add_systems(OnEnter(Phase::Handover), close_the_dialogs);
}

fn forget_the_last_game(mut huds: ResMut<Huds>) {
    *huds = Huds::default();
}

fn close_the_dialogs(mut huds: ResMut<Huds>) {
    for side in Side::BOTH {
        huds.0[side].dialog = None;
    }
}

impl Hud {
    /// Takes the rest of `ui` for the map, with its tools floating over it.
    pub fn map(&mut self, ui: &mut Ui, view: &SideView, context: &mut UiContext) -> Viewport {
        self.tools(
            ui,
            ui.available_rect_before_wrap(),
            &view.setup.rules,
            context.keys,
        );
        let is_large = view.setup.fog || view.setup.map.terrain.height() > 14;
        let viewport = self.camera.steer(
            ui,
            &view.setup.map,
            middle_of_forces(view).filter(|_| is_large),
            context.keys,
        );
        if context.settings.minimap {
            context
                .board
                .minimap
                .show(ui, &viewport, view, &mut self.camera);
        }
        viewport
    }

    fn tools(&mut self, ui: &Ui, map: egui::Rect, rules: &RuleSet, keys: &mut Keys) {
        let float = |name: &str, anchor: Align2, contents: &mut dyn FnMut(&mut Ui)| {
            let area = egui::Area::new(egui::Id::new(name))
                .pivot(anchor)
                .fixed_pos(anchor.pos_in_rect(&map.shrink(7.0)))
                .fade_in(false);
            area.show(ui.ctx(), |ui| {
                ui.spacing_mut().item_spacing = egui::vec2(3.0, 3.0);
                theme::panel(theme::PANEL, 3, 3)
                    .corner_radius(7.0)
                    .show(ui, |ui| ui.horizontal(|ui| contents(ui)));
            });
        };
        float("overlays", Align2::LEFT_TOP, &mut |ui| {
            let actions = [
                Action::SupplyOverlay,
                Action::CommandOverlay,
                Action::ZocOverlay,
                Action::SightOverlay,
                Action::ObjectivesOverlay,
            ];
            for (overlay, action) in Overlay::ALL
                .into_iter()
                .zip(actions)
                .filter(|(overlay, _)| overlay.suits(rules))
            {
                let is_on = self.overlays.contains(&overlay);
                let button = egui::Button::new(overlay.name())
                    .selected(is_on)
                    .frame_when_inactive(is_on);
                if (ui
                    .add(button)
                    .on_hover_text(keys.tip(action, overlay.meaning()))
                    .clicked()
                    || keys.take(action))
                    && !self.overlays.remove(&overlay)
                {
                    self.overlays.insert(overlay);
                }
            }
        });
        float("zoom", Align2::RIGHT_TOP, &mut |ui| {
            let buttons = [
                (icons::MINUS, Action::ZoomOut, "Zoom out"),
                (icons::PLUS, Action::ZoomIn, "Zoom in"),
                (icons::CORNERS_OUT, Action::WholeMap, "Show the whole map"),
            ];
            for (icon, action, tip) in buttons {
                if icon_button(ui, icon, &keys.tip(action, tip), false) {
                    keys.pressed.push(action);
                }
            }
        });
    }

    pub fn overlays(&self, view: &SideView) -> Layers {
        let mut layers = Layers::default();
        self.overlays
            .iter()
            .for_each(|&overlay| layers.overlay(overlay, view));
        layers
    }
}

/// The unit nearest to the middle of the side's forces.
fn middle_of_forces(view: &SideView) -> Option<Hex> {
    let count = view.on_map().count().max(1) as i32;
    let (columns, rows) = view.on_map().fold((0, 0), |(columns, rows), (_, at)| {
        (columns + at.column, rows + at.row)
    });
    view.on_map()
        .map(|(_, at)| at)
        .min_by_key(|at| at.distance(Hex::new(columns / count, rows / count)))
}
