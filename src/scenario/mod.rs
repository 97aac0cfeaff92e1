//! Scenario files: reading them, checking them, and turning them into a position.

mod built_in;
mod file;
mod forces;
mod ground;
mod outline;
mod problem;
mod reader;
mod rule_set;
mod settings;
mod source;
mod tables;

use std::path::Path;

use self::file::ScenarioFile;
pub use self::{built_in::*, outline::Spot, problem::*, reader::*, source::*};
use crate::{
    model::{RuleSet, Tables, TablesOverride},
    rules::Position,
};

/// The newest format that this version reads.
const FORMAT: u32 = 1;

#[derive(Clone, Debug)]
pub struct Scenario {
    pub deployed: Position,
    pub warnings: Problems,
}

impl Scenario {
    /// A file, or failing that the built-in scenario of that name.
    pub fn find(name: &Path) -> Result<Self, Problems> {
        let built_in = name.to_str().and_then(|name| BUILT_IN.iter().find(|it| it.id.eq_ignore_ascii_case(name)));
        match built_in {
            Some(built_in) if !name.is_file() => built_in.load(),
            None if !name.exists() => {
                let ids: Vec<&str> = BUILT_IN.iter().map(|built_in| built_in.id).collect();
                let message = format!("there is no such file, and the built-in scenarios are: {}", ids.join(", "));
                Err(Problems::about_file(&name.display().to_string(), message))
            }
            _ => Self::parse(Source::read(name)?),
        }
    }

    pub fn parse(source: Source) -> Result<Self, Problems> {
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
        reader.finish(deployed).map(|(deployed, warnings)| Self { deployed, warnings })
    }

    /// The units that begin on the map or arrive later, counted whole.
    pub fn unit_count(&self) -> usize {
        self.deployed.units().filter(|unit| !unit.kind().is_asset() && unit.profile.whole.is_none()).count()
    }
}

#[cfg(test)]
mod tests;
