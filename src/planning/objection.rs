//! Why a WEGO order is not legal.

use std::fmt;

use crate::model::{
    Dir, Hex, Intensity, Kind, LONGEST_LINE, MOST_ATTACHED, MOST_LINE_POINTS, MissionKind, Terrain,
    UnitId, Work,
};

/// One thing that is wrong with a plan.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{unit_name} {objection}")]
pub struct Refusal {
    pub field: PlanField,
    pub unit: UnitId,
    pub unit_name: String,
    pub objection: Objection,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlanField {
    Split,
    Combine,
    Orders,
    Stances,
    Fuel,
    Ammunition,
    Attach,
    Intents,
    Duties,
    Declined,
}

impl PlanField {
    /// As an order file spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Split => "split",
            Self::Combine => "combine",
            Self::Orders => "orders",
            Self::Stances => "stances",
            Self::Fuel => "fuel",
            Self::Ammunition => "ammunition",
            Self::Attach => "attach",
            Self::Intents => "intents",
            Self::Duties => "duties",
            Self::Declined => "declined",
        }
    }
}

impl fmt::Display for PlanField {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Its text is a phrase that follows the unit's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Objection {
    /// An enemy's unit gets the same answer as one that does not exist.
    #[error("does not belong to this side")]
    NotOurs,
    #[error("has not arrived yet")]
    NotArrived,
    #[error("has been eliminated")]
    Eliminated,
    #[error("has left the map")]
    Exited,
    #[error("has been withdrawn")]
    Withdrawn,
    #[error("is fixed until it is released or attacked")]
    Fixed,
    #[error("is a part of a unit that is not split")]
    PartOfWhole,
    #[error("is split; give orders to its parts")]
    IsSplit,
    #[error("has no parts to split into")]
    NoParts,
    #[error("cannot both split and combine in one turn")]
    SplitsAndCombines,
    #[error("is not split")]
    NotSplit,
    #[error("needs all its living parts in one hex to combine")]
    PartsApart,
    #[error("would have strength {strength}, and a unit needs {least}")]
    TooWeakToCombine { strength: u8, least: u16 },
    #[error("would overstack {0} by combining")]
    WouldOverstack(Hex),
    #[error("is off the map and has no stance")]
    AssetHasNoStance,
    #[error("is off the map, and can only fly missions or fire")]
    AssetIsOffMap,
    #[error("cannot fly at night or in a storm")]
    Grounded,
    #[error("is afloat, and can only land or attack")]
    Afloat,
    #[error("cannot be ordered to skirmish; use Probe, Assault or AllOut")]
    Skirmish,
    #[error("has readiness {readiness}, and {} needs {least}", intensity.name())]
    TooTired {
        intensity: Intensity,
        readiness: u8,
        least: u16,
    },
    #[error("cannot attack: {} cannot make ground attacks", .0.name())]
    KindCannotAttack(Kind),
    #[error("cannot attack {target}: {why}")]
    CannotAttack { target: Hex, why: Obstacle },
    #[error("cannot attack {0} across an unbridged river")]
    AttackAcrossRiver(Hex),
    #[error("cannot fire: only artillery, aircraft and warships can")]
    KindCannotFire,
    #[error("has a range of {range}, and {target} is {distance} hexes away")]
    OutOfRange {
        range: u16,
        target: Hex,
        distance: u32,
    },
    #[error("cannot be sent on {}: only {} can", mission.name(), flown_by.name())]
    WrongAsset {
        mission: MissionKind,
        flown_by: Kind,
    },
    #[error("cannot be sent to {0}: it is off the map")]
    TargetOffMap(Hex),
    #[error("cannot {}: only engineers can", .0.verb_phrase())]
    NotEngineers(Work),
    #[error("cannot {}: {why}", work.verb_phrase())]
    CannotWork { work: Work, why: SiteFault },
    #[error("needs fuel, issued to its Hq, for a road march")]
    NeedsFuel,
    #[error("cannot move: it has no MP")]
    NoMp,
    #[error("cannot move to {to}: {why}")]
    CannotMove { to: Hex, why: Obstacle },
    #[error("cannot leave the map at {0}: its side has no exit there")]
    NoExit(Hex),
    #[error("cannot refit: its side has no replacements")]
    NoReplacements,
    #[error("cannot refit: it is at full strength")]
    AtFullStrength,
    #[error("cannot be issued {0}: only an Hq can")]
    NotAnHq(PlanField),
    #[error("needs no {0}: this scenario does not ration it")]
    NotRationed(PlanField),
    #[error("cannot be issued {store}: the stock is only {left}")]
    OutOfStock { store: PlanField, left: u16 },
    #[error("cannot be given an intent: only an Hq can")]
    IntentNeedsHq,
    #[error("has no units left to carry out an intent")]
    NobodyLeft,
    #[error("needs a line drawn through 1 to {MOST_LINE_POINTS} hexes, not {0}")]
    LinePoints(usize),
    #[error("cannot be given a line {0} hexes long: the most is {LONGEST_LINE}")]
    LineTooLong(u32),
    #[error("cannot be sent to {0}: it is water")]
    PlaceIsWater(Hex),
    #[error("cannot give fire support: only artillery, aircraft and warships can")]
    KindCannotSupport,
    #[error("can decline an attack only from the hex that it is in")]
    DeclinesElsewhere,
    #[error("is off the map, and cannot be attached")]
    AssetHasNoHq,
    #[error("can be attached only to an Hq of its side")]
    NotUnderAnHq,
    #[error("cannot be attached to itself")]
    AttachedToItself,
    #[error("cannot be attached to an Hq that is not on the map")]
    HqOffMap,
    #[error("cannot be attached to an Hq that is under its command")]
    CommandCircle,
    #[error("is {distance} hexes from that Hq, which has a range of {range}")]
    BeyondHqRange { range: u16, distance: u32 },
    #[error("cannot be attached: an Hq takes only {MOST_ATTACHED} units beyond its own")]
    HqIsFull,
}

/// What keeps a unit from a hex.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Obstacle {
    #[error("it is off the map")]
    OffMap,
    #[error("it does not touch {0}")]
    NotAdjacent(Hex),
    #[error("it is water")]
    Water,
    #[error("no road leads there from {0}")]
    NoRoad(Hex),
    #[error("an unbridged river is in the way")]
    River,
    #[error("{} is closed to it", .0.name().to_lowercase())]
    Closed(Terrain),
    #[error("the terrain there is closed to it")]
    OwnTerrainClosed,
}

/// Why engineers cannot work where they were told to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SiteFault {
    #[error("{site}: {why}")]
    OutOfReach { site: Hex, why: Obstacle },
    #[error("no enemy mines are known at {0}")]
    NoMines(Hex),
    #[error("there is no rubble at {0}")]
    NoRubble(Hex),
    #[error("there is none on its {} side", .0.name())]
    NoBridge(Dir),
    #[error("there is no river on its {} side", .0.name())]
    NoRiver(Dir),
    #[error("the far bank is water")]
    FarBankIsWater,
    #[error("the river is too wide")]
    TooWide,
}
