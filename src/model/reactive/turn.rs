//! Where a Reactive turn has got to, and the events that move it on. Both sides know all of it.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Combat;
use crate::model::{Hex, PerSide, Side, UnitId};

/// A unit that has just moved into contact. Its side must fight there or build before the go ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Arrival {
    pub unit: UnitId,
    pub charges: bool,
}

/// What the loser of a combat must give up. It is saved as a pair.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "(BTreeSet<UnitId>, u32)", into = "(BTreeSet<UnitId>, u32)")]
pub struct LossesDue {
    pub among: BTreeSet<UnitId>,
    /// In printed strength.
    pub at_least: u32,
}

impl From<(BTreeSet<UnitId>, u32)> for LossesDue {
    fn from((among, at_least): (BTreeSet<UnitId>, u32)) -> Self {
        Self { among, at_least }
    }
}

impl From<LossesDue> for (BTreeSet<UnitId>, u32) {
    fn from(losses: LossesDue) -> Self {
        (losses.among, losses.at_least)
    }
}

/// What is still to be settled after a combat, in the order of the fields.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Aftermath {
    #[serde(rename = "toll")]
    #[cfg_attr(test, schemars(with = "Option<(BTreeSet<UnitId>, u32)>"))]
    pub losses: Option<LossesDue>,
    pub retreating: BTreeSet<UnitId>,
    /// Retreats into full hexes, each waiting for a friend there to make room.
    pub chain: Vec<(UnitId, Hex)>,
    pub winners: BTreeSet<UnitId>,
    /// The hexes that the losers fought from.
    pub ground: BTreeSet<Hex>,
    /// A winner that charged, and so must be the one to advance.
    pub charger: Option<UnitId>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct ReactiveTurn {
    pub initiative: Side,
    pub to_act: Side,
    /// The goes that each side has been offered.
    pub goes: PerSide<u32>,
    pub activations: PerSide<u16>,
    pub done: PerSide<bool>,
    /// The side's last go was passed, or lost on the dice.
    pub idled: PerSide<bool>,
    pub moved: BTreeSet<UnitId>,
    pub attacked: BTreeSet<UnitId>,
    /// The units that have defended in a fight. Artillery counts only the first time.
    pub defended: BTreeSet<UnitId>,
    pub owing: BTreeSet<UnitId>,
    pub building: BTreeSet<(Side, Hex)>,
    /// The hexes that each side has attacked, once for each attack.
    pub struck: Vec<(Side, Hex)>,
    pub arrival: Option<Arrival>,
    pub aftermath: Option<Aftermath>,
    /// The activations that an event has given a side, in place of the scenario's. They last.
    #[serde(default)]
    pub limits: PerSide<Option<u16>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum ReactiveEvent {
    /// The rolls are missing if the scenario fixed it.
    Initiative {
        side: Side,
        rolls: Option<PerSide<u8>>,
    },
    GoBegan(Side),
    GoLost {
        side: Side,
        roll: u8,
        limit: u16,
    },
    Passed(Side),
    Done(Side),
    Activated(UnitId),
    Closed(Arrival),
    Built {
        side: Side,
        at: Hex,
    },
    Lapsed {
        side: Side,
        at: Hex,
    },
    Owes(UnitId),
    Released(UnitId),
    Fought(Box<Combat>),
    Aftermath(Option<Aftermath>),
    Limited {
        side: Side,
        units: u16,
    },
    /// A formation's losses have passed what its morale bears.
    Shaken {
        side: Side,
        formation: String,
    },
}

impl ReactiveEvent {
    /// Whether it only keeps the state up to date, and is not worth telling a player.
    pub fn is_bookkeeping(&self) -> bool {
        matches!(
            self,
            Self::GoBegan(_)
                | Self::Activated(_)
                | Self::Closed(Arrival { charges: false, .. })
                | Self::Owes(_)
                | Self::Released(_)
                | Self::Aftermath(_)
        )
    }
}

impl ReactiveTurn {
    pub fn has_acted(&self, unit: UnitId) -> bool {
        self.moved.contains(&unit) || self.attacked.contains(&unit)
    }

    pub fn begin_turn(&mut self) {
        *self = Self {
            initiative: self.initiative,
            to_act: self.initiative,
            limits: self.limits,
            ..Self::default()
        };
    }

    pub fn apply(&mut self, event: &ReactiveEvent) {
        match *event {
            ReactiveEvent::Initiative { side, .. } => self.initiative = side,
            ReactiveEvent::GoBegan(side) => {
                self.to_act = side;
                self.goes[side] += 1;
            }
            ReactiveEvent::GoLost { side, .. } | ReactiveEvent::Passed(side) => {
                self.idled[side] = true;
            }
            ReactiveEvent::Done(side) => self.done[side] = true,
            ReactiveEvent::Activated(unit) => {
                self.moved.insert(unit);
                self.activations[unit.side()] += 1;
                self.idled[unit.side()] = false;
            }
            ReactiveEvent::Closed(arrival) => self.arrival = Some(arrival),
            ReactiveEvent::Built { side, at } => {
                self.building.insert((side, at));
                self.arrival = None;
            }
            ReactiveEvent::Lapsed { side, at } => {
                self.building.remove(&(side, at));
            }
            ReactiveEvent::Owes(unit) => {
                self.owing.insert(unit);
            }
            ReactiveEvent::Released(unit) => {
                self.owing.remove(&unit);
            }
            ReactiveEvent::Fought(ref combat) => self.record_combat(combat),
            ReactiveEvent::Aftermath(ref aftermath) => self.aftermath.clone_from(aftermath),
            ReactiveEvent::Limited { side, units } => self.limits[side] = Some(units),
            ReactiveEvent::Shaken { .. } => {}
        }
    }

    fn record_combat(&mut self, combat: &Combat) {
        let side = combat.side;
        let attack = &combat.attack;
        self.attacked.extend(&attack.attackers);
        self.attacked.extend(&attack.guns);
        self.owing.retain(|unit| !attack.attackers.contains(unit));
        for &target in &attack.targets {
            self.struck.push((side, target));
        }
        self.arrival = None;
        self.idled[side] = false;
        if attack.is_bombardment() {
            self.activations[side] += attack.guns.len() as u16;
            return;
        }
        for share in &combat.strengths.defence {
            self.defended.insert(share.unit);
        }
        for &target in &attack.targets {
            self.building.remove(&(side, target));
        }
    }
}
