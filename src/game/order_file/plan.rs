//! Order files: a side's plan as it is written, with units named by their ids.

use std::{fmt, marker::PhantomData};

use serde::{Deserialize, Deserializer, de};

use super::id_lookup::IdLookup;
use crate::{
    knowledge::SideView,
    model::{Dir, Hex, Intensity, MissionKind, Mode, Order, Plan, Route, Stance, Unit, Work},
    planning::Router,
};

#[derive(Default, Deserialize)]
#[serde(rename = "Plan", default, deny_unknown_fields)]
pub struct PlanFile {
    split: Vec<String>,
    combine: Vec<String>,
    orders: Entries<OrderFile>,
    stances: Entries<Stance>,
    fuel: Vec<String>,
    ammunition: Vec<String>,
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
    },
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

/// A map with its duplicate keys kept, so that they can be refused.
struct Entries<T>(Vec<(String, T)>);

impl<T> Default for Entries<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Entries<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Collector<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> de::Visitor<'de> for Collector<T> {
            type Value = Entries<T>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a map by unit id")
            }

            fn visit_map<A: de::MapAccess<'de>>(self, mut map: A) -> Result<Entries<T>, A::Error> {
                std::iter::from_fn(|| map.next_entry().transpose())
                    .collect::<Result<_, _>>()
                    .map(Entries)
            }
        }
        deserializer.deserialize_map(Collector(PhantomData))
    }
}

impl PlanFile {
    pub fn into_plan(self, view: &SideView, lookup: &mut IdLookup) -> Plan {
        let mut plan = Plan {
            split: lookup.set("split", &self.split),
            combine: lookup.set("combine", &self.combine),
            fuel: lookup.set("fuel", &self.fuel),
            ammunition: lookup.set("ammunition", &self.ammunition),
            stances: lookup
                .entries("stances", self.stances.0)
                .into_iter()
                .map(|(id, _, stance)| (id, stance))
                .collect(),
            ..Plan::default()
        };
        let regrouped = view.with_plan(&plan);
        let router = Router::new(&regrouped);
        for (id, field_path, written) in lookup.entries("orders", self.orders.0) {
            match written.into_order(regrouped.unit(id), &router, &regrouped) {
                Ok(order) => drop(plan.orders.insert(id, order)),
                Err(objection) => lookup.refuse(&field_path, id, &objection),
            }
        }
        for refusal in view.refusals(&plan) {
            lookup.refuse(
                &lookup.path_of(refusal.field.name(), refusal.unit),
                refusal.unit,
                &refusal.objection.to_string(),
            );
        }
        plan
    }
}

impl OrderFile {
    fn into_order(self, unit: &Unit, router: &Router, view: &SideView) -> Result<Order, String> {
        let mission = |kind, target| Order::Mission { kind, target };
        Ok(match self {
            Self::Move {
                path,
                to,
                mode,
                wait,
                intensity,
            } => {
                let path = match (path, to, unit.at()) {
                    (Some(path), None, _) => path,
                    (None, Some(to), _) if !view.setup.map.contains(to) => {
                        return Err(format!("cannot move to {to}: it is off the map"));
                    }
                    (None, Some(to), Some(from)) => {
                        let way = if mode == Mode::Road { "road" } else { "way" };
                        router
                            .route(unit, mode, from, to)
                            .ok_or_else(|| format!("knows no {way} to {to}"))?
                    }
                    // The plan's own check says why a unit that is not on the map cannot move.
                    (None, Some(to), None) => vec![to],
                    _ => return Err("needs either `path` or `to` for a Move".to_owned()),
                };
                Order::Move(Route {
                    path,
                    mode,
                    wait,
                    intensity,
                })
            }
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
