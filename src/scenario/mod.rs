//! Scenario files: reading them, checking them, and turning them into a position.

mod built_in;
pub mod edits;
pub mod file;
mod forces;
mod generate;
mod ground;
mod import;
mod layout;
mod lesson;
mod manuscript;
mod outline;
mod playability;
mod problem;
mod reader;
mod rule_set;
mod settings;
mod source;
mod tables;

use std::path::Path;

use self::file::ScenarioFile;
pub use self::{
    built_in::*,
    forces::{MOST_MP, MOST_POINTS},
    generate::Recipe,
    ground::LARGEST_SIDE,
    import::import,
    manuscript::*,
    outline::Spot,
    problem::*,
    reader::*,
    source::*,
    tables::are_sound as tables_are_sound,
};
use crate::{
    model::{RuleSet, Tables, TablesOverride},
    rules::Position,
};

/// The forces on the ground before anyone has moved.
pub type Deployment = Position;

/// The newest format that this version reads.
const FORMAT: u32 = 1;

#[derive(Clone, Debug)]
pub struct Scenario {
    pub deployed: Deployment,
    pub warnings: Problems,
}

impl Scenario {
    /// A file, or failing that the built-in scenario of that name.
    pub fn find(name: &Path) -> Result<Self, Problems> {
        Self::parse(Source::find(name)?)
    }

    pub fn parse(source: Source) -> Result<Self, Problems> {
        match Self::survey(source) {
            (Some(deployed), warnings) if !warnings.has_errors() => Ok(Self { deployed, warnings }),
            (_, problems) => Err(problems),
        }
    }

    /// All that is wrong with a file, and as much of it as can be made out. If there is an error, the position is
    /// fit only to be drawn.
    pub fn survey(source: Source) -> (Option<Position>, Problems) {
        let mut reader = Reader::new(source);
        let format = Spot::default().then("format");
        let unknown =
            reader.peek(&format).and_then(|text| text.parse().ok()).filter(|version| !(1..=FORMAT).contains(version));
        let rules = reader.peek(&Spot::default().then("rules")).and_then(|word| closest(word, ["Wego", "Reactive"]));
        let deployed = if let Some(version) = unknown {
            let mend = format!("write `format: {FORMAT}`, or update Hexreel if the file is from a newer version");
            reader.error(&format, format!("format {version} is not known"), mend);
            None
        } else if rules == Some("Reactive") {
            reader.parse().and_then(|file| {
                let rules = rule_set::reactive(&file, &mut reader);
                settings::compile(&file, rules, Tables::standard().clone(), &mut reader)
            })
        } else {
            reader.parse().and_then(|file: ScenarioFile<TablesOverride>| {
                let tables = tables::wego(file.tables.clone(), &mut reader);
                settings::compile(&file, RuleSet::Wego, tables, &mut reader)
            })
        };
        (deployed, reader.into_problems())
    }

    /// The units that begin on the map or arrive later, counted whole.
    pub fn unit_count(&self) -> usize {
        self.deployed.units().filter(|unit| !unit.kind().is_asset() && unit.profile.whole.is_none()).count()
    }
}

#[cfg(test)]
mod tests;
