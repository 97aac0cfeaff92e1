//! Random battles: plausible ground, and two equal forces on it.

mod country;
mod forces;
mod names;

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use self::country::Country;
use super::{
    EditableScenario, LARGEST_SIDE, Scenario,
    file::{ObjectiveFile, Rules},
    forces::MOST_UNITS,
};
use crate::model::Margins;

type Chance = Xoshiro256PlusPlus;

const SMALLEST_SIDE: usize = 6;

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
        let Self {
            width,
            height,
            units,
            seed,
            rules,
        } = *self;
        if [width, height]
            .iter()
            .any(|side| !(SMALLEST_SIDE..=LARGEST_SIDE).contains(side))
        {
            return Err(format!(
                "a generated map has from {SMALLEST_SIDE} to {LARGEST_SIDE} columns and rows"
            ));
        }
        // Aircraft count towards the limit too.
        let aircraft = if rules == Rules::Wego {
            2 * forces::MOST_WINGS
        } else {
            0
        };
        let room = (2 * forces::room(width as i32, height as i32)).min(MOST_UNITS - aircraft);
        if !(2..=room).contains(&units) {
            return Err(format!(
                "a map of {width}x{height} takes from 2 to {room} units"
            ));
        }
        let chance = &mut Chance::seed_from_u64(seed);
        let country = Country::new(width as i32, height as i32, rules, chance);
        let mut file = EditableScenario::blank(
            &format!("The battle of {}", country.middle_town()),
            rules,
            &country.map.terrain,
        );
        country.write_into(&mut file.map);
        let prize = (units as u16 / 6).clamp(3, 40);
        let objectives = country
            .objectives
            .iter()
            .map(|&(at, holder)| ObjectiveFile {
                at,
                points: Some(prize),
                held_by: holder.map(|side| file.sides[side as usize].id.clone()),
            });
        let lesser = country.landmarks.iter().map(|&at| ObjectiveFile {
            at,
            points: Some(prize * 3 / 5),
            held_by: None,
        });
        file.objectives = objectives.chain(lesser).collect();
        file.briefing =
            "Two equal forces meet, Blue from the west and Red from the east. Take the ground between them.".to_owned();
        file.turns = (6 + width.min(60) / 6) as u16;
        file.victory = Some(Margins {
            minor: 0,
            major: 2 * prize,
            decisive: 4 * prize,
        });
        file.supply_range = (rules == Rules::Wego).then_some((2 * width + height) as u16);
        forces::deploy(&mut file, &country.map, units, chance);
        Ok(file)
    }

    pub fn text(&self) -> Result<String, String> {
        let Self {
            width,
            height,
            units,
            seed,
            rules,
        } = *self;
        let rules = if rules == Rules::Reactive {
            " --rules reactive"
        } else {
            ""
        };
        let command = format!(
            "hexreel generate --size {width}x{height} --units {units} --seed {seed}{rules}"
        );
        let text = format!("// {command}\n{}", self.editable()?.text());
        Scenario::check_written(&text)?;
        Ok(text)
    }
}
