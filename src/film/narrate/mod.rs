//! Plain sentences for orders, reports and their reasons.

use crate::{
    english::{capitalised, count, list},
    knowledge::{News, Party, Report, SideView},
    model::{
        Battle, BattleKind, Change, Delay, Feature, Halt, Harm, Hex, Line, Mission, Mode, Order,
        Push, Role, Setup, Side, Step, Stores, Supply, UnitId, reactive::ReactiveEvent,
    },
};

pub fn order(order: &Order, setup: &Setup) -> String {
    let place = |hex: &Hex| setup.map.name_of(*hex);
    match order {
        Order::Move(route) => {
            let verb = match route.mode {
                Mode::Normal => "Move",
                Mode::Road => "March by road",
                Mode::Attack => "Fight through",
            };
            route
                .path
                .last()
                .map_or("Stop".to_owned(), |end| format!("{verb} to {}", place(end)))
        }
        Order::Attack { target, .. } => format!("Attack {}", place(target)),
        Order::Fire { target } => format!("Fire on {}", place(target)),
        Order::Mission { kind, target } => {
            format!("{} at {}", capitalised(kind.name()), place(target))
        }
        Order::DigIn => "Dig in".to_owned(),
        Order::Work(work) => capitalised(work.verb_phrase()),
    }
}

pub fn halt(why: Halt) -> &'static str {
    match why {
        Halt::Contact => "the enemy barred the way, and it was not attacking",
        Halt::Caution => "scouts keep out of enemy zones of control unless attacking",
        Halt::PulledBack => "it pulled back from the enemy",
        Halt::Retreated => "it was thrown back",
        Halt::Withdrew => "it withdrew under attack",
        Halt::Eliminated => "it was destroyed",
        Halt::Blocked => "the way turned out to be closed",
        Halt::Mines => "it ran into mines",
        Halt::Ambushed => "it was ambushed on the march",
        Halt::Column => "two marching columns ran into each other",
        Halt::Fought => "it stopped to fight",
        Halt::Engaged => "it was attacked at better than 1:1",
        Halt::NoEnemy => "it found nobody there",
        Halt::Friends => "friends now hold its target",
        Halt::Pinned => "it was pinned down",
        Halt::NoRoom => "it could not follow into the hex",
        Halt::Combined => "it rejoined its unit",
        Halt::Intercepted => "enemy fighters drove it off",
    }
}

fn harm(why: Harm) -> &'static str {
    match why {
        Harm::Attacking => "in the attack",
        Harm::Defending => "in defence",
        Harm::Holding => "holding at all costs",
        Harm::Cornered => "with nowhere to retreat",
        Harm::Withdrawing => "covering its withdrawal",
        Harm::Surrender => "by surrender, with no way out",
        Harm::RetreatIntoZoc => "retreating past the enemy",
        Harm::Bombardment => "under bombardment",
        Harm::Flak => "to flak",
        Harm::Mines => "in a minefield",
        Harm::Isolation => "for want of any supply",
        Harm::Drop => "in the drop",
    }
}

fn step(why: Step) -> (&'static str, &'static str) {
    match why {
        Step::Order => ("moves", "moving"),
        Step::PullBack => ("pulls back", "pulling back"),
        Step::Retreat => ("retreats", "retreating"),
        Step::Withdraw => ("withdraws", "withdrawing"),
        Step::Advance => ("advances", "advancing"),
    }
}

fn delay(delay: Delay, setup: &Setup) -> String {
    let causes = [
        (delay.slow_hq, "its Hq was slow"),
        (delay.out_of_command, "it is out of command"),
        (delay.pinned, "it is pinned"),
    ];
    let causes = causes
        .iter()
        .filter(|(slices, _)| *slices > 0)
        .map(|(_, cause)| (*cause).to_owned())
        .collect();
    format!(
        "is delayed {}: {}",
        setup.calendar.duration(delay.imposed()),
        list(causes)
    )
}

pub fn supply(state: Supply) -> &'static str {
    match state {
        Supply::Supplied => "is in supply",
        Supply::Extended => "is on extended supply: its line is too long",
        Supply::Encircled => "is encircled: it reaches only a depot or an Hq",
        Supply::Isolated => "is isolated: no supply reaches it",
    }
}

/// What a unit did, as a phrase to follow its name.
pub fn change(change: &Change, setup: &Setup) -> String {
    let place = |hex: Hex| setup.map.name_of(hex);
    match *change {
        Change::Ordered(Some(ref given)) => format!("has orders: {}", order(given, setup)),
        Change::Ordered(None) => "has no further orders".to_owned(),
        Change::Stance(stance) => format!("takes the stance {}", stance.name()),
        Change::Folded => "regroups".to_owned(),
        Change::Formed(muster) => format!("forms up at {}", place(muster.at)),
        Change::OutOfFuel => {
            "has no fuel for its road march, and goes on at normal pace".to_owned()
        }
        Change::Delayed(by) => delay(by, setup),
        Change::Moved { to, why, .. } => format!("{} to {}", step(why).0, place(to)),
        Change::HeldUp { towards, .. } => format!("is held up: no room at {}", place(towards)),
        Change::Halted { at: Some(at), why } => {
            format!("gives up its order at {}: {}", place(at), halt(why))
        }
        Change::Halted { at: None, why } => format!("gives up its mission: {}", halt(why)),
        Change::Pinned => "is pinned down".to_owned(),
        Change::Aborted { over } => format!("is turned back by flak over {}", place(over)),
        Change::Hit { lost, why, .. } => format!("loses {lost} strength {}", harm(why)),
        Change::Eliminated { why, .. } => format!("is lost {}", harm(why)),
        Change::Limbered(true) => "limbers up".to_owned(),
        Change::Limbered(false) => "unlimbers".to_owned(),
        Change::Blown(Some(until)) => {
            format!("is blown by its charge until the end of turn {until}")
        }
        Change::Blown(None) => "has rested its horses".to_owned(),
        Change::DugIn => "digs in".to_owned(),
        Change::Worked { work, roll, needed } => {
            let verb = if roll >= needed { "manages" } else { "fails" };
            format!(
                "{verb} to {} (rolled {roll}, needed {needed})",
                work.verb_phrase()
            )
        }
        Change::Pontoons(sides) if sides.is_empty() => "gives up its pontoon".to_owned(),
        Change::Pontoons(_) => "tends a pontoon".to_owned(),
        Change::Readiness {
            readiness,
            battles,
            marching,
            rest,
        } => {
            let parts = [
                (battles, "−", "fighting"),
                (marching, "−", "marching"),
                (rest, "+", "rest"),
            ];
            let parts = parts
                .iter()
                .filter(|part| part.0 > 0)
                .map(|(by, sign, cause)| format!("{sign}{by} for {cause}"));
            format!("is at readiness {readiness} ({})", list(parts.collect()))
        }
        Change::Supply(state) => supply(state).to_owned(),
        Change::Arrived { at, due_at } if at == due_at => format!("arrives at {}", place(at)),
        Change::Arrived { at, due_at } => format!(
            "arrives at {}, since {} was blocked",
            place(at),
            place(due_at)
        ),
        Change::Dropped { at, due_at, .. } if at == due_at => {
            format!("drops on its mark at {}", place(at))
        }
        Change::Dropped { at, due_at, .. } => format!(
            "drops at {}, wide of its mark at {}",
            place(at),
            place(due_at)
        ),
        Change::ArrivalPutOff { at } => {
            format!("finds no way in at {}, and waits a turn", place(at))
        }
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
        (_, Push::None) => "the defence holds",
        (_, Push::Retreat) => "the defence is pushed",
        (_, Push::Rout) => "the defence is broken",
    }
}

pub fn feature(feature: Feature, stands: bool, setup: &Setup) -> String {
    let [one, other] = feature.hexes();
    let place = setup.map.name_of(if setup.map.place_at(other).is_some() {
        other
    } else {
        one
    });
    let owner = feature
        .owner()
        .map(|side| format!(" of {}", setup.sides[side].name))
        .unwrap_or_default();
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
        (_, true) => format!("A {}{owner} is found at {place}", feature.name()),
        (_, false) => format!("The {}{owner} at {place} is destroyed", feature.name()),
    }
}

pub fn mission(mission: &Mission, flown_by: Option<&str>, setup: &Setup) -> String {
    let (kind, place) = (mission.kind.name(), setup.map.name_of(mission.at));
    let text = flown_by.map_or_else(
        || format!("Enemy {kind} at {place}"),
        |name| format!("{name}: {kind} at {place}"),
    );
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
        setup.sides[holder].name
    )
}

pub fn stores(stores: &Stores) -> String {
    let (fuel, ammunition) = (stores.fuel.issued.len(), stores.ammunition.issued.len());
    match (fuel, ammunition) {
        (_, 0) => format!("Fuel goes to {}", count(fuel, "Hq")),
        (0, _) => format!("Ammunition goes to {}", count(ammunition, "Hq")),
        _ => format!(
            "Fuel goes to {}, ammunition to {}",
            count(fuel, "Hq"),
            count(ammunition, "Hq")
        ),
    }
}

/// A Reactive deed, unless it only keeps the books.
pub fn reactive_event<'a>(
    reactive_event: &ReactiveEvent,
    name: impl Fn(UnitId) -> &'a str,
    setup: &Setup,
) -> Option<String> {
    let (army, place) = (
        |side: Side| &setup.sides[side].name,
        |hex| setup.map.name_of(hex),
    );
    Some(match *reactive_event {
        _ if reactive_event.is_bookkeeping() => return None,
        ReactiveEvent::Initiative {
            side,
            rolls: Some(rolls),
        } => {
            format!(
                "{} wins the initiative, {} to {}",
                army(side),
                rolls[side],
                rolls[side.enemy()]
            )
        }
        ReactiveEvent::Initiative { side, rolls: None } => {
            format!("{} has the initiative", army(side))
        }
        ReactiveEvent::GoLost { side, roll, limit } => {
            format!(
                "{} loses its go: it rolled {roll}, over its limit of {limit}",
                army(side)
            )
        }
        ReactiveEvent::Passed(side) => format!("{} passes", army(side)),
        ReactiveEvent::Done(side) => format!("{} is done for this turn", army(side)),
        ReactiveEvent::Closed(arrival) => format!("{} charges", name(arrival.unit)),
        ReactiveEvent::Built { side, at } => {
            format!("{} is building up an attack on {}", army(side), place(at))
        }
        ReactiveEvent::Lapsed { at, .. } => {
            format!("Nobody more can join the attack on {}", place(at))
        }
        ReactiveEvent::Fought(ref combat) => {
            let column = setup.rules.reactive()?.tables.column_name(combat.column);
            format!(
                "{} at {}, {column}, rolled {}: {}",
                combat.name(),
                place(combat.at()),
                combat.roll,
                combat.meaning()
            )
        }
        _ => return None,
    })
}

/// Who a line of a battle is, on the view just before that battle.
pub fn party(line: &Line<Party>, view: &SideView) -> String {
    view.name_of(line.who).unwrap_or_else(|| match line.role {
        Role::Troops => "Enemy troops".to_owned(),
        role => format!("Enemy {}", role.name()),
    })
}

/// A report as a sentence, on the view just before it.
pub fn report(report: &Report, view: &SideView) -> String {
    let setup = &view.setup;
    match report {
        Report::Unit(id, what) => format!("{} {}", view.unit(*id).name(), change(what, setup)),
        Report::Contact(_, contact, news) => {
            let (name, place) = (contact.name(), setup.map.name_of(contact.at));
            match *news {
                News::Sighted => format!("{name} sighted at {place}"),
                News::Moved { why, .. } => format!("{name} seen {} to {place}", step(why).1),
                News::Studied => format!("{name} identified at {place}"),
                News::Hit { lost } => format!("{name} hit for {lost} strength"),
                News::Lost => format!("{name} lost from sight at {place}"),
                News::Destroyed => format!("{name} destroyed at {place}"),
                News::Regrouped => format!("{name} at {place} is no longer tracked on its own"),
            }
        }
        Report::Battle(fought) => battle(fought, setup),
        Report::Fired { at, firers } => {
            blind_fire(firers.iter().map(|&id| view.unit(id).name()), *at, setup)
        }
        Report::Feature {
            feature: found,
            stands,
        } => feature(*found, *stands, setup),
        Report::Mission(flown) => mission(flown, flown.asset.map(|id| view.unit(id).name()), setup),
        Report::Stores(issued) => stores(issued),
        Report::Objective { index, holder } => objective(*index, *holder, setup),
        Report::Destroyed(destroyed) => {
            format!(
                "Points for losses stand at {} to {}",
                destroyed[view.side],
                destroyed[view.side.enemy()]
            )
        }
        Report::Reactive(done) => {
            reactive_event(done, |id| view.unit(id).name(), setup).unwrap_or_default()
        }
        Report::TurnBegan(turn) => format!("Turn {turn} is next"),
        Report::GameOver(verdict) => verdict.headline(setup),
    }
}
