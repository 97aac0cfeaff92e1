//! The ground of a random battle: woods and hills from noise, rivers, towns, and the roads between them.

use fastnoise_lite::{FastNoiseLite, FractalType};
use rand::{RngExt, seq::IteratorRandom};

use super::{Chance, names};
use crate::{
    model::{Dir, Flood, Grid, Hex, Map, Place, Side, Terrain, Way},
    scenario::file::{Hexsides, MapFile, Rules},
};

/// Fewer hexes than this between towns would make one sprawl of them.
const TOWN_SPACING: u32 = 4;

pub struct Country {
    pub map: Map,
    pub objectives: Vec<(Hex, Option<Side>)>,
    /// Lesser objectives, in the open country between the armies.
    pub landmarks: Vec<Hex>,
    roads: Vec<Vec<Hex>>,
    trails: Vec<Vec<Hex>>,
}

/// A smooth field from about −1 to 1, whose features are some `scale` hexes across.
fn noise(chance: &mut Chance, scale: f32) -> impl Fn(f32, f32) -> f32 + use<> {
    let mut noise = FastNoiseLite::with_seed(chance.random());
    noise.set_frequency(Some(1.0 / scale));
    noise.set_fractal_type(Some(FractalType::FBm));
    noise.set_fractal_octaves(Some(2));
    move |x, y| noise.get_noise_2d(x, y)
}

/// The same, but much the same again when the map is turned about, so that neither side has the better ground.
fn even_noise(
    chance: &mut Chance,
    scale: f32,
    terrain: &Grid<Terrain>,
) -> impl Fn(f32, f32) -> f32 + use<> {
    let (shared, own, (width, height)) = (
        noise(chance, scale),
        noise(chance, scale / 2.0),
        far_corner(terrain),
    );
    move |x, y| 0.66 * (shared(x, y) + shared(width - x, height - y)) + 0.22 * own(x, y)
}

fn far_corner(terrain: &Grid<Terrain>) -> (f32, f32) {
    place(Hex::new(terrain.width() - 1, terrain.height() - 1))
}

fn place(hex: Hex) -> (f32, f32) {
    (
        hex.column as f32 * 0.866,
        hex.row as f32 + (hex.column & 1) as f32 / 2.0,
    )
}

impl Country {
    pub fn new(width: i32, height: i32, rules: Rules, chance: &mut Chance) -> Self {
        let map = Map::new(Grid::from_fn(width, height, |_| Terrain::Clear));
        let mut country = Self {
            map,
            objectives: Vec::new(),
            landmarks: Vec::new(),
            roads: Vec::new(),
            trails: Vec::new(),
        };
        let runs_south = chance.random();
        country.add_water(Way::River, runs_south, chance);
        if rules == Rules::Wego && width.min(height) >= 12 {
            country.add_water(Way::Stream, !runs_south, chance);
        }
        country.grow_cover(rules, chance);
        let towns = country.found_towns(rules, chance);
        country.link(&towns, rules);
        country
    }

    pub fn middle_town(&self) -> &str {
        self.map.places.first().map_or("", |town| &town.name)
    }

    /// A watercourse is the border between two halves of the map, so it has no gaps.
    fn add_water(&mut self, way: Way, runs_south: bool, chance: &mut Chance) {
        let (meander, terrain) = (noise(chance, 16.0), &self.map.terrain);
        let far = far_corner(terrain);
        let is_near_bank = |hex| {
            let (x, y) = place(hex);
            let (across, along, span, length) = if runs_south {
                (x, y, far.0, far.1)
            } else {
                (y, x, far.1, far.0)
            };
            across
                < span / 2.0
                    + (meander(along, 0.0) - meander(length - along, 0.0)) * (span / 8.0).min(2.5)
        };
        let sides = terrain.hexes().flat_map(|hex| {
            terrain
                .neighbours(hex)
                .map(move |(dir, next)| (hex, dir, next))
        });
        let banks: Vec<_> = sides
            .filter(|&(hex, dir, next)| {
                is_near_bank(hex) && !is_near_bank(next) && !self.map.has(Way::River, hex, dir)
            })
            .collect();
        banks
            .into_iter()
            .for_each(|(hex, dir, _)| self.map.add(way, hex, dir));
    }

    fn grow_cover(&mut self, rules: Rules, chance: &mut Chance) {
        let [height, growth, hedges] =
            [11.0, 8.0, 13.0].map(|scale| even_noise(chance, scale, &self.map.terrain));
        for hex in self.map.terrain.hexes() {
            let ((x, y), is_riverside) = (place(hex), !self.map.sides(Way::River, hex).is_empty());
            let (is_high, is_wooded) = (height(x, y) > 0.42 && !is_riverside, growth(x, y) > 0.36);
            self.map.terrain[hex] = match (rules, is_high, is_wooded) {
                (Rules::Reactive, true, true) => Terrain::RoughForest,
                (Rules::Reactive, true, false) => Terrain::Rough,
                (Rules::Reactive, false, true) => Terrain::Forest,
                (Rules::Wego, true, _) => Terrain::Hills,
                (Rules::Wego, _, true) => Terrain::Woods,
                (Rules::Wego, ..) if is_riverside && height(x, y) < -0.25 => Terrain::Marsh,
                (Rules::Wego, ..) if hedges(x, y) > 0.25 => Terrain::Bocage,
                _ => Terrain::Clear,
            };
        }
    }

    /// Objectives come in pairs, opposite each other about the middle, so that neither side has the shorter march.
    fn found_towns(&mut self, rules: Rules, chance: &mut Chance) -> Vec<Hex> {
        let (width, height) = (self.map.terrain.width(), self.map.terrain.height());
        let opposite = |hex: Hex| Hex::new(width - 1 - hex.column, height - 1 - hex.row);
        let (middle, pairs) = ((width - 1) / 2, (height / 10).clamp(1, 6));
        for pair in 0..pairs {
            let row = (4 * pair + 2) * height / (8 * pairs) + chance.random_range(-1..=0);
            let at = Hex::new(
                middle - chance.random_range(0..=width.min(24) / 8),
                row.max(0),
            );
            self.objectives.extend([(at, None), (opposite(at), None)]);
        }
        let home = Hex::new(
            (middle - 9).max(width / 8),
            chance.random_range(height / 3..=height / 2),
        );
        self.objectives.extend([
            (home, Some(Side::First)),
            (opposite(home), Some(Side::Second)),
        ]);
        let mut towns: Vec<Hex> = self.objectives.iter().map(|&(at, _)| at).collect();
        for village in self
            .map
            .terrain
            .hexes()
            .sample(chance, (width * height / 45).min(180) as usize)
        {
            let is_apart = towns
                .iter()
                .all(|town| town.distance(village) > TOWN_SPACING);
            towns.extend(
                (is_apart && village.column % (width - 1) != 0 && village.row % (height - 1) != 0)
                    .then_some(village),
            );
        }
        let mut names = names::shuffled(rules, chance).into_iter();
        for (&at, name) in towns.iter().zip(&mut names) {
            self.map.terrain[at] = Terrain::Town;
            self.map.places.push(Place { at, name });
        }
        // One prize in the very middle, so that taking one's own half is not enough.
        let centre = Hex::new(
            width / 2 - chance.random_range(0..=1 - width % 2),
            height / 2,
        );
        if towns.iter().all(|town| town.distance(centre) >= 2) {
            self.name_landmarks(&[centre], rules, &mut names);
        }
        let between = |hex: &Hex| {
            hex.column <= middle
                && hex.column + width.min(30) / 5 >= middle
                && (1..height - 1).contains(&hex.row)
        };
        for at in self
            .map
            .terrain
            .hexes()
            .filter(between)
            .sample(chance, 30 * pairs as usize)
        {
            let is_clear = |hex: Hex| {
                self.map
                    .places
                    .iter()
                    .all(|place| place.at.distance(hex) >= 3)
            };
            if self.landmarks.len() < 6 * pairs as usize
                && is_clear(at)
                && is_clear(opposite(at))
                && at.distance(opposite(at)) >= 3
            {
                self.name_landmarks(&[at, opposite(at)], rules, &mut names);
            }
        }
        towns
    }

    fn name_landmarks(
        &mut self,
        hexes: &[Hex],
        rules: Rules,
        names: &mut impl Iterator<Item = String>,
    ) {
        for (&at, name) in hexes.iter().zip(names) {
            let noun = match self.map.terrain[at] {
                Terrain::Hills | Terrain::Rough | Terrain::RoughForest => "Ridge",
                Terrain::Woods | Terrain::Forest => "Wood",
                _ if rules == Rules::Reactive => "Church",
                _ => "Farm",
            };
            self.map.places.push(Place {
                at,
                name: format!("{name} {noun}"),
            });
            self.landmarks.push(at);
        }
    }

    /// Joins every town to the net, then to its nearest neighbours, and the two homes to the edges behind them.
    fn link(&mut self, towns: &[Hex], rules: Rules) {
        let (mut joined, mut apart) = (towns[..1].to_vec(), towns[1..].to_vec());
        let nearest = |hex: Hex, among: &[Hex]| {
            among
                .iter()
                .copied()
                .min_by_key(|other| other.distance(hex))
        };
        while let Some((from, to)) = apart
            .iter()
            .filter_map(|&town| Some((town, nearest(town, &joined)?)))
            .min_by_key(|(from, to)| from.distance(*to))
        {
            self.lay(Way::Road, from, to);
            apart.retain(|&town| town != from);
            joined.push(from);
        }
        for &town in towns {
            let eastward: Vec<Hex> = towns
                .iter()
                .copied()
                .filter(|other| other.column > town.column + 1)
                .collect();
            let way = if rules == Rules::Reactive && town.row % 2 == 0 {
                Way::Trail
            } else {
                Way::Road
            };
            nearest(town, &eastward)
                .into_iter()
                .for_each(|to| self.lay(way, town, to));
        }
        for (home, side) in self
            .objectives
            .clone()
            .into_iter()
            .filter_map(|(at, side)| Some((at, side?)))
        {
            self.lay(
                Way::Road,
                home,
                Hex::new(side as i32 * (self.map.terrain.width() - 1), home.row),
            );
        }
    }

    /// Builds the stretches of the easiest way that are not there yet.
    fn lay(&mut self, way: Way, from: Hex, to: Hex) {
        let map = &self.map;
        let is_made = |hex, dir| map.has(Way::Road, hex, dir) || map.has(Way::Trail, hex, dir);
        let effort = |hex: Hex, dir| {
            let going = if matches!(
                map.terrain[hex.step(dir)],
                Terrain::Clear | Terrain::Town | Terrain::Bocage
            ) {
                6
            } else {
                11
            };
            Some(if is_made(hex, dir) {
                3
            } else {
                going + 10 * u32::from(map.has(Way::River, hex, dir))
            })
        };
        let path = Flood::spread(&map.terrain, [from], u32::MAX - 1, effort, |hex| hex == to)
            .path_to(to)
            .unwrap_or_default();
        let stretches =
            path.chunk_by(|&one, &next| one.dir_to(next).is_some_and(|dir| !is_made(one, dir)));
        for stretch in stretches
            .filter(|stretch| stretch.len() > 1)
            .map(<[Hex]>::to_vec)
            .collect::<Vec<_>>()
        {
            for &[one, next] in stretch.array_windows() {
                one.dir_to(next)
                    .into_iter()
                    .for_each(|dir| self.map.add(way, one, dir));
            }
            if way == Way::Road {
                &mut self.roads
            } else {
                &mut self.trails
            }
            .push(stretch);
        }
    }

    pub fn write_into(&self, file: &mut MapFile) {
        let map = &self.map;
        let sides_with = |all_of: &[&[Way]]| -> Hexsides {
            let has = |hex, dir| {
                all_of
                    .iter()
                    .all(|any_of| any_of.iter().any(|&way| map.has(way, hex, dir)))
            };
            let listed = map.terrain.hexes().map(|hex| {
                (
                    hex,
                    [Dir::NE, Dir::SE, Dir::S]
                        .into_iter()
                        .filter(|&dir| has(hex, dir))
                        .collect::<Vec<_>>(),
                )
            });
            listed.filter(|(_, dirs)| !dirs.is_empty()).collect()
        };
        (file.rivers, file.streams) = (sides_with(&[&[Way::River]]), sides_with(&[&[Way::Stream]]));
        (file.bridges, file.fords) = (
            sides_with(&[&[Way::River, Way::Stream], &[Way::Road]]),
            sides_with(&[&[Way::River], &[Way::Trail]]),
        );
        (file.roads, file.trails, file.places) =
            (self.roads.clone(), self.trails.clone(), map.places.clone());
    }
}
