//! Selecting the units in a box that is dragged on the map.

use bevy_egui::egui::Ui;

use super::PlottingScreen;
use crate::{app::board::Viewport, art::geometry::centre, model::UnitId};

impl PlottingScreen {
    /// A stack is in the box if the middle of its hex is.
    pub(super) fn select_by_box(&mut self, ui: &Ui, viewport: &Viewport) {
        let Some(boxed) = self.rubber_band.follow(ui, viewport) else {
            return;
        };
        let mut ids: Vec<UnitId> = Vec::new();
        if boxed.adds {
            ids.clone_from(&self.selection.ids);
        }
        for (unit, at) in self.draft.view.on_map() {
            if boxed.area.contains(centre(at)) && !ids.contains(&unit.id) {
                ids.push(unit.id);
            }
        }
        self.select(ids);
        ui.ctx().request_repaint();
    }
}
