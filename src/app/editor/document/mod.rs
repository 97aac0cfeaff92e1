//! The scenario being edited, with its problems and its history.

mod disk;
mod history;

use std::{
    borrow::Cow,
    path::{Path, PathBuf},
    sync::Arc,
};

use self::history::History;
use crate::{
    model::{Deployment, Grid, Setup, Terrain},
    ron_file::{Problems, Source},
    scenario::{EditableScenario, Scenario, file::Rules},
};

const PLACEHOLDER_COLUMNS: i32 = 16;
const PLACEHOLDER_ROWS: i32 = 12;

pub struct Document {
    /// The panels change it directly.
    pub scenario: EditableScenario,
    pub path: Option<PathBuf>,
    /// As it was last opened or saved.
    saved: Snapshot,
    /// As it was when `problems` were last found.
    checked: Snapshot,
    history: History,
    /// From the last version that was sound enough to draw.
    pub deployment: Option<Deployment>,
    pub problems: Problems,
    /// What is wrong with the file on the disk, if that could not be loaded.
    pub disk_problems: Option<Problems>,
    /// The file's new text, if it has changed on the disk while there are changes here too.
    pub conflict: Option<Source>,
    /// The conflicting text that the author has chosen not to load.
    ignored_conflict: Option<Source>,
    /// False while the file is not well-formed. There is nothing to edit or save until it is.
    pub is_readable: bool,
    /// The file has gone from the disk since it was opened or saved.
    pub is_deleted: bool,
    /// It was generated or recovered, and no file holds it.
    is_new: bool,
    /// It had errors when it was opened. Editing may drop the faulty text, so saving keeps a copy.
    had_errors: bool,
}

/// A version of the scenario, and its text.
#[derive(Clone)]
struct Snapshot {
    scenario: EditableScenario,
    text: String,
}

/// What saving would write.
struct TextToSave {
    text: String,
    keeps_every_comment: bool,
}

impl Document {
    pub fn blank(rules: Rules, width: i32, height: i32) -> Self {
        let terrain = Grid::from_fn(width, height, |_| Terrain::Clear);
        let without_units = EditableScenario::blank("A new battle", rules, &terrain);
        let scenario = without_units
            .clone()
            .with_placeholders()
            .unwrap_or(without_units);
        let text = scenario.text();
        Self::new(Snapshot { scenario, text }, None)
    }

    /// For an editor that has nothing else to hold yet.
    pub fn placeholder() -> Self {
        Self::blank(Rules::Wego, PLACEHOLDER_COLUMNS, PLACEHOLDER_ROWS)
    }

    pub fn generated(text: &str) -> Self {
        Self {
            is_new: true,
            ..Self::open(Source::new("new", text), None)
        }
    }

    pub fn open(source: Source, path: Option<PathBuf>) -> Self {
        match read(&source) {
            Ok(scenario) => {
                let text = source.text;
                Self::new(Snapshot { scenario, text }, path)
            }
            Err(problems) => Self::unreadable(problems, path),
        }
    }

    fn unreadable(problems: Problems, path: Option<PathBuf>) -> Self {
        // The menu gives an empty text for a file that cannot be read at all, so ask the disk why.
        let read_failure = path.as_deref().and_then(|path| Source::read(path).err());
        Self {
            path,
            disk_problems: Some(read_failure.unwrap_or(problems)),
            is_readable: false,
            ..Self::placeholder()
        }
    }

    fn new(saved: Snapshot, path: Option<PathBuf>) -> Self {
        let mut document = Self {
            scenario: saved.scenario.clone(),
            path,
            checked: saved.clone(),
            history: History::new(saved.scenario.clone()),
            saved,
            deployment: None,
            problems: Problems {
                file: String::new(),
                list: Vec::new(),
            },
            disk_problems: None,
            conflict: None,
            ignored_conflict: None,
            is_readable: true,
            is_deleted: false,
            is_new: false,
            had_errors: false,
        };
        document.check();
        document.had_errors = document.problems.has_errors();
        document
    }

    pub fn is_changed(&self) -> bool {
        self.scenario != self.saved.scenario
    }

    pub fn is_unsaved(&self) -> bool {
        // An unreadable file's placeholder is not the author's work.
        let is_only_copy = self.is_deleted && self.is_readable;
        self.is_new || is_only_copy || self.is_changed()
    }

    /// Of the map that is shown. It is shared, so the scenario can be changed while it is held.
    pub fn setup(&self) -> Option<Arc<Setup>> {
        let deployment = self.deployment.as_ref()?;
        Some(deployment.setup.clone())
    }

    pub fn source(&self) -> Source {
        let name = match self.path.as_deref().and_then(Path::file_name) {
            Some(name) => name.to_string_lossy(),
            None => Cow::from("unsaved"),
        };
        Source::new(&name, &self.text_to_save().text)
    }

    fn text_to_save(&self) -> TextToSave {
        if !self.is_changed() {
            return TextToSave {
                text: self.saved.text.clone(),
                keeps_every_comment: true,
            };
        }
        let (text, keeps_every_comment) = self.scenario.written_over(&self.saved.text);
        TextToSave {
            text,
            keeps_every_comment,
        }
    }

    /// Writes the scenario out and reads it back, so that its problems are those of the saved file.
    fn check(&mut self) {
        let source = self.source();
        self.checked = Snapshot {
            scenario: self.scenario.clone(),
            text: source.text.clone(),
        };
        let (deployment, problems) = Scenario::check(source);
        if deployment.is_some() {
            self.deployment = deployment;
        }
        self.problems = problems;
    }

    /// Returns whether the scenario has changed since it was last checked.
    pub fn check_if_changed(&mut self) -> bool {
        let has_changed = self.scenario != self.checked.scenario;
        if has_changed {
            self.check();
        }
        has_changed
    }

    /// All that has changed since the last call becomes one step to undo.
    pub fn finish_change(&mut self) {
        self.check_if_changed();
        self.history.record(&self.scenario);
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo(&self.scenario)
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub fn undo(&mut self) {
        self.finish_change();
        self.history.undo(&mut self.scenario);
    }

    pub fn redo(&mut self) {
        self.finish_change();
        self.history.redo(&mut self.scenario);
    }
}

/// A scenario without exactly two sides is refused, since the panels count on two.
fn read(source: &Source) -> Result<EditableScenario, Problems> {
    match EditableScenario::read(source.clone()) {
        Ok(scenario) if scenario.sides.len() == 2 => Ok(scenario),
        _ => {
            let (_, problems) = Scenario::check(source.clone());
            Err(problems)
        }
    }
}
