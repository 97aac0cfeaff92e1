//! The changes that the editor makes to a scenario.

use super::{
    EditableScenario,
    file::{Hexsides, MapFile, UnitFile},
};
use crate::model::{Dir, Edge, Flood, Grid, Hex, Kind, Side, Terrain, Until};

/// Puts a hexside into a list or takes it out, by whichever of its two hexes the list names it.
pub fn set_hexside(sides: &mut Hexsides, hex: Hex, dir: Dir, is_there: bool) {
    if is_there {
        add_hexside(sides, hex, dir);
    } else {
        remove_hexside(sides, Edge::new(hex, dir));
    }
}

fn add_hexside(sides: &mut Hexsides, hex: Hex, dir: Dir) {
    if edges(sides).contains(&Edge::new(hex, dir)) {
        return;
    }
    match sides.iter_mut().find(|(listed, _)| *listed == hex) {
        Some((_, dirs)) => dirs.push(dir),
        None => sides.push((hex, vec![dir])),
    }
}

fn remove_hexside(sides: &mut Hexsides, edge: Edge) {
    for (hex, dirs) in sides.iter_mut() {
        dirs.retain(|&dir| Edge::new(*hex, dir) != edge);
    }
    sides.retain(|(_, dirs)| !dirs.is_empty());
}

fn edges(sides: &Hexsides) -> Vec<Edge> {
    let mut edges = Vec::new();
    for (hex, dirs) in sides {
        for &dir in dirs {
            edges.push(Edge::new(*hex, dir));
        }
    }
    edges
}

/// Joins two touching hexes, carrying on a road that ends in the first if there is one.
pub fn link(roads: &mut Vec<Vec<Hex>>, from: Hex, to: Hex) {
    let mut steps = roads.iter().flat_map(|road| road.array_windows());
    if steps.any(|&step| step == [from, to] || step == [to, from]) {
        return;
    }
    match roads.iter_mut().rfind(|road| road.last() == Some(&from)) {
        Some(road) => road.push(to),
        None => roads.push(vec![from, to]),
    }
}

/// Takes some hexes out of the roads, leaving the stretches between them.
pub fn cut(roads: &mut Vec<Vec<Hex>>, is_gone: impl Fn(Hex) -> bool) {
    let mut stretches = Vec::new();
    for road in roads.iter() {
        for stretch in road.split(|&hex| is_gone(hex)) {
            if stretch.len() > 1 {
                stretches.push(stretch.to_vec());
            }
        }
    }
    *roads = stretches;
}

impl EditableScenario {
    pub fn paint(&mut self, hexes: impl IntoIterator<Item = Hex>, terrain: Terrain) {
        let mut grid = self.terrain();
        let mut has_changed = false;
        for hex in hexes {
            if grid.contains(hex) && grid[hex] != terrain {
                grid[hex] = terrain;
                has_changed = true;
            }
        }
        // Writing the rows would respace them, and so count as an edit.
        if has_changed {
            self.set_terrain(&grid);
        }
    }

    /// Paints all the ground of one kind that is joined to a hex, up to any river.
    pub fn fill(&mut self, start: Hex, terrain: Terrain) {
        let grid = self.terrain();
        if !grid.contains(start) {
            return;
        }
        let rivers = edges(&self.map.rivers);
        let step = |hex: Hex, dir| {
            let is_alike = grid[hex.step(dir)] == grid[start];
            (is_alike && !rivers.contains(&Edge::new(hex, dir))).then_some(1)
        };
        let region = Flood::spread(&grid, [start], u32::MAX, step, |_| false);
        self.paint(region.reached(), terrain);
    }

    /// New ground is clear. Whatever was on ground that is cut away goes with it.
    pub fn resize(&mut self, width: i32, height: i32) {
        let old = self.terrain();
        let grid = Grid::from_fn(width, height, |hex| {
            old.get(hex).copied().unwrap_or_default()
        });
        self.set_terrain(&grid);
        crop_map(&mut self.map, &grid);
        self.objectives
            .retain(|objective| grid.contains(objective.at));
        for side in &mut self.sides {
            for hexes in [
                &mut side.sources,
                &mut side.mines,
                &mut side.forts,
                &mut side.depots,
            ] {
                hexes.retain(|&hex| grid.contains(hex));
            }
        }
        self.remove_units(|unit| !grid.contains(unit.at));
    }

    /// An id that begins with the side's initial, and that nothing has.
    pub fn unused_id(&self, side: Side) -> String {
        let initial = self.side_file(side).initial();
        let mut number = 1;
        loop {
            let id = format!("{initial}{number}");
            if !self.uses_id(&id) {
                return id;
            }
            number += 1;
        }
    }

    fn uses_id(&self, id: &str) -> bool {
        let mut ids = self.sides.iter().flat_map(|side| side.unit_ids());
        ids.any(|used| used == id)
    }

    /// The new unit joins the formation of the nearest Hq.
    pub fn add_unit(&mut self, side: Side, kind: Kind, at: Hex) {
        let hq = if kind == Kind::Hq {
            None
        } else {
            self.nearest_hq(side, at)
        };
        let unit = UnitFile {
            id: self.unused_id(side),
            kind: Some(kind),
            at,
            hq: hq.map(|hq| hq.id.clone()),
            combat: self.rules.usual_combat(kind),
            ..UnitFile::default()
        };
        self.side_file_mut(side).units.push(unit);
    }

    fn nearest_hq(&self, side: Side, hex: Hex) -> Option<&UnitFile> {
        self.side_file(side)
            .units
            .iter()
            .filter(|unit| unit.filled_from(&self.types).kind == Some(Kind::Hq))
            .min_by_key(|hq| hq.at.distance(hex))
    }

    /// Those under an Hq that is removed are left with none.
    pub fn remove_units(&mut self, is_gone: impl Fn(&UnitFile) -> bool) {
        for side in &mut self.sides {
            let removed: Vec<String> = side
                .units
                .extract_if(.., |unit| is_gone(unit))
                .map(|unit| unit.id)
                .collect();
            for unit in &mut side.units {
                if unit.hq.as_ref().is_some_and(|hq| removed.contains(hq)) {
                    unit.hq = None;
                }
            }
        }
    }

    /// Changes a unit's id wherever it is named.
    pub fn rename_unit(&mut self, old: &str, new: &str) {
        for id in self.mentions_of_units() {
            if id == old {
                *id = new.to_owned();
            }
        }
    }

    fn mentions_of_units(&mut self) -> Vec<&mut String> {
        let mut ids = Vec::new();
        for side in &mut self.sides {
            for unit in &mut side.units {
                ids.push(&mut unit.id);
                if let Some(hq) = &mut unit.hq {
                    ids.push(hq);
                }
            }
            for step in &mut side.script {
                ids.push(&mut step.unit);
            }
        }
        for prompt in &mut self.prompts {
            match &mut prompt.until {
                Until::Selects(id)
                | Until::Moves(id, _)
                | Until::Attacks(id, _)
                | Until::DigsIn(id) => ids.push(id),
                Until::Read | Until::FilmEnds | Until::AsksWhy | Until::GoesOn => {}
            }
        }
        ids
    }
}

/// Removes all that lies off a grid.
fn crop_map(map: &mut MapFile, grid: &Grid<Terrain>) {
    cut(&mut map.roads, |hex| !grid.contains(hex));
    cut(&mut map.trails, |hex| !grid.contains(hex));
    for sides in [
        &mut map.rivers,
        &mut map.streams,
        &mut map.fords,
        &mut map.bridges,
        &mut map.blown_bridges,
    ] {
        sides.retain(|&(hex, _)| grid.contains(hex));
    }
    map.rubble.retain(|&hex| grid.contains(hex));
    map.places.retain(|place| grid.contains(place.at));
}
