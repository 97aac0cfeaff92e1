//! Plain sentences for orders, reports and their reasons.

mod campaign;
mod clash;
mod command;
mod forces;
mod reactive;
mod story;
mod units;

pub use self::{
    campaign::carried,
    clash::{Clash, Ending, Tense},
    command::{duty, intent},
    forces::Force,
    reactive::reactive_event,
    story::{game_over, message, points, scored, weather},
    units::{Occasion, change, halt, order, supply},
};
use super::reports::{is_wading_ashore, place_of};
use crate::{
    english::{count, list},
    knowledge::{Contact, News, Party, Report, SideView},
    model::{
        Battle, BattleKind, Change, Feature, Hex, Line, Mission, Push, Setup, Side, Step, Stores,
        UnitId,
    },
};

/// A report as a sentence, on the view just before it.
pub fn report(report: &Report, view: &SideView) -> String {
    let setup = &view.setup;
    let name = |id: UnitId| view.unit(id).name();
    match report {
        Report::Unit(id, what) => {
            let phrase = change(what, view.unit(*id), name, Occasion::of(view));
            // An intent is the whole formation's.
            let is_of_formation = matches!(what, Change::Intent(_));
            let subject = if is_of_formation {
                name(*id).into()
            } else {
                view.unit(*id).title()
            };
            format!("{subject} {phrase}")
        }
        Report::Contact(_, contact, news) => contact_news(contact, *news, setup),
        Report::Battle(fought) => battle(fought, setup),
        Report::Fired { at, firers } => blind_fire(firers.iter().copied().map(name), *at, setup),
        Report::Feature {
            feature: found,
            stands,
        } => feature(*found, *stands, setup),
        Report::Mission(flown) => mission(flown, flown.asset.map(name), setup),
        Report::Stores(after) => stores(&view.stores, after, setup),
        Report::Objective { index, holder } => objective(*index, *holder, setup),
        Report::Destroyed(points) => format!(
            "Points for losses stand at {} to {}",
            points[view.side],
            points[view.side.enemy()]
        ),
        Report::Reactive(event) => {
            reactive_event(event, name, Occasion::of(view)).unwrap_or_default()
        }
        Report::TurnBegan(turn) => format!("Turn {turn} is next"),
        Report::GameOver(verdict) => game_over(verdict, setup),
        Report::Message { to, text } => message(*to, text, setup),
        Report::Scored {
            side,
            points,
            award,
        } => scored(*side, *points, *award, setup),
        Report::Weather {
            turns,
            weather: settled,
        } => weather(*turns, *settled, setup),
    }
}

/// The same as a line of the situation report. That has the map beside it, so it can give a hex by
/// its bearing from a place.
pub fn line(report: &Report, view: &SideView) -> String {
    let text = self::report(report, view);
    let Some(hex) = place_of(report, view) else {
        return text;
    };
    let map = &view.setup.map;
    let locality = map.locality(hex);
    match report {
        Report::Unit(id, _) if is_wading_ashore(report, view) => {
            format!("{} comes ashore {locality}", view.unit(*id).title())
        }
        Report::Unit(..) | Report::Contact(..) | Report::Mission(_) => text.replace(
            &format!(" at {}", map.name_of(hex)),
            &format!(" {locality}"),
        ),
        _ => text,
    }
}

fn contact_news(contact: &Contact, news: News, setup: &Setup) -> String {
    let name = contact.name();
    let place = setup.map.name_of(contact.at);
    match news {
        News::Sighted => format!("{name} sighted at {place}"),
        News::Moved { why, .. } => format!("{name} seen {} to {place}", moving(why)),
        News::Studied => format!("{name} identified at {place}"),
        News::Hit { lost } => format!("{name} hit for {lost} strength"),
        News::Lost => format!("{name} lost from sight at {place}"),
        News::Destroyed => format!("{name} destroyed at {place}"),
        News::Regrouped => format!("{name} at {place} is no longer tracked"),
    }
}

fn moving(why: Step) -> &'static str {
    match why {
        Step::Order => "moving",
        Step::PullBack => "pulling back",
        Step::Retreat => "retreating",
        Step::Withdraw => "withdrawing",
        Step::Advance => "advancing",
    }
}

/// "Set-piece attack at Isigny, 2:1", and its result.
pub fn battle<Who>(battle: &Battle<Who>, setup: &Setup) -> String {
    let column = setup.tables.combat.column_name(battle.column);
    format!(
        "{} at {}, {column}: {}",
        battle.kind.name(),
        setup.map.name_of(battle.at),
        result(battle, setup)
    )
}

pub fn result<Who>(battle: &Battle<Who>, setup: &Setup) -> &'static str {
    let outcome = battle.outcome(&setup.tables);
    match (battle.kind, outcome.push) {
        (BattleKind::AntiAir, Push::None) => "the aircraft get through",
        (BattleKind::AntiAir, _) => "the aircraft turn back",
        (BattleKind::Bombardment, _) if outcome.defender == 0 => "no effect",
        (BattleKind::Bombardment, _) => "on target",
        (_, Push::None) => "the defenders hold",
        (_, Push::Retreat) => "the defenders must retreat",
        (_, Push::Rout) => "the defenders break",
    }
}

/// Who a line of a battle is, on the view just before that battle.
pub fn party(line: &Line<Party>, view: &SideView) -> String {
    match view.name_of(line.who) {
        Some(name) => name,
        None => format!("Enemy {}", line.role.name()),
    }
}

pub fn feature(feature: Feature, stands: bool, setup: &Setup) -> String {
    let place = place_of_feature(feature, setup);
    let owner = match feature.owner() {
        Some(side) => format!(" of {}", setup.name_in_a_sentence(side)),
        None => String::new(),
    };
    match (feature, stands) {
        (Feature::Bridge(_), true) => format!("The bridge at {place} stands again"),
        (Feature::Bridge(_), false) => format!("The bridge at {place} goes down"),
        (Feature::BlownBridge(_), true) => format!("The bridge at {place} lies in ruins"),
        (Feature::BlownBridge(_), false) => {
            format!("The ruins of the bridge at {place} are cleared")
        }
        (Feature::Pontoon(_), true) => format!("A pontoon spans the river at {place}"),
        (Feature::Pontoon(_), false) => format!("The pontoon at {place} is gone"),
        (Feature::Rubble(_), true) => format!("Rubble blocks the streets of {place}"),
        (Feature::Rubble(_), false) => format!("The streets of {place} are cleared"),
        (Feature::Mines(..), true) => format!("Mines{owner} are found at {place}"),
        (Feature::Mines(..), false) => format!("The mines{owner} at {place} are breached"),
        (Feature::DropZone(..), false) => format!("The drop zone{owner} at {place} is overrun"),
        (_, true) => format!("A {}{owner} is found at {place}", feature.name()),
        (_, false) => format!("The {}{owner} at {place} is destroyed", feature.name()),
    }
}

/// A feature on a hexside is placed by whichever of its two hexes has a name.
fn place_of_feature(feature: Feature, setup: &Setup) -> String {
    let [one, other] = feature.hexes();
    if setup.map.place_at(other).is_some() {
        setup.map.name_of(other)
    } else {
        setup.map.name_of(one)
    }
}

pub fn mission(mission: &Mission, flown_by: Option<&str>, setup: &Setup) -> String {
    let kind = mission.kind.name();
    let place = setup.map.name_of(mission.at);
    let text = match flown_by {
        Some(name) => format!("{name}: {kind} at {place}"),
        None => format!("Enemy {kind} at {place}"),
    };
    if mission.cancelled {
        format!("{text}, driven off by fighters")
    } else {
        text
    }
}

pub fn blind_fire<'a>(firers: impl Iterator<Item = &'a str>, at: Hex, setup: &Setup) -> String {
    format!(
        "Fire from {} falls on {}, with no effect seen",
        list(firers.map(str::to_owned).collect()),
        setup.map.name_of(at)
    )
}

pub fn objective(index: usize, holder: Side, setup: &Setup) -> String {
    format!(
        "{} is now held by {}",
        setup.map.name_of(setup.objectives[index].at),
        setup.name_in_a_sentence(holder)
    )
}

pub fn stores(before: &Stores, after: &Stores, setup: &Setup) -> String {
    if after.has_issued_since(before) {
        issued(after)
    } else {
        story::restocked(before, after, setup)
    }
}

fn issued(stores: &Stores) -> String {
    let fuelled = count(stores.fuel.issued.len(), "Hq");
    let armed = count(stores.ammunition.issued.len(), "Hq");
    if stores.ammunition.issued.is_empty() {
        format!("Fuel goes to {fuelled}")
    } else if stores.fuel.issued.is_empty() {
        format!("Ammunition goes to {armed}")
    } else {
        format!("Fuel goes to {fuelled}, ammunition to {armed}")
    }
}
