//! A piece of the map, drawn with the fog over it in one pass.
//!
//! Sprites would do, but their shader grades every pixel's colour and they run on under the panels,
//! which together halve the frame rate of a software renderer.

use bevy::{
    asset::{RenderAssetUsages, uuid_handle},
    prelude::*,
    render::render_resource::{AsBindGroup, Extent3d, TextureDimension, TextureFormat},
    shader::ShaderRef,
    sprite_render::{Material2d, Material2dPlugin},
};

use super::{BoardPainter, transform_at};
use crate::art::{
    Picture,
    geometry::{Area, Point},
};

const SHADER: &str = "embedded://shaders/tile.wgsl";
const SQUARE: Handle<Mesh> = uuid_handle!("0b6d7c52-3e1a-4f86-a9c4-2d8e5b7f9a10");
/// The one picture of the fog, which every tile shows.
pub const FOG_IMAGE: Handle<Image> = uuid_handle!("c2a41e6b-7d09-4b35-8f12-93e5d0a7b864");

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub struct TileMaterial {
    #[uniform(0)]
    picture_frame: Vec4,
    #[uniform(0)]
    fog_frame: Vec4,
    #[texture(1)]
    #[sampler(2)]
    picture: Handle<Image>,
    #[texture(3)]
    fog: Handle<Image>,
}

impl TileMaterial {
    /// The picture is stretched over `area`, and the fog over the whole `sheet`.
    pub fn new(picture: Handle<Image>, area: Area, sheet: Area) -> Self {
        Self {
            picture_frame: corner_and_size(area),
            fog_frame: corner_and_size(sheet),
            picture,
            fog: FOG_IMAGE,
        }
    }
}

fn corner_and_size(area: Area) -> Vec4 {
    Vec4::new(area.min.x, area.min.y, area.size().x, area.size().y)
}

impl Material2d for TileMaterial {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }
}

/// The part of the board that a tile covers. Greater depths lie over lesser ones.
#[derive(Component)]
#[require(Mesh2d(SQUARE))]
pub struct TilePlace {
    pub area: Area,
    pub depth: f32,
}

pub fn plugin(app: &mut App) {
    app.add_plugins(Material2dPlugin::<TileMaterial>::default())
        .add_systems(Startup, make_the_square);
}

fn make_the_square(mut meshes: ResMut<Assets<Mesh>>) -> Result {
    Ok(meshes.insert(&SQUARE, Rectangle::new(1.0, 1.0).into())?)
}

pub fn crop_to_the_view(board: Res<BoardPainter>, mut tiles: Query<(&TilePlace, &mut Transform)>) {
    let Some(frame) = &board.frame else { return };
    for (place, mut transform) in &mut tiles {
        let shown = Area {
            min: place.area.min.max(frame.view.min),
            max: place.area.max.min(frame.view.max),
        };
        let size = shown.size().max(Point::ZERO);
        *transform =
            transform_at(shown.centre(), place.depth).with_scale(Vec3::new(size.x, size.y, 1.0));
    }
}

pub fn image(picture: Picture) -> Image {
    let size = Extent3d {
        width: picture.width,
        height: picture.height,
        depth_or_array_layers: 1,
    };
    // Not `Rgba8UnormSrgb`: the shader decodes once after filtering, where the sampler would decode
    // four texels before it.
    Image::new(
        size,
        TextureDimension::D2,
        picture.pixels,
        TextureFormat::Rgba8Unorm,
        RenderAssetUsages::default(),
    )
}
