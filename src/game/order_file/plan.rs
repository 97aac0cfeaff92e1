//! Order files: a side's plan as it is written, with units named by their ids.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{
    id_lookup::IdLookup,
    standing::{DutyFile, IntentFile},
};
use crate::{
    knowledge::SideView,
    model::{
        Declined, Dir, Hex, Intensity, MissionKind, Mode, Order, Plan, Route, Stance, Unit, UnitId,
        Work,
    },
    planning::Router,
};

#[derive(Default, Deserialize)]
#[serde(rename = "Plan", default, deny_unknown_fields)]
pub struct PlanFile {
    split: Vec<String>,
    combine: Vec<String>,
    orders: BTreeMap<String, OrderFile>,
    stances: BTreeMap<String, Stance>,
    fuel: Vec<String>,
    ammunition: Vec<String>,
    attach: BTreeMap<String, String>,
    intents: BTreeMap<String, IntentFile>,
    duties: BTreeMap<String, DutyFile>,
    declined: BTreeMap<String, Hex>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
enum OrderFile {
    Move {
        path: Option<Vec<Hex>>,
        to: Option<Hex>,
        #[serde(default)]
        mode: Mode,
        #[serde(default)]
        wait: u16,
        #[serde(default)]
        intensity: Intensity,
        #[serde(default)]
        exit: bool,
    },
    Resume,
    Exit,
    Refit,
    Attack {
        target: Hex,
        #[serde(default)]
        intensity: Intensity,
        #[serde(default)]
        advance: bool,
    },
    Fire {
        target: Hex,
    },
    Recon {
        target: Hex,
    },
    Interdict {
        target: Hex,
    },
    CounterAir {
        target: Hex,
    },
    Raid {
        target: Hex,
    },
    DigIn,
    Breach {
        target: Hex,
    },
    Clear {
        target: Hex,
    },
    Demolish {
        side: Dir,
    },
    Repair {
        side: Dir,
    },
    Pontoon {
        side: Dir,
    },
}

impl PlanFile {
    pub fn into_plan(self, view: &SideView, lookup: &mut IdLookup) -> Plan {
        lookup.reader.refuse_repeated_keys();
        let mut plan = Plan {
            split: lookup.set("split", &self.split),
            combine: lookup.set("combine", &self.combine),
            fuel: lookup.set("fuel", &self.fuel),
            ammunition: lookup.set("ammunition", &self.ammunition),
            ..Plan::default()
        };
        for (key, stance) in self.stances {
            if let Some(id) = lookup.map_key("stances", &key) {
                plan.stances.insert(id, stance);
            }
        }
        for (key, hq) in &self.attach {
            let id = lookup.map_key("attach", key);
            let hq = lookup.map_value("attach", key, hq);
            plan.attach.extend(id.zip(hq));
        }
        for (key, intent) in self.intents {
            if let Some(id) = lookup.map_key("intents", &key) {
                plan.intents.insert(id, intent.into_intent());
            }
        }
        for (key, duty) in self.duties {
            if let Some(id) = lookup.map_key("duties", &key) {
                plan.duties.insert(id, duty.into_duty());
            }
        }

        // The rest is for the units as they will be once they are split, combined and attached.
        let regrouped = view.with_plan(&plan);
        plan.declined = read_declined(&self.declined, &regrouped, lookup);
        let router = Router::new(&regrouped);
        for (key, written) in self.orders {
            let Some(id) = lookup.map_key("orders", &key) else {
                continue;
            };
            match written.into_order(regrouped.unit(id), &router, &regrouped) {
                Ok(order) => {
                    plan.orders.insert(id, order);
                }
                Err(objection) => lookup.refuse("orders", id, &objection),
            }
        }

        for refusal in view.refusals(&plan) {
            let objection = refusal.objection.to_string();
            lookup.refuse(refusal.field.name(), refusal.unit, &objection);
        }
        plan
    }
}

fn read_declined(
    targets: &BTreeMap<String, Hex>,
    view: &SideView,
    lookup: &mut IdLookup,
) -> BTreeMap<UnitId, Declined> {
    let mut records = BTreeMap::new();
    for (key, &target) in targets {
        let Some(id) = lookup.map_key("declined", key) else {
            continue;
        };
        match view.declining(view.unit(id), target) {
            Some(declined) => {
                records.insert(id, declined);
            }
            None => lookup.refuse(
                "declined",
                id,
                "is not on the map, and has no attack to decline",
            ),
        }
    }
    records
}

impl OrderFile {
    fn into_order(self, unit: &Unit, router: &Router, view: &SideView) -> Result<Order, String> {
        Ok(match self {
            Self::Move {
                path,
                to,
                mode,
                wait,
                intensity,
                exit,
            } => {
                let path = match (path, to) {
                    (Some(path), None) => path,
                    (None, Some(to)) => find_path(unit, mode, to, router, view)?,
                    (None, None) if exit => Vec::new(),
                    _ => return Err("needs either `path` or `to` for a Move".to_owned()),
                };
                Order::Move(Route {
                    path,
                    mode,
                    wait,
                    intensity,
                    exit,
                    drafted: false,
                })
            }
            Self::Resume => Order::Move(resumed_route(unit, view)?),
            Self::Exit => Order::Exit,
            Self::Refit => Order::Refit,
            Self::Attack {
                target,
                intensity,
                advance,
            } => Order::Attack {
                target,
                intensity,
                advance,
            },
            Self::Fire { target } => Order::Fire { target },
            Self::Recon { target } => mission(MissionKind::Recon, target),
            Self::Interdict { target } => mission(MissionKind::Interdict, target),
            Self::CounterAir { target } => mission(MissionKind::CounterAir, target),
            Self::Raid { target } => mission(MissionKind::Raid, target),
            Self::DigIn => Order::DigIn,
            Self::Breach { target } => Order::Work(Work::Breach(target)),
            Self::Clear { target } => Order::Work(Work::Clear(target)),
            Self::Demolish { side } => Order::Work(Work::Demolish(side)),
            Self::Repair { side } => Order::Work(Work::Repair(side)),
            Self::Pontoon { side } => Order::Work(Work::Pontoon(side)),
        })
    }
}

fn resumed_route(unit: &Unit, view: &SideView) -> Result<Route, &'static str> {
    if unit.halted_march.is_none() {
        return Err("has no halted march to resume");
    }
    view.resumed_route(unit)
        .ok_or("knows no way to the end of its halted march")
}

fn mission(kind: MissionKind, target: Hex) -> Order {
    Order::Mission { kind, target }
}

fn find_path(
    unit: &Unit,
    mode: Mode,
    to: Hex,
    router: &Router,
    view: &SideView,
) -> Result<Vec<Hex>, String> {
    if !view.setup.map.contains(to) {
        return Err(format!("cannot move to {to}: it is off the map"));
    }
    let Some(from) = unit.at() else {
        // The plan's own check says why a unit that is not on the map cannot move.
        return Ok(vec![to]);
    };
    let way = if mode == Mode::Road { "road" } else { "way" };
    router
        .route(unit, mode, from, to)
        .ok_or_else(|| format!("knows no {way} to {to}"))
}
