//! What each tool does to the hexes and hexsides that a stroke passes.

use super::{Editor, inspector::Page, tool::Tool};
use crate::{
    model::{Dir, Hex, Map, Place, Terrain, Way},
    scenario::{
        EditableScenario,
        edits::{cut, link, set_hexside},
        file::{Hexsides, MapFile, ObjectiveFile},
    },
};

const NEW_OBJECTIVE_POINTS: u16 = 5;

/// The left button draws, and the right one erases.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Draw,
    Erase,
}

/// One side of a hex that is on the map.
#[derive(Clone, Copy)]
pub struct Hexside {
    pub hex: Hex,
    pub dir: Dir,
}

impl Hexside {
    /// Adds it to one of the file's lists, or takes it out.
    fn edit(self, list: &mut Hexsides, mode: Mode) {
        set_hexside(list, self.hex, self.dir, mode == Mode::Draw);
    }
}

impl Editor {
    /// Some tools act only on the hex where the button goes down.
    pub(super) fn edit_first_hex(&mut self, hex: Hex, mode: Mode, map: &Map) {
        let terrain = self.terrain_to_paint(mode);
        let scenario = &mut self.document.scenario;
        match (self.tool, mode) {
            (Tool::Select, _) => self.select(hex),
            (Tool::Fill, _) => scenario.fill(hex, terrain),
            (Tool::Unit(kind), Mode::Draw) => {
                scenario.add_unit(self.side, kind, hex);
                self.select(hex);
            }
            (Tool::Unit(_), Mode::Erase) => scenario.remove_units(|unit| unit.at == hex),
            (Tool::Place, Mode::Draw) => {
                add_place(scenario, hex, map);
                self.select(hex);
            }
            (Tool::Place, Mode::Erase) => scenario.map.places.retain(|place| place.at != hex),
            (Tool::Objective, Mode::Draw) => {
                add_objective(scenario, hex);
                self.select(hex);
            }
            (Tool::Objective, Mode::Erase) => {
                scenario.objectives.retain(|objective| objective.at != hex);
            }
            _ => self.edit_hex(None, hex, mode, map),
        }
    }

    fn select(&mut self, hex: Hex) {
        self.selected = Some(hex);
        self.page = Page::Hex;
    }

    fn terrain_to_paint(&self, mode: Mode) -> Terrain {
        match mode {
            Mode::Draw => self.terrain,
            Mode::Erase => Terrain::Clear,
        }
    }

    /// `from` is the hex that the stroke has just left.
    pub(super) fn edit_hex(&mut self, from: Option<Hex>, hex: Hex, mode: Mode, map: &Map) {
        let terrain = self.terrain_to_paint(mode);
        let side = self.side;
        let scenario = &mut self.document.scenario;
        match self.tool {
            Tool::Brush => scenario.paint(hex.within(self.brush_radius), terrain),
            Tool::Road => edit_route(&mut scenario.map, Route::Road, from, hex, mode, map),
            Tool::Trail => edit_route(&mut scenario.map, Route::Trail, from, hex, mode, map),
            Tool::Rubble => edit_list(&mut scenario.map.rubble, hex, mode),
            Tool::SupplySource => edit_list(&mut scenario.side_file_mut(side).sources, hex, mode),
            Tool::Mines => edit_list(&mut scenario.side_file_mut(side).mines, hex, mode),
            Tool::Fort => edit_list(&mut scenario.side_file_mut(side).forts, hex, mode),
            Tool::Depot => edit_list(&mut scenario.side_file_mut(side).depots, hex, mode),
            _ => {}
        }
    }

    /// A river and a stream replace each other, as do a whole bridge and a blown one.
    pub(super) fn edit_hexside(&mut self, hexside: Hexside, mode: Mode, map: &Map) {
        let file = &mut self.document.scenario.map;
        match self.tool {
            Tool::River => {
                hexside.edit(&mut file.rivers, mode);
                hexside.edit(&mut file.streams, Mode::Erase);
                fit_crossing_to_water(file, hexside, mode, map);
            }
            Tool::Stream => {
                hexside.edit(&mut file.streams, mode);
                hexside.edit(&mut file.rivers, Mode::Erase);
                fit_crossing_to_water(file, hexside, mode, map);
            }
            Tool::Bridge => {
                hexside.edit(&mut file.bridges, mode);
                hexside.edit(&mut file.blown_bridges, Mode::Erase);
            }
            Tool::BlownBridge => {
                hexside.edit(&mut file.blown_bridges, mode);
                hexside.edit(&mut file.bridges, Mode::Erase);
            }
            Tool::Ford => hexside.edit(&mut file.fords, mode),
            _ => {}
        }
    }
}

fn add_place(scenario: &mut EditableScenario, hex: Hex, map: &Map) {
    if map.place_at(hex).is_none() {
        scenario.map.places.push(Place {
            at: hex,
            name: "New place".to_owned(),
        });
    }
}

fn add_objective(scenario: &mut EditableScenario, hex: Hex) {
    let objectives = &mut scenario.objectives;
    if objectives.iter().all(|objective| objective.at != hex) {
        objectives.push(ObjectiveFile {
            at: hex,
            points: Some(NEW_OBJECTIVE_POINTS),
            held_by: None,
        });
    }
}

fn edit_list(hexes: &mut Vec<Hex>, hex: Hex, mode: Mode) {
    match mode {
        Mode::Draw if hexes.contains(&hex) => {}
        Mode::Draw => hexes.push(hex),
        Mode::Erase => hexes.retain(|&other| other != hex),
    }
}

#[derive(Clone, Copy)]
enum Route {
    Road,
    Trail,
}

impl Route {
    fn stretches(self, file: &mut MapFile) -> &mut Vec<Vec<Hex>> {
        match self {
            Self::Road => &mut file.roads,
            Self::Trail => &mut file.trails,
        }
    }

    fn crossings(self, file: &mut MapFile) -> &mut Hexsides {
        match self {
            Self::Road => &mut file.bridges,
            Self::Trail => &mut file.fords,
        }
    }
}

/// It stops at water hexes, and gets a crossing where it meets a river.
fn edit_route(file: &mut MapFile, route: Route, from: Option<Hex>, to: Hex, mode: Mode, map: &Map) {
    if mode == Mode::Erase {
        cut(route.stretches(file), |hex| hex == to);
        return;
    }
    let Some(from) = from else { return };
    let Some(dir) = from.dir_to(to) else { return };
    if map.is_water(from) || map.is_water(to) {
        return;
    }
    link(route.stretches(file), from, to);
    if map.has(Way::River, from, dir) {
        let hexside = Hexside { hex: from, dir };
        hexside.edit(route.crossings(file), Mode::Draw);
        hexside.edit(&mut file.blown_bridges, Mode::Erase);
    }
}

/// Water that is drawn under a road gets a bridge. Water that is erased takes its crossing with it.
fn fit_crossing_to_water(file: &mut MapFile, hexside: Hexside, mode: Mode, map: &Map) {
    if mode == Mode::Erase || map.has(Way::Road, hexside.hex, hexside.dir) {
        hexside.edit(&mut file.bridges, mode);
        hexside.edit(&mut file.blown_bridges, Mode::Erase);
        hexside.edit(&mut file.fords, Mode::Erase);
    }
}
