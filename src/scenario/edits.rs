//! The changes that the editor makes to a manuscript.

use super::{
    EditableScenario,
    file::{Hexsides, Rules, UnitFile},
};
use crate::model::{Dir, Edge, Flood, Grid, Hex, Kind, Side, Terrain, Until};

/// Puts a hexside into a list or takes it out, by whichever of its two hexes the list names it.
pub fn set_hexside(sides: &mut Hexsides, hex: Hex, dir: Dir, is_there: bool) {
    let is_it = |other: Hex, side: Dir| Edge::new(other, side) == Edge::new(hex, dir);
    if !is_there {
        sides
            .iter_mut()
            .for_each(|(other, dirs)| dirs.retain(|&side| !is_it(*other, side)));
        sides.retain(|(_, dirs)| !dirs.is_empty());
    } else if !sides
        .iter()
        .any(|(other, dirs)| dirs.iter().any(|&side| is_it(*other, side)))
    {
        match sides.iter_mut().find(|(other, _)| *other == hex) {
            Some((_, dirs)) => dirs.push(dir),
            None => sides.push((hex, vec![dir])),
        }
    }
}

/// Joins two touching hexes, carrying on a road that ends in the first if there is one.
pub fn link(roads: &mut Vec<Vec<Hex>>, from: Hex, to: Hex) {
    if roads
        .iter()
        .flat_map(|road| road.array_windows())
        .any(|&pair| pair == [from, to] || pair == [to, from])
    {
        return;
    }
    match roads.iter_mut().rfind(|road| road.last() == Some(&from)) {
        Some(road) => road.push(to),
        None => roads.push(vec![from, to]),
    }
}

/// Takes some hexes out of the roads, leaving the stretches between them.
pub fn cut(roads: &mut Vec<Vec<Hex>>, is_gone: impl Fn(Hex) -> bool) {
    let stretches = roads
        .iter()
        .flat_map(|road| road.split(|&hex| is_gone(hex)));
    *roads = stretches
        .filter(|stretch| stretch.len() > 1)
        .map(<[Hex]>::to_vec)
        .collect();
}

impl EditableScenario {
    pub fn paint(&mut self, hexes: impl IntoIterator<Item = Hex>, terrain: Terrain) {
        let (before, mut after) = (self.terrain(), self.terrain());
        hexes
            .into_iter()
            .filter(|&hex| before.contains(hex))
            .for_each(|hex| after[hex] = terrain);
        if after != before {
            self.set_terrain(&after);
        }
    }

    /// Paints all the ground of one kind that is joined to a hex, up to any river.
    pub fn fill(&mut self, start: Hex, terrain: Terrain) {
        let grid = self.terrain();
        if !grid.contains(start) {
            return;
        }
        let banks: Vec<Edge> = self
            .map
            .rivers
            .iter()
            .flat_map(|(hex, dirs)| dirs.iter().map(|&dir| Edge::new(*hex, dir)))
            .collect();
        let step = |hex: Hex, dir| {
            (grid[hex.step(dir)] == grid[start] && !banks.contains(&Edge::new(hex, dir)))
                .then_some(1)
        };
        self.paint(
            Flood::spread(&grid, [start], u32::MAX - 1, step, |_| false).reached(),
            terrain,
        );
    }

    /// New ground is clear. Whatever was on ground that is cut away goes with it.
    pub fn resize(&mut self, width: i32, height: i32) {
        let before = self.terrain();
        let after = Grid::from_fn(width, height, |hex| {
            before.get(hex).copied().unwrap_or_default()
        });
        self.set_terrain(&after);
        let (map, stays) = (&mut self.map, |hex: Hex| after.contains(hex));
        [&mut map.roads, &mut map.trails]
            .into_iter()
            .for_each(|roads| cut(roads, |hex| !stays(hex)));
        for sides in [
            &mut map.rivers,
            &mut map.streams,
            &mut map.fords,
            &mut map.bridges,
            &mut map.blown_bridges,
        ] {
            sides.retain(|&(hex, _)| stays(hex));
        }
        map.rubble.retain(|&hex| stays(hex));
        map.places.retain(|place| stays(place.at));
        self.objectives.retain(|objective| stays(objective.at));
        for side in &mut self.sides {
            [
                &mut side.sources,
                &mut side.mines,
                &mut side.forts,
                &mut side.depots,
            ]
            .into_iter()
            .for_each(|hexes| hexes.retain(|&hex| stays(hex)));
        }
        self.remove_units(|unit| !stays(unit.at));
    }

    /// An id that begins with the side's initial, and that nothing has.
    pub fn unused_id(&self, side: Side) -> String {
        let initial: String = self.sides[side as usize]
            .id
            .chars()
            .take(1)
            .flat_map(char::to_uppercase)
            .collect();
        let is_used = |id: &String| {
            self.sides.iter().any(|side| {
                side.units.iter().any(|unit| unit.id == *id)
                    || side.assets.iter().any(|asset| asset.id == *id)
            })
        };
        (1..)
            .map(|number| format!("{initial}{number}"))
            .find(|id| !is_used(id))
            .unwrap_or_default()
    }

    /// The new unit joins the formation of the nearest Hq.
    pub fn add_unit(&mut self, side: Side, kind: Kind, at: Hex) {
        let (id, units) = (self.unused_id(side), &self.sides[side as usize].units);
        let hqs = units.iter().filter(|unit| {
            kind != Kind::Hq && unit.filled_from(&self.types).kind == Some(Kind::Hq)
        });
        let hq = hqs
            .min_by_key(|hq| hq.at.distance(at))
            .map(|hq| hq.id.clone());
        let combat =
            (self.rules == Rules::Reactive).then_some(if kind == Kind::Infantry { 4 } else { 3 });
        self.sides[side as usize].units.push(UnitFile {
            id,
            kind: Some(kind),
            at,
            hq,
            combat,
            ..UnitFile::default()
        });
    }

    /// Those under an Hq that is removed are left with none.
    pub fn remove_units(&mut self, is_gone: impl Fn(&UnitFile) -> bool) {
        for side in &mut self.sides {
            let gone: Vec<String> = side
                .units
                .extract_if(.., |unit| is_gone(unit))
                .map(|unit| unit.id)
                .collect();
            side.units
                .iter_mut()
                .for_each(|unit| drop(unit.hq.take_if(|hq| gone.contains(hq))));
        }
    }

    /// Changes a unit's id wherever it is named.
    pub fn rename_unit(&mut self, old: &str, new: &str) {
        let in_sides = self.sides.iter_mut().flat_map(|side| {
            let in_units = side
                .units
                .iter_mut()
                .flat_map(|unit| [Some(&mut unit.id), unit.hq.as_mut()])
                .flatten();
            in_units.chain(side.script.iter_mut().map(|step| &mut step.unit))
        });
        let in_prompts = self
            .prompts
            .iter_mut()
            .filter_map(|prompt| match &mut prompt.until {
                Until::Selects(id)
                | Until::Moves(id, _)
                | Until::Attacks(id, _)
                | Until::DigsIn(id) => Some(id),
                _ => None,
            });
        in_sides
            .chain(in_prompts)
            .filter(|id| *id == old)
            .for_each(|id| new.clone_into(id));
    }
}
