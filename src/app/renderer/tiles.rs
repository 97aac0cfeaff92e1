//! Draws the tiles of the map. The fog goes over them in the same pass, since a software renderer
//! pays dearly for every layer.

use bevy::{
    asset::{RenderAssetUsages, uuid_handle},
    prelude::*,
    render::{
        Render, RenderApp, RenderSystems,
        extract_resource::{ExtractResource, ExtractResourcePlugin},
        render_asset::RenderAssets,
        render_resource::{
            BindGroup, BufferUsages, Extent3d, RawBufferVec, TextureDimension, TextureFormat,
        },
        renderer::{RenderDevice, RenderQueue},
        texture::GpuImage,
    },
};
use bytemuck::NoUninit;
use wgpu::RenderPass;

use super::pipelines::PictureBinder;
use crate::art::{Picture, geometry::Area};

/// The one picture of the fog, which is stretched over the whole map.
pub const FOG_IMAGE: Handle<Image> = uuid_handle!("c2a41e6b-7d09-4b35-8f12-93e5d0a7b864");

/// From the lowest up.
#[derive(Resource, ExtractResource, Clone, Default)]
pub struct TilesInView(pub Vec<TileInView>);

/// The areas are of the board.
#[derive(Clone)]
pub struct TileInView {
    pub image: AssetId<Image>,
    pub shown: Area,
    /// What each of these three covers.
    pub window: Area,
    pub picture: Area,
    pub fog: Area,
}

/// The vertex shader's inputs.
#[derive(Clone, Copy, NoUninit)]
#[repr(C)]
struct Rectangles {
    in_window: [f32; 4],
    in_picture: [f32; 4],
    in_fog: [f32; 4],
}

#[derive(Resource)]
pub struct TileDraws {
    fog: Option<BindGroup>,
    /// These two have an entry for each tile.
    rectangles: RawBufferVec<Rectangles>,
    pictures: Vec<BindGroup>,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<TilesInView>()
        .add_plugins(ExtractResourcePlugin::<TilesInView>::default());
    app.sub_app_mut(RenderApp)
        .insert_resource(TileDraws {
            fog: None,
            rectangles: RawBufferVec::new(BufferUsages::VERTEX),
            pictures: Vec::new(),
        })
        .add_systems(Render, bind_tiles.in_set(RenderSystems::PrepareBindGroups));
}

impl TileInView {
    fn rectangles(&self) -> Rectangles {
        let as_shares_of = |whole: Area| {
            let corners = [self.shown.min, self.shown.max];
            let [min, max] = corners.map(|corner| (corner - whole.min) / whole.size());
            [min.x, min.y, max.x, max.y]
        };
        Rectangles {
            in_window: as_shares_of(self.window),
            in_picture: as_shares_of(self.picture),
            in_fog: as_shares_of(self.fog),
        }
    }
}

fn bind_tiles(
    in_view: Res<TilesInView>,
    images: Res<RenderAssets<GpuImage>>,
    binder: Res<PictureBinder>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
    mut draws: ResMut<TileDraws>,
) {
    let bind = |image| Some(binder.bind(&images.get(image)?.texture_view));
    draws.fog = bind(FOG_IMAGE.id());
    draws.rectangles.clear();
    draws.pictures.clear();
    for tile in &in_view.0 {
        if let Some(picture) = bind(tile.image) {
            draws.pictures.push(picture);
            draws.rectangles.push(tile.rectangles());
        }
    }
    draws.rectangles.write_buffer(&device, &queue);
}

impl TileDraws {
    pub fn draw(&self, pass: &mut RenderPass) {
        let (Some(fog), Some(rectangles)) = (&self.fog, self.rectangles.buffer()) else {
            return;
        };
        pass.set_vertex_buffer(0, *rectangles.slice(..));
        pass.set_bind_group(1, fog, &[]);
        for (index, picture) in (0..).zip(&self.pictures) {
            pass.set_bind_group(0, picture, &[]);
            pass.draw(0..4, index..index + 1);
        }
    }
}

pub fn image(picture: Picture) -> Image {
    let size = Extent3d {
        width: picture.width,
        height: picture.height,
        depth_or_array_layers: 1,
    };
    Image::new(
        size,
        TextureDimension::D2,
        picture.pixels,
        TextureFormat::Rgba8Unorm,
        RenderAssetUsages::RENDER_WORLD,
    )
}
