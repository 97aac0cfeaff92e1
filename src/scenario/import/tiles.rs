//! The tiles of a Tiled map, and what each is called.

use std::iter;

use tiled::{
    ChunkData, FiniteTileLayer, InfiniteTileLayer, Layer, LayerTile, LayerType, Properties,
    PropertyValue, TileLayer,
};

/// A tile at Tiled's own coordinates.
pub struct PlacedTile<'map> {
    pub x: i64,
    pub y: i64,
    pub tile: LayerTile<'map>,
}

/// Every tile, from the lowest layer up.
pub fn placed_tiles(map: &tiled::Map) -> Vec<PlacedTile<'_>> {
    let mut tiles = Vec::new();
    for layer in map.layers() {
        add_layer(layer, &mut tiles);
    }
    tiles
}

fn add_layer<'map>(layer: Layer<'map>, tiles: &mut Vec<PlacedTile<'map>>) {
    match layer.layer_type() {
        LayerType::Group(group) => {
            for layer in group.layers() {
                add_layer(layer, tiles);
            }
        }
        LayerType::Tiles(TileLayer::Finite(layer)) => add_finite_layer(layer, tiles),
        LayerType::Tiles(TileLayer::Infinite(layer)) => add_infinite_layer(layer, tiles),
        LayerType::Objects(_) | LayerType::Image(_) => {}
    }
}

fn add_finite_layer<'map>(layer: FiniteTileLayer<'map>, tiles: &mut Vec<PlacedTile<'map>>) {
    for y in 0..layer.height() as i32 {
        for x in 0..layer.width() as i32 {
            if let Some(tile) = layer.get_tile(x, y) {
                tiles.push(PlacedTile {
                    x: x.into(),
                    y: y.into(),
                    tile,
                });
            }
        }
    }
}

fn add_infinite_layer<'map>(layer: InfiniteTileLayer<'map>, tiles: &mut Vec<PlacedTile<'map>>) {
    for ((chunk_x, chunk_y), chunk) in layer.chunks() {
        let left = i64::from(chunk_x) * i64::from(ChunkData::WIDTH);
        let top = i64::from(chunk_y) * i64::from(ChunkData::HEIGHT);
        for y in 0..ChunkData::HEIGHT as i32 {
            for x in 0..ChunkData::WIDTH as i32 {
                if let Some(tile) = chunk.get_tile(x, y) {
                    tiles.push(PlacedTile {
                        x: left + i64::from(x),
                        y: top + i64::from(y),
                        tile,
                    });
                }
            }
        }
    }
}

pub struct TileNames {
    /// What to call the tile in a message: its class, its picture, or else its number.
    pub label: String,
    /// All that may name its terrain, the most telling first: a property called "terrain", its
    /// class, its picture, and its other properties.
    pub hints: Vec<String>,
}

impl TileNames {
    pub fn of(placed: &LayerTile) -> Self {
        let number = format!("{}:{}", placed.get_tileset().name, placed.id());
        let Some(tile) = placed.get_tile() else {
            return Self {
                label: number,
                hints: Vec::new(),
            };
        };
        let mut own_names = Vec::new();
        if !tile.user_type.is_empty() {
            own_names.push(tile.user_type.clone());
        }
        if let Some(image) = &tile.image
            && let Some(stem) = image.source.file_stem()
        {
            own_names.push(stem.to_string_lossy().into_owned());
        }
        let label = own_names.first().cloned().unwrap_or(number);

        let mut texts = property_texts(&tile.properties);
        let mut hints = Vec::new();
        if tile.properties.keys().any(|name| is_terrain(name)) && !texts.is_empty() {
            hints.push(texts.remove(0));
        }
        hints.extend(own_names);
        hints.extend(texts);
        Self { label, hints }
    }

    pub fn all(&self) -> impl Iterator<Item = &str> {
        iter::once(&self.label)
            .chain(&self.hints)
            .map(String::as_str)
    }
}

fn is_terrain(property: &str) -> bool {
    property.eq_ignore_ascii_case("terrain")
}

/// The text in some properties: that of "terrain" first, and the rest in the order of their names.
fn property_texts(properties: &Properties) -> Vec<String> {
    let mut sorted: Vec<_> = properties.iter().collect();
    sorted.sort_by_key(|&(name, _)| (!is_terrain(name), name));
    let mut texts = Vec::new();
    for (_, value) in sorted {
        match value {
            PropertyValue::StringValue(text) => texts.push(text.clone()),
            PropertyValue::ClassValue { properties, .. } => {
                texts.extend(property_texts(properties));
            }
            _ => {}
        }
    }
    texts
}
