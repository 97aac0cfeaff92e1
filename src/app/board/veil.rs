//! The fog and the gloom, as one small picture stretched over the map.

use bevy::prelude::*;

use super::{placed, tiles::image};
use crate::{
    app::{kit::Kit, theme},
    art::{FOG_SHADE, Fog, Veil, geometry::Area, palette::Colour},
};

const THICKNESS: f32 = 0.31;

#[derive(Component, Default)]
pub struct FogLayer {
    veil: Option<(Area, Veil)>,
    shown: (Fog, Option<Colour>),
}

pub fn spawn_fog(mut commands: Commands) {
    commands.spawn((FogLayer::default(), Sprite::default(), Visibility::Hidden));
}

pub fn draw_fog(
    kit: Res<Kit>,
    layer: Single<(&mut FogLayer, &mut Sprite, &mut Transform, &mut Visibility)>,
    mut images: ResMut<Assets<Image>>,
) {
    let (mut layer, mut sprite, mut transform, mut visibility) = layer.into_inner();
    let Some((easel, fog)) = kit.easel.as_ref().and_then(|easel| Some((easel, easel.fog.as_ref()?))) else {
        // Nothing of this player's fog may be left to show for a frame to the next.
        if visibility.set_if_neq(Visibility::Hidden) {
            (layer.shown, sprite.custom_size, sprite.image) = Default::default();
        }
        return;
    };
    visibility.set_if_neq(Visibility::Visible);
    if (&layer.shown.0, layer.shown.1) == (fog, easel.gloom) {
        return;
    }
    let sheet = Area::of_map(&easel.stage.map);
    layer.shown = (fog.clone(), easel.gloom);
    layer.veil.take_if(|(made_for, _)| *made_for != sheet);
    let (_, veil) = layer.veil.get_or_insert_with(|| (sheet, Veil::new(sheet, fog)));
    let picture = image(veil.picture(fog, |level| shade(level, easel.gloom)));
    // Changed in place where possible, since a new handle would leave a frame without fog.
    if sprite.custom_size.is_none() {
        sprite.image = images.add(picture);
    } else if let Some(mut current) = images.get_mut(&sprite.image) {
        *current = picture;
    }
    sprite.custom_size = Some(sheet.size().to_array().into());
    *transform = placed(sheet.centre(), 0.0);
}

/// The gloom laid over some fog, in linear light as the renderer would blend the two.
fn shade(level: u8, gloom: Option<Colour>) -> [u8; 4] {
    let linear = |Colour([red, green, blue, _]): Colour| LinearRgba::from(Srgba::rgb_u8(red, green, blue));
    let (tint, cover) = gloom.map_or((FOG_SHADE, 0.0), |tint| (tint, f32::from(theme::colour(tint).a()) / 255.0));
    let fog = THICKNESS * f32::from(level) / 255.0 * (1.0 - cover);
    let colour = linear(FOG_SHADE).mix(&linear(tint), cover / (cover + fog).max(f32::EPSILON));
    Srgba::from(colour.with_alpha(cover + fog)).to_u8_array()
}
