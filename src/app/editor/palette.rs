//! The panel on the left, where a tool is picked.

use bevy_egui::egui::{Panel, ScrollArea, Slider, Ui, vec2};

use super::{
    Editor, form,
    heights::Shaping,
    inspector::Page,
    terrains_page::letter_of,
    tool::Tool,
    upgrade::{NEEDS_FORMAT_2, has_format_2},
};
use crate::{
    app::widgets::{Choice, choices, field, section, side_panel},
    model::{Kind, Side},
    scenario::{MOST_HEIGHT, file::Rules},
};

/// Woods or forest, which both rule sets have under this letter.
pub const FIRST_LETTER: char = 'w';

struct ToolButton {
    tool: Tool,
    label: &'static str,
    /// The rule sets that have the tool.
    rules: &'static [Rules],
    /// Those that have it in format 1 too.
    in_format_1: &'static [Rules],
}

const fn button(tool: Tool, label: &'static str, rules: &'static [Rules]) -> ToolButton {
    ToolButton {
        tool,
        label,
        rules,
        in_format_1: rules,
    }
}

impl ToolButton {
    const fn in_format_1(self, in_format_1: &'static [Rules]) -> Self {
        Self {
            in_format_1,
            ..self
        }
    }
}

const NEITHER: &[Rules] = &[];
const BOTH: &[Rules] = &[Rules::Wego, Rules::Reactive];
const WEGO: &[Rules] = &[Rules::Wego];
const REACTIVE: &[Rules] = &[Rules::Reactive];

const BASIC_TOOLS: &[ToolButton] = &[
    button(Tool::Select, "Select", BOTH),
    button(Tool::Brush, "Brush", BOTH),
    button(Tool::Fill, "Fill", BOTH),
];
const HEIGHT_TOOLS: &[ToolButton] = &[
    button(Tool::Heights(Shaping::Raise), "Raise", BOTH).in_format_1(NEITHER),
    button(Tool::Heights(Shaping::Lower), "Lower", BOTH).in_format_1(NEITHER),
    button(Tool::Heights(Shaping::Level), "Set height", BOTH).in_format_1(NEITHER),
];
const GROUND_TOOLS: &[ToolButton] = &[
    button(Tool::Road, "Road", BOTH),
    button(Tool::Trail, "Trail", BOTH).in_format_1(REACTIVE),
    button(Tool::Railway, "Railway", BOTH).in_format_1(NEITHER),
    button(Tool::River, "River", BOTH),
    button(Tool::WideRiver, "Wide river", BOTH).in_format_1(NEITHER),
    button(Tool::Stream, "Stream", WEGO),
    button(Tool::Ford, "Ford", BOTH).in_format_1(REACTIVE),
    button(Tool::Ferry, "Ferry", BOTH).in_format_1(NEITHER),
    button(Tool::Bridge, "Bridge", BOTH),
    button(Tool::BlownBridge, "Blown", BOTH),
    button(Tool::Place, "Name", BOTH),
    button(Tool::RiverName, "Label", BOTH).in_format_1(NEITHER),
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
    button(Tool::DropZone, "Drop zone", WEGO).in_format_1(NEITHER),
    button(Tool::Zone, "Zone", BOTH).in_format_1(NEITHER),
    button(Tool::Exit, "Exit", BOTH).in_format_1(NEITHER),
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
        ui.spacing_mut().item_spacing = vec2(3.0, 2.0);
        self.tool_buttons(ui, BASIC_TOOLS);
        section(ui, "Terrain");
        self.terrain_buttons(ui);
        self.brush_size_buttons(ui);
        self.height_controls(ui);
        section(ui, "On the ground");
        self.tool_buttons(ui, GROUND_TOOLS);
        section(ui, "Forces");
        self.side_switch(ui);
        self.tool_buttons(ui, FORCES_TOOLS);
        self.underlay_controls(ui);
    }

    fn tool_buttons(&mut self, ui: &mut Ui, buttons: &[ToolButton]) {
        let scenario = &self.document.scenario;
        let mut offered = Vec::new();
        for button in buttons {
            let ToolButton { tool, label, .. } = *button;
            let is_in_rules = button.rules.contains(&scenario.rules);
            let is_in_format =
                has_format_2(scenario) || button.in_format_1.contains(&scenario.rules);
            // An undo or a reload may have taken away the tool that was in hand.
            if tool == self.tool && !(is_in_rules && is_in_format) {
                self.tool = Tool::Select;
            }
            if is_in_rules {
                let choice = Choice::new(tool, label, tool.hint()).chosen(tool == self.tool);
                offered.push(choice.barred((!is_in_format).then_some(NEEDS_FORMAT_2)));
            }
        }
        if let Some(tool) = choices(ui, 3, offered) {
            self.take_up(tool);
        }
    }

    fn take_up(&mut self, tool: Tool) {
        self.tool = tool;
        self.hex_picker.cancel();
        if matches!(tool, Tool::Zone | Tool::Exit) {
            self.page = Page::Zones;
        }
    }

    fn terrain_buttons(&mut self, ui: &mut Ui) {
        let scenario = &self.document.scenario;
        let mut buttons = Vec::new();
        for &(letter, terrain) in scenario.rules.letters() {
            buttons.push(self.terrain_button(letter, terrain.name()));
        }
        for (key, terrain) in &scenario.terrains {
            if let Some(letter) = letter_of(key) {
                buttons.push(self.terrain_button(letter, &terrain.name));
            }
        }
        // The author's own terrain may have been removed.
        if buttons.iter().all(|button| button.value != self.letter) {
            self.letter = FIRST_LETTER;
        }
        if let Some(letter) = choices(ui, 3, buttons) {
            self.paint_with(letter);
        }
    }

    fn terrain_button(&self, letter: char, name: &str) -> Choice<char> {
        let is_painting = matches!(self.tool, Tool::Brush | Tool::Fill);
        let tip = format!("{name}. Its letter in the file is {letter}");
        Choice::new(letter, name, tip).chosen(is_painting && letter == self.letter)
    }

    fn height_controls(&mut self, ui: &mut Ui) {
        self.tool_buttons(ui, HEIGHT_TOOLS);
        if self.tool == Tool::Heights(Shaping::Level) {
            field(ui, "Height", |ui| {
                ui.add(Slider::new(&mut self.level, 0..=MOST_HEIGHT))
            });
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
            if !self.tool.has_size() {
                self.tool = Tool::Brush;
            }
        }
    }

    fn brush_size_button(&self, radius: u32, label: &str) -> Choice<u32> {
        let is_chosen = self.tool.has_size() && radius == self.brush_radius;
        Choice::new(radius, label, "The size of the brush").chosen(is_chosen)
    }

    pub(super) fn side_switch(&mut self, ui: &mut Ui) {
        let mut buttons = Vec::new();
        for (side, side_file) in Side::BOTH.into_iter().zip(&self.document.scenario.sides) {
            let button = Choice::new(side, form::side_name(side_file), "Work on this side");
            buttons.push(button.chosen(side == self.side));
        }
        if let Some(side) = choices(ui, 2, buttons)
            && side != self.side
        {
            self.side = side;
            self.zone = 0;
            self.exit = 0;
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
