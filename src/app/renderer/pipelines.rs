//! The render pipelines, and how a picture is bound to them.

use bevy::{
    mesh::VertexBufferLayout,
    prelude::*,
    render::{
        Render, RenderApp, RenderStartup, RenderSystems,
        render_resource::{
            BindGroup, BindGroupEntries, BindGroupLayout, BindGroupLayoutDescriptor,
            BindGroupLayoutEntries, BlendState, CachedRenderPipelineId, ColorTargetState,
            FilterMode, FragmentState, PipelineCache, PrimitiveState, PrimitiveTopology,
            RenderPipelineDescriptor, Sampler, SamplerBindingType, SamplerDescriptor, ShaderStages,
            TextureSampleType, TextureView, VertexFormat, VertexState, VertexStepMode,
            binding_types::{sampler, texture_2d},
        },
        renderer::RenderDevice,
        view::ExtractedWindows,
    },
};

const SHADER: &str = "embedded://shaders/window.wgsl";

#[derive(Resource)]
pub struct Pipelines {
    pub tiles: CachedRenderPipelineId,
    pub meshes: CachedRenderPipelineId,
    pub plain_meshes: CachedRenderPipelineId,
}

/// Every picture is in `Rgba8Unorm`. The shader decodes sRGB once after
/// filtering, where a sampler would decode four texels before it.
#[derive(Resource)]
pub struct PictureBinder {
    device: RenderDevice,
    layout: BindGroupLayout,
    smooth: Sampler,
    unfiltered: Sampler,
}

impl PictureBinder {
    pub fn bind(&self, picture: &TextureView) -> BindGroup {
        self.bind_with(picture, &self.smooth)
    }

    pub fn bind_unfiltered(&self, picture: &TextureView) -> BindGroup {
        self.bind_with(picture, &self.unfiltered)
    }

    fn bind_with(&self, picture: &TextureView, sampler: &Sampler) -> BindGroup {
        let entries = BindGroupEntries::sequential((picture, sampler));
        self.device
            .create_bind_group("picture", &self.layout, &entries)
    }
}

pub fn plugin(app: &mut App) {
    let queue = queue_the_pipelines.run_if(not(resource_exists::<Pipelines>));
    app.sub_app_mut(RenderApp)
        .add_systems(RenderStartup, make_the_binder)
        .add_systems(Render, queue.in_set(RenderSystems::Queue));
}

fn picture_layout() -> BindGroupLayoutDescriptor {
    let bindings = (
        texture_2d(TextureSampleType::Float { filterable: true }),
        sampler(SamplerBindingType::Filtering),
    );
    let entries = BindGroupLayoutEntries::sequential(ShaderStages::FRAGMENT, bindings);
    BindGroupLayoutDescriptor::new("picture", &entries)
}

fn make_the_binder(device: Res<RenderDevice>, cache: Res<PipelineCache>, mut commands: Commands) {
    commands.insert_resource(PictureBinder {
        device: device.clone(),
        layout: cache.get_bind_group_layout(&picture_layout()),
        unfiltered: device.create_sampler(&default()),
        smooth: device.create_sampler(&SamplerDescriptor {
            mag_filter: FilterMode::Linear,
            min_filter: FilterMode::Linear,
            ..default()
        }),
    });
}

/// They wait for the first frame, which tells the window's format.
fn queue_the_pipelines(
    windows: Res<ExtractedWindows>,
    assets: Res<AssetServer>,
    cache: Res<PipelineCache>,
    mut commands: Commands,
) {
    let format = windows
        .values()
        .find_map(|window| window.swap_chain_texture_view_format);
    let Some(format) = format else { return };
    let shader = assets.load(SHADER);
    let vertex = |entry_point: &'static str, step, inputs: [VertexFormat; 3]| VertexState {
        shader: shader.clone(),
        entry_point: Some(entry_point.into()),
        buffers: vec![VertexBufferLayout::from_vertex_formats(step, inputs)],
        ..default()
    };
    let fragment = |entry_point: &'static str, blend| FragmentState {
        shader: shader.clone(),
        entry_point: Some(entry_point.into()),
        targets: vec![Some(ColorTargetState {
            blend,
            ..format.into()
        })],
        ..default()
    };
    let tiles = RenderPipelineDescriptor {
        layout: vec![picture_layout(); 2],
        vertex: vertex(
            "tile_corner",
            VertexStepMode::Instance,
            [VertexFormat::Float32x4; 3],
        ),
        fragment: Some(fragment("tile_pixel", None)),
        primitive: PrimitiveState {
            topology: PrimitiveTopology::TriangleStrip,
            ..default()
        },
        ..default()
    };
    let egui_vertex = [
        VertexFormat::Float32x2,
        VertexFormat::Float32x2,
        VertexFormat::Unorm8x4,
    ];
    let meshes = RenderPipelineDescriptor {
        layout: vec![picture_layout()],
        vertex: vertex("mesh_corner", VertexStepMode::Vertex, egui_vertex),
        fragment: Some(fragment(
            "mesh_pixel",
            Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        )),
        ..default()
    };
    let plain_meshes = RenderPipelineDescriptor {
        layout: Vec::new(),
        fragment: Some(fragment("plain_pixel", None)),
        ..meshes.clone()
    };
    commands.insert_resource(Pipelines {
        plain_meshes: cache.queue_render_pipeline(plain_meshes),
        tiles: cache.queue_render_pipeline(tiles),
        meshes: cache.queue_render_pipeline(meshes),
    });
}
