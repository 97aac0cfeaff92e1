//! The fog and the tint of night or storm, as one small picture stretched over the map.

use bevy::prelude::*;

use super::{
    BoardPainter,
    tile_material::{FOG_IMAGE, TileMaterial, image},
};
use crate::{
    app::theme,
    art::{FOG_SHADE, Fog, Picture, Veil, geometry::Area, palette::Colour},
};

/// How much of the map the thickest fog hides.
const FOG_OPACITY: f32 = 0.31;

/// All that the picture depends on.
#[derive(PartialEq)]
pub struct FogInputs {
    sheet: Area,
    fog: Option<Fog>,
    gloom: Option<Colour>,
}

/// Which hexes each pixel of the picture lies on. It is slow to work out, and holds for one map.
pub struct FogLayout {
    sheet: Area,
    veil: Veil,
}

pub fn draw_fog(
    board: Res<BoardPainter>,
    mut shown: Local<Option<FogInputs>>,
    mut layout: Local<Option<FogLayout>>,
    mut images: ResMut<Assets<Image>>,
    mut materials: ResMut<Assets<TileMaterial>>,
) -> Result {
    let Some(frame) = &board.frame else {
        return Ok(());
    };
    let inputs = FogInputs {
        sheet: Area::of_map(&frame.setup.map),
        fog: frame.fog.clone(),
        gloom: frame.gloom,
    };
    if shown.as_ref() == Some(&inputs) {
        return Ok(());
    }
    images.insert(&FOG_IMAGE, image(picture(&inputs, &mut layout)))?;
    // Borrowing a material mutably marks it as changed, which binds the new picture to it.
    for _ in materials.iter_mut() {}
    *shown = Some(inputs);
    Ok(())
}

fn picture(inputs: &FogInputs, layout: &mut Option<FogLayout>) -> Picture {
    let Some(fog) = &inputs.fog else {
        return Picture {
            width: 1,
            height: 1,
            pixels: shade(0, inputs.gloom).to_vec(),
        };
    };
    let sheet = inputs.sheet;
    let layout = match layout {
        Some(layout) if layout.sheet == sheet => layout,
        stale => stale.insert(FogLayout {
            sheet,
            veil: Veil::new(sheet, fog),
        }),
    };
    layout.veil.picture(fog, |level| shade(level, inputs.gloom))
}

/// The tint laid over some fog, in linear light as the renderer would blend the two.
fn shade(fog_level: u8, gloom: Option<Colour>) -> [u8; 4] {
    let tint = gloom.unwrap_or(FOG_SHADE);
    let tint_opacity = gloom.map_or(0.0, |tint| f32::from(theme::colour(tint).a()) / 255.0);
    let fog_opacity = FOG_OPACITY * f32::from(fog_level) / 255.0 * (1.0 - tint_opacity);
    let opacity = tint_opacity + fog_opacity;
    let colour = linear(FOG_SHADE).mix(&linear(tint), tint_opacity / opacity.max(f32::EPSILON));
    Srgba::from(colour.with_alpha(opacity)).to_u8_array()
}

fn linear(Colour([red, green, blue, _]): Colour) -> LinearRgba {
    Srgba::rgb_u8(red, green, blue).into()
}
