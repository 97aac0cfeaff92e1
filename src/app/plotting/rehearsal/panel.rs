//! A rehearsal's side panel: the guess at what the enemy does, and the results of the trials.

use std::{collections::BTreeMap, mem};

use bevy_egui::egui::{RichText, Ui};

use super::{GOOD_CHANCE, LEAST_CHANCE_SHOWN, percent};
use crate::{
    ai::rehearsal::{Guess, Outlook, Prospect},
    app::{
        theme::{self, muted},
        widgets::{Choice, choices, ledger, section},
    },
    knowledge::SideView,
    model::{Supply, Unit},
};

/// A smaller mean loss of strength would be printed as 0.
const LEAST_LOSS_SHOWN: f64 = 0.5;
const ENDS_EXPLAINED: &str = "A faint counter marks where a unit is likeliest to go, and tinted hexes where else it may end.";

pub fn guess_buttons(ui: &mut Ui, guess: &mut Guess) {
    ui.label(theme::serif("Suppose that the enemy", 21.0));
    let guesses = [
        Guess::Holds,
        Guess::Advances,
        Guess::Strikes,
        Guess::Sketch(BTreeMap::new()),
    ];
    let options = guesses.map(|option| guess_choice(option, guess));
    if let Some(chosen) = choices(ui, 2, options)
        && mem::discriminant(&chosen) != mem::discriminant(guess)
    {
        *guess = chosen;
    }
    let note = match guess {
        Guess::Sketch(_) => "Click an enemy counter, then where it goes. Then press play.",
        Guess::Holds | Guess::Advances | Guess::Strikes => {
            "Only the enemies that you know of take part, and the dice are not the game's."
        }
    };
    ui.label(muted(note));
}

fn guess_choice(option: Guess, current: &Guess) -> Choice<Guess> {
    let label = match option {
        Guess::Holds => "Holds",
        Guess::Advances => "Advances",
        Guess::Strikes => "Strikes at us",
        Guess::Sketch(_) => "Moves as I sketch",
    };
    let tip = match option {
        Guess::Holds => "It stays where it was seen, and its guns fire",
        Guess::Advances => "It makes for the objectives that it lacks",
        Guess::Strikes => "It closes with our nearest units",
        Guess::Sketch(_) => "You draw its moves on the map",
    };
    // A sketch is the same choice whatever has been drawn.
    let is_chosen = mem::discriminant(&option) == mem::discriminant(current);
    Choice::new(option, label, tip).chosen(is_chosen)
}

pub fn summary(ui: &mut Ui, outlook: &Outlook, view: &SideView) {
    let map = &view.setup.map;
    section(ui, &format!("Over {} trials", outlook.trials));
    let tip = "A side scores an enemy unit's size for every 100 strength that it loses";
    let gained = format!("{:.1}", outlook.their_losses);
    let conceded = format!("{:.1}", outlook.our_losses);
    ledger(ui, "Victory points for their losses", gained).on_hover_text(tip);
    ledger(ui, "Victory points to them for ours", conceded).on_hover_text(tip);
    for (&hex, &share) in &outlook.takes {
        let colour = if share >= GOOD_CHANCE {
            theme::GOOD
        } else {
            theme::BAD
        };
        let chance = RichText::new(percent(share)).color(colour);
        ledger(ui, format!("We take {}", map.name_of(hex)), chance);
    }
    let jams = outlook.jams.values();
    let jams = jams.filter(|&&share| share >= LEAST_CHANCE_SHOWN).count();
    if jams > 0 {
        let count = RichText::new(jams.to_string()).color(theme::GOLD);
        ledger(ui, "Likely jams, marked on the map", count);
    }
    ui.label(muted(ENDS_EXPLAINED));
    unit_lines(ui, outlook, view);
}

/// Only those to whom something may happen, and the hardest hit first.
fn unit_lines(ui: &mut Ui, outlook: &Outlook, view: &SideView) {
    let mut prospects = Vec::from_iter(&outlook.units);
    prospects.retain(|&(&id, prospect)| !notes(view.unit(id), prospect).is_empty());
    prospects.sort_by(|(_, one), (_, other)| other.loss.total_cmp(&one.loss));
    if !prospects.is_empty() {
        section(ui, "What it may cost each unit");
    }
    for (&id, prospect) in prospects {
        let unit = view.unit(id);
        let colour = if risks(unit, prospect).is_empty() {
            theme::MUTED
        } else {
            theme::GOLD
        };
        ui.label(theme::strong(unit.name(), 12.5));
        ui.add_space(-4.0);
        ui.label(muted(notes(unit, prospect).join("  ·  ")).color(colour));
    }
}

fn notes(unit: &Unit, prospect: &Prospect) -> Vec<String> {
    let mut notes = Vec::new();
    if prospect.loss >= LEAST_LOSS_SHOWN {
        notes.push(format!("loses {:.0} strength", prospect.loss));
    }
    if prospect.exited >= LEAST_CHANCE_SHOWN {
        notes.push(format!("exits {}", percent(prospect.exited)));
    }
    notes.extend(risks(unit, prospect));
    notes
}

/// It is no news that a unit which is out of supply stays so.
fn risks(unit: &Unit, prospect: &Prospect) -> Vec<String> {
    let mut risks = Vec::new();
    if prospect.destroyed >= LEAST_CHANCE_SHOWN {
        risks.push(format!("destroyed {}", percent(prospect.destroyed)));
    }
    if prospect.out_of_supply >= LEAST_CHANCE_SHOWN && unit.supply == Supply::Supplied {
        risks.push(format!("out of supply {}", percent(prospect.out_of_supply)));
    }
    risks
}
