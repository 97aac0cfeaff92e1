//! The fog and the gloom, as one small picture stretched over the map.

use std::ops::DerefMut;

use bevy::{prelude::*, window::RequestRedraw};

use super::print::{Laid, Print, image};
use crate::{
    app::{kit::Kit, theme},
    art::{FOG_SHADE, Fog, Veil, geometry::Area, palette::Colour},
};

const THICKNESS: f32 = 0.31;

#[derive(Component)]
pub struct FogLayer {
    veil: Veil,
    shown: (Fog, Option<Colour>),
}

pub fn draw_fog(
    kit: Res<Kit>,
    layer: Option<Single<(Entity, &mut FogLayer, &Laid, &MeshMaterial2d<Print>)>>,
    mut images: ResMut<Assets<Image>>,
    mut prints: ResMut<Assets<Print>>,
    mut redraw: MessageWriter<RequestRedraw>,
    mut commands: Commands,
) {
    let wanted =
        kit.easel.as_ref().and_then(|easel| Some((Area::of_map(&easel.stage.map), easel.fog.as_ref()?, easel.gloom)));
    let picture = |veil: &Veil, fog, gloom| image(veil.picture(fog, |level| shade(level, gloom)));
    match (layer.map(Single::into_inner), wanted) {
        (Some((_, mut layer, laid, print)), Some((sheet, fog, gloom))) if laid.area == sheet => {
            // Changed in place, since a new picture would leave a frame without fog. Touching the print binds it anew.
            if (&layer.shown.0, layer.shown.1) != (fog, gloom)
                && let Some(mut print) = prints.get_mut(&print.0)
                && let Some(mut current) = images.get_mut(&print.deref_mut().picture)
            {
                *current = picture(&layer.veil, fog, gloom);
                layer.shown = (fog.clone(), gloom);
            }
        }
        // Nothing of this player's fog may be left to show for a frame to the next.
        (Some((entity, ..)), _) => commands.entity(entity).despawn(),
        (None, Some((sheet, fog, gloom))) => {
            let veil = Veil::new(sheet, fog);
            let print = prints.add(Print::new(images.add(picture(&veil, fog, gloom)), sheet, false));
            commands.spawn((
                FogLayer { veil, shown: (fog.clone(), gloom) },
                Laid { area: sheet, depth: 0.0 },
                MeshMaterial2d(print),
            ));
            redraw.write(RequestRedraw);
        }
        (None, None) => {}
    }
}

/// The gloom laid over some fog, in linear light as the renderer would blend the two.
fn shade(level: u8, gloom: Option<Colour>) -> [u8; 4] {
    let linear = |Colour([red, green, blue, _]): Colour| LinearRgba::from(Srgba::rgb_u8(red, green, blue));
    let (tint, cover) = gloom.map_or((FOG_SHADE, 0.0), |tint| (tint, f32::from(theme::colour(tint).a()) / 255.0));
    let fog = THICKNESS * f32::from(level) / 255.0 * (1.0 - cover);
    let colour = linear(FOG_SHADE).mix(&linear(tint), cover / (cover + fog).max(f32::EPSILON));
    Srgba::from(colour.with_alpha(cover + fog)).to_u8_array()
}
