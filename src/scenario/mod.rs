//! Scenario files: reading them, checking them, and turning them into a position.

mod built_in;
mod compile;
mod editable;
pub mod edits;
pub mod file;
mod generate;
mod import;
#[cfg(test)]
mod tests;

use std::path::Path;

use self::{
    compile::{forces, map as ground, rule_set, tables},
    file::{Rules, ScenarioFile},
};
pub use self::import::import;
pub use self::{
    built_in::BUILT_IN,
    compile::{MOST_HOURS, MOST_TURNS, USUAL_SUPPLY_RANGE},
    editable::EditableScenario,
    forces::{MOST_MP, MOST_POINTS},
    generate::Recipe,
    ground::LARGEST_SIDE,
    tables::tables_are_sound,
};
use crate::model::{Deployment, RuleSet, Tables, TablesOverride};
use crate::ron_file::{FieldPath, Problems, Reader, Source, closest};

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

    /// For text that the game has made up, before it is given to anyone: `hexreel check` must accept it.
    pub fn check_written(text: &str) -> Result<(), String> {
        let source = Source::from_reader("the new scenario", text.as_bytes());
        match source.and_then(Self::parse) {
            Ok(_) => Ok(()),
            Err(problems) => Err(format!(
                "the scenario that would be made could not be played:\n{problems}"
            )),
        }
    }

    /// All that is wrong with a file, and as much of it as can be made out. If there is an error, the position is
    /// fit only to be drawn.
    pub fn survey(source: Source) -> (Option<Deployment>, Problems) {
        let mut reader = Reader::new(source);
        (deploy(&mut reader), reader.into_problems())
    }

    /// The units that begin on the map or arrive later, counted whole.
    pub fn unit_count(&self) -> usize {
        self.deployed
            .units()
            .filter(|unit| !unit.kind().is_asset() && unit.profile.whole.is_none())
            .count()
    }
}

/// The format and the rule set say how the rest is to be read, so they are looked for first, and confirmed after.
fn deploy(reader: &mut Reader) -> Option<Deployment> {
    let (format, rules) = (
        FieldPath::default().then("format"),
        FieldPath::default().then("rules"),
    );
    let check_format = |reader: &mut Reader, version: u32| {
        let is_known = (1..=FORMAT).contains(&version);
        if !is_known {
            let mend = format!(
                "write `format: {FORMAT}`, or update Hexreel if the file is from a newer version"
            );
            reader.error(&format, format!("format {version} is not known"), mend);
        }
        is_known.then_some(())
    };
    check_format(
        reader,
        reader
            .peek(&format)
            .and_then(|text| text.parse().ok())
            .unwrap_or(FORMAT),
    )?;
    if reader
        .peek(&rules)
        .and_then(|word| closest(word, ["Wego", "Reactive"]))
        != Some("Reactive")
    {
        let file: ScenarioFile<TablesOverride> = reader.parse()?;
        if file.rules == Rules::Wego {
            check_format(reader, file.format)?;
            let tables = tables::wego(file.tables.clone(), reader);
            return compile::position(&file, RuleSet::Wego, tables, reader);
        }
    }
    let file = reader.parse()?;
    let rules = rule_set::reactive(&file, reader);
    check_format(reader, file.format)?;
    compile::position(&file, rules, Tables::standard().clone(), reader)
}
