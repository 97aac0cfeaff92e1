//! Orders, plans and missions.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{
    Declined, Dir, Duty, Hex, Intent, Replacements, Side, UnitId, reactive::ReactiveDecision,
};

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    enum_map::Enum,
)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Mode {
    #[default]
    Normal,
    Road,
    Attack,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Intensity {
    Skirmish,
    Probe,
    #[default]
    Assault,
    AllOut,
}

impl Intensity {
    pub const ORDERABLE: [Self; 3] = [Self::Probe, Self::Assault, Self::AllOut];

    pub fn lower(self) -> Self {
        match self {
            Self::AllOut => Self::Assault,
            Self::Assault => Self::Probe,
            Self::Probe | Self::Skirmish => Self::Skirmish,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Skirmish => "Skirmish",
            Self::Probe => "Probe",
            Self::Assault => "Assault",
            Self::AllOut => "All-out",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Stance {
    #[default]
    Defend,
    Hold,
    Withdraw,
}

impl Stance {
    pub const ALL: [Self; 3] = [Self::Withdraw, Self::Defend, Self::Hold];

    pub fn name(self) -> &'static str {
        match self {
            Self::Defend => "Defend",
            Self::Hold => "Hold",
            Self::Withdraw => "Withdraw",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Route {
    /// The hexes still to enter. In a plan, an empty path cancels the unit's route.
    pub path: Vec<Hex>,
    pub mode: Mode,
    /// Slices to wait before setting off.
    pub wait: u16,
    pub intensity: Intensity,
    /// The unit leaves the map at the route's end, which is one of its side's exits.
    #[serde(default)]
    pub exit: bool,
    /// The staff wrote it from an intent, and so may replace it on a later turn.
    #[serde(default)]
    pub drafted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum MissionKind {
    Recon,
    Interdict,
    CounterAir,
    Raid,
}

impl MissionKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Recon => "air reconnaissance",
            Self::Interdict => "interdiction",
            Self::CounterAir => "counter-air",
            Self::Raid => "raid",
        }
    }
}

/// An engineer's task.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Work {
    Breach(Hex),
    Clear(Hex),
    Demolish(Dir),
    Repair(Dir),
    Pontoon(Dir),
}

impl Work {
    pub fn verb_phrase(self) -> &'static str {
        match self {
            Self::Breach(_) => "breach the mines",
            Self::Clear(_) => "clear the rubble",
            Self::Demolish(_) => "blow the bridge",
            Self::Repair(_) => "repair the bridge",
            Self::Pontoon(_) => "lay a pontoon",
        }
    }

    /// The hex worked on, or the far bank, for an engineer in `from`.
    pub fn site(self, from: Hex) -> Hex {
        match self {
            Self::Breach(hex) | Self::Clear(hex) => hex,
            Self::Demolish(dir) | Self::Repair(dir) | Self::Pontoon(dir) => from.step(dir),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Order {
    Move(Route),
    Attack {
        target: Hex,
        intensity: Intensity,
        advance: bool,
    },
    Fire {
        target: Hex,
    },
    Mission {
        kind: MissionKind,
        target: Hex,
    },
    DigIn,
    Work(Work),
    /// Leave by the exit that the unit stands on. A route to an exit becomes this at its end.
    Exit,
    /// Rest, and take replacements.
    Refit,
}

impl Order {
    /// The order that cancels a route.
    pub fn stop() -> Self {
        Self::Move(Route::default())
    }

    /// What a unit is left with when given this order.
    pub fn in_effect(&self) -> Option<Self> {
        match self {
            Self::Move(route) if route.path.is_empty() => route.exit.then_some(Self::Exit),
            order => Some(order.clone()),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Decision {
    Plan(Plan),
    Go(ReactiveDecision),
    /// No history holds one, since a game's begins from the position as deployed.
    #[serde(skip)]
    Deploy(Placing, Replacements),
    /// Under the WEGO rules, in place of a plan or a deployment.
    Resign,
}

/// Where a side puts its units before the first turn. Those left out stay where they are.
pub type Placing = BTreeMap<UnitId, Hex>;

/// One side's decisions for a WEGO turn.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Plan {
    pub split: BTreeSet<UnitId>,
    pub combine: BTreeSet<UnitId>,
    pub orders: BTreeMap<UnitId, Order>,
    pub stances: BTreeMap<UnitId, Stance>,
    /// The Hqs that are handed a point of each.
    pub fuel: BTreeSet<UnitId>,
    pub ammunition: BTreeSet<UnitId>,
    /// New standing orders. `None` takes one away.
    #[serde(default)]
    pub intents: BTreeMap<UnitId, Option<Intent>>,
    #[serde(default)]
    pub duties: BTreeMap<UnitId, Option<Duty>>,
    #[serde(default)]
    pub declined: BTreeMap<UnitId, Declined>,
    /// Each unit that is put under another Hq, with that Hq.
    #[serde(default)]
    pub attach: BTreeMap<UnitId, UnitId>,
}

impl Plan {
    /// Takes out all that the plan says of one unit.
    pub fn remove_unit(&mut self, id: UnitId) {
        self.remove_plain_orders(id);
        self.intents.remove(&id);
        self.duties.remove(&id);
        self.declined.remove(&id);
        self.attach.remove(&id);
    }

    /// The same, but leaves its standing orders and its attachment.
    pub fn remove_plain_orders(&mut self, id: UnitId) {
        self.split.remove(&id);
        self.combine.remove(&id);
        self.orders.remove(&id);
        self.stances.remove(&id);
        self.fuel.remove(&id);
        self.ammunition.remove(&id);
    }
}

/// A mission over an area, for one turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Mission {
    pub side: Side,
    /// Hidden from the enemy.
    pub asset: Option<UnitId>,
    pub kind: MissionKind,
    pub at: Hex,
    /// Driven off by counter-air.
    pub cancelled: bool,
}

impl Mission {
    /// Whether this is a mission of that side and kind that is in effect.
    pub fn is(&self, side: Side, kind: MissionKind) -> bool {
        self.side == side && self.kind == kind && !self.cancelled
    }
}
