//! What there is to start or load.

use std::{fs, time::SystemTime};

use bevy::prelude::*;

use super::Host;
use crate::{
    app::seat::{Library, Listing, SaveEntry},
    folders,
    game::Shelved,
    scenario::BUILT_IN,
    view::narrate,
};

impl Host {
    pub(super) fn entries(&self) -> Vec<SaveEntry> {
        let entry = |Shelved { path, name, modified, header }| {
            let is_running = path != self.shelf.trial() && header.as_ref().is_ok_and(|header| !header.over);
            let summary = header.map_err(|error| format!("This file {}", error.fault)).map(|header| {
                let progress = if header.over {
                    "finished".to_owned()
                } else {
                    format!("turn {} of {}", header.turn, header.turns)
                };
                format!("{}, {progress}{}", header.scenario, modified.map(age).unwrap_or_default())
            });
            SaveEntry { path, name, summary, is_running }
        };
        self.shelf.list().into_iter().map(entry).collect()
    }
}

fn age(modified: SystemTime) -> String {
    match modified.elapsed().unwrap_or_default().as_secs() as usize / 60 {
        0 => ", saved just now".to_owned(),
        minutes @ ..120 => format!(", saved {} ago", narrate::count(minutes, "minute")),
        minutes @ ..2880 => format!(", saved {} hours ago", minutes / 60),
        minutes => format!(", saved {} days ago", minutes / 1440),
    }
}

pub(super) fn stock_the_library(host: Res<Host>, mut library: ResMut<Library>) {
    (library.saves, library.folder) = (host.entries(), host.shelf.folder.clone());
    // A game that the command line has opened should not wait for scenarios that it does not need.
    if host.sitting.is_none() {
        let files = fs::read_dir(folders::scenarios()).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut files: Vec<_> = files
            .filter(|path| path.is_file() && path.extension().is_some_and(|it| it.eq_ignore_ascii_case("ron")))
            .collect();
        files.sort();
        let built_in = BUILT_IN.iter().map(|built_in| Listing::of_source(built_in.source()));
        library.scenarios = built_in.chain(files.iter().map(|path| Listing::of_file(path))).collect();
    }
}

impl Library {
    /// Whether saving under this name would replace a save.
    pub fn has_save_named(&self, name: &str) -> bool {
        self.saves.iter().any(|save| save.name == folders::safe_stem(name))
    }
}
