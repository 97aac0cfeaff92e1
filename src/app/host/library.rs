//! The scenarios, campaigns and saves on offer.

use std::{
    path::{Path, PathBuf},
    time::SystemTime,
};

use bevy::prelude::*;

use crate::{
    english,
    game::SaveFolder,
    ron_file::{Problems, Source},
    scenario::Playable,
};

/// A scenario or a campaign on offer, or why it cannot be played.
pub struct Listing {
    pub source: Source,
    /// The file of one that is not built in.
    pub path: Option<PathBuf>,
    pub playable: Result<Playable, Problems>,
    pub is_built_in: bool,
    modified: Option<SystemTime>,
}

impl Listing {
    pub fn of_source(source: Source) -> Self {
        Self {
            playable: Playable::parse(source.clone(), None),
            is_built_in: false,
            source,
            path: None,
            modified: None,
        }
    }

    pub fn built_in(source: Source) -> Self {
        Self {
            is_built_in: true,
            ..Self::of_source(source)
        }
    }

    pub fn of_file(path: &Path) -> Self {
        let modified = modified(path);
        let read = Source::read(path);
        let source = read
            .clone()
            .unwrap_or_else(|_| Source::new(&path.display().to_string(), ""));
        Self {
            source,
            path: Some(path.to_owned()),
            playable: read.and_then(|source| Playable::parse(source, Some(path))),
            is_built_in: false,
            modified,
        }
    }

    /// Reads its file again, if that has been saved since.
    pub fn refresh(&mut self) {
        if let Some(path) = &self.path
            && modified(path) != self.modified
        {
            *self = Self::of_file(path);
        }
    }
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|file| file.modified()).ok()
}

#[derive(Clone, Debug)]
pub struct SaveEntry {
    pub path: PathBuf,
    pub name: String,
    /// Where the game stands, or why it cannot be loaded.
    pub summary: Result<SaveSummary, String>,
    pub is_running: bool,
    /// For the furthest save of a game by letter that is under way.
    pub by_letter: Option<GameByLetter>,
}

#[derive(Clone, Debug)]
pub struct GameByLetter {
    /// With the code that is in the names of its letters.
    pub title: String,
    pub standing: String,
    pub is_our_turn: bool,
}

#[derive(Clone, Debug)]
pub struct SaveSummary {
    pub progress: String,
    pub players: String,
}

/// How long ago a file was written: "just now", "3 hours ago".
pub fn age(modified: SystemTime) -> String {
    match modified.elapsed().unwrap_or_default().as_secs() as usize / 60 {
        0 => "just now".to_owned(),
        minutes @ ..120 => format!("{} ago", english::count(minutes, "minute")),
        minutes @ ..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}

/// What there is to start or load.
#[derive(Resource, Default)]
pub struct Library {
    pub scenarios: Vec<Listing>,
    /// Newest first.
    pub saves: Vec<SaveEntry>,
    pub folder: PathBuf,
}

impl Library {
    /// Whether saving under this name would replace a save.
    pub fn has_save_named(&self, name: &str) -> bool {
        // Only the disk knows whether it tells capitals from small letters.
        let folder = SaveFolder {
            folder: self.folder.clone(),
        };
        folder.path_for(name).exists()
    }
}
