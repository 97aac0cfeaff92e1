//! The fog and the gloom, as one small picture stretched over the map.

use bevy::prelude::*;

use super::{
    BoardPainter,
    tile_material::{TileMaterial, VEIL, image},
};
use crate::{
    app::theme,
    art::{FOG_SHADE, Fog, Picture, Veil, geometry::Area, palette::Colour},
};

const THICKNESS: f32 = 0.31;

pub fn draw_fog(
    board: Res<BoardPainter>,
    mut shown: Local<Option<(Area, Option<Fog>, Option<Colour>)>>,
    mut cut: Local<Option<(Area, Veil)>>,
    mut images: ResMut<Assets<Image>>,
    mut prints: ResMut<Assets<TileMaterial>>,
) -> Result {
    let Some(frame) = &board.frame else {
        return Ok(());
    };
    let (sheet, gloom) = (Area::of_map(&frame.setup.map), frame.gloom);
    if shown
        .as_ref()
        .is_some_and(|shown| (shown.0, &shown.1, shown.2) == (sheet, &frame.fog, gloom))
    {
        return Ok(());
    }
    let picture = match &frame.fog {
        Some(fog) => {
            cut.take_if(|(cut_for, _)| *cut_for != sheet);
            let (_, veil) = cut.get_or_insert_with(|| (sheet, Veil::new(sheet, fog)));
            veil.picture(fog, |level| shade(level, gloom))
        }
        None => Picture {
            width: 1,
            height: 1,
            pixels: shade(0, gloom).to_vec(),
        },
    };
    images.insert(&VEIL, image(picture))?;
    // Touching a print binds the new picture to it.
    prints.iter_mut().for_each(drop);
    *shown = Some((sheet, frame.fog.clone(), gloom));
    Ok(())
}

/// The gloom laid over some fog, in linear light as the renderer would blend the two.
fn shade(level: u8, gloom: Option<Colour>) -> [u8; 4] {
    let linear =
        |Colour([red, green, blue, _]): Colour| LinearRgba::from(Srgba::rgb_u8(red, green, blue));
    let (tint, cover) = gloom.map_or((FOG_SHADE, 0.0), |tint| {
        (tint, f32::from(theme::colour(tint).a()) / 255.0)
    });
    let fog = THICKNESS * f32::from(level) / 255.0 * (1.0 - cover);
    let colour = linear(FOG_SHADE).mix(&linear(tint), cover / (cover + fog).max(f32::EPSILON));
    Srgba::from(colour.with_alpha(cover + fog)).to_u8_array()
}
