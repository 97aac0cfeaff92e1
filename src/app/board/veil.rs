//! The fog, as one small picture stretched over the map.

use bevy::prelude::*;

use super::{placed, tiles::image};
use crate::{
    app::kit::Kit,
    art::{Fog, Veil, geometry::Area},
};

const THICKNESS: f32 = 0.31;

#[derive(Component, Default)]
pub struct FogLayer {
    veil: Option<(Area, Veil)>,
    shown: Fog,
}

pub fn spawn_fog(mut commands: Commands) {
    commands.spawn((
        FogLayer::default(),
        Sprite { color: Color::WHITE.with_alpha(THICKNESS), ..default() },
        Visibility::Hidden,
    ));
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
    if layer.shown == *fog {
        return;
    }
    let sheet = Area::of_map(&easel.stage.map);
    layer.shown.clone_from(fog);
    layer.veil.take_if(|(made_for, _)| *made_for != sheet);
    let (_, veil) = layer.veil.get_or_insert_with(|| (sheet, Veil::new(sheet, fog)));
    let picture = image(veil.picture(fog));
    // Changed in place where possible, since a new handle would leave a frame without fog.
    if sprite.custom_size.is_none() {
        sprite.image = images.add(picture);
    } else if let Some(mut current) = images.get_mut(&sprite.image) {
        *current = picture;
    }
    sprite.custom_size = Some(sheet.size().to_array().into());
    *transform = placed(sheet.centre(), 0.0);
}
