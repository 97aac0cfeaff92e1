//! Drawing on the map with the editor's tools.

use bevy_egui::egui::{PointerButton, Ui};

use super::{Editor, Page, palette::Tool};
use crate::{
    app::{context::UiContext, theme},
    art::{
        Marks,
        geometry::{Area, Point, RADIUS, centre, corners, hex_at, side_ends},
        palette::{GOLD, WHITE},
    },
    model::{Dir, Hex, Map, Place, Terrain, Way},
    scenario::{
        edits::{cut, link, set_hexside},
        file::ObjectiveFile,
    },
};

/// A press of a button on the map, until it is let go.
pub struct Stroke {
    /// Where it has got to: a hex's centre, or for a watercourse, a corner.
    at: Point,
    erases: bool,
    has_drawn: bool,
    /// The side and place in its list of the unit being dragged.
    carried: Option<(usize, usize)>,
}

/// The hexside nearest to a point, as seen from a hex on the map.
fn hexside_at(point: Point, map: &Map) -> Option<(Hex, Dir)> {
    let hex = hex_at(point);
    let dir = Dir::ALL.into_iter().min_by(|&one, &other| {
        centre(hex.step(one))
            .distance(point)
            .total_cmp(&centre(hex.step(other)).distance(point))
    })?;
    [(hex, dir), (hex.step(dir), dir.opposite())]
        .into_iter()
        .find(|&(hex, _)| map.contains(hex))
}

fn nearest(points: impl IntoIterator<Item = Point>, to: Point) -> Point {
    points
        .into_iter()
        .min_by(|one, other| one.distance(to).total_cmp(&other.distance(to)))
        .unwrap_or(to)
}

impl Editor {
    pub(super) fn canvas(&mut self, ui: &mut Ui, context: &mut UiContext) {
        let Some(deployed) = &self.document.deployed else {
            return;
        };
        let setup = deployed.setup.clone();
        self.camera.leaves_drags = self.tool != Tool::Select
            || self
                .stroke
                .as_ref()
                .is_some_and(|stroke| stroke.carried.is_some());
        let viewport = self.camera.steer(ui, &setup.map, None, context.keys);
        let (response, sheet) = (&viewport.response, Area::of_map(&setup.map));
        let pointer = response
            .interact_pointer_pos()
            .or(response.hover_pos())
            .map(|at| {
                viewport
                    .to_board(at)
                    .clamp(sheet.min - RADIUS, sheet.max + RADIUS)
            });
        let mut marks = Marks::deployment(&setup, &deployed.features, deployed.units());
        self.selected
            .into_iter()
            .for_each(|hex| marks.outline(corners(hex), 3.0, GOLD));
        pointer
            .into_iter()
            .for_each(|at| self.cursor(at, &setup.map, &mut marks));
        self.underlay
            .iter()
            .for_each(|underlay| underlay.draw(&viewport, sheet));
        context.board.show(&viewport, &setup, None, None, &marks);
        let Some(at) = pointer else {
            return self.stroke = None;
        };
        if setup.map.contains(hex_at(at)) {
            viewport.caption(
                format!("{}  {}", hex_at(at), setup.map.terrain[hex_at(at)].name()),
                theme::TEXT,
            );
        }
        let is_held = |button| {
            response.is_pointer_button_down_on()
                && ui.input(|input| input.pointer.button_down(button))
        };
        let is_used = |button| {
            is_held(button) || response.clicked_by(button) || response.drag_stopped_by(button)
        };
        if self.stroke.is_none()
            && (is_used(PointerButton::Primary) || is_used(PointerButton::Secondary))
        {
            let origin = ui
                .input(|input| input.pointer.press_origin())
                .map_or(at, |origin| viewport.to_board(origin));
            self.press(origin, is_used(PointerButton::Secondary), &setup.map);
        }
        self.drag(at, &setup.map);
        if !is_held(PointerButton::Primary) && !is_held(PointerButton::Secondary) {
            self.release(at, &setup.map);
        }
    }

    fn cursor(&self, at: Point, map: &Map, marks: &mut Marks) {
        match self.tool {
            Tool::River | Tool::Stream | Tool::Bridge | Tool::BlownBridge | Tool::Ford => {
                hexside_at(at, map)
                    .into_iter()
                    .for_each(|(hex, dir)| marks.line(side_ends(hex, dir).to_vec(), 5.0, GOLD));
            }
            tool => marks.region(
                map.terrain.within(
                    hex_at(at),
                    if tool == Tool::Brush { self.radius } else { 0 },
                ),
                WHITE,
                0.2,
            ),
        }
    }

    fn press(&mut self, at: Point, erases: bool, map: &Map) {
        let (file, hex) = (&mut self.document.file, hex_at(at));
        let on_top = file.sides.iter().enumerate().find_map(|(side, written)| {
            Some((side, written.units.iter().rposition(|unit| unit.at == hex)?))
        });
        let start = if matches!(self.tool, Tool::River | Tool::Stream) {
            nearest(corners(hex), at)
        } else {
            centre(hex)
        };
        self.stroke = Some(Stroke {
            at: start,
            erases,
            has_drawn: false,
            carried: on_top.filter(|_| self.tool == Tool::Select && !erases),
        });
        if !map.contains(hex) {
            return;
        }
        match self.tool {
            Tool::Fill => {
                return file.fill(hex, if erases { Terrain::Clear } else { self.terrain });
            }
            Tool::Unit(_) if erases => return file.remove_units(|unit| unit.at == hex),
            Tool::Place if erases => return file.map.places.retain(|place| place.at != hex),
            Tool::Objective if erases => {
                return file.objectives.retain(|objective| objective.at != hex);
            }
            Tool::Unit(kind) => file.add_unit(self.side, kind, hex),
            Tool::Place if map.place_at(hex).is_none() => file.map.places.push(Place {
                at: hex,
                name: "New place".to_owned(),
            }),
            Tool::Objective if file.objectives.iter().all(|it| it.at != hex) => {
                file.objectives.push(ObjectiveFile {
                    at: hex,
                    points: Some(5),
                    held_by: None,
                })
            }
            Tool::Select | Tool::Place | Tool::Objective => {}
            _ => return self.enter(None, hex, erases, map),
        }
        (self.selected, self.page) = (Some(hex), Page::Hex);
    }

    /// Follows the pointer a hex or a hexside at a time, so that a quick drag leaves no gap.
    fn drag(&mut self, to: Point, map: &Map) {
        let Some(mut stroke) = self.stroke.take() else {
            return;
        };
        loop {
            let (from, hex) = (stroke.at, hex_at(stroke.at));
            let by_corners = matches!(self.tool, Tool::River | Tool::Stream);
            let next = if by_corners {
                nearest(
                    hex.within(1)
                        .flat_map(corners)
                        .filter(|corner| corner.distance(from) < RADIUS * 1.1),
                    to,
                )
            } else {
                nearest(hex.within(1).map(centre), to)
            };
            // The margin keeps a shaky hand from leaving spurs.
            if next.distance(to) + 6.0 > from.distance(to) {
                break;
            }
            (stroke.at, stroke.has_drawn) = (next, true);
            match stroke.carried {
                _ if by_corners => self.mark_hexside(from.midpoint(next), stroke.erases, map),
                Some((side, index)) if map.contains(hex_at(next)) => {
                    self.document.file.sides[side]
                        .units
                        .get_mut(index)
                        .into_iter()
                        .for_each(|unit| unit.at = hex_at(next));
                    self.selected = Some(hex_at(next));
                }
                _ if map.contains(hex_at(next)) => self.enter(
                    Some(hex).filter(|&hex| map.contains(hex)),
                    hex_at(next),
                    stroke.erases,
                    map,
                ),
                _ => {}
            }
        }
        self.stroke = Some(stroke);
    }

    fn release(&mut self, at: Point, map: &Map) {
        if let Some(stroke) = self.stroke.take().filter(|stroke| !stroke.has_drawn) {
            self.mark_hexside(at, stroke.erases, map);
        }
    }

    /// What the tool does to each hex that a stroke passes.
    fn enter(&mut self, from: Option<Hex>, hex: Hex, erases: bool, map: &Map) {
        let file = &mut self.document.file;
        let (ground, side) = (&mut file.map, &mut file.sides[self.side as usize]);
        let hexes = match self.tool {
            Tool::Brush => {
                return file.paint(
                    hex.within(self.radius),
                    if erases { Terrain::Clear } else { self.terrain },
                );
            }
            Tool::Road | Tool::Trail => {
                let (ways, crossings) = if self.tool == Tool::Road {
                    (&mut ground.roads, &mut ground.bridges)
                } else {
                    (&mut ground.trails, &mut ground.fords)
                };
                if erases {
                    cut(ways, |other| other == hex);
                } else if let Some((from, dir)) = from
                    .and_then(|from| Some((from, from.dir_to(hex)?)))
                    .filter(|&(from, _)| !map.is_water(from) && !map.is_water(hex))
                {
                    link(ways, from, hex);
                    if map.has(Way::River, from, dir) {
                        set_hexside(crossings, from, dir, true);
                        set_hexside(&mut ground.blown_bridges, from, dir, false);
                    }
                }
                return;
            }
            Tool::Rubble => &mut ground.rubble,
            Tool::Source => &mut side.sources,
            Tool::Mines => &mut side.mines,
            Tool::Fort => &mut side.forts,
            Tool::Depot => &mut side.depots,
            _ => return,
        };
        if erases {
            hexes.retain(|&other| other != hex);
        } else if !hexes.contains(&hex) {
            hexes.push(hex);
        }
    }

    /// Water under a road gets a bridge, and a crossing goes with its water.
    fn mark_hexside(&mut self, at: Point, erases: bool, map: &Map) {
        let (ground, Some((hex, dir))) = (&mut self.document.file.map, hexside_at(at, map)) else {
            return;
        };
        let (bridge, blown, ford) = (
            &mut ground.bridges,
            &mut ground.blown_bridges,
            &mut ground.fords,
        );
        let changes = match self.tool {
            Tool::River | Tool::Stream => {
                let (water, other) = if self.tool == Tool::River {
                    (&mut ground.rivers, &mut ground.streams)
                } else {
                    (&mut ground.streams, &mut ground.rivers)
                };
                let mut changes = vec![(water, !erases), (other, false)];
                if erases || map.has(Way::Road, hex, dir) {
                    changes.extend([(bridge, !erases), (blown, false), (ford, false)]);
                }
                changes
            }
            Tool::Bridge => vec![(bridge, !erases), (blown, false)],
            Tool::BlownBridge => vec![(blown, !erases), (bridge, false)],
            Tool::Ford => vec![(ford, !erases)],
            _ => Vec::new(),
        };
        changes
            .into_iter()
            .for_each(|(sides, is_there)| set_hexside(sides, hex, dir, is_there));
    }
}
