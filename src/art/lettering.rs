//! Paints the name of a place.

use super::{
    NameStyle, Picture,
    canvas::Canvas,
    geometry::{Area, Point},
    mark_style::{NAME_HALO, NAME_HALO_REACH},
    path::Text,
};
use crate::fonts;

/// Above and below the middle of a name, in sizes of a letter: room for accents and descenders.
const HALF_HEIGHT: f32 = 0.7;
/// From the middle to the baseline, in the same.
const BASELINE: f32 = 0.28;
/// In pixels. It is as wide a picture as every graphics card can take.
const WIDEST_PICTURE: f32 = 2048.0;

fn letters(text: &str, style: NameStyle, size: f32) -> Text<'_> {
    let font = if style.is_italic() {
        &fonts::ITALIC
    } else {
        &fonts::SERIF
    };
    Text::new(text, font, size)
}

/// `size` and `middle` are in the canvas's units.
pub(super) fn paint_name(
    canvas: &mut Canvas,
    text: &str,
    style: NameStyle,
    size: f32,
    middle: Point,
) {
    let letters = letters(text, style, size).path_at(middle + Point::Y * size * BASELINE);
    if style.has_halo() {
        canvas.stroke(&letters, 2.0 * NAME_HALO_REACH / canvas.scale, NAME_HALO);
    }
    canvas.fill(&letters, style.ink());
    canvas.stroke(&letters, 0.3 / canvas.scale, style.ink());
}

/// A name in the middle of a picture of its own, with letters of `size` pixels.
pub fn name_picture(text: &str, style: NameStyle, size: f32) -> Picture {
    let width = letters(text, style, size).width() + size / 4.0;
    let room = Point::new(width, 2.0 * HALF_HEIGHT * size) + 2.0 * NAME_HALO_REACH;
    let area = Area::around(Point::ZERO, room.ceil().min(Point::splat(WIDEST_PICTURE)));
    let Some(mut canvas) = Canvas::new(area, 1.0) else {
        return Picture::default();
    };
    // A baseline between two rows of pixels would blur the letters.
    let baseline = (size * BASELINE - area.min.y).round() + area.min.y;
    paint_name(
        &mut canvas,
        text,
        style,
        size,
        Point::Y * (baseline - size * BASELINE),
    );
    canvas.finish()
}
