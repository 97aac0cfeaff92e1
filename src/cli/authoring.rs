//! `hexreel check`, `generate` and `import`: the commands for authors.

use std::path::{Path, PathBuf};

use super::{
    Outcome,
    output::{self, Sort},
    terminal::{complain, say},
};
use crate::{
    english,
    scenario::{self, Recipe, Scenario, file::Rules},
};

pub fn check(files: &[PathBuf]) -> Outcome {
    let (mut text, mut broken) = (String::new(), 0);
    for file in files {
        match Scenario::find(file) {
            Ok(Scenario { warnings, .. }) if warnings.list.is_empty() => {
                text += &format!("{}: no problems\n", file.display())
            }
            Ok(Scenario { warnings, .. }) => {
                complain(&format!("{warnings}\n"));
                text += &format!(
                    "{}: playable, with {}\n",
                    file.display(),
                    english::count(warnings.list.len(), "warning")
                );
            }
            Err(problems) => {
                complain(&format!("{problems}\n"));
                broken += 1;
            }
        }
    }
    if broken == 0 {
        return Ok(text);
    }
    say(&text)?;
    Err(match files {
        [only] => format!("{} cannot be played", only.display()),
        _ => format!("{broken} of {} scenarios cannot be played", files.len()),
    }
    .into())
}

pub fn generate(recipe: Recipe, path: &Path) -> Outcome {
    output::write(path, recipe.text()?.as_bytes(), Sort::Scenario)
}

pub fn import(map: &Path, rules: Rules, chosen: &[(String, String)], path: &Path) -> Outcome {
    let (file, unplaced) = scenario::import(map, rules, chosen)?;
    let written = file.text();
    Scenario::check_written(&written)?;
    let mut text = output::write(path, written.as_bytes(), Sort::Scenario)?;
    if !unplaced.is_empty() {
        text += "These tiles name no terrain, and were left as what lies under them, or clear:\n";
        text.extend(
            unplaced.iter().map(|(tile, &times)| {
                format!("  {tile:?}, on {}\n", english::count(times, "tile"))
            }),
        );
        text += "Give each a terrain with --terrain TILE=TERRAIN.\n";
    }
    Ok(text)
}
