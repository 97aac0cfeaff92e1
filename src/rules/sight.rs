//! Lines of sight, in whole numbers so that they are exactly symmetric.

use std::sync::LazyLock;

use crate::model::{Hex, Kind, Setup, Terrain};

/// Whether the straight line between two hex centres is free. A line along a hexside needs one free hex of the two.
pub fn line_is_clear(from: Hex, to: Hex, blocks: impl Fn(Hex) -> bool) -> bool {
    is_clear(from, passes(to.axial() - from.axial()), blocks)
}

fn is_clear(
    from: Hex,
    mut passes: impl Iterator<Item = [hexx::Hex; 2]>,
    blocks: impl Fn(Hex) -> bool,
) -> bool {
    passes.all(|pair| {
        pair.into_iter()
            .any(|offset| !blocks(Hex::from_axial(from.axial() + offset)))
    })
}

/// For each step of a line from the origin, the two hexes that it runs between, or the one that it runs through twice.
fn passes(end: hexx::Hex) -> impl Iterator<Item = [hexx::Hex; 2]> {
    let steps = end.length();
    (1..steps).map(move |step| {
        // The point on the line, scaled by `steps`. Its nearest hexes are among the four around it.
        let (x, y) = (end.x * step, end.y * step);
        let corner = hexx::Hex::new(x.div_euclid(steps), y.div_euclid(steps));
        let mut around = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dy)| {
            let hex = corner + hexx::Hex::new(dx, dy);
            let (off_x, off_y) = (hex.x * steps - x, hex.y * steps - y);
            (off_x * off_x + off_x * off_y + off_y * off_y, hex)
        });
        around.sort_by_key(|&(distance, _)| distance);
        [
            around[0].1,
            around[usize::from(around[1].0 == around[0].0)].1,
        ]
    })
}

/// Every line out to the longest sight that a scenario can set, the shortest first.
static LINES: LazyLock<Vec<(hexx::Hex, Vec<[hexx::Hex; 2]>)>> = LazyLock::new(|| {
    hexx::Hex::ZERO
        .spiral_range(0..=24)
        .map(|end| (end, passes(end).collect()))
        .collect()
});

impl Setup {
    /// The hexes that a unit of this kind sees from `from`.
    pub fn field_of_view(
        &self,
        kind: Kind,
        from: Hex,
        is_night: bool,
    ) -> impl Iterator<Item = Hex> {
        let (terrain, sight) = (&self.map.terrain, &self.tables.sight);
        let by_day = if kind == Kind::Recon {
            sight.recon
        } else {
            sight.day
        };
        let height = if terrain[from] == Terrain::Hills {
            sight.hills
        } else {
            0
        };
        let radius = if is_night {
            sight.night
        } else {
            by_day + height
        };
        let blocks = |hex| {
            terrain
                .get(hex)
                .is_some_and(|kind| *kind == Terrain::Hills || self.tables.terrain[kind].cover)
        };
        LINES
            .iter()
            .take(hexx::Hex::range_count(radius.into()) as usize)
            .filter_map(move |(end, passes)| {
                Some(Hex::from_axial(from.axial() + *end)).filter(|&hex| {
                    terrain.contains(hex) && is_clear(from, passes.iter().copied(), blocks)
                })
            })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_along_a_hexside_is_blocked_only_by_both_hexes() {
        let (from, to, upper, lower) = (
            Hex::new(0, 1),
            Hex::new(2, 1),
            Hex::new(1, 0),
            Hex::new(1, 1),
        );
        assert!(line_is_clear(from, to, |hex| hex == upper));
        assert!(line_is_clear(from, to, |hex| hex == lower));
        assert!(!line_is_clear(from, to, |hex| hex == upper || hex == lower));
    }

    #[test]
    fn sight_is_symmetric() {
        let blocks = |hex: Hex| (hex.column * 7 + hex.row * 3) % 4 == 0;
        for from in Hex::new(5, 5).within(2) {
            for to in from.within(5) {
                assert_eq!(
                    line_is_clear(from, to, blocks),
                    line_is_clear(to, from, blocks),
                    "{from} to {to}"
                );
            }
        }
    }
}
