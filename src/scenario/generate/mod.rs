//! Random battles: plausible ground, and two equal forces on it.
//!
//! A seed must give the same battle in every version, so the order of random draws is fixed.

mod country;
mod forces;
mod names;
mod noise;
mod places;
mod roads;
mod terrain;

use rand::SeedableRng;

use self::country::Country;
use super::{
    EditableScenario, LARGEST_SIDE, Scenario,
    file::{ObjectiveFile, Rules},
};
use crate::{model::Margins, rng::Rng};

const SMALLEST_SIDE: usize = 6;
const BRIEFING: &str = "Two equal forces meet, Blue from the west and Red from the east. \
                        Take the ground between them.";

/// The same recipe gives the same scenario.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe {
    pub width: usize,
    pub height: usize,
    /// On both sides together.
    pub units: usize,
    pub seed: u64,
    pub rules: Rules,
}

impl Recipe {
    pub fn editable(&self) -> Result<EditableScenario, String> {
        self.check()?;
        let mut rng = Rng::seed_from_u64(self.seed);
        let country = Country::new(self.width as i32, self.height as i32, self.rules, &mut rng);
        let name = format!("The battle of {}", country.first_town());
        let mut file = EditableScenario::blank(&name, self.rules, &country.map.terrain);
        country.write_into(&mut file.map);
        file.set_heights(&country.map.heights);
        self.set_objectives(&country, &mut file);
        file.briefing = BRIEFING.to_owned();
        // A wider map takes longer to cross.
        file.turns = (6 + self.width.min(60) / 6) as u16;
        file.supply_range = match self.rules {
            // Far enough to reach anywhere, so that only the enemy cuts supply.
            Rules::Wego => Some((2 * self.width + self.height) as u16),
            Rules::Reactive => None,
        };
        forces::deploy(&mut file, &country.map, self.units, &mut rng);
        Ok(file)
    }

    /// The file, headed by the command that makes it.
    pub fn text(&self) -> Result<String, String> {
        let text = format!("// {}\n{}", self.command(), self.editable()?.text());
        Scenario::check_written(&text)?;
        Ok(text)
    }

    fn command(&self) -> String {
        let rules = match self.rules {
            Rules::Wego => "",
            Rules::Reactive => " --rules reactive",
        };
        format!(
            "hexreel generate --size {}x{} --units {} --seed {}{rules}",
            self.width, self.height, self.units, self.seed
        )
    }

    fn check(&self) -> Result<(), String> {
        let Self { width, height, .. } = *self;
        let sizes = SMALLEST_SIDE..=LARGEST_SIDE;
        if !sizes.contains(&width) || !sizes.contains(&height) {
            return Err(format!(
                "a generated map has from {SMALLEST_SIDE} to {LARGEST_SIDE} columns and rows"
            ));
        }
        let most = forces::most_units(width as i32, height as i32, self.rules);
        if !(2..=most).contains(&self.units) {
            return Err(format!(
                "a map of {width}x{height} takes from 2 to {most} units"
            ));
        }
        Ok(())
    }

    /// Objectives are worth more in a larger battle, to keep their weight against losses.
    fn set_objectives(&self, country: &Country, file: &mut EditableScenario) {
        let town_points = (self.units as u16 / 6).clamp(3, 40);
        let landmark_points = town_points * 3 / 5;
        for town in &country.objective_towns {
            let held_by = town.home_of.map(|side| file.side_file(side).id.clone());
            file.objectives.push(ObjectiveFile {
                at: town.at,
                points: Some(town_points),
                held_by,
                ..ObjectiveFile::default()
            });
        }
        for &at in &country.landmarks {
            file.objectives.push(ObjectiveFile {
                at,
                points: Some(landmark_points),
                ..ObjectiveFile::default()
            });
        }
        file.victory = Some(Margins {
            minor: 0,
            major: 2 * town_points,
            decisive: 4 * town_points,
        });
    }
}
