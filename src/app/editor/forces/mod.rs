//! The page for a side's order of battle: its tree, what can be done to the units that are picked in
//! it, and the card of one.

mod arrivals;
mod rows;
mod tree;

pub use self::tree::PickedUnits;

use std::collections::BTreeSet;

use bevy_egui::egui::{Event, Key, Modifiers, ScrollArea, Ui};

use super::{
    Editor, form,
    inspector::Page,
    tool::Tool,
    unit_card::{UnitIndex, unit_card},
    upgrade::has_format_2,
};
use crate::{
    app::{
        context::UiContext,
        input::CONTROL,
        theme::muted,
        widgets::{Choice, card, choices},
    },
    art::{Marks, geometry::inset_corners, palette::GOLD},
    english,
    model::{Hex, Side},
    scenario::{
        edits::{Detachment, Superior, unused_name},
        file::{Rules, TypeFile, UnitFile},
    },
};

/// Of the page's height. The rest is for the card.
const SHARE_FOR_THE_TREE: f32 = 0.52;

#[derive(Default)]
pub struct Forces {
    /// The ids of some units of the side in hand.
    pub picked: BTreeSet<String>,
    /// Where a range that is picked with Shift begins.
    anchor: Option<String>,
    folded: BTreeSet<Superior>,
    /// The anchor has been picked from outside the tree, and may be out of view.
    scrolls_to_anchor: bool,
    pub clipboard: Option<Detachment>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Command {
    Copy,
    Paste,
    Duplicate,
    Delete,
}

impl Editor {
    pub(super) fn forces_page(&mut self, ui: &mut Ui, context: &mut UiContext) {
        self.side_switch(ui);
        let units = &self.document.scenario.side_file(self.side).units;
        let ids: BTreeSet<&String> = units.iter().map(|unit| &unit.id).collect();
        self.forces.picked.retain(|id| ids.contains(id));
        self.tree(ui, ui.available_height() * SHARE_FOR_THE_TREE, context);
        self.command_buttons(ui);
        ScrollArea::vertical()
            .id_salt("picked")
            .auto_shrink(false)
            .min_scrolled_height(0.0)
            .show(ui, |ui| self.picked_card(ui));
    }

    /// Opens the page on some units.
    pub(super) fn pick(&mut self, side: Side, ids: impl IntoIterator<Item = String>) {
        let ids = Vec::from_iter(ids);
        self.side = side;
        self.page = Page::Forces;
        self.forces.anchor = ids.first().cloned();
        self.forces.picked = ids.into_iter().collect();
        self.forces.scrolls_to_anchor = true;
    }

    fn picked_units(&self) -> impl Iterator<Item = &UnitFile> {
        let units = self.document.scenario.side_file(self.side).units.iter();
        units.filter(|unit| self.forces.picked.contains(&unit.id))
    }

    fn picked_with_subordinates(&self) -> BTreeSet<String> {
        self.document
            .scenario
            .side_file(self.side)
            .with_subordinates(&self.forces.picked)
    }

    pub(super) fn mark_picked_units(&self, marks: &mut Marks) {
        let all = self.picked_with_subordinates();
        for unit in self
            .document
            .scenario
            .side_file(self.side)
            .units
            .iter()
            .filter(|unit| all.contains(&unit.id))
        {
            let width = if self.forces.picked.contains(&unit.id) {
                4.0
            } else {
                1.5
            };
            marks.outline(inset_corners(unit.at, 0.95), width, GOLD);
        }
    }

    fn command_buttons(&mut self, ui: &mut Ui) {
        let none_picked = self
            .forces
            .picked
            .is_empty()
            .then_some("Pick some units first");
        let cannot_paste = match &self.forces.clipboard {
            None => Some("Copy some units first"),
            Some(copied) if copied.rules != self.document.scenario.rules => {
                Some("Those units are for the other rule set")
            }
            Some(_) => None,
        };
        let buttons = [
            Choice::new(
                Command::Copy,
                "Copy",
                format!("With all that are under them  [{CONTROL}+C]"),
            )
            .barred(none_picked),
            Choice::new(
                Command::Paste,
                "Paste",
                format!("Then click the map. It works for either side, and in another scenario  [{CONTROL}+V]"),
            )
            .barred(cannot_paste)
            .chosen(self.tool == Tool::Paste),
            Choice::new(
                Command::Duplicate,
                "Duplicate",
                format!("Put a copy beside them, with all that are under them  [{CONTROL}+D]"),
            )
            .barred(none_picked),
            Choice::new(
                Command::Delete,
                "Delete",
                "With all that are under them  [Delete]",
            )
            .barred(none_picked),
        ];
        let is_open = |command: &Command| {
            buttons
                .iter()
                .any(|button| button.value == *command && button.barred.is_none())
        };
        let by_key = command_by_key(ui).filter(|command| self.dialog.is_none() && is_open(command));
        if let Some(command) = choices(ui, 4, buttons).or(by_key) {
            self.carry_out(command);
        }
    }

    fn carry_out(&mut self, command: Command) {
        let copy = self.document.scenario.copy(self.side, &self.forces.picked);
        match command {
            Command::Copy => self.forces.clipboard = Some(copy),
            Command::Paste => self.tool = Tool::Paste,
            Command::Duplicate => {
                let at = copy.units.first().map(|unit| unit.at).unwrap_or_default();
                self.paste(&copy, at);
            }
            Command::Delete => {
                let gone = self.picked_with_subordinates();
                self.document
                    .scenario
                    .remove_units(|unit| gone.contains(&unit.id));
            }
        }
    }

    pub(super) fn paste(&mut self, detachment: &Detachment, at: Hex) {
        let ids = self.document.scenario.paste(self.side, detachment, at);
        self.pick(self.side, ids);
    }

    fn picked_card(&mut self, ui: &mut Ui) {
        let units = &self.document.scenario.side_file(self.side).units;
        let first = units
            .iter()
            .position(|unit| self.forces.picked.contains(&unit.id));
        let Some(unit) = first else {
            ui.label(muted(format!(
                "Click a unit. {CONTROL}+click adds one, Shift+click a range, and a double click all under an Hq. \
                 Drag them onto a formation to attach them, or onto the turn in which they arrive.",
            )));
            return;
        };
        if self.forces.picked.len() > 1 {
            return self.group_card(ui);
        }
        let Some(deployment) = &self.document.deployment else {
            return;
        };
        let index = UnitIndex {
            side: self.side.place_in_file(),
            unit,
        };
        let scenario = &mut self.document.scenario;
        let is_removed = ui
            .push_id(index, |ui| {
                card(ui, |ui| unit_card(ui, scenario, index, deployment))
            })
            .inner;
        let unit = scenario.sides[index.side].units[index.unit].clone();
        // Its id may have been typed over.
        self.forces.picked = BTreeSet::from([unit.id.clone()]);
        if is_removed {
            scenario.remove_units(|other| *other == unit);
        } else if form::button(
            ui,
            "Make a type of it",
            "Put a unit like this in the palette",
        ) {
            let name = scenario.add_type(
                form::unit_name(&unit),
                TypeFile::of_unit(unit.filled_from(&scenario.types)),
            );
            self.open_type(name);
        }
    }

    fn group_card(&mut self, ui: &mut Ui) {
        ui.label(muted(format!(
            "{} picked. Drag one on the map to move them all.",
            english::count(self.forces.picked.len(), "unit")
        )));
        let formations: BTreeSet<Option<String>> = self
            .picked_units()
            .map(|unit| unit.formation.clone())
            .collect();
        let mut are_fixed = self
            .picked_units()
            .all(|unit| unit.filled_from(&self.document.scenario.types).fixed == Some(true));
        let scenario = &mut self.document.scenario;
        if !has_format_2(scenario) {
            return;
        }
        if ui
            .checkbox(&mut are_fixed, "Fixed until released or attacked")
            .changed()
        {
            for unit in scenario
                .side_file_mut(self.side)
                .units
                .iter_mut()
                .filter(|unit| self.forces.picked.contains(&unit.id))
            {
                unit.fixed = are_fixed.then_some(true);
            }
        }
        let taken: BTreeSet<String> = form::formations(scenario.side_file(self.side))
            .into_iter()
            .map(str::to_owned)
            .collect();
        match scenario.rules {
            Rules::Wego => {}
            Rules::Reactive => {
                if let [Some(old)] = &Vec::from_iter(formations)[..] {
                    let mut name = old.clone();
                    if form::text(ui, "Formation", &mut name)
                        && !name.is_empty()
                        && !taken.contains(&name)
                    {
                        scenario.rename_formation(self.side, old, &name);
                    }
                }
                if form::button(
                    ui,
                    "Make them a new formation",
                    "They leave the ones that they are in",
                ) {
                    let formation = Superior::Formation(unused_name("New formation", &taken));
                    scenario.attach(self.side, &self.forces.picked, &formation);
                }
            }
        }
    }
}

fn command_by_key(ui: &Ui) -> Option<Command> {
    if ui.ctx().text_edit_focused() {
        return None;
    }
    ui.input(|input| {
        input.events.iter().find_map(|event| match *event {
            Event::Copy => Some(Command::Copy),

            Event::Key {
                key,
                pressed: true,
                modifiers,
                ..
            } => match (key, modifiers.matches_logically(Modifiers::COMMAND)) {
                (Key::C, true) => Some(Command::Copy),
                (Key::V, true) => Some(Command::Paste),
                (Key::D, true) => Some(Command::Duplicate),
                (Key::Delete | Key::Backspace, _) => Some(Command::Delete),
                _ => None,
            },
            _ => None,
        })
    })
}
