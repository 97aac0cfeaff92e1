//! Draws the window in one render pass: the tiles of the map, and then egui's meshes.
//!
//! Bevy's 2D pipeline and bevy_egui's own renderer would do. But they draw to a second picture and
//! copy that, convert colours at every pixel, and load dozens of shaders. Without a graphics card
//! that costs much of the frame rate, and everywhere it slows the start.

mod meshes;
mod pipelines;
mod shortcuts;
mod tiles;

use bevy::{
    prelude::*,
    render::{
        Render, RenderApp, RenderSystems,
        render_resource::{
            LoadOp, Operations, PipelineCache, RenderPassColorAttachment, RenderPassDescriptor,
            StoreOp,
        },
        renderer::{RenderDevice, RenderGraph, RenderGraphSystems, RenderQueue},
        view::{ExtractedWindows, prepare_windows},
    },
};

pub use self::tiles::{FOG_IMAGE, TileInView, TilesInView, image};
use self::{meshes::MeshDraws, pipelines::Pipelines, tiles::TileDraws};
use super::theme;

pub fn plugin(app: &mut App) {
    app.add_plugins((pipelines::plugin, tiles::plugin, meshes::plugin))
        .add_systems(Startup, spawn_camera);
    let ask = ask_for_a_frame
        .in_set(RenderSystems::PrepareViews)
        .before(prepare_windows);
    let draw = draw_the_window.run_if(resource_exists::<Pipelines>);
    app.sub_app_mut(RenderApp)
        .add_systems(Render, ask)
        .add_systems(RenderGraph, draw.in_set(RenderGraphSystems::Render));
}

/// It draws nothing. bevy_egui keeps its context on a camera, and learns the window's size from it.
fn spawn_camera(mut commands: Commands) {
    let camera = Camera {
        is_active: false,
        ..default()
    };
    commands.spawn((
        camera,
        Projection::Orthographic(OrthographicProjection::default_2d()),
    ));
}

/// With no active camera, Bevy fetches and presents a frame only for a window that is marked so.
fn ask_for_a_frame(mut windows: ResMut<ExtractedWindows>) {
    for window in windows.values_mut() {
        window.needs_initial_present = true;
    }
}

fn draw_the_window(
    windows: Res<ExtractedWindows>,
    pipelines: Res<Pipelines>,
    cache: Res<PipelineCache>,
    tiles: Res<TileDraws>,
    meshes: Res<MeshDraws>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
) {
    let frames = windows
        .values()
        .filter_map(|window| window.swap_chain_texture_view.as_ref());
    for frame in frames {
        let [red, green, blue, _] = theme::DEEP.to_array();
        let background = Color::srgb_u8(red, green, blue).to_linear();
        let target = RenderPassColorAttachment {
            view: frame,
            depth_slice: None,
            resolve_target: None,
            ops: Operations {
                load: LoadOp::Clear(background.into()),
                store: StoreOp::Store,
            },
        };
        let mut encoder = device.create_command_encoder(&default());
        let mut pass = encoder.begin_render_pass(&RenderPassDescriptor {
            label: Some("window"),
            color_attachments: &[Some(target)],
            ..default()
        });
        let compiled = [pipelines.tiles, pipelines.meshes, pipelines.plain_meshes]
            .map(|id| cache.get_render_pipeline(id));
        if let [Some(for_tiles), Some(textured), Some(plain)] = compiled {
            let size = frame.texture().size();
            pass.set_pipeline(for_tiles);
            tiles.draw(&mut pass);
            meshes.draw(
                &mut pass,
                UVec2::new(size.width, size.height),
                textured,
                plain,
            );
        }
        drop(pass);
        queue.submit([encoder.finish()]);
    }
}
