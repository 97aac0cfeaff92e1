//! Draws what egui has laid out, and keeps its textures.

use std::{collections::HashMap, mem, ops::Range};

use bevy::{
    prelude::*,
    render::{
        MainWorld, Render, RenderApp, RenderSystems,
        render_resource::{
            BindGroup, BufferUsages, Extent3d, IndexFormat, Origin3d, RawBufferVec,
            TexelCopyBufferLayout, TexelCopyTextureInfo, Texture, TextureDescriptor,
            TextureDimension, TextureFormat, TextureUsages,
        },
        renderer::{RenderDevice, RenderQueue},
    },
};
use bevy_egui::{
    EguiOutput, EguiRenderOutput, PrimaryEguiContext,
    egui::{
        self, ClippedPrimitive, ImageData, TextureId,
        epaint::{ImageDelta, Primitive, Vertex},
    },
};
use wgpu::{RenderPass, RenderPipeline};

use super::{pipelines::PictureBinder, shortcuts};
use crate::app::frame::FrameSet;

/// What egui has made of a frame. It is taken before bevy_egui's own renderer can see it.
#[derive(Resource, Default)]
pub struct EguiFrame {
    primitives: Vec<ClippedPrimitive>,
    /// The window's.
    size_in_points: egui::Vec2,
    pixels_per_point: f32,
    painted: Vec<(TextureId, ImageDelta)>,
    /// They may still be drawn in this frame.
    freed: Vec<TextureId>,
}

#[derive(Resource)]
pub struct MeshDraws {
    textures: HashMap<TextureId, BoundTexture>,
    /// Their positions are shares of the window.
    vertices: RawBufferVec<Vertex>,
    indices: RawBufferVec<u32>,
    draws: Vec<Draw>,
}

struct BoundTexture {
    texture: Texture,
    smooth: BindGroup,
    unfiltered: BindGroup,
}

struct Draw {
    /// As shares of the window.
    clip: Rect,
    /// `None` for plain triangles.
    texture: Option<BindGroup>,
    indices: Range<u32>,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<EguiFrame>()
        .add_systems(PostUpdate, take_the_frame.in_set(FrameSet::TakeMeshes));
    let prepare = (paint_textures, gather_meshes).chain();
    app.sub_app_mut(RenderApp)
        .init_resource::<EguiFrame>()
        .insert_resource(MeshDraws {
            textures: HashMap::new(),
            vertices: RawBufferVec::new(BufferUsages::VERTEX),
            indices: RawBufferVec::new(BufferUsages::INDEX),
            draws: Vec::new(),
        })
        .add_systems(ExtractSchedule, extract_the_frame)
        .add_systems(Render, prepare.in_set(RenderSystems::PrepareBindGroups));
}

fn take_the_frame(
    egui: Single<(&mut EguiRenderOutput, &EguiOutput), With<PrimaryEguiContext>>,
    window: Single<&Window>,
    mut frame: ResMut<EguiFrame>,
) {
    let (
        mut output,
        EguiOutput {
            pixels_per_point, ..
        },
    ) = egui.into_inner();
    let size = window.physical_size().as_vec2() / *pixels_per_point;
    frame.size_in_points = egui::vec2(size.x, size.y);
    frame.pixels_per_point = *pixels_per_point;
    frame.primitives = mem::take(&mut output.paint_jobs);
    for (id, deltas) in output.textures_delta.set.drain() {
        frame
            .painted
            .extend(deltas.into_iter().map(|delta| (id, delta)));
    }
    frame.freed.extend(output.textures_delta.free.drain());
}

fn extract_the_frame(mut main_world: ResMut<MainWorld>, mut frame: ResMut<EguiFrame>) {
    *frame = mem::take(&mut main_world.resource_mut());
}

fn paint_textures(
    frame: Res<EguiFrame>,
    binder: Res<PictureBinder>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
    mut meshes: ResMut<MeshDraws>,
) {
    for (id, delta) in &frame.painted {
        let ImageData::Color(image) = &delta.image;
        let size = Extent3d {
            width: image.width() as u32,
            height: image.height() as u32,
            depth_or_array_layers: 1,
        };
        if image.pixels.is_empty() {
            continue;
        }
        if delta.is_whole() {
            meshes
                .textures
                .insert(*id, BoundTexture::new(size, &device, &binder));
        }
        let Some(BoundTexture { texture, .. }) = meshes.textures.get(id) else {
            continue;
        };
        let [x, y] = delta.pos.unwrap_or_default().map(|pixels| pixels as u32);
        let place = TexelCopyTextureInfo {
            origin: Origin3d { x, y, z: 0 },
            ..texture.as_image_copy()
        };
        let layout = TexelCopyBufferLayout {
            bytes_per_row: Some(4 * size.width),
            ..default()
        };
        queue.write_texture(place, image.as_raw(), layout, size);
    }
}

impl BoundTexture {
    fn binding_for(&self, mesh: &egui::Mesh, pixels_per_point: f32) -> &BindGroup {
        let texels = egui::vec2(self.texture.width() as f32, self.texture.height() as f32);
        if shortcuts::needs_no_filter(mesh, texels, pixels_per_point) {
            &self.unfiltered
        } else {
            &self.smooth
        }
    }

    fn new(size: Extent3d, device: &RenderDevice, binder: &PictureBinder) -> Self {
        let texture = device.create_texture(&TextureDescriptor {
            label: Some("egui"),
            size,
            mip_level_count: 1,
            sample_count: 1,
            dimension: TextureDimension::D2,
            format: TextureFormat::Rgba8Unorm,
            usage: TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
            view_formats: &[],
        });
        let view = texture.create_view(&default());
        Self {
            smooth: binder.bind(&view),
            unfiltered: binder.bind_unfiltered(&view),
            texture,
        }
    }
}

fn gather_meshes(
    frame: Res<EguiFrame>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
    meshes: ResMut<MeshDraws>,
) {
    let MeshDraws {
        textures,
        vertices,
        indices,
        draws,
    } = meshes.into_inner();
    vertices.clear();
    indices.clear();
    draws.clear();
    let as_share = |at: egui::Pos2| (at.to_vec2() / frame.size_in_points).to_pos2();
    for ClippedPrimitive {
        clip_rect,
        primitive,
    } in &frame.primitives
    {
        if let Primitive::Mesh(mesh) = primitive
            && let Some(texture) = textures.get(&mesh.texture_id)
        {
            let first_vertex = vertices.len() as u32;
            let first_index = indices.len() as u32;
            vertices.extend(mesh.vertices.iter().map(|&vertex| Vertex {
                pos: as_share(vertex.pos),
                ..vertex
            }));
            indices.extend(mesh.indices.iter().map(|index| first_vertex + index));
            let [min, max] = [clip_rect.min, clip_rect.max].map(as_share);
            let binding = texture.binding_for(mesh, frame.pixels_per_point);
            draws.extend(shortcuts::runs(mesh).into_iter().map(|run| Draw {
                clip: Rect::new(min.x, min.y, max.x, max.y),
                texture: (!run.is_plain).then(|| binding.clone()),
                indices: first_index + run.indices.start as u32
                    ..first_index + run.indices.end as u32,
            }));
        }
    }
    vertices.write_buffer(&device, &queue);
    indices.write_buffer(&device, &queue);
    for id in &frame.freed {
        textures.remove(id);
    }
}

impl MeshDraws {
    /// `size` is the frame's, in pixels.
    pub fn draw(
        &self,
        pass: &mut RenderPass,
        size: UVec2,
        textured: &RenderPipeline,
        plain: &RenderPipeline,
    ) {
        let (Some(vertices), Some(indices)) = (self.vertices.buffer(), self.indices.buffer())
        else {
            return;
        };
        pass.set_vertex_buffer(0, *vertices.slice(..));
        pass.set_index_buffer(*indices.slice(..), IndexFormat::Uint32);
        let in_pixels = |share: Vec2| (share * size.as_vec2()).round().as_uvec2().min(size);
        for draw in &self.draws {
            let corner = in_pixels(draw.clip.min);
            let extent = in_pixels(draw.clip.max).saturating_sub(corner);
            if extent.min_element() > 0 {
                pass.set_scissor_rect(corner.x, corner.y, extent.x, extent.y);
                pass.set_pipeline(if draw.texture.is_some() {
                    textured
                } else {
                    plain
                });
                if let Some(texture) = &draw.texture {
                    pass.set_bind_group(0, texture, &[]);
                }
                pass.draw_indexed(draw.indices.clone(), 0, 0..1);
            }
        }
    }
}
