//! One decision under the Reactive rules.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::model::{Hex, UnitId};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Move {
    pub unit: UnitId,
    /// Without the unit's own hex. A reinforcement's begins with its hex of entry.
    pub path: Vec<Hex>,
    pub limber: bool,
    pub unlimber: bool,
    pub charge: bool,
    /// The unit leaves the map at the end of its path, or from where it stands if that is empty.
    #[serde(default)]
    pub exit: bool,
}

impl Move {
    pub fn along(unit: UnitId, path: Vec<Hex>) -> Self {
        Self {
            unit,
            path,
            limber: false,
            unlimber: false,
            charge: false,
            exit: false,
        }
    }
}

/// A fight or, with guns alone, a bombardment.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Attack {
    pub attackers: BTreeSet<UnitId>,
    pub targets: BTreeSet<Hex>,
    pub guns: BTreeSet<UnitId>,
    /// A lower column than the odds reach.
    pub column: Option<usize>,
}

impl Attack {
    pub fn is_bombardment(&self) -> bool {
        self.attackers.is_empty()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum ReactiveDecision {
    Move(Move),
    Attack(Attack),
    Build(Hex),
    Pass,
    Done,
    Lose(BTreeSet<UnitId>),
    Retreat { unit: UnitId, to: Hex },
    Advance { unit: UnitId, to: Hex },
    Stay,
}
