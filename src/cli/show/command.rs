//! Standing orders and attachments, as text and as JSON.

use serde_json::{Value, json};

use super::Visible;
use crate::{
    ai::staff::{self, IntentReport, IntentState},
    cli::json::{duty_name, intent_json, merged},
    film::narrate,
    game::Game,
    model::{Intent, Plan, RuleSet, Unit, UnitId},
    resolver::Position,
};

/// An Hq's own intent, with what the staff would make of it in a plan that gives no orders.
struct Listed<'a> {
    hq: &'a Unit,
    intent: &'a Intent,
    report: Option<IntentReport>,
}

fn intents<'a>(visible: &Visible, game: &'a Game) -> Vec<Listed<'a>> {
    let has_staff = match game.setup().rules {
        RuleSet::Wego => !game.is_over() && !game.is_deploying(),
        RuleSet::Reactive(_) => false,
    };
    let mut listed = Vec::new();
    for &side in &visible.sides {
        let mut work = None;
        for hq in &game.position().state.rosters[side] {
            let Some(intent) = &hq.standing.intent else {
                continue;
            };
            if has_staff && work.is_none() {
                work = Some(staff::draft(&game.view(side), &Plan::default()));
            }
            let report = work.as_mut().and_then(|work| work.reports.remove(&hq.id));
            listed.push(Listed { hq, intent, report });
        }
    }
    listed
}

pub fn intent_rows(visible: &Visible, game: &Game) -> Vec<String> {
    let mut rows = Vec::new();
    for Listed { hq, intent, report } in intents(visible, game) {
        let words = narrate::intent(intent, game.setup());
        rows.push(format!("{:<10} {words}", hq.profile.key));
        if let Some(IntentReport { state, text }) = report {
            let state = match state {
                IntentState::UnderWay => "Under way",
                IntentState::Done => "Done",
                IntentState::Impossible => "Cannot be done",
            };
            rows.push(format!("{:<10} {state}. {text}", ""));
        }
    }
    rows
}

pub fn duty_rows(visible: &Visible, game: &Game) -> Vec<String> {
    let mut rows = Vec::new();
    for unit in units_in_play(visible, game) {
        if unit.standing.duty.is_some() {
            let duty = narrate::duty(unit.standing.duty);
            rows.push(format!("{:<10} {duty}", unit.profile.key));
        }
    }
    rows
}

pub fn attachment_rows(visible: &Visible, game: &Game) -> Vec<String> {
    let position = game.position();
    let mut rows = Vec::new();
    for unit in units_in_play(visible, game) {
        let Some(hq) = unit.attached_to() else {
            continue;
        };
        let mut row = format!("{:<10} to {}", unit.profile.key, key(hq, position));
        if let Some(own_hq) = unit.own_hq() {
            row += &format!(", from {}", key(own_hq, position));
        }
        rows.push(row);
    }
    rows
}

fn units_in_play<'a>(visible: &'a Visible, game: &'a Game) -> impl Iterator<Item = &'a Unit> {
    let units = game.position().units();
    units.filter(|unit| unit.is_in_play() && visible.sides.contains(&unit.side()))
}

fn key(id: UnitId, position: &Position) -> &str {
    &position.unit(id).profile.key
}

pub fn intents_json(visible: &Visible, game: &Game) -> Vec<Value> {
    let mut values = Vec::new();
    for Listed { hq, intent, report } in intents(visible, game) {
        let whose = json!({"hq": hq.profile.key, "side": game.setup().sides[hq.side()].key});
        let progress = json!({
            "state": report.as_ref().map(|report| state_name(report.state)),
            "report": report.map(|report| report.text),
        });
        values.push(merged(merged(whose, intent_json(intent)), progress));
    }
    values
}

fn state_name(state: IntentState) -> &'static str {
    match state {
        IntentState::UnderWay => "under_way",
        IntentState::Done => "done",
        IntentState::Impossible => "impossible",
    }
}

/// The fields that a WEGO unit on the ground has for these.
pub fn unit_json(unit: &Unit, position: &Position) -> Value {
    json!({
        "hq": unit.profile.hq.map(|hq| key(hq, position)),
        "own_hq": unit.own_hq().map(|hq| key(hq, position)),
        "duty": unit.standing.duty.map(duty_name),
        "declined": unit.standing.declined.map(|declined| declined.target),
    })
}
