//! The panel on the left, where a tool is picked.

use bevy_egui::egui::{Panel, ScrollArea, Ui, vec2};

use super::{Editor, form, tool::Tool};
use crate::{
    app::widgets::{Choice, choices, section, side_panel},
    model::{Kind, Side},
    scenario::file::Rules,
};

struct ToolButton {
    tool: Tool,
    label: &'static str,
    /// The rule sets that have the tool.
    rules: &'static [Rules],
}

const fn button(tool: Tool, label: &'static str, rules: &'static [Rules]) -> ToolButton {
    ToolButton { tool, label, rules }
}

const BOTH: &[Rules] = &[Rules::Wego, Rules::Reactive];
const WEGO: &[Rules] = &[Rules::Wego];
const REACTIVE: &[Rules] = &[Rules::Reactive];

const BASIC_TOOLS: &[ToolButton] = &[
    button(Tool::Select, "Select", BOTH),
    button(Tool::Brush, "Brush", BOTH),
    button(Tool::Fill, "Fill", BOTH),
];
const GROUND_TOOLS: &[ToolButton] = &[
    button(Tool::Road, "Road", BOTH),
    button(Tool::Trail, "Trail", REACTIVE),
    button(Tool::River, "River", BOTH),
    button(Tool::Stream, "Stream", WEGO),
    button(Tool::Ford, "Ford", REACTIVE),
    button(Tool::Bridge, "Bridge", BOTH),
    button(Tool::BlownBridge, "Blown", BOTH),
    button(Tool::Place, "Name", BOTH),
    button(Tool::Objective, "Objective", BOTH),
    button(Tool::Rubble, "Rubble", WEGO),
];
const FORCES_TOOLS: &[ToolButton] = &[
    button(Tool::Unit(Kind::Infantry), "Infantry", BOTH),
    button(Tool::Unit(Kind::Cavalry), "Cavalry", REACTIVE),
    button(Tool::Unit(Kind::Artillery), "Artillery", BOTH),
    button(Tool::Unit(Kind::Armour), "Armour", WEGO),
    button(Tool::Unit(Kind::Motorised), "Motorised", WEGO),
    button(Tool::Unit(Kind::Recon), "Scouts", WEGO),
    button(Tool::Unit(Kind::Engineer), "Engineers", WEGO),
    button(Tool::Unit(Kind::AntiTank), "Anti-tank", WEGO),
    button(Tool::Unit(Kind::AntiAir), "Flak", WEGO),
    button(Tool::Unit(Kind::Hq), "Hq", WEGO),
    button(Tool::SupplySource, "Supply", WEGO),
    button(Tool::Mines, "Mines", WEGO),
    button(Tool::Fort, "Fort", WEGO),
    button(Tool::Depot, "Depot", WEGO),
];

impl Editor {
    pub(super) fn palette(&mut self, ui: &mut Ui) {
        side_panel(Panel::left("palette"), 256.0).show(ui, |ui| {
            ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| self.palette_sections(ui))
        });
    }

    fn palette_sections(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
        self.tool_buttons(ui, BASIC_TOOLS);
        section(ui, "Terrain");
        self.terrain_buttons(ui);
        self.brush_size_buttons(ui);
        section(ui, "On the ground");
        self.tool_buttons(ui, GROUND_TOOLS);
        section(ui, "Forces");
        self.side_switch(ui);
        self.tool_buttons(ui, FORCES_TOOLS);
        section(ui, "Underlay");
        self.underlay_controls(ui);
    }

    fn tool_buttons(&mut self, ui: &mut Ui, buttons: &[ToolButton]) {
        let mut offered = Vec::new();
        for &ToolButton { tool, label, rules } in buttons {
            if rules.contains(&self.document.scenario.rules) {
                offered.push(Choice::new(tool, label, tool.hint()).chosen(tool == self.tool));
            }
        }
        if let Some(tool) = choices(ui, 3, offered) {
            self.tool = tool;
        }
    }

    fn terrain_buttons(&mut self, ui: &mut Ui) {
        let is_painting = matches!(self.tool, Tool::Brush | Tool::Fill);
        let mut buttons = Vec::new();
        for &(letter, terrain) in self.document.scenario.rules.letters() {
            let tip = format!("Its letter in the file is {letter}");
            let is_chosen = is_painting && terrain == self.terrain;
            buttons.push(Choice::new(terrain, terrain.name(), tip).chosen(is_chosen));
        }
        if let Some(terrain) = choices(ui, 3, buttons) {
            self.terrain = terrain;
            if !is_painting {
                self.tool = Tool::Brush;
            }
        }
    }

    fn brush_size_buttons(&mut self, ui: &mut Ui) {
        let buttons = [
            self.brush_size_button(0, "1 hex"),
            self.brush_size_button(1, "7 hexes"),
            self.brush_size_button(2, "19 hexes"),
        ];
        if let Some(radius) = choices(ui, 3, buttons) {
            self.brush_radius = radius;
            self.tool = Tool::Brush;
        }
    }

    fn brush_size_button(&self, radius: u32, label: &str) -> Choice<u32> {
        let is_chosen = self.tool == Tool::Brush && radius == self.brush_radius;
        Choice::new(radius, label, "The size of the brush").chosen(is_chosen)
    }

    pub(super) fn side_switch(&mut self, ui: &mut Ui) {
        let mut buttons = Vec::new();
        for (side, side_file) in Side::BOTH.into_iter().zip(&self.document.scenario.sides) {
            let button = Choice::new(side, form::side_name(side_file), "Work on this side");
            buttons.push(button.chosen(side == self.side));
        }
        if let Some(side) = choices(ui, 2, buttons) {
            self.side = side;
        }
    }

    fn underlay_controls(&mut self, ui: &mut Ui) {
        let tip = "Lay a PNG or JPEG of a real map over the sheet";
        if self.underlay.is_none() {
            if form::button(ui, "Trace a picture", tip) {
                self.ask_for_underlay();
            }
        } else if form::button(ui, "Remove the picture", tip) {
            self.underlay = None;
        }
        if let Some(underlay) = &mut self.underlay {
            underlay.controls(ui);
        }
    }
}
