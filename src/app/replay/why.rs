//! The card that answers "why?" for one line of the report.

use bevy_egui::egui::{RichText, Ui};

use super::report::with_hexes_unbroken;
use crate::{
    app::{
        theme::{self, muted},
        widgets::{ledger, list_row, reactive_sheet, roll_strip, wego_sheet},
    },
    film::Entry,
    knowledge::SideView,
    model::{Battle, Dice, Odds, Setup, decimal},
};

/// Returns the earlier line that was clicked.
pub fn explain(ui: &mut Ui, entry: &Entry, log: &[Entry], view: &SideView) -> Option<usize> {
    ui.spacing_mut().item_spacing.y = 2.0;
    let heading = match (&entry.battle, &entry.combat) {
        (Some(battle), _) => Some(format!(
            "{} at {}",
            battle.kind.name(),
            view.setup.map.name_of(battle.at)
        )),
        (_, Some(_)) => None,
        _ => Some(entry.question.as_ref().unwrap_or(&entry.text).clone()),
    };
    if let Some(heading) = heading {
        ui.label(theme::strong(with_hexes_unbroken(&heading), 14.0));
    }
    if entry.question.is_some() {
        ui.spacing_mut().item_spacing.y = 5.0;
        ui.label(RichText::new(format!("{}.", with_hexes_unbroken(&entry.text))).size(13.0));
    }
    for reason in &entry.why.reasons {
        ui.label(muted(with_hexes_unbroken(reason)));
    }
    let causes = entry.why.causes.iter().copied().filter(|&index| {
        let clock = view
            .setup
            .calendar
            .clock(view.turn, log[index].stamp.slice().into());
        ui.spacing_mut().button_padding = [0.0, 2.0].into();
        list_row(
            ui,
            RichText::new(format!(
                "Before it, at {clock}: {}",
                with_hexes_unbroken(&log[index].text)
            ))
            .size(12.0)
            .color(theme::GOLD),
            false,
        )
        .clicked()
    });
    let picked = causes.max();
    entry
        .battle
        .iter()
        .for_each(|battle| explain_battle(ui, battle, view));
    entry
        .combat
        .iter()
        .for_each(|combat| reactive_sheet::fought(ui, view, combat));
    ui.add_space(3.0);
    for line in &entry.sequel {
        ui.label(RichText::new(format!("{}.", with_hexes_unbroken(line))).size(12.0));
    }
    picked
}

fn explain_battle(ui: &mut Ui, battle: &Battle<String>, view: &SideView) {
    let (setup, breakdown, we_attack) =
        (&view.setup, &battle.breakdown, battle.attacker == view.side);
    for (lines, role, is_ours) in [
        (&breakdown.attack, "attack", we_attack),
        (&breakdown.defence, "defence", !we_attack),
    ] {
        let side = if is_ours {
            view.side
        } else {
            view.side.enemy()
        };
        let title = if !view.shows_both_sides() {
            format!("{} {role}", if is_ours { "Our" } else { "Their" })
        } else {
            format!("{}: {role}", setup.sides[side].name)
        };
        if battle.hides_enemy_figures && !is_ours {
            ledger(ui, theme::strong(title, 13.0), muted("not known"))
                .on_hover_text("Only a ground battle shows the enemy's figures. The column is judged from the effect");
            continue;
        }
        ledger(
            ui,
            theme::strong(title, 13.0),
            theme::strong(decimal(wego_sheet::total(lines), 1), 13.0),
        );
        wego_sheet::lines(ui, lines, |name| format!("   {name}"), is_ours);
    }
    wego_sheet::quality(ui, breakdown.quality, battle.kind, we_attack);
    let odds = match battle.odds() {
        _ if battle.hides_enemy_figures => "Odds, judged from the effect".to_owned(),
        odds if odds >= Odds::OVERWHELMING as f64 => "Odds (unopposed)".to_owned(),
        odds => format!("Odds ({})", decimal(odds, 2)),
    };
    ledger(
        ui,
        theme::strong(odds, 13.0),
        theme::strong(setup.tables.combat.column_name(battle.column), 13.0),
    );
    ui.label(muted("The roll (attacker's loss / defender's)"));
    wego_sheet::rolls(
        ui,
        setup,
        battle.kind,
        battle.intensity,
        battle.column,
        Some(battle.roll),
    );
    if !matches!(setup.dice, Dice::Fixed(_)) {
        ui.label(muted(luck(setup, battle.roll, we_attack)));
    }
}

/// A high roll is the attacker's friend.
fn luck(setup: &Setup, roll: u8, we_attack: bool) -> String {
    let share = |is_so: &dyn Fn(u8) -> bool| {
        (1..=6)
            .zip(setup.dice.chances())
            .filter(|&(other, _)| is_so(other))
            .map(|(_, times)| roll_strip::percent(times))
            .sum::<f64>()
            .abs()
    };
    let (higher, lower) = (share(&|other| other > roll), share(&|other| other < roll));
    let (better, worse) = if we_attack {
        (higher, lower)
    } else {
        (lower, higher)
    };
    format!(
        "{better:.0}% of rolls are better for {}, and {worse:.0}% worse.",
        if we_attack {
            "the attack"
        } else {
            "the defence"
        }
    )
}
