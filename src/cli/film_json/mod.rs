//! The JSON of `hexreel film`. Its names are public, so they are spelt out here and not derived from the code's.

use serde_json::{Value, json};

use super::json::{contact_json, feature_json, merged};
use crate::{
    knowledge::{News, Party, Report, SideView},
    model::{
        Battle, Change, Feature, Hex, Intensity, Line, Mission, MissionKind, Order, Role, Setup,
        Side, Stores, UnitId, Verdict, Work,
        reactive::{ReactiveEvent, Share},
    },
    resolver::{Event, Position},
};

pub fn event(event: &Event, position: &Position) -> Value {
    let setup = &position.setup;
    let key = |id: UnitId| position.unit(id).profile.key.as_str();
    match event {
        Event::Unit(id, what) => change(key(*id), what),
        Event::Battle(fought) => battle(fought, |&id| Some(key(id)), setup),
        Event::Fired { at, firers, .. } => fired(*at, firers.iter().map(|&id| key(id))),
        Event::Feature {
            feature: found,
            stands,
        } => feature(*found, *stands, setup),
        Event::Mission(flown) => mission(flown, flown.asset.map(key), setup),
        Event::Stores(side, issued) => stores(*side, issued, key, setup),
        Event::Objective { index, holder } => objective(*index, *holder, setup),
        Event::Reactive(done) => reactive_event(done, key, setup),
        Event::TurnBegan(turn) => next_turn(*turn),
        Event::GameOver(verdict) => game_over(verdict, setup),
    }
}

/// A report, on the view just before it.
pub fn report(report: &Report, view: &SideView) -> Value {
    let setup = &view.setup;
    let key = |id: UnitId| view.unit(id).profile.key.as_str();
    match report {
        Report::Unit(id, what) => change(key(*id), what),
        Report::Contact(id, contact, news) => {
            let at = contact.at;
            let what = match *news {
                News::Sighted | News::Studied => json!({"kind": "sighted", "at": at}),
                News::Moved { from, why } => {
                    json!({"kind": "contact_moved", "from": from, "to": at, "why": why})
                }
                News::Hit { lost } => json!({"kind": "contact_loss", "at": at, "lost": lost}),
                News::Lost | News::Regrouped => json!({"kind": "contact_lost", "at": at}),
                News::Destroyed => json!({"kind": "contact_destroyed", "at": at}),
            };
            merged(
                merged(what, json!({"contact": id.0})),
                contact_json(contact),
            )
        }
        Report::Battle(fought) => {
            let known = |party: &Party| match *party {
                Party::Unit(id) => Some(key(id)),
                Party::Contact(id) => view
                    .knowledge
                    .contacts
                    .get(&id)?
                    .dossier
                    .as_ref()
                    .map(|dossier| dossier.key.as_str()),
                Party::Unknown => None,
            };
            battle(fought, known, setup)
        }
        Report::Fired { at, firers } => fired(*at, firers.iter().map(|&id| key(id))),
        Report::Feature {
            feature: found,
            stands,
        } => feature(*found, *stands, setup),
        Report::Mission(flown) => mission(flown, flown.asset.map(key), setup),
        Report::Stores(issued) => stores(view.side, issued, key, setup),
        Report::Objective { index, holder } => objective(*index, *holder, setup),
        Report::Destroyed(points) => {
            json!({"kind": "toll", "inflicted": points[view.side].as_f64(), "suffered": points[view.side.enemy()].as_f64()})
        }
        Report::Reactive(done) => reactive_event(done, key, setup),
        Report::TurnBegan(turn) => next_turn(*turn),
        Report::GameOver(verdict) => game_over(verdict, setup),
    }
}

fn change(unit: &str, change: &Change) -> Value {
    let (kind, fields) = match *change {
        Change::Ordered(ref given) => ("ordered", json!({"order": given.as_ref().map(order)})),
        Change::Stance(stance) => ("stance", json!({"stance": stance})),
        Change::Folded => ("regrouped", json!({})),
        Change::Formed(muster) => (
            "formed",
            json!({"at": muster.at, "strength": muster.strength}),
        ),
        Change::OutOfFuel => ("out_of_fuel", json!({})),
        Change::Delayed(by) => (
            "delayed",
            json!({"slices": by.slices(), "slow_hq": by.slow_hq, "out_of_command": by.out_of_command, "pinned": by.pinned}),
        ),
        Change::Moved { from, to, why } => ("moved", json!({"from": from, "to": to, "why": why})),
        Change::HeldUp { at, towards } => ("held_up", json!({"at": at, "to": towards})),
        Change::Halted { at, why } => ("halted", json!({"at": at, "why": why})),
        Change::Pinned => ("pinned", json!({})),
        Change::Aborted { over } => ("aborted", json!({"at": over})),
        Change::Hit {
            strength,
            lost,
            why,
        } => (
            "loss",
            json!({"lost": lost, "strength": strength, "why": why}),
        ),
        Change::Eliminated { at, why } => ("eliminated", json!({"at": at, "why": why})),
        Change::Limbered(limbered) => ("limbered", json!({"limbered": limbered})),
        Change::Blown(until) => ("blown", json!({"until": until})),
        Change::DugIn => ("dug_in", json!({})),
        Change::Worked {
            work: task,
            roll,
            needed,
        } => (
            "work",
            json!({"work": work(task), "roll": roll, "done": roll >= needed}),
        ),
        Change::Pontoons(sides) => (
            "pontoons",
            json!({"sides": sides.iter().collect::<Vec<_>>()}),
        ),
        Change::Readiness {
            readiness,
            battles,
            marching,
            rest,
        } => (
            "readiness",
            json!({"readiness": readiness, "battles": battles, "marching": marching, "rest": rest}),
        ),
        Change::Supply(state) => ("supply", json!({"supply": state.name()})),
        Change::Arrived { at, due_at } => ("arrived", json!({"at": at, "due_at": due_at})),
        Change::Dropped {
            at,
            due_at,
            readiness,
        } => (
            "arrived",
            json!({"at": at, "due_at": due_at, "by": "air", "readiness": readiness}),
        ),
        Change::ArrivalPutOff { at } => ("arrival_put_off", json!({"at": at})),
    };
    merged(json!({"kind": kind, "unit": unit}), fields)
}

fn order(order: &Order) -> &'static str {
    match *order {
        Order::Move(_) => "move",
        Order::Attack { .. } => "attack",
        Order::Fire { .. } => "fire",
        Order::Mission { kind, .. } => match kind {
            MissionKind::Recon => "recon",
            MissionKind::Interdict => "interdict",
            MissionKind::CounterAir => "counter_air",
            MissionKind::Raid => "raid",
        },
        Order::DigIn => "dig_in",
        Order::Work(task) => work(task),
    }
}

fn intensity(intensity: Intensity) -> &'static str {
    match intensity {
        Intensity::Skirmish => "skirmish",
        Intensity::Probe => "probe",
        Intensity::Assault => "assault",
        Intensity::AllOut => "all_out",
    }
}

fn work(work: Work) -> &'static str {
    match work {
        Work::Breach(_) => "breach",
        Work::Clear(_) => "clear",
        Work::Demolish(_) => "demolish",
        Work::Repair(_) => "repair",
        Work::Pontoon(_) => "pontoon",
    }
}

fn battle<'a, Who>(
    battle: &Battle<Who>,
    key: impl Fn(&Who) -> Option<&'a str>,
    setup: &Setup,
) -> Value {
    let keys = |lines: &[&Line<Who>]| {
        lines
            .iter()
            .filter_map(|line| key(&line.who))
            .collect::<Value>()
    };
    let is_target = |line: &&Line<Who>| {
        line.role == Role::Troops
            || battle
                .breakdown
                .defence
                .iter()
                .all(|it| it.role != Role::Troops)
    };
    let (defenders, support): (Vec<_>, Vec<_>) =
        battle.breakdown.defence.iter().partition(is_target);
    json!({
        "kind": "battle",
        "battle": battle.kind,
        "at": battle.at,
        "attackers": keys(&battle.breakdown.attack.iter().collect::<Vec<_>>()),
        "defenders": keys(&defenders),
        "defensive_fire": keys(&support),
        "odds": battle.odds(),
        "exact_odds": !battle.hides_enemy_figures,
        "column": setup.tables.combat.column_name(battle.column),
        "roll": battle.roll,
        "intensity": intensity(battle.intensity),
    })
}

fn reactive_event<'a>(
    reactive_event: &ReactiveEvent,
    key: impl Fn(UnitId) -> &'a str,
    setup: &Setup,
) -> Value {
    let army = |side: Side| setup.sides[side].key.as_str();
    match *reactive_event {
        ReactiveEvent::Initiative { side, rolls } => {
            let rolls = rolls.map(|rolls| {
                Side::BOTH
                    .into_iter()
                    .map(|side| (army(side), rolls[side]))
                    .collect::<Value>()
            });
            json!({"kind": "initiative", "side": army(side), "rolls": rolls})
        }
        ReactiveEvent::GoLost { side, roll, limit } => {
            json!({"kind": "go_lost", "side": army(side), "roll": roll, "limit": limit})
        }
        ReactiveEvent::Passed(side) => json!({"kind": "passed", "side": army(side)}),
        ReactiveEvent::Done(side) => json!({"kind": "done", "side": army(side)}),
        ReactiveEvent::Closed(arrival) => json!({"kind": "charge", "unit": key(arrival.unit)}),
        ReactiveEvent::Built { side, at } => {
            json!({"kind": "building", "side": army(side), "at": at})
        }
        ReactiveEvent::Lapsed { side, at } => {
            json!({"kind": "building_lapsed", "side": army(side), "at": at})
        }
        ReactiveEvent::Fought(ref combat) => {
            let keys = |shares: &[Share]| {
                shares
                    .iter()
                    .map(|share| key(share.unit))
                    .collect::<Value>()
            };
            json!({
                "kind": "battle",
                "battle": combat.name().to_lowercase(),
                "at": combat.at(),
                "targets": combat.attack.targets,
                "attackers": keys(&combat.strengths.attack),
                "defenders": keys(&combat.strengths.defence),
                "odds": combat.strengths.odds().millionths() as f64 / 1e6,
                "column": setup.rules.reactive().map(|rules| rules.tables.column_name(combat.column)),
                "dice": combat.dice,
                "roll": combat.roll,
                "result": combat.result.code(),
            })
        }
        // Bookkeeping, which the film leaves out.
        ReactiveEvent::GoBegan(_)
        | ReactiveEvent::Activated(_)
        | ReactiveEvent::Owes(_)
        | ReactiveEvent::Released(_)
        | ReactiveEvent::Aftermath(_) => Value::Null,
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
    let Mission {
        side,
        kind,
        at,
        cancelled,
        ..
    } = *mission;
    let kind = order(&Order::Mission { kind, target: at });
    json!({"kind": "mission", "mission": kind, "side": setup.sides[side].key, "unit": unit, "at": at, "cancelled": cancelled})
}

fn stores<'a>(
    side: Side,
    stores: &Stores,
    key: impl Fn(UnitId) -> &'a str,
    setup: &Setup,
) -> Value {
    let [fuel, ammunition] = [&stores.fuel, &stores.ammunition]
        .map(|stock| stock.issued.iter().map(|&id| key(id)).collect::<Value>());
    json!({"kind": "issued", "side": setup.sides[side].key, "fuel": fuel, "ammunition": ammunition})
}

fn objective(index: usize, holder: Side, setup: &Setup) -> Value {
    json!({"kind": "captured", "at": setup.objectives[index].at, "side": setup.sides[holder].key})
}

fn next_turn(turn: u16) -> Value {
    json!({"kind": "next_turn", "turn": turn})
}

fn game_over(verdict: &Verdict, setup: &Setup) -> Value {
    let (winner, grade) = verdict
        .winner
        .map(|(side, grade)| (&setup.sides[side].key, grade.name()))
        .unzip();
    json!({"kind": "game_over", "winner": winner, "grade": grade})
}
