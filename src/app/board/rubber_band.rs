//! Dragging a box on the map, with a modifier key held so that a plain drag still pans.

use bevy_egui::egui::{Rect, StrokeKind, Ui};

use super::Viewport;
use crate::{
    app::theme,
    art::{
        geometry::{Area, Point},
        palette::{GOLD, INK},
    },
};

/// A shorter drag than this, in points, is a click by an unsteady hand.
const SHORTEST_DRAG: f32 = 6.0;

/// The box that is being dragged, if any.
#[derive(Clone, Copy, Debug, Default)]
pub struct RubberBand(Option<Drag>);

/// Its corners are on the board, so that the view may pan and zoom meanwhile.
#[derive(Clone, Copy, Debug)]
struct Drag {
    from: Point,
    to: Point,
    adds: bool,
}

/// A box that the player has finished.
pub struct Boxed {
    pub area: Area,
    /// What is in it joins the selection, instead of replacing it.
    pub adds: bool,
}

impl RubberBand {
    pub fn is_held(&self) -> bool {
        self.0.is_some()
    }

    /// Follows the pointer and draws the box. Returns it as the button is let go.
    ///
    /// It goes by the button and not by egui's drags, which miss one that ends in a slow frame.
    pub fn follow(&mut self, ui: &Ui, viewport: &Viewport) -> Option<Boxed> {
        let mut drag = self.0.take().or_else(|| Drag::beginning(ui, viewport))?;
        if let Some(pointer) = ui.input(|input| input.pointer.interact_pos()) {
            drag.to = viewport.to_board(viewport.response.rect.clamp(pointer));
        }
        let is_box = drag.from.distance(drag.to) * viewport.zoom > SHORTEST_DRAG;
        if ui.input(|input| input.pointer.primary_down()) {
            self.0 = Some(drag);
            if is_box {
                draw(viewport, viewport.rect_of(drag.area()));
            }
            return None;
        }
        let is_let_go = ui.input(|input| input.pointer.primary_released());
        (is_box && is_let_go).then(|| Boxed {
            area: drag.area(),
            adds: drag.adds,
        })
    }
}

impl Drag {
    fn beginning(ui: &Ui, viewport: &Viewport) -> Option<Self> {
        let modifiers = ui.input(|input| input.modifiers);
        let is_pressed = ui.input(|input| input.pointer.primary_pressed())
            && viewport.response.is_pointer_button_down_on();
        if !is_pressed || !(modifiers.shift || modifiers.command) {
            return None;
        }
        let from = viewport.to_board(ui.input(|input| input.pointer.press_origin())?);
        Some(Self {
            from,
            to: from,
            adds: modifiers.shift,
        })
    }

    fn area(self) -> Area {
        Area {
            min: self.from.min(self.to),
            max: self.from.max(self.to),
        }
    }
}

/// A dark line under the bright one shows on any ground.
fn draw(viewport: &Viewport, rect: Rect) {
    let painter = &viewport.painter;
    painter.rect_filled(rect, 0.0, theme::colour(GOLD.faded(0.1)));
    painter.rect_stroke(rect, 0.0, (3.5, theme::colour(INK)), StrokeKind::Middle);
    painter.rect_stroke(rect, 0.0, (1.5, theme::GOLD), StrokeKind::Middle);
}
