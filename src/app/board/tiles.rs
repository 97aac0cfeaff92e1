//! The painted map in pieces: one coarse picture of all of it, and sharp tiles for what is in view.

use std::{collections::BTreeMap, sync::Arc};

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
    window::RequestRedraw,
};

use super::{
    BoardFrame, BoardPainter,
    tile_material::{Laid, TileMaterial, image},
};
use crate::{
    art::{
        MapArt, Picture,
        geometry::{Area, Point},
    },
    model::Setup,
};

const TILE_PIXELS: f32 = 512.0;
const BACKDROP_PIXELS: f32 = 700.0;
/// Painted around each tile, so that filtering finds the neighbour's colours at its edge.
const GUTTER: f32 = 2.0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Slot {
    Backdrop,
    /// Each level is √2 times as sharp as the one before.
    Tile {
        level: i32,
        column: i32,
        row: i32,
    },
}

#[derive(Resource, Default)]
pub struct Atlas {
    art: Option<(Arc<Setup>, Arc<MapArt>)>,
    tiles: BTreeMap<Slot, Entity>,
    /// The tiles of the map before it was last edited, which stay until the new ones are painted.
    stale: Vec<Entity>,
}

#[derive(Component)]
pub struct Painting {
    task: Task<Picture>,
    scale: f32,
    sheet: Area,
}

fn wanted(frame: &BoardFrame, sheet: Area) -> Vec<(Slot, Area, f32)> {
    let level = (frame.pixels_per_unit.log2() * 2.0 - 0.1).ceil() as i32;
    let scale = 2f32.powf(level as f32 / 2.0);
    let span = TILE_PIXELS / scale;
    let cell = |at: Point| {
        ((at.clamp(sheet.min, sheet.max - 0.5) - sheet.min) / span)
            .floor()
            .as_ivec2()
    };
    let (first, last) = (
        cell(frame.view.min - span / 4.0),
        cell(frame.view.max + span / 4.0),
    );
    let tiles = (first.y..=last.y)
        .flat_map(|row| (first.x..=last.x).map(move |column| (column, row)))
        .map(|(column, row)| {
            let min = sheet.min + Point::new(column as f32, row as f32) * span;
            (
                Slot::Tile { level, column, row },
                Area {
                    min,
                    max: (min + span).min(sheet.max),
                },
                scale,
            )
        });
    [(
        Slot::Backdrop,
        sheet,
        BACKDROP_PIXELS / sheet.size().max_element(),
    )]
    .into_iter()
    .chain(tiles)
    .collect()
}

pub fn order_tiles(
    board: Res<BoardPainter>,
    mut atlas: ResMut<Atlas>,
    painting: Query<(), With<Painting>>,
    mut was_complete: Local<bool>,
    mut commands: Commands,
) {
    let Atlas { art, tiles, stale } = &mut *atlas;
    let is_same = |(setup, _): &(Arc<Setup>, _), frame: &BoardFrame| {
        Arc::ptr_eq(setup, &frame.setup) || setup.map == frame.setup.map
    };
    if let Some((frame, old)) = board.frame.as_ref().zip(art.as_ref())
        && !is_same(old, frame)
        && old.0.name == frame.setup.name
        && old.1.sheet() == Area::of_map(&frame.setup.map)
    {
        for (_, entity) in tiles.extract_if(.., |&slot, &mut entity| {
            slot != Slot::Backdrop && !painting.contains(entity)
        }) {
            commands
                .entity(entity)
                .entry::<Laid>()
                .and_modify(|mut laid| laid.depth -= 0.5);
            stale.push(entity);
        }
    } else if board.frame.is_none() || tiles.values().all(|&entity| !painting.contains(entity)) {
        stale
            .drain(..)
            .for_each(|entity| commands.entity(entity).despawn());
    }
    let mut keep_only = |tiles: &mut BTreeMap<Slot, Entity>,
                         keep: &dyn Fn(Slot, Entity) -> bool| {
        tiles
            .extract_if(.., |&slot, &mut entity| !keep(slot, entity))
            .for_each(|(_, entity)| commands.entity(entity).despawn());
    };
    // Behind the curtain everything goes, since even which tiles are sharp shows where the last player looked.
    let Some(frame) = &board.frame else {
        return keep_only(tiles, &|_, _| false);
    };
    if art.as_ref().is_none_or(|old| !is_same(old, frame)) {
        keep_only(tiles, &|_, _| false);
        *art = Some((
            frame.setup.clone(),
            Arc::new(MapArt::new(frame.setup.clone())),
        ));
    }
    let Some((_, art)) = art else { return };
    let sheet = art.sheet();
    let wanted = wanted(frame, sheet);
    let is_complete = wanted.iter().all(|(slot, ..)| {
        tiles
            .get(slot)
            .is_some_and(|&entity| !painting.contains(entity))
    });
    keep_only(tiles, &|slot, entity| {
        wanted.iter().any(|(it, ..)| *it == slot) || !(is_complete || painting.contains(entity))
    });
    // Under sharp tiles it would only cost time.
    if let Some(&backdrop) = tiles.get(&Slot::Backdrop) {
        commands
            .entity(backdrop)
            .insert(if is_complete && *was_complete {
                Visibility::Hidden
            } else {
                Visibility::Visible
            });
    }
    *was_complete = is_complete;
    for (slot, area, scale) in wanted {
        tiles.entry(slot).or_insert_with(|| {
            let art = art.clone();
            let task = AsyncComputeTaskPool::get()
                .spawn(async move { art.paint(area.grown(GUTTER / scale), scale) });
            let depth = if let Slot::Tile { level, .. } = slot {
                level as f32 - 50.0
            } else {
                -100.0
            };
            commands
                .spawn((Painting { task, scale, sheet }, Laid { area, depth }))
                .id()
        });
    }
}

pub fn lay_tiles(
    mut painting: Query<(Entity, &mut Painting, &Laid)>,
    mut prints: ResMut<Assets<TileMaterial>>,
    mut images: ResMut<Assets<Image>>,
    mut redraw: MessageWriter<RequestRedraw>,
    mut frames_owed: Local<u8>,
    mut commands: Commands,
) {
    // A new picture takes a few frames to reach the screen.
    *frames_owed = if painting.is_empty() {
        frames_owed.saturating_sub(1)
    } else {
        4
    };
    if *frames_owed > 0 {
        redraw.write(RequestRedraw);
    }
    for (entity, mut painting, laid) in &mut painting {
        let Some(picture) = check_ready(&mut painting.task) else {
            continue;
        };
        let corner = laid.area.min - GUTTER / painting.scale;
        let frame = Area {
            min: corner,
            max: corner + Point::new(picture.width as f32, picture.height as f32) / painting.scale,
        };
        let print = prints.add(TileMaterial::new(
            images.add(image(picture)),
            frame,
            painting.sheet,
        ));
        commands
            .entity(entity)
            .remove::<Painting>()
            .insert(MeshMaterial2d(print));
    }
}
