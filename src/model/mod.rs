//! The game's nouns: hexes, ground, units, orders, tables and time. Nothing here knows who may see
//! what.

mod battle;
mod by_terrain;
mod change;
mod controller;
mod deployment;
mod edition;
mod feature;
mod flood;
mod grid;
mod hex;
mod ids;
mod lesson;
mod level;
mod map;
mod order;
mod overrides;
mod quantity;
pub mod reactive;
mod setup;
mod stores;
mod tables;
mod time;
mod unit;
mod victory;

pub use self::{
    battle::{Battle, BattleKind, Line, Modifier, OddsBreakdown, Role},
    change::{Change, Delay, Halt, Harm, Muster, Step},
    controller::Controller,
    deployment::Deployment,
    edition::Edition,
    feature::{Feature, Features, Ground},
    flood::Flood,
    grid::Grid,
    hex::{Dir, Dirs, Edge, Hex},
    ids::{PerSide, Side, UnitId},
    lesson::{During, Prompt, Scripted, Until},
    level::Level,
    map::{Map, Place, Terrain, Way},
    order::{Decision, Intensity, Mission, MissionKind, Mode, Order, Plan, Route, Stance, Work},
    overrides::Overridable,
    quantity::{Fraction, Odds, Points, Power, decimal, scaled},
    setup::{Dice, RuleSet, Setup, SideInfo},
    stores::{Stock, Stores},
    tables::{Cell, KindRow, MissionRow, Push, Tables, TablesOverride},
    time::{Calendar, Stamp, Stamped, TurnPhase},
    unit::{Class, Kind, Landing, Profile, Supply, Unit, Whereabouts},
    victory::{Grade, Margins, Objective, Score, Scoreboard, Verdict},
};
