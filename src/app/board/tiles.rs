//! The painted map in pieces: one coarse picture of all of it, and sharp tiles for what is in view.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
    time::Duration,
};

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task},
    winit::EventLoopProxyWrapper,
};

use super::{
    BoardFrame, BoardPainter,
    tile_places::{TilePicture, TilePlace},
};
use crate::{
    app::{
        background::{Alarm, wake_within},
        renderer::image,
    },
    art::{
        MapArt, Picture,
        geometry::{Area, Point},
    },
    model::Setup,
};

const TILE_PIXELS: f32 = 384.0;
/// The scale of level 0. That level is just sharp enough for the first look at a large map, and
/// the next for a film's closest shots, so those two waste no pixels.
const BASE_SCALE: f32 = 0.8;
const BACKDROP_PIXELS: f32 = 700.0;
/// Painted around each tile, so that filtering finds the neighbour's colours at its edge.
const GUTTER: f32 = 2.0;
const BACKDROP_DEPTH: f32 = -100.0;
/// That of level 0. Sharper tiles lie over coarser ones.
const TILE_DEPTH: f32 = -50.0;
/// How often the window shows how far the painting has got. Each frame takes a core from that.
const SHOWING_INTERVAL: Duration = Duration::from_millis(250);
/// Tiles that have left the view are kept, since a film comes back to them. Past this number, all go.
const MOST_KEPT: usize = 60;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum TileKey {
    Backdrop,
    /// Each level is √2 times as sharp as the one before.
    Tile {
        level: i32,
        column: i32,
        row: i32,
    },
}

impl TileKey {
    fn level(self) -> Option<i32> {
        match self {
            Self::Backdrop => None,
            Self::Tile { level, .. } => Some(level),
        }
    }
}

/// A picture that the view needs.
struct WantedTile {
    key: TileKey,
    area: Area,
    scale: f32,
    depth: f32,
}

#[derive(Resource, Default)]
pub struct Tiles {
    map: Option<ShownMap>,
    entities: BTreeMap<TileKey, Entity>,
    /// The tiles of the map before it was last edited, which stay until the new ones are painted.
    stale: Vec<Entity>,
}

struct ShownMap {
    setup: Arc<Setup>,
    has_grid: bool,
    art: Arc<MapArt>,
}

/// A tile that is being painted on another thread.
#[derive(Component)]
pub struct Painting {
    /// It is there before the alarm goes, as a task's own result would not be.
    picture: Arc<Mutex<Option<Picture>>>,
    /// To drop it calls the painting off.
    _task: Task<()>,
    scale: f32,
}

type Unpainted<'w, 's> = Query<'w, 's, (), With<Painting>>;

impl ShownMap {
    fn is(&self, frame: &BoardFrame) -> bool {
        let setup = &frame.setup;
        let is_same_map = Arc::ptr_eq(&self.setup, setup) || self.setup.map == setup.map;
        is_same_map && self.has_grid == frame.has_grid
    }

    fn is_earlier_edit_of(&self, frame: &BoardFrame) -> bool {
        let setup = &frame.setup;
        !self.is(frame)
            && self.setup.name == setup.name
            && self.art.sheet() == Area::of_map(&setup.map)
    }
}

/// Starts painting the tiles that the view lacks, and removes those that it no longer needs.
pub fn request_tiles(
    board: Res<BoardPainter>,
    mut tiles: ResMut<Tiles>,
    unpainted: Unpainted,
    window: Res<EventLoopProxyWrapper>,
    mut commands: Commands,
) {
    // At a handover all go: even which tiles are sharp shows where the last player looked.
    let Some(frame) = &board.frame else {
        tiles.remove_stale(&mut commands);
        tiles.retain(&mut commands, |_, _| false);
        return;
    };
    if tiles
        .map
        .as_ref()
        .is_some_and(|map| map.is_earlier_edit_of(frame))
    {
        tiles.mark_stale(&unpainted, &mut commands);
    } else if !tiles
        .entities
        .values()
        .any(|&tile| unpainted.contains(tile))
    {
        tiles.remove_stale(&mut commands);
    }
    let art = tiles.art_for(frame, &mut commands);
    let mut wanted = wanted_tiles(frame, art.sheet());
    let is_complete = frame.destination.is_none()
        && wanted
            .iter()
            .all(|tile| tiles.is_painted(tile.key, &unpainted));
    let is_wanted = |key| wanted.iter().any(|tile| tile.key == key);
    let has_too_many = is_complete && tiles.entities.len() > wanted.len() + MOST_KEPT;
    tiles.retain(&mut commands, |key, entity| {
        is_wanted(key) || !(has_too_many || unpainted.contains(entity))
    });
    tiles.show_fewest(frame, art.sheet(), &unpainted, &mut commands);
    wanted.retain(|tile| !tiles.entities.contains_key(&tile.key));
    let (view, _) = frame.destination.unwrap_or((frame.view, 0.0));
    let is_awaited =
        |tile: &WantedTile| tile.key != TileKey::Backdrop && tile.area.overlap(view) > 0.0;
    let (awaited, in_reserve) = wanted.into_iter().partition(is_awaited);
    for batch in [awaited, in_reserve] {
        tiles.start_painting(batch, &art, &window, &mut commands);
    }
}

impl Tiles {
    fn is_painted(&self, key: TileKey, unpainted: &Unpainted) -> bool {
        self.entities
            .get(&key)
            .is_some_and(|&entity| !unpainted.contains(entity))
    }

    fn retain(&mut self, commands: &mut Commands, keeps: impl Fn(TileKey, Entity) -> bool) {
        for (_, entity) in self
            .entities
            .extract_if(.., |&key, &mut entity| !keeps(key, entity))
        {
            commands.entity(entity).despawn();
        }
    }

    /// The window is woken once all of them are painted.
    fn start_painting(
        &mut self,
        batch: Vec<WantedTile>,
        art: &Arc<MapArt>,
        window: &EventLoopProxyWrapper,
        commands: &mut Commands,
    ) {
        if batch.is_empty() {
            return;
        }
        wake_within(SHOWING_INTERVAL);
        let alarm = Arc::new(Alarm::new(window));
        for WantedTile {
            key,
            area,
            scale,
            depth,
        } in batch
        {
            let painting = Painting::start(art.clone(), area, scale, alarm.clone());
            let entity = commands.spawn((painting, TilePlace { area, depth }));
            self.entities.insert(key, entity.id());
        }
    }

    /// Puts the painted tiles just under where their replacements will lie.
    fn mark_stale(&mut self, unpainted: &Unpainted, commands: &mut Commands) {
        let is_sharp = |key: &TileKey, entity: &mut Entity| {
            *key != TileKey::Backdrop && !unpainted.contains(*entity)
        };
        for (_, entity) in self.entities.extract_if(.., is_sharp) {
            commands
                .entity(entity)
                .entry::<TilePlace>()
                .and_modify(|mut place| place.depth -= 0.5);
            self.stale.push(entity);
        }
    }

    fn remove_stale(&mut self, commands: &mut Commands) {
        for entity in self.stale.drain(..) {
            commands.entity(entity).despawn();
        }
    }

    /// Another map than the last one starts with no tiles.
    fn art_for(&mut self, frame: &BoardFrame, commands: &mut Commands) -> Arc<MapArt> {
        if let Some(map) = &self.map
            && map.is(frame)
        {
            return map.art.clone();
        }
        self.retain(commands, |_, _| false);
        let art = Arc::new(MapArt::new(frame.setup.clone()).with_grid(frame.has_grid));
        self.map = Some(ShownMap {
            setup: frame.setup.clone(),
            has_grid: frame.has_grid,
            art: art.clone(),
        });
        art
    }

    /// A software renderer pays for every layer. So this shows one level that covers the view, or else
    /// the backdrop, and at most one sharper level over it.
    fn show_fewest(
        &self,
        frame: &BoardFrame,
        sheet: Area,
        unpainted: &Unpainted,
        commands: &mut Commands,
    ) {
        let needed = level_for(frame.pixels_per_unit);
        let mut levels: Vec<i32> = self.entities.keys().filter_map(|key| key.level()).collect();
        levels.dedup();
        levels.sort_by_key(|&level| (level < needed, level.abs_diff(needed)));
        let painted =
            |level| keys_in(frame.view, level, sheet).map(|key| self.is_painted(key, unpainted));
        let cover = levels
            .iter()
            .copied()
            .find(|&level| painted(level).all(|is_painted| is_painted));
        let is_better = |&level: &i32| {
            cover < Some(needed)
                && Some(level) > cover
                && painted(level).any(|is_painted| is_painted)
        };
        let sharper = levels.iter().copied().find(is_better);
        for (key, &entity) in &self.entities {
            let is_shown = [cover, sharper.or(cover)].contains(&key.level());
            commands.entity(entity).insert(if is_shown {
                Visibility::Visible
            } else {
                Visibility::Hidden
            });
        }
    }
}

/// The backdrop, and the tiles in view or within a quarter of a tile of it. A flight has no time to
/// paint what it passes over, and wants only those at its end.
fn wanted_tiles(frame: &BoardFrame, sheet: Area) -> Vec<WantedTile> {
    let (view, pixels_per_unit) = frame
        .destination
        .unwrap_or((frame.view, frame.pixels_per_unit));
    let level = level_for(pixels_per_unit);
    let scale = scale_of(level);
    let span = TILE_PIXELS / scale;
    let first = cell_at(view.min - span / 4.0, sheet, span);
    let last = cell_at(view.max + span / 4.0, sheet, span);
    let mut wanted = vec![WantedTile {
        key: TileKey::Backdrop,
        area: sheet,
        scale: BACKDROP_PIXELS / sheet.size().max_element(),
        depth: BACKDROP_DEPTH,
    }];
    for row in first.y..=last.y {
        for column in first.x..=last.x {
            let min = sheet.min + Point::new(column as f32, row as f32) * span;
            let max = (min + span).min(sheet.max);
            wanted.push(WantedTile {
                key: TileKey::Tile { level, column, row },
                area: Area { min, max },
                scale,
                depth: TILE_DEPTH + level as f32,
            });
        }
    }
    wanted
}

fn level_for(pixels_per_unit: f32) -> i32 {
    ((pixels_per_unit / BASE_SCALE).log2() * 2.0 - 0.1).ceil() as i32
}

fn scale_of(level: i32) -> f32 {
    BASE_SCALE * 2f32.powf(level as f32 / 2.0)
}

fn keys_in(view: Area, level: i32, sheet: Area) -> impl Iterator<Item = TileKey> {
    let [first, last] =
        [view.min, view.max].map(|at| cell_at(at, sheet, TILE_PIXELS / scale_of(level)));
    (first.y..=last.y).flat_map(move |row| {
        (first.x..=last.x).map(move |column| TileKey::Tile { level, column, row })
    })
}

fn cell_at(at: Point, sheet: Area, span: f32) -> IVec2 {
    let on_sheet = at.clamp(sheet.min, sheet.max - 0.5);
    ((on_sheet - sheet.min) / span).floor().as_ivec2()
}

impl Painting {
    fn start(art: Arc<MapArt>, area: Area, scale: f32, alarm: Arc<Alarm>) -> Self {
        let picture = Arc::new(Mutex::new(None));
        let place = picture.clone();
        let task = AsyncComputeTaskPool::get().spawn(async move {
            let painted = art.paint(area.grown(GUTTER / scale), scale);
            if let Ok(mut place) = place.lock() {
                *place = Some(painted);
            }
            drop(alarm);
        });
        Self {
            picture,
            _task: task,
            scale,
        }
    }

    fn take_picture(&self) -> Option<Picture> {
        self.picture.lock().ok()?.take()
    }
}

pub fn show_painted_tiles(
    paintings: Query<(Entity, &Painting, &TilePlace)>,
    mut images: ResMut<Assets<Image>>,

    mut commands: Commands,
) {
    for (entity, painting, place) in &paintings {
        let Some(picture) = painting.take_picture() else {
            wake_within(SHOWING_INTERVAL);
            continue;
        };
        let min = place.area.min - GUTTER / painting.scale;
        let size = Point::new(picture.width as f32, picture.height as f32) / painting.scale;
        let area = Area {
            min,
            max: min + size,
        };
        let image = images.add(image(picture));
        commands
            .entity(entity)
            .remove::<Painting>()
            .insert(TilePicture { image, area });
    }
}
