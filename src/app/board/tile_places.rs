//! Where each tile of the map lies, and what the renderer is to draw of it.

use bevy::prelude::*;

use super::BoardPainter;
use crate::{
    app::renderer::{TileInView, TilesInView, image},
    art::{Picture, geometry::Area, palette::PAPER},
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
    mut paper: Local<Option<Handle<Image>>>,
    mut images: ResMut<Assets<Image>>,
) {
    in_view.0.clear();
    let Some(frame) = &board.frame else { return };
    let sheet = Area::of_map(&frame.setup.map);
    let cropped = |area: Area, picture: &TilePicture| {
        let shown = Area {
            min: area.min.max(frame.view.min),
            max: area.max.min(frame.view.max),
        };
        (shown.size().min_element() > 0.0).then(|| TileInView {
            image: picture.image.id(),
            shown,
            window: frame.window,
            picture: picture.area,
            fog: sheet,
        })
    };
    let lowest_first = tiles
        .iter()
        .sort_by::<&TilePlace>(|one, other| one.depth.total_cmp(&other.depth));
    for (place, picture, visibility) in lowest_first {
        if visibility != Visibility::Hidden {
            in_view.0.extend(cropped(place.area, picture));
        }
    }
    // Until the first tile is painted, the counters stand on blank paper.
    if in_view.0.is_empty() {
        let image = paper
            .get_or_insert_with(|| images.add(blank_paper()))
            .clone();
        in_view
            .0
            .extend(cropped(sheet, &TilePicture { image, area: sheet }));
    }
}

fn blank_paper() -> Image {
    image(Picture {
        width: 1,
        height: 1,
        pixels: PAPER.0.to_vec(),
    })
}
