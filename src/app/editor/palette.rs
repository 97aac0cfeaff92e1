//! The editor's tools.

use bevy_egui::egui::Ui;

use super::{
    Editor,
    dialogs::{Dialog, Errand},
};
use crate::{
    app::widgets::{Choice, choices, file_dialog, section},
    model::{Kind, Side},
    scenario::file::Rules,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Select,
    Brush,
    Fill,
    Road,
    Trail,
    River,
    Stream,
    Bridge,
    BlownBridge,
    Ford,
    Place,
    Objective,
    Rubble,
    Source,
    Mines,
    Fort,
    Depot,
    Unit(Kind),
}

const WEGO: Option<Rules> = Some(Rules::Wego);
const REACTIVE: Option<Rules> = Some(Rules::Reactive);

/// A tool, its label, and the one rule set that has it, if only one does.
type Entry = (Tool, &'static str, Option<Rules>);

const GROUND: [Entry; 10] = [
    (Tool::Road, "Road", None),
    (Tool::Trail, "Trail", REACTIVE),
    (Tool::River, "River", None),
    (Tool::Stream, "Stream", WEGO),
    (Tool::Ford, "Ford", REACTIVE),
    (Tool::Bridge, "Bridge", None),
    (Tool::BlownBridge, "Blown", None),
    (Tool::Place, "Name", None),
    (Tool::Objective, "Objective", None),
    (Tool::Rubble, "Rubble", WEGO),
];
const FORCES: [Entry; 14] = [
    (Tool::Unit(Kind::Infantry), "Infantry", None),
    (Tool::Unit(Kind::Cavalry), "Cavalry", REACTIVE),
    (Tool::Unit(Kind::Artillery), "Artillery", None),
    (Tool::Unit(Kind::Armour), "Armour", WEGO),
    (Tool::Unit(Kind::Motorised), "Motorised", WEGO),
    (Tool::Unit(Kind::Recon), "Scouts", WEGO),
    (Tool::Unit(Kind::Engineer), "Engineers", WEGO),
    (Tool::Unit(Kind::AntiTank), "Anti-tank", WEGO),
    (Tool::Unit(Kind::AntiAir), "Flak", WEGO),
    (Tool::Unit(Kind::Hq), "Hq", WEGO),
    (Tool::Source, "Supply", WEGO),
    (Tool::Mines, "Mines", WEGO),
    (Tool::Fort, "Fort", WEGO),
    (Tool::Depot, "Depot", WEGO),
];

impl Tool {
    pub fn hint(self) -> &'static str {
        match self {
            Self::Select => {
                "Click a hex to see what is in it. Drag a unit to move it, or the ground to pan."
            }
            Self::Brush => {
                "Drag to paint. The right button paints clear ground, and the middle one pans."
            }
            Self::Fill => "Click to paint all the joined ground of one kind, up to any river.",
            Self::Road | Self::Trail => {
                "Drag from hex to hex. It gets a bridge or a ford where it crosses a river. The right button erases."
            }
            Self::River | Self::Stream => {
                "Drag along the hexsides, or click one. The right button erases."
            }
            Self::Bridge | Self::BlownBridge | Self::Ford => {
                "Click a hexside with water on it. The right button erases."
            }
            _ => {
                "Click a hex to put it there, and change it under Hex on the right. The right button erases."
            }
        }
    }
}

impl Editor {
    pub(super) fn palette(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing = [3.0, 3.0].into();
        self.tools(
            ui,
            &[
                (Tool::Select, "Select", None),
                (Tool::Brush, "Brush", None),
                (Tool::Fill, "Fill", None),
            ],
        );
        section(ui, "Terrain");
        let is_painting = matches!(self.tool, Tool::Brush | Tool::Fill);
        let terrains = self
            .document
            .file
            .rules
            .letters()
            .iter()
            .map(|&(letter, it)| {
                Choice::new(it, it.name(), format!("Its letter in the file is {letter}"))
                    .chosen(is_painting && it == self.terrain)
            });
        if let Some(terrain) = choices(ui, 3, terrains) {
            (self.terrain, self.tool) =
                (terrain, if is_painting { self.tool } else { Tool::Brush });
        }
        let sizes = [(0, "1 hex"), (1, "7 hexes"), (2, "19 hexes")].map(|(radius, label)| {
            Choice::new(radius, label, "The size of the brush")
                .chosen(radius == self.radius && self.tool == Tool::Brush)
        });
        if let Some(radius) = choices(ui, 3, sizes) {
            (self.radius, self.tool) = (radius, Tool::Brush);
        }
        section(ui, "On the ground");
        self.tools(ui, &GROUND);
        section(ui, "Forces");
        self.side_switch(ui);
        self.tools(ui, &FORCES);
        section(ui, "Underlay");
        let label = if self.underlay.is_some() {
            "Remove the picture"
        } else {
            "Trace a picture"
        };
        if choices(
            ui,
            1,
            [Choice::new(
                (),
                label,
                "Lay a PNG or JPEG of a real map over the sheet",
            )],
        )
        .is_some()
            && self.underlay.take().is_none()
        {
            self.dialog = Some(Dialog::Files(
                file_dialog("Pictures", &["png", "jpg", "jpeg"], None),
                Errand::Trace,
            ));
        }
        self.underlay
            .iter_mut()
            .for_each(|underlay| underlay.controls(ui));
    }

    pub(super) fn side_switch(&mut self, ui: &mut Ui) {
        let sides = Side::BOTH.into_iter().zip(&self.document.file.sides);
        let sides = sides.map(|(side, file)| {
            Choice::new(
                side,
                file.name.as_ref().unwrap_or(&file.id),
                "Work on this side",
            )
            .chosen(side == self.side)
        });
        self.side = choices(ui, 2, sides).unwrap_or(self.side);
    }

    fn tools(&mut self, ui: &mut Ui, entries: &[Entry]) {
        let offered = entries
            .iter()
            .filter(|(.., only)| only.is_none_or(|rules| rules == self.document.file.rules));
        self.tool = choices(
            ui,
            3,
            offered.map(|&(tool, label, _)| {
                Choice::new(tool, label, tool.hint()).chosen(tool == self.tool)
            }),
        )
        .unwrap_or(self.tool);
    }
}
