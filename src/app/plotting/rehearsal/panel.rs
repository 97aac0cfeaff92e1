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
    model::Unit,
};

/// A smaller mean loss of strength would be printed as 0.
const LEAST_LOSS_SHOWN: f64 = 0.5;

pub fn guess_buttons(ui: &mut Ui, guess: &mut Guess) {
    ui.label(theme::serif("Suppose that the enemy", 21.0));
    let guesses = [
        Guess::Holds,
        Guess::Advances,
        Guess::Strikes,
        Guess::Sketch(BTreeMap::new()),
    ];
    let options = guesses.map(|option| guess_choice(option, guess));
    if let Some(chosen) = choices(ui, 2, options) {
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
    let losses = format!("{:.1} : {:.1}", outlook.our_losses, outlook.their_losses);
    ledger(ui, "Expected loss, ours : theirs", losses).on_hover_text("In victory points");
    for (&hex, &share) in &outlook.takes {
        let colour = if share >= GOOD_CHANCE {
            theme::GOOD
        } else {
            theme::BAD
        };
        let chance = RichText::new(percent(share)).color(colour);
        ledger(ui, format!("We take {}", map.name_of(hex)), chance);
    }
    for (&hex, &share) in &outlook.jams {
        if share >= LEAST_CHANCE_SHOWN {
            let chance = RichText::new(percent(share)).color(theme::GOLD);
            ledger(ui, format!("A jam at {}", map.name_of(hex)), chance);
        }
    }
    section(ui, "Where each unit probably ends");
    for (&id, prospect) in &outlook.units {
        unit_lines(ui, view.unit(id), prospect, view);
    }
}

fn unit_lines(ui: &mut Ui, unit: &Unit, prospect: &Prospect, view: &SideView) {
    let mut notes = Vec::new();
    if let Some((hex, share)) = prospect.likeliest_end() {
        let place = view.setup.map.name_of(hex);
        notes.push(format!("{place}, {}", percent(share)));
    }
    if prospect.exited >= LEAST_CHANCE_SHOWN {
        notes.push(format!("exits {}", percent(prospect.exited)));
    }
    if prospect.loss >= LEAST_LOSS_SHOWN {
        notes.push(format!("loses {:.0}", prospect.loss));
    }
    let risks = risks(prospect);
    let colour = if risks.is_empty() {
        theme::MUTED
    } else {
        theme::GOLD
    };
    notes.extend(risks);
    ui.label(theme::strong(unit.name(), 12.5));
    ui.add_space(-4.0);
    ui.label(muted(notes.join("  ·  ")).color(colour));
}

fn risks(prospect: &Prospect) -> Vec<String> {
    let mut risks = Vec::new();
    if prospect.destroyed >= LEAST_CHANCE_SHOWN {
        risks.push(format!("destroyed {}", percent(prospect.destroyed)));
    }
    if prospect.out_of_supply >= LEAST_CHANCE_SHOWN {
        risks.push(format!("out of supply {}", percent(prospect.out_of_supply)));
    }
    risks
}
