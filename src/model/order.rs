//! Orders, plans, missions, and the stores that a plan hands out.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Dir, Hex, Side, Stage, Unit, UnitId, reactive::Go};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Mode {
    #[default]
    Normal,
    Road,
    Attack,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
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
        ["Skirmish", "Probe", "Assault", "All-out"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Stance {
    #[default]
    Defend,
    Hold,
    Withdraw,
}

impl Stance {
    pub const ALL: [Self; 3] = [Self::Withdraw, Self::Defend, Self::Hold];

    pub fn name(self) -> &'static str {
        ["Defend", "Hold", "Withdraw"][self as usize]
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Route {
    /// The hexes still to enter. In a plan, an empty path cancels the unit's route.
    pub path: Vec<Hex>,
    pub mode: Mode,
    /// Slices to wait before setting off.
    pub wait: u16,
    pub intensity: Intensity,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum MissionKind {
    Recon,
    Interdict,
    CounterAir,
    Raid,
}

impl MissionKind {
    pub fn name(self) -> &'static str {
        ["air reconnaissance", "interdiction", "counter-air", "raid"][self as usize]
    }
}

/// An engineer's task.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
pub enum Order {
    Move(Route),
    Attack { target: Hex, intensity: Intensity, advance: bool },
    Fire { target: Hex },
    Mission { kind: MissionKind, target: Hex },
    DigIn,
    Work(Work),
}

impl Order {
    /// The order that cancels a route.
    pub fn stop() -> Self {
        Self::Move(Route::default())
    }

    /// What a unit is left with when given this order.
    pub fn standing(&self) -> Option<Self> {
        (!matches!(self, Self::Move(route) if route.path.is_empty())).then(|| self.clone())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Decision {
    Plan(Plan),
    Go(Go),
}

/// One side's decisions for a WEGO turn.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    pub split: BTreeSet<UnitId>,
    pub combine: BTreeSet<UnitId>,
    pub orders: BTreeMap<UnitId, Order>,
    pub stances: BTreeMap<UnitId, Stance>,
    /// The Hqs that are handed a point of each.
    pub fuel: BTreeSet<UnitId>,
    pub ammunition: BTreeSet<UnitId>,
}

/// A mission over an area, for one turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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

    pub fn radius(&self, stage: &Stage) -> u32 {
        stage.tables.missions[&self.kind].radius.into()
    }

    pub fn covers(&self, stage: &Stage, hex: Hex) -> bool {
        self.at.distance(hex) <= self.radius(stage)
    }

    pub fn area<'a>(&self, stage: &'a Stage) -> impl Iterator<Item = Hex> + use<'a> {
        stage.map.terrain.within(self.at, self.radius(stage))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stock {
    /// `None` if the scenario does not ration it.
    pub left: Option<u16>,
    /// The Hqs that have it this turn.
    pub issued: BTreeSet<UnitId>,
}

impl Stock {
    fn after_issuing(&self, hqs: &BTreeSet<UnitId>) -> Self {
        Self { left: self.left.map(|left| left.saturating_sub(hqs.len() as u16)), issued: hqs.clone() }
    }

    fn reaches(&self, unit: &Unit) -> bool {
        unit.formation().is_some_and(|hq| self.issued.contains(&hq))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stores {
    pub fuel: Stock,
    pub ammunition: Stock,
}

impl Stores {
    pub fn after(&self, plan: &Plan) -> Self {
        Self { fuel: self.fuel.after_issuing(&plan.fuel), ammunition: self.ammunition.after_issuing(&plan.ammunition) }
    }

    pub fn needs_fuel(&self, unit: &Unit) -> bool {
        self.fuel.left.is_some() && unit.profile.class.is_vehicle() && unit.formation().is_some()
    }

    pub fn can_march(&self, unit: &Unit) -> bool {
        !self.needs_fuel(unit) || self.fuel.reaches(unit)
    }

    pub fn has_ammunition(&self, unit: &Unit) -> bool {
        self.ammunition.reaches(unit)
    }

    /// What was issued is gone, used or not.
    pub fn begin_turn(&mut self) {
        self.fuel.issued.clear();
        self.ammunition.issued.clear();
    }
}

/// How well the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
pub enum Level {
    Easy,
    Normal,
    Hard,
}

impl Level {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    pub fn name(self) -> &'static str {
        ["Easy", "Normal", "Hard"][self as usize]
    }
}
