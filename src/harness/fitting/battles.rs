//! The scenarios that one argument stands for.

use std::{borrow::Cow, path::Path};

use clap::ValueEnum;

use super::Fallible;
use crate::{
    files::list_folder,
    model::RuleSet,
    ron_file::Source,
    scenario::{Recipe, Scenario, file::Rules},
};

/// The size of a generated battle.
const COLUMNS: usize = 24;
const ROWS: usize = 16;
const UNITS: usize = 30;

pub struct Battles {
    pub name: String,
    origin: Origin,
}

enum Origin {
    /// There is at least one.
    Listed(Vec<Scenario>),
    Generated(Rules),
}

impl Battles {
    pub fn find(argument: &Path) -> Fallible<Self> {
        let name = argument.file_stem().unwrap_or(argument.as_os_str());
        let origin = match Rules::from_str(&argument.to_string_lossy(), false) {
            Ok(rules) => Origin::Generated(rules),
            Err(_) if argument.is_dir() => Origin::Listed(read_folder(argument)?),
            Err(_) => Origin::Listed(vec![Scenario::find(argument)?]),
        };
        Ok(Self {
            name: name.to_string_lossy().into_owned(),
            origin,
        })
    }

    /// Consecutive seeds take a folder's files in turn.
    pub fn scenario(&self, seed: u64) -> Fallible<Cow<'_, Scenario>> {
        match self.origin {
            Origin::Listed(ref scenarios) => {
                let index = seed % scenarios.len() as u64;
                Ok(Cow::Borrowed(&scenarios[index as usize]))
            }
            Origin::Generated(rules) => {
                let recipe = Recipe {
                    width: COLUMNS,
                    height: ROWS,
                    units: UNITS,
                    seed,
                    rules,
                };
                let source = Source::new(&self.name, &recipe.editable()?.text());
                Ok(Cow::Owned(Scenario::parse(source)?))
            }
        }
    }

    fn rules(&self) -> Vec<Rules> {
        match &self.origin {
            Origin::Generated(rules) => vec![*rules],
            Origin::Listed(scenarios) => scenarios.iter().map(rules_of_scenario).collect(),
        }
    }
}

/// The rule set that all of them have, which says what a file of weights is for.
pub fn rules_of(battles: &[Battles]) -> Fallible<Rules> {
    let mut all: Vec<Rules> = battles.iter().flat_map(Battles::rules).collect();
    all.dedup();
    match all[..] {
        [rules] => Ok(rules),
        _ => Err("a file of weights is for one rule set, and these scenarios have both".into()),
    }
}

fn rules_of_scenario(scenario: &Scenario) -> Rules {
    match scenario.deployed.setup.rules {
        RuleSet::Wego => Rules::Wego,
        RuleSet::Reactive(_) => Rules::Reactive,
    }
}

fn read_folder(folder: &Path) -> Fallible<Vec<Scenario>> {
    let mut paths = list_folder(folder)?;
    paths.retain(|path| path.extension() == Some("ron".as_ref()));
    paths.sort();
    if paths.is_empty() {
        return Err(format!("{} has no .ron files", folder.display()).into());
    }
    paths.iter().map(|path| Ok(Scenario::find(path)?)).collect()
}
