//! Heights from SRTM tiles. A tile is a square degree, named for its south-western corner.

use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use flate2::read::MultiGzDecoder;

use super::{
    extent::LonLat,
    sheet::{Sheet, centre},
};
use crate::{
    model::{Dir, Flood, Grid, Terrain},
    scenario::MOST_HEIGHT,
};

/// Samples along a tile's side, at three seconds of arc and at one.
const SIDES: [usize; 2] = [1201, 3601];
const VOID: i16 = i16::MIN;
/// A level is at least this many metres, and this share of a hex's size, so that a plain stays flat.
const LEAST_LEVEL: f32 = 10.0;
const LEAST_SLOPE: f32 = 0.02;

/// For each hex, the sum in metres of the samples in it, and their number.
pub struct Relief(Grid<(f32, u8)>);

struct Tile {
    corner: LonLat,
    side: usize,
    bytes: Vec<u8>,
}

/// `None` if there are no files. One tile is in memory at a time.
pub fn read(paths: &[PathBuf], sheet: &Sheet) -> Result<Option<Relief>, String> {
    if paths.is_empty() {
        return Ok(None);
    }
    let mut relief = Relief(sheet.grid((0.0, 0)));
    for path in paths {
        read_file(path, |tile| relief.add(&tile, sheet))
            .map_err(|fault| format!("{}: {fault}", path.display()))?;
    }
    if relief.0.hexes().all(|hex| relief.0[hex].1 == 0) {
        return Err(format!(
            "the heights given are of another place; this box needs {}",
            relief.missing_tiles(sheet)
        ));
    }
    Ok(Some(relief))
}

fn read_file(path: &Path, mut take: impl FnMut(Tile)) -> Result<(), String> {
    let file = File::open(path).map_err(|error| format!("cannot be read: {error}"))?;
    let name = path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_uppercase();
    if name.ends_with(".GZ") {
        return Tile::read(&name, MultiGzDecoder::new(file)).map(take);
    } else if !name.ends_with(".ZIP") {
        return Tile::read(&name, file).map(take);
    }
    let damaged = |error| format!("it is damaged, or not a zip file ({error})");
    let mut archive = zip::ZipArchive::new(file).map_err(damaged)?;
    let mut has_a_tile = false;
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(damaged)?;
        let name = entry
            .name()
            .rsplit(['/', '\\'])
            .next()
            .unwrap_or_default()
            .to_uppercase();
        if name.ends_with(".HGT") && !name.starts_with('.') {
            take(Tile::read(&name, entry)?);
            has_a_tile = true;
        }
    }
    if has_a_tile {
        Ok(())
    } else {
        Err("it holds no .hgt file".to_owned())
    }
}

impl Tile {
    fn read(name: &str, file: impl Read) -> Result<Self, String> {
        let corner = corner_named(name)
            .ok_or("a tile's name must begin with its place, like N49E011.hgt")?;
        let length = |side: usize| 2 * side * side;
        let mut bytes = Vec::new();
        let mut limited = file.take(length(SIDES[1]) as u64 + 1);
        limited
            .read_to_end(&mut bytes)
            .map_err(|error| format!("cannot be read: {error}"))?;
        let side = SIDES.into_iter().find(|&side| length(side) == bytes.len());
        let side =
            side.ok_or("it is cut short, or not an SRTM tile of 1201 or 3601 heights a side")?;
        Ok(Self {
            corner,
            side,
            bytes,
        })
    }

    /// In metres.
    fn height(&self, at: LonLat) -> Option<f32> {
        let steps = |degrees: f64| {
            (0.0..=1.0)
                .contains(&degrees)
                .then(|| (degrees * (self.side - 1) as f64).round() as usize)
        };
        let column = steps(at.lon - self.corner.lon)?;
        let row = steps(self.corner.lat + 1.0 - at.lat)?;
        let offset = 2 * (row * self.side + column);
        let height = i16::from_be_bytes([self.bytes[offset], self.bytes[offset + 1]]);
        (height != VOID).then_some(height.into())
    }
}

fn corner_named(name: &str) -> Option<LonLat> {
    let degrees = |text: &str, [positive, negative]: [char; 2]| {
        let size = |digits: &str| digits.parse::<u8>().ok().map(f64::from);
        text.strip_prefix(positive)
            .and_then(size)
            .or_else(|| Some(-size(text.strip_prefix(negative)?)?))
    };
    Some(LonLat {
        lat: degrees(name.get(..3)?, ['N', 'S'])?,
        lon: degrees(name.get(3..7)?, ['E', 'W'])?,
    })
}

fn name_of_tile(at: LonLat) -> String {
    let north = if at.lat < 0.0 { 'S' } else { 'N' };
    let east = if at.lon < 0.0 { 'W' } else { 'E' };
    format!(
        "{north}{:02}{east}{:03}",
        at.lat.floor().abs(),
        at.lon.floor().abs()
    )
}

impl Relief {
    /// A hex is sampled at its centre, and towards each of its sides.
    fn add(&mut self, tile: &Tile, sheet: &Sheet) {
        for hex in self.0.hexes() {
            let around = Dir::ALL.map(|dir| centre(hex).lerp(centre(hex.step(dir)), 0.3));
            for height in around
                .into_iter()
                .chain([centre(hex)])
                .filter_map(|point| tile.height(sheet.lon_lat(point)))
            {
                let (sum, count) = self.0[hex];
                if let Some(count) = count.checked_add(1) {
                    self.0[hex] = (sum + height, count);
                }
            }
        }
    }

    fn missing_tiles(&self, sheet: &Sheet) -> String {
        let bare = self.0.hexes().filter(|&hex| self.0[hex].1 == 0);
        let names: std::collections::BTreeSet<String> = bare
            .map(|hex| name_of_tile(sheet.lon_lat(centre(hex))))
            .collect();
        crate::english::short_list(&Vec::from_iter(names))
    }

    /// From 0 for the lowest land. A hex with no height takes that of the nearest with one.
    pub fn levels(
        mut self,
        terrain: &Grid<Terrain>,
        sheet: &Sheet,
        notes: &mut Vec<String>,
    ) -> Grid<u8> {
        for hex in terrain
            .hexes()
            .filter(|&hex| terrain[hex] == Terrain::Water)
        {
            self.0[hex].1 = self.0[hex].1.max(1);
        }
        let missing = self.missing_tiles(sheet);
        if !missing.is_empty() {
            notes.push(format!(
                "Heights are missing in {missing}, and were carried on from the nearest ground."
            ));
        }
        let mut metres = self
            .0
            .map(|&(sum, count)| (count > 0).then(|| sum / f32::from(count)));
        let known: Vec<_> = metres
            .hexes()
            .filter(|&hex| metres[hex].is_some())
            .collect();
        for hex in
            Flood::spread(terrain, known, Flood::NO_LIMIT, |_, _| Some(1), |_| false).reached()
        {
            metres[hex] =
                metres[hex].or(terrain.neighbours(hex).find_map(|(_, next)| metres[next]));
        }
        let land = || {
            terrain
                .hexes()
                .filter(|&hex| terrain[hex] != Terrain::Water)
                .filter_map(|hex| metres[hex])
        };
        let lowest = land().reduce(f32::min).unwrap_or(0.0);
        let highest = land().reduce(f32::max).unwrap_or(0.0);
        let level = ((highest - lowest + 1.0) / f32::from(MOST_HEIGHT + 1))
            .max(LEAST_LEVEL)
            .max(LEAST_SLOPE * sheet.hex_size as f32)
            .ceil();
        notes.push(format!(
            "The land runs from {lowest:.0} to {highest:.0} m, and a level of height is {level} m."
        ));
        metres.map(|height| (((height.unwrap_or(lowest) - lowest) / level) as u8).min(MOST_HEIGHT))
    }
}
