//! A scenario's message, as a slip of paper: in a panel, or over the map during a film.

use bevy_egui::egui::{self, Align2, Color32, Frame, Label, Rect, ScrollArea, Sense, Ui, vec2};

use crate::{
    app::theme,
    film::{Message, Timeline},
};

const PAPER: Color32 = Color32::from_rgb(0xf9, 0xf6, 0xec);
const INK: Color32 = Color32::from_rgb(0x2b, 0x26, 0x20);
const HEADING_INK: Color32 = Color32::from_rgb(0xa1, 0x32, 0x2b);
const FAINT_INK: Color32 = Color32::from_rgb(0x6b, 0x64, 0x58);

const WIDEST: f32 = 520.0;
/// Between the card and the sides of the map.
const MARGIN: f32 = 24.0;
/// Leaves the buttons along the top of the map clear.
const TOP_MARGIN: f32 = 52.0;
/// What the card takes of the map's height, besides its text.
const TRIMMINGS: f32 = 140.0;

/// As wide as the room for it.
pub fn message_card(ui: &mut Ui, message: &Message) {
    paper().inner_margin(10.0).show(ui, |ui| {
        ui.set_width(ui.available_width());
        heading(ui, message);
        text(ui, message, 15.5);
    });
}

/// The card that is due at a moment of a film, at the top of the map. If it is clicked, returns the
/// moment at which the film goes on.
pub fn message_over_map(ui: &Ui, map: Rect, timeline: &Timeline, time: f32) -> Option<f32> {
    let card = timeline.card_at(time)?;
    let area = egui::Area::new(egui::Id::new(("message", card.span.start.to_bits())))
        .pivot(Align2::CENTER_TOP)
        .fixed_pos(map.center_top() + vec2(0.0, TOP_MARGIN))
        .fade_in(false)
        .sense(Sense::click());
    let frame = paper()
        .inner_margin(egui::Margin::symmetric(18, 14))
        .stroke((1.5, INK))
        .shadow(ui.visuals().window_shadow);
    let contents = |ui: &mut Ui| {
        let room = map.width() - 2.0 * MARGIN - frame.total_margin().sum().x;
        ui.set_width(room.clamp(1.0, WIDEST));
        heading(ui, card.message);
        let height = (map.height() - TRIMMINGS).max(1.0);
        ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .show(ui, |ui| text(ui, card.message, 19.0));
        let hint = theme::muted("Click to go on. It stays in the report.").color(FAINT_INK);
        ui.add(Label::new(hint).selectable(false));
    };
    let shown = area.show(ui.ctx(), |ui| frame.show(ui, contents));
    shown.response.clicked().then_some(card.span.end)
}

fn paper() -> Frame {
    Frame::NONE.fill(PAPER).corner_radius(6.0)
}

fn heading(ui: &mut Ui, message: &Message) {
    let heading = theme::strong(message.heading.to_uppercase(), 11.5).color(HEADING_INK);
    ui.add(Label::new(heading).wrap().selectable(false));
}

fn text(ui: &mut Ui, message: &Message, size: f32) {
    let text = theme::serif(&message.text, size).color(INK);
    ui.add(Label::new(text).wrap().selectable(false));
}
