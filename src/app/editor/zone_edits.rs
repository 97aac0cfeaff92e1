//! Drawing a side's deployment zones and exits. Each comes with its first hex and goes with its
//! last.

use super::{Editor, inspector::Page, map_edits::Mode};
use crate::{
    model::Hex,
    scenario::file::{ExitFile, ZoneFile},
};

const NEW_EXIT_POINTS: u16 = 1;

impl Editor {
    /// Zones may overlap, so only the chosen one is changed.
    pub(super) fn edit_zone(&mut self, hex: Hex, mode: Mode) {
        self.page = Page::Zones;
        let zones = &mut self.document.scenario.side_file_mut(self.side).deploy;
        match (zones.get_mut(self.zone), mode) {
            (Some(zone), Mode::Draw) if zone.hexes.contains(&hex) => {}
            (Some(zone), Mode::Draw) => zone.hexes.push(hex),
            (Some(zone), Mode::Erase) => {
                zone.hexes.retain(|&other| other != hex);
                if zone.hexes.is_empty() {
                    zones.remove(self.zone);
                    // The rest of the stroke must not go on to erase the next zone.
                    self.zone = zones.len();
                }
            }
            (None, Mode::Draw) => {
                self.zone = zones.len();
                zones.push(ZoneFile {
                    units: Vec::new(),
                    hexes: vec![hex],
                });
            }
            (None, Mode::Erase) => {}
        }
    }

    /// A hex belongs to one of a side's exits at most.
    pub(super) fn edit_exit(&mut self, hex: Hex, mode: Mode) {
        self.page = Page::Zones;
        let exits = &mut self.document.scenario.side_file_mut(self.side).exits;
        let holder = exits.iter().position(|exit| exit.at.contains(&hex));
        if mode == Mode::Draw && holder == Some(self.exit) {
            return;
        }
        if let Some(holder) = holder {
            exits[holder].at.retain(|&other| other != hex);
            if exits[holder].at.is_empty() {
                exits.remove(holder);
                self.exit = index_after_removal(self.exit, holder, exits.len());
            }
        }
        match (exits.get_mut(self.exit), mode) {
            (Some(exit), Mode::Draw) => exit.at.push(hex),
            (None, Mode::Draw) => {
                self.exit = exits.len();
                exits.push(ExitFile {
                    at: vec![hex],
                    points: Some(NEW_EXIT_POINTS),
                });
            }
            (_, Mode::Erase) => {}
        }
    }
}

/// Where the chosen entry of a list now is. If it was the one removed, the choice is of a new one.
pub fn index_after_removal(chosen: usize, removed: usize, length: usize) -> usize {
    if chosen == removed {
        length
    } else if chosen > removed {
        chosen - 1
    } else {
        chosen
    }
}
