//! The JSON of `hexreel film`.
//!
//! Its names are public. Fields and kinds of event are spelt out here, so that a rename in the code
//! does not change them. Some values are not: `why`, `stance`, `battle`, `phase`, `unit_kind` and a
//! pontoon's `sides` are the serde names of the model's enums, and `supply`, `feature`, `level`,
//! `grade` and a Reactive `battle` and `result` come from methods of the model, such as `name`.
//! Changing one of those changes the JSON.

mod reactive;
mod story;
mod units;

use serde_json::{Value, json};

use super::json::{contact_json, feature_json, merged};
use crate::{
    knowledge::{Contact, ContactId, News, Party, Report, SideView},
    model::{
        Battle, Feature, Hex, Intensity, Mission, PerSide, Role, Setup, Side, Stores, UnitId,
        Verdict,
    },
    resolver::{Event, Position},
};

/// `earlier` are the stores just before the event.
pub fn event(event: &Event, position: &Position, earlier: &PerSide<Stores>) -> Value {
    let setup = &position.setup;
    let key = |id: UnitId| position.unit(id).profile.key.as_str();
    match event {
        Event::Unit(id, what) => units::change(*id, what, key),
        Event::Battle(fought) => battle(fought, |&id| Some(key(id)), setup),
        Event::Fired { at, firers, .. } => fired(*at, firers.iter().copied().map(key)),
        Event::Feature {
            feature: found,
            stands,
        } => feature(*found, *stands, setup),
        Event::Mission(flown) => mission(flown, flown.asset.map(key), setup),
        Event::Stores(side, after) => stores(*side, &earlier[*side], after, key, setup),
        Event::Objective { index, holder } => objective(*index, *holder, setup),
        Event::Reactive(done) => reactive::event(done, key, setup),
        Event::TurnBegan(turn) => next_turn(*turn),
        Event::GameOver(verdict) => game_over(verdict, setup),
        Event::Message { to, text } => story::message(*to, text, setup),
        Event::Scored {
            side,
            points,
            award,
        } => story::scored(*side, *points, *award, setup),
        Event::Weather { turns, weather } => story::weather(*turns, *weather),
        Event::StoryFired(index) => story::fired(*index),
    }
}

/// A report, on the view just before it.
pub fn report(report: &Report, view: &SideView) -> Value {
    let setup = &view.setup;
    let key = |id: UnitId| view.unit(id).profile.key.as_str();
    match report {
        Report::Unit(id, what) => units::change(*id, what, key),
        Report::Contact(id, contact, news) => contact_news(*id, contact, *news),
        Report::Battle(fought) => battle(fought, |&party| known_key(party, view), setup),
        Report::Fired { at, firers } => fired(*at, firers.iter().copied().map(key)),
        Report::Feature {
            feature: found,
            stands,
        } => feature(*found, *stands, setup),
        Report::Mission(flown) => mission(flown, flown.asset.map(key), setup),
        Report::Stores(after) => stores(view.side, &view.stores, after, key, setup),
        Report::Objective { index, holder } => objective(*index, *holder, setup),
        Report::Destroyed(points) => json!({
            "kind": "toll",
            "inflicted": points[view.side].as_f64(),
            "suffered": points[view.side.enemy()].as_f64(),
        }),
        Report::Reactive(done) => reactive::event(done, key, setup),
        Report::TurnBegan(turn) => next_turn(*turn),
        Report::GameOver(verdict) => game_over(verdict, setup),
        Report::Message { to, text } => story::message(*to, text, setup),
        Report::Scored {
            side,
            points,
            award,
        } => story::scored(*side, *points, *award, setup),
        Report::Weather { turns, weather } => story::weather(*turns, *weather),
    }
}

fn contact_news(id: ContactId, contact: &Contact, news: News) -> Value {
    let at = contact.at;
    let mut value = match news {
        News::Sighted | News::Studied => json!({"kind": "sighted", "at": at}),
        News::Moved { from, why } => {
            json!({"kind": "contact_moved", "from": from, "to": at, "why": why})
        }
        News::Hit { lost } => json!({"kind": "contact_loss", "at": at, "lost": lost}),
        News::Lost | News::Regrouped => json!({"kind": "contact_lost", "at": at}),
        News::Destroyed => json!({"kind": "contact_destroyed", "at": at}),
    };
    value["contact"] = json!(id.0);
    merged(value, contact_json(contact))
}

/// The id of someone in a battle, if the side knows it.
fn known_key(party: Party, view: &SideView) -> Option<&str> {
    match party {
        Party::Unit(id) => Some(&view.unit(id).profile.key),
        Party::Contact(id) => {
            let contact = view.knowledge.contacts.get(&id)?;
            Some(&contact.dossier.as_ref()?.key)
        }
        Party::Unknown => None,
    }
}

/// Anyone whose `key` is unknown is left out.
fn battle<'a, Who>(
    battle: &Battle<Who>,
    key: impl Fn(&Who) -> Option<&'a str>,
    setup: &Setup,
) -> Value {
    let attack = &battle.breakdown.attack;
    let attackers: Vec<&str> = attack.iter().filter_map(|line| key(&line.who)).collect();
    // Where no troops defend, the guns or aircraft are themselves the defenders.
    let defence = &battle.breakdown.defence;
    let has_troops = defence.iter().any(|line| line.role == Role::Troops);
    let mut defenders = Vec::new();
    let mut defensive_fire = Vec::new();
    for line in defence {
        if has_troops && line.role != Role::Troops {
            defensive_fire.extend(key(&line.who));
        } else {
            defenders.extend(key(&line.who));
        }
    }
    json!({
        "kind": "battle",
        "battle": battle.kind,
        "at": battle.at,
        "attackers": attackers,
        "defenders": defenders,
        "defensive_fire": defensive_fire,
        "odds": battle.odds(),
        "exact_odds": !battle.hides_enemy_figures,
        "column": setup.tables.combat.column_name(battle.column),
        "roll": battle.roll,
        "intensity": intensity(battle.intensity),
    })
}

fn intensity(intensity: Intensity) -> &'static str {
    match intensity {
        Intensity::Skirmish => "skirmish",
        Intensity::Probe => "probe",
        Intensity::Assault => "assault",
        Intensity::AllOut => "all_out",
    }
}

fn fired<'a>(at: Hex, firers: impl Iterator<Item = &'a str>) -> Value {
    json!({"kind": "fired", "at": at, "units": firers.collect::<Value>()})
}

fn feature(feature: Feature, stands: bool, setup: &Setup) -> Value {
    merged(
        json!({"kind": "feature", "stands": stands}),
        feature_json(feature, "feature", setup),
    )
}

fn mission(mission: &Mission, unit: Option<&str>, setup: &Setup) -> Value {
    json!({
        "kind": "mission",
        "mission": units::mission_name(mission.kind),
        "side": setup.sides[mission.side].key,
        "unit": unit,
        "at": mission.at,
        "cancelled": mission.cancelled,
    })
}

fn stores<'a>(
    side: Side,
    before: &Stores,
    stores: &Stores,
    key: impl Fn(UnitId) -> &'a str,
    setup: &Setup,
) -> Value {
    if !stores.has_issued_since(before) {
        return story::restocked(side, before, stores, setup);
    }
    let fuel: Value = stores.fuel.issued.iter().copied().map(&key).collect();
    let ammunition: Value = stores.ammunition.issued.iter().copied().map(&key).collect();
    json!({"kind": "issued", "side": setup.sides[side].key, "fuel": fuel, "ammunition": ammunition})
}

fn objective(index: usize, holder: Side, setup: &Setup) -> Value {
    json!({"kind": "captured", "at": setup.objectives[index].at, "side": setup.sides[holder].key})
}

fn next_turn(turn: u16) -> Value {
    json!({"kind": "next_turn", "turn": turn})
}

fn game_over(verdict: &Verdict, setup: &Setup) -> Value {
    let winner = verdict.winner.map(|(side, _)| &setup.sides[side].key);
    let grade = verdict.winner.map(|(_, grade)| grade.name());
    let result = json!({"kind": "game_over", "winner": winner, "grade": grade});
    merged(result, story::sudden_end(verdict, setup))
}
