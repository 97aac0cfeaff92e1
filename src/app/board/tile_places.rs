//! Where each tile of the map lies, and what the renderer is to draw of it.

use bevy::prelude::*;

use super::BoardPainter;
use crate::{
    app::renderer::{TileInView, TilesInView},
    art::geometry::Area,
};

/// The part of the board that a tile covers. Greater depths lie over lesser ones.
#[derive(Component)]
#[require(Visibility)]
pub struct TilePlace {
    pub area: Area,
    pub depth: f32,
}

#[derive(Component)]
pub struct TilePicture {
    pub image: Handle<Image>,
    /// What the picture is stretched over, which is a little more than the tile covers.
    pub area: Area,
}

/// Each is cropped to the view, since a software renderer pays for what the panels cover too.
pub fn list_tiles_in_view(
    board: Res<BoardPainter>,
    tiles: Query<(&TilePlace, &TilePicture, &Visibility)>,
    mut in_view: ResMut<TilesInView>,
) {
    in_view.0.clear();
    let Some(frame) = &board.frame else { return };
    let lowest_first = tiles
        .iter()
        .sort_by::<&TilePlace>(|one, other| one.depth.total_cmp(&other.depth));
    for (place, picture, visibility) in lowest_first {
        let shown = Area {
            min: place.area.min.max(frame.view.min),
            max: place.area.max.min(frame.view.max),
        };
        if visibility != Visibility::Hidden && shown.size().min_element() > 0.0 {
            in_view.0.push(TileInView {
                image: picture.image.id(),
                shown,
                window: frame.window,
                picture: picture.area,
                fog: Area::of_map(&frame.setup.map),
            });
        }
    }
}
