//! Lines of sight, in whole numbers so that they are exactly symmetric.
//!
//! Rulebook: "Fog of war" in docs/rules-wego.md, and "Fire" in docs/rules-reactive.md.

use std::{collections::BTreeMap, sync::LazyLock};

use crate::model::{Hex, Kind, Map, Setup, Terrain};

/// The furthest that a scenario can let a unit see.
const LONGEST_SIGHT: u32 = 24;

/// Where a hex lies from the observer, in axial coordinates.
type Offset = hexx::Hex;

/// The two hexes that a line runs between at one step, or the one that it runs through, twice.
type Gap = [Offset; 2];

struct SightLine {
    end: Offset,
    /// Each hex is given by the place of the line that ends in it.
    gaps: Vec<[usize; 2]>,
}

/// Every line of sight that there can be, the shortest first.
static SIGHT_LINES: LazyLock<Vec<SightLine>> = LazyLock::new(|| {
    let ends: Vec<Offset> = Offset::ZERO.spiral_range(0..=LONGEST_SIGHT).collect();
    let places: BTreeMap<_, _> = ends.iter().map(|end| end.to_array()).zip(0..).collect();
    let line = |&end| SightLine {
        end,
        gaps: gaps_to(end)
            .map(|gap| gap.map(|hex| places[&hex.to_array()]))
            .collect(),
    };
    ends.iter().map(line).collect()
});

/// What matters to sight in a hex.
#[derive(Clone, Copy, Default)]
pub struct Spot {
    height: u8,
    is_cover: bool,
}

impl Spot {
    /// It does if it is higher than both ends, or if it is cover and is not lower than both.
    #[inline]
    fn blocks(self, [one_end, other_end]: [u8; 2]) -> bool {
        (self.height > one_end.max(other_end))
            | (self.is_cover & (self.height >= one_end.min(other_end)))
    }
}

/// Adds the hexes that can be seen from one, the nearest first. `spot` is `None` off the map.
pub fn add_field_of_view(
    from: Hex,
    range: u16,
    spot: impl Fn(Hex) -> Option<Spot>,
    seen: &mut Vec<Hex>,
) {
    let lines = &SIGHT_LINES[..Offset::range_count(range.into()) as usize];
    // A hex lies on many lines, and is looked up once. Those on a line are nearer than its end.
    let mut spots: Vec<Spot> = Vec::with_capacity(lines.len());
    for line in lines {
        let to = offset_from(from, line.end);
        let end = spot(to);
        spots.push(end.unwrap_or_default());
        let Some(end) = end else { continue };
        let ends = [spots[0].height, end.height];
        // Without branches, which would be hard to predict.
        let mut is_closed = false;
        for &[one, other] in &line.gaps {
            is_closed |= spots[one].blocks(ends) & spots[other].blocks(ends);
        }
        if !is_closed {
            seen.push(to);
        }
    }
}

impl Setup {
    /// The hexes that a unit of this kind sees from `from`.
    pub fn field_of_view(&self, kind: Kind, from: Hex, is_night: bool) -> Vec<Hex> {
        let mut seen = Vec::new();
        let spot = |hex| self.map.contains(hex).then(|| self.spot(hex));
        add_field_of_view(
            from,
            self.sight_range(kind, from, is_night),
            spot,
            &mut seen,
        );
        seen
    }

    pub fn sight_range(&self, kind: Kind, from: Hex, is_night: bool) -> u16 {
        if is_night {
            self.tables.sight.night
        } else {
            self.sight_by_day(kind, from)
        }
    }

    #[inline]
    pub fn spot(&self, hex: Hex) -> Spot {
        Spot {
            height: self.map.height(hex),
            is_cover: self.blocks_sight(hex),
        }
    }

    fn sight_by_day(&self, kind: Kind, from: Hex) -> u16 {
        let sight = &self.tables.sight;
        let range = if kind == Kind::Recon {
            sight.recon
        } else {
            sight.day
        };
        if self.map.terrain[from] == Terrain::Hills {
            range + sight.hills
        } else {
            range
        }
    }

    #[inline]
    fn blocks_sight(&self, hex: Hex) -> bool {
        let terrain = self.tables.terrain_at(&self.map, hex);
        terrain.is_some_and(|terrain| terrain.cover || self.map.terrain[hex] == Terrain::Hills)
    }
}

impl Map {
    /// Whether the straight line between two hex centres is free. One along a hexside needs one
    /// free hex of the two.
    pub fn line_is_clear(&self, from: Hex, to: Hex, is_cover: impl Fn(Hex) -> bool) -> bool {
        let ends = [self.height(from), self.height(to)];
        let blocks = |offset| {
            let hex = offset_from(from, offset);
            let spot = Spot {
                height: self.height(hex),
                is_cover: is_cover(hex),
            };
            spot.blocks(ends)
        };
        !gaps_to(to.axial() - from.axial()).any(|gap| gap.into_iter().all(blocks))
    }
}

#[inline]
fn offset_from(from: Hex, offset: Offset) -> Hex {
    Hex::from_axial(from.axial() + offset)
}

/// What lies between the observer and `end`, step by step.
fn gaps_to(end: Offset) -> impl Iterator<Item = Gap> {
    let steps = end.length();
    (1..steps).map(move |step| gap_at(end * step, steps))
}

/// The gap at the point `scaled / scale`, which is left as a fraction so that ties are exact.
fn gap_at(scaled: Offset, scale: i32) -> Gap {
    // The nearest hexes are among the four around the point.
    let x = scaled.x.div_euclid(scale);
    let y = scaled.y.div_euclid(scale);
    let mut around = [
        Offset::new(x, y),
        Offset::new(x + 1, y),
        Offset::new(x, y + 1),
        Offset::new(x + 1, y + 1),
    ];
    let distance = |hex: Offset| squared_length(hex * scale - scaled);
    around.sort_by_key(|&hex| distance(hex));
    let [nearest, next, ..] = around;
    if distance(next) == distance(nearest) {
        [nearest, next]
    } else {
        [nearest, nearest]
    }
}

/// In a straight line. The two axes are 60 degrees apart.
fn squared_length(Offset { x, y }: Offset) -> i32 {
    x * x + x * y + y * y
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Grid;

    fn flat_map() -> Map {
        Map::new(Grid::from_fn(14, 14, |_| Terrain::Clear))
    }

    fn map_with_heights(height: impl FnMut(Hex) -> u8) -> Map {
        let mut map = flat_map();
        map.heights = Grid::from_fn(14, 14, height);
        map
    }

    #[test]
    fn a_line_along_a_hexside_is_blocked_only_by_both_hexes() {
        let map = flat_map();
        let from = Hex::new(0, 1);
        let to = Hex::new(2, 1);
        let upper = Hex::new(1, 0);
        let lower = Hex::new(1, 1);
        assert!(map.line_is_clear(from, to, |hex| hex == upper));
        assert!(map.line_is_clear(from, to, |hex| hex == lower));
        assert!(!map.line_is_clear(from, to, |hex| hex == upper || hex == lower));
    }

    /// Whether a line down a column is clear, given the heights of its three hexes.
    fn sees_over(heights: [u8; 3], is_cover: bool) -> bool {
        let map = map_with_heights(|hex| heights.get(hex.row as usize).copied().unwrap_or(0));
        map.line_is_clear(Hex::new(4, 0), Hex::new(4, 2), |_| is_cover)
    }

    #[test]
    fn open_ground_blocks_sight_only_if_it_is_higher_than_both_ends() {
        assert!(!sees_over([1, 3, 2], false));
        assert!(sees_over([0, 3, 3], false));
    }

    #[test]
    fn cover_is_seen_over_only_if_it_is_lower_than_both_ends() {
        assert!(sees_over([2, 1, 3], true));
        assert!(!sees_over([1, 1, 9], true));
    }

    #[test]
    fn sight_is_symmetric() {
        let is_cover = |hex: Hex| (hex.column * 7 + hex.row * 3) % 4 == 0;
        let rolling = map_with_heights(|hex| ((hex.column * 5 + hex.row * 2) % 3) as u8);
        for map in [flat_map(), rolling] {
            for from in Hex::new(5, 5).within(2) {
                for to in from.within(5) {
                    assert_eq!(
                        map.line_is_clear(from, to, is_cover),
                        map.line_is_clear(to, from, is_cover),
                        "{from} to {to}"
                    );
                }
            }
        }
    }
}
