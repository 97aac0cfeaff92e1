//! The fog, the ground held and the tint of night or storm, as one small picture stretched over the map.

use bevy::prelude::*;

use super::BoardPainter;
use crate::{
    app::{
        renderer::{FOG_IMAGE, image},
        theme,
    },
    art::{FOG_SHADE, Fog, GroundTint, Picture, Veil, geometry::Area, palette::Colour},
    model::Map,
};

/// How much of the map the thickest fog hides.
const FOG_OPACITY: f32 = 0.24;
/// Far out nearly all the map is fog, and it would hide who holds the ground.
const FAR_FOG_OPACITY: f32 = 0.08;

/// All that the picture depends on.
#[derive(PartialEq)]
pub struct FogInputs {
    sheet: Area,
    fog: Option<Fog>,
    fog_opacity: f32,
    ground: Option<GroundTint>,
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
) -> Result {
    let Some(frame) = &board.frame else {
        return Ok(());
    };
    let inputs = FogInputs {
        sheet: Area::of_map(&frame.setup.map),
        fog: frame.fog.clone(),
        fog_opacity: if frame.is_far {
            FAR_FOG_OPACITY
        } else {
            FOG_OPACITY
        },
        ground: frame.ground.clone(),
        gloom: frame.gloom,
    };
    if shown.as_ref() == Some(&inputs) {
        return Ok(());
    }
    images.insert(
        &FOG_IMAGE,
        image(picture(&inputs, &frame.setup.map, &mut layout)),
    )?;

    *shown = Some(inputs);
    Ok(())
}

fn picture(inputs: &FogInputs, map: &Map, layout: &mut Option<FogLayout>) -> Picture {
    let shade = |fog, ground| shade(fog * inputs.fog_opacity, ground, inputs.gloom);
    if inputs.fog.is_none() && inputs.ground.is_none() {
        return Picture {
            width: 1,
            height: 1,
            pixels: shade(0.0, Colour([0; 4])).to_vec(),
        };
    }
    let sheet = inputs.sheet;
    let layout = match layout {
        Some(layout) if layout.sheet == sheet => layout,
        stale => stale.insert(FogLayout {
            sheet,
            veil: Veil::new(map),
        }),
    };
    layout
        .veil
        .picture(inputs.fog.as_ref(), inputs.ground.as_ref(), shade)
}

/// The tint of the ground, the fog over that and the gloom over both, in linear light as the
/// renderer would blend the three.
fn shade(fog_opacity: f32, ground: Colour, gloom: Option<Colour>) -> [u8; 4] {
    let cover = |colour: Colour| (colour, f32::from(theme::colour(colour).a()) / 255.0);
    let layers = [cover(ground), (FOG_SHADE, fog_opacity)]
        .into_iter()
        .chain(gloom.map(cover));
    let mut colour = linear(FOG_SHADE);
    let mut opacity = 0.0;
    for (layer, cover) in layers {
        opacity += cover * (1.0 - opacity);
        colour = colour.mix(&linear(layer), cover / opacity.max(f32::EPSILON));
    }
    Srgba::from(colour.with_alpha(opacity)).to_u8_array()
}

fn linear(Colour([red, green, blue, _]): Colour) -> LinearRgba {
    Srgba::rgb_u8(red, green, blue).into()
}
