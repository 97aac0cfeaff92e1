//! The game's nouns: hexes, ground, units, orders, tables and time. Nothing here knows who may see
//! what.

mod battle;
mod bounds;
mod by_terrain;
mod carry_over;
mod chain;
mod change;
mod controller;
mod deployment;
mod edition;
mod feature;
mod features;
mod flood;
mod frontier;
mod grid;
mod hex;
mod ids;
mod in_history;
mod lesson;
mod level;
mod look;
mod map;
mod naming;
mod order;
mod overrides;
mod own_terrain;
mod quantity;
pub mod reactive;
mod regions;
mod setup;
mod standing;
mod stores;
mod story;
mod tables;
mod terms;
mod time;
mod unit;
mod victory;
mod ways;
mod weather;

pub use self::{
    battle::{Battle, BattleKind, Line, Modifier, OddsBreakdown, Role},
    bounds::Bounds,
    carry_over::{Carried, CarryOver, Replacements},
    chain::{Attachment, MOST_ATTACHED},
    change::{Change, Delay, Halt, Harm, Muster, Release, Step},
    controller::Controller,
    deployment::Deployment,
    edition::Edition,
    feature::{Feature, Ground},
    features::Features,
    flood::Flood,
    grid::Grid,
    hex::{Dir, Dirs, Edge, Hex},
    ids::{PerSide, Side, UnitId},
    in_history::{InHistory, Milestone, Reached},
    lesson::{During, Prompt, Scripted, Until},
    level::Level,
    look::{Echelon, Look, Symbol},
    map::{Map, Place, RiverName, Terrain},
    naming::{Locality, short_name, title},
    order::{
        Decision, Intensity, Mission, MissionKind, Mode, Order, Placing, Plan, Route, Stance, Work,
    },
    overrides::Overridable,
    own_terrain::{OwnRow, OwnTerrain},
    quantity::{Fraction, Odds, Points, Power, decimal, scaled},
    regions::Regions,
    setup::{Credits, Dice, Exit, RuleSet, Setup, SideInfo},
    standing::{Boldness, Declined, Duty, Intent, LONGEST_LINE, MOST_LINE_POINTS, Standing},
    stores::{Stock, Stores},
    story::{Condition, Effect, Story, StoryEvent},
    tables::{Cell, KindRow, MissionRow, Push, Tables, TablesOverride, TerrainRow},
    terms::{Goal, Reward, Term},
    time::{Calendar, Stamp, Stamped, TurnPhase, Turns},
    unit::{Class, Kind, Landing, Profile, Supply, Unit, Whereabouts},
    victory::{
        Award, Earnings, Grade, Margins, Objective, Outcome, Score, Scoreboard, SuddenEnd, Verdict,
    },
    ways::{HexWays, Way},
    weather::{SettledWeather, StormRisk, Weather},
};
