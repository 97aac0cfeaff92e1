//! A picture laid on the board. A sprite would do, but its shader grades every pixel's colour and it runs on under
//! the panels, which together halve the frame rate of a software renderer.

use bevy::{
    asset::{RenderAssetUsages, uuid_handle},
    prelude::*,
    render::render_resource::{AsBindGroup, Extent3d, TextureDimension, TextureFormat},
    shader::ShaderRef,
    sprite_render::{AlphaMode2d, Material2d, Material2dPlugin},
};

use super::placed;
use crate::{
    app::kit::Kit,
    art::{
        Picture,
        geometry::{Area, Point},
    },
};

const SHADER: Handle<Shader> = uuid_handle!("5f0c1f0e-8a53-4d0b-9b57-6a2f4c1e7d31");
const SQUARE: Handle<Mesh> = uuid_handle!("0b6d7c52-3e1a-4f86-a9c4-2d8e5b7f9a10");

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub struct Print {
    #[uniform(0)]
    frame: Vec4,
    #[texture(1)]
    #[sampler(2)]
    pub picture: Handle<Image>,
    is_opaque: bool,
}

impl Print {
    /// The picture is stretched over `frame`.
    pub fn new(picture: Handle<Image>, frame: Area, is_opaque: bool) -> Self {
        Self { frame: Vec4::new(frame.min.x, frame.min.y, frame.size().x, frame.size().y), picture, is_opaque }
    }
}

impl Material2d for Print {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        if self.is_opaque { AlphaMode2d::Opaque } else { AlphaMode2d::Blend }
    }
}

/// The part of the board on which an entity's print shows. Greater depths lie over lesser ones.
#[derive(Component)]
#[require(Mesh2d(SQUARE))]
pub struct Laid {
    pub area: Area,
    pub depth: f32,
}

pub fn plugin(app: &mut App) {
    app.add_plugins(Material2dPlugin::<Print>::default()).add_systems(Startup, make_the_shader_and_the_square);
}

fn make_the_shader_and_the_square(mut shaders: ResMut<Assets<Shader>>, mut meshes: ResMut<Assets<Mesh>>) -> Result {
    shaders.insert(&SHADER, Shader::from_wgsl(include_str!("print.wgsl"), "print.wgsl"))?;
    Ok(meshes.insert(&SQUARE, Rectangle::new(1.0, 1.0).into())?)
}

pub fn crop_to_the_view(kit: Res<Kit>, mut prints: Query<(&Laid, &mut Transform)>) {
    let Some(easel) = &kit.easel else { return };
    for (&Laid { area, depth }, mut transform) in &mut prints {
        let shown = Area { min: area.min.max(easel.view.min), max: area.max.min(easel.view.max) };
        let size = shown.size().max(Point::ZERO);
        *transform = placed(shown.centre(), depth).with_scale(Vec3::new(size.x, size.y, 1.0));
    }
}

pub fn image(Picture { width, height, pixels }: Picture) -> Image {
    let size = Extent3d { width, height, depth_or_array_layers: 1 };
    // Not `Rgba8UnormSrgb`: the shader decodes once after filtering, where the sampler would decode four texels before.
    Image::new(size, TextureDimension::D2, pixels, TextureFormat::Rgba8Unorm, RenderAssetUsages::default())
}
